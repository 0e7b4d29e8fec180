import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.middleware.languages.en.facts import blank_facts, protect
from intone.middleware.types import PLACEHOLDER

PIECES = [
    "Your",
    "order",
    "12",
    "$4.50",
    "Monday",
    "{name}",
    "**now**",
    "Ana",
    "days",
    ".",
    ",",
    "(",
    '"',
    "é",
    "😊",
    "\n",
]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Pay €1,204.50 by 3 March 2031.", ["€1,204.50", "3 March 2031"]),
        ("It takes 2-4 working days.", ["2-4 working days"]),
        ("Hi {first_name}, see https://example.com/a?b=1.", ["{first_name}", "https://example.com/a?b=1"]),
        ("Write to help@example.com or call 020 7946 0000.", ["help@example.com", "020 7946 0000"]),
        ("Tap Save changes to finish.", ["Save changes"]),
        ("Click Add to cart, or type cancel my order to stop.", ["Add to cart", "cancel my order"]),
        ("It comes the day after tomorrow, not tomorrow.", ["the day after tomorrow", "tomorrow"]),
        ("Mark will call you.", ["Mark"]),
        ("You have one attempt left.", ["one attempt"]),
        ("Text CANCEL to stop.", ["CANCEL"]),
        ("Priya will meet you in São Paulo at 9 am.", ["Priya", "São Paulo", "9 am"]),
        (
            "Read [our returns policy](https://example.com/r?id=7) before you **post** it.",
            ["[our returns policy](https://example.com/r?id=7)", "**post**"],
        ),
        ("Hope will call you. Hope that helps.", ["Hope"]),
        ("Will is your driver. Will you wait?", ["Will"]),
        ("Lark from our billing team has it.", ["Lark"]),
        ("Pocket is free. You can get Pocket here.", ["Pocket", "Pocket"]),
        ("monzo will send it. tide is slower. Is that all?", ["monzo", "tide"]),
        ("delivery is free. anything else?", []),
        ("Delivery is free.", []),
        ("It will say: I am yours. Always! Is that right?", ["I am yours. Always!"]),
        ("You have {n, plural, one {# item} other {# items}} left.", ["{n, plural, one {# item} other {# items}}"]),
        ("Please tell me what went wrong.", []),
        ("Hi {name}, How can I help? Okay, Let's start.", ["{name}"]),
        ("It is by your favourite band, We Are Scientists.", ["We Are Scientists"]),
    ],
)
def test_facts_are_found_whole(text, facts):
    assert list(protect(text).facts.values()) == facts


def test_replies_that_differ_only_in_facts_become_one_text():
    assert protect("Your order 1041 ships on Monday.").text == protect("Your order 77 ships on Friday.").text


def test_singular_and_plural_are_different_placeholders():
    assert protect("It takes 1 day.").text != protect("It takes 2 days.").text


def test_an_operators_term_is_protected_in_any_case():
    assert list(protect("Your green card is ready.", ["Green Card"]).facts.values()) == ["green card"]


def test_an_abbreviation_that_moves_to_the_end_gets_no_second_stop():
    assert protect("At 9 a.m. we open.").restore("We open at ⟦time1⟧.") == "We open at 9 a.m."


@pytest.mark.parametrize("mention", ["<at>Display Name</at>", "<@U04K7>"])
def test_a_mention_is_a_name(mention):
    assert protect(f"Hello {mention}, it is done.").facts == {"⟦name1⟧": mention}


def test_examples_keep_no_facts():
    assert blank_facts("Call Ana on Friday.") == "Call ⟦name0⟧ on ⟦date0⟧."


@given(st.lists(st.sampled_from(PIECES)).map(" ".join) | st.text(st.characters(exclude_characters="⟦⟧")))
def test_protection_is_undone_exactly_and_hides_every_digit(text):
    protected = protect(text)
    assert protected.restore(protected.text) == text
    assert not any(character.isdigit() for character in PLACEHOLDER.sub("", protected.text))
