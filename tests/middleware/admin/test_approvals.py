import pytest

from intone.middleware.admin.approvals import broken_rules, replacements
from intone.middleware.admin.explanations import fault_in_words, reason_in_words
from intone.middleware.languages.en.checks.rules import RULES
from intone.middleware.types import Reason
from intone.persona_store.decisions import Decision
from intone.persona_store.store import bundled_personas


@pytest.mark.parametrize(
    ("wording", "find", "use", "expected"),
    [
        ("Unfortunately, it is late.", "unfortunately", "", "It is late."),
        ("It is late, matey.", "Matey", "", "It is late."),
        ("Sorry, it is late.", "sorry", "so sorry", "So sorry, it is late."),
        ("You have an order.", "order", "purchase", "You have a purchase."),
        ("Your order {order} is at www.x.com/order.", "order", "box", "Your box {order} is at www.x.com/order."),
        ("Thanks from Acme.", "Acme", "Zenith", "Thanks from Zenith."),
        ("Don’t fret, it is here.", "don't fret", "no worries", "No worries, it is here."),
        ("The border is open.", "order", "purchase", None),
        ("Ahoy!", "ahoy", "", None),
    ],
)
def test_search_and_replace_keeps_grammar_slots_and_links(wording, find, use, expected):
    decision = Decision(original=wording, wording=wording, upset_wording=wording)
    found = replacements([decision], bundled_personas()["concierge"], find, use)
    assert [(each.after.wording, each.after.upset_wording) for each in found] == [(expected, expected)] * bool(expected)


def test_every_reason_has_words_of_its_own():
    assert [reason for reason in Reason if reason_in_words(reason) == f"{reason.capitalize()}."] == []
    assert [rule.__name__ for rule in RULES if fault_in_words(f"{rule.__name__}: detail") == "Detail."] == []
    assert "fitness" not in fault_in_words("fitness: too doubtful")
    assert fault_in_words("new check: it shouts") == "It shouts."


def test_a_wording_is_held_to_chosen_rules_and_not_to_mined_habits(dialogues):
    plural = bundled_personas()["concierge"].changed(examples=dialogues("We can.", "We will.", "We did.", "We have."))
    assert broken_rules(plural, "I have found it.") == ()
    assert len(broken_rules(plural.changed(habits={"speaks_as": "we"}), "I have found it.")) == 1
