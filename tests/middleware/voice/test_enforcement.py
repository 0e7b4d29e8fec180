"""Bans, preferred terms, I or we and spelling, on the whole outgoing text. None of this needs a model."""

import re
from pathlib import Path

import pytest
import yaml

from intone.middleware.languages import ENGLISH
from intone.middleware.voice.rules import enforce, violations
from intone.persona_store.persona import Dialogue, Persona

BANS = ["unfortunately", "please", "kindly", "oops", "simply", "basically", "actually", "obviously", "really", "cheap"]
TERMS = {
    "order": "purchase",
    "customers": "members",
    "business days": "working days",
    "agent": "adviser",
    "issue": "problem",
    "ticket": "request",
    "cart": "basket",
    "zip code": "postcode",
    "log in": "sign in",
    "store": "shop",
}


def persona(*examples, **controls):
    return Persona(name="brand", examples=list(map(Dialogue.of_reply, examples or ["Hello there."])), **controls)


BRAND = persona(banned_phrases=BANS, preferred_terms=TERMS, habits={"speaks_as": "we", "spelling": "british"})


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("It came. Unfortunately, one item is out of stock.", "It came. One item is out of stock."),
        ("Oops! Unfortunately, iPhone is not supported.", "iPhone is not supported."),
        ("That is, unfortunately, not possible.", "That is not possible."),
        ("Could you please wait? Yes, please.", "Could you wait? Yes."),
        ("It is a really old one.", "It is an old one."),
        ("It comes within 5 business days, or 1 business day.", "It comes within 5 working days, or 1 working day."),
        ("Yay, your order's shipped!", "Yay, your purchase has shipped!"),
        ("Your order's ready. The order's total is due.", "Your purchase is ready. The purchase's total is due."),
        ("Orders are fast. You ordered an order.", "Purchases are fast. You purchased a purchase."),
        ("Order 1234 has shipped.", "Purchase 1234 has shipped."),
        ("A customer logged in.", "A member signed in."),
        (
            "I’m sorry, I wasn’t told. Was I late? Let me see.",
            "We’re sorry, we weren’t told. Were we late? Let us see.",
        ),
        ("Was my answer useful?", "Was our answer useful?"),
        ("How can I make this right?", "How can we make this right?"),
        ("I, too, am sorry. So am I.", "We, too, are sorry. So are we."),
        ("Hi, I'm Ava. How can I help?", "Hi, this is Ava. How can we help?"),
        ("Your favorite color was canceled.", "Your favourite colour was cancelled."),
        ("We license it, so get a license.", "We license it, so get a licence."),
        ("It is 5 meters from the meter.", "It is 5 metres from the meter."),
        ("- I have your order\n> Please wait.", "- We have your purchase\n> Wait."),
        ("## Order Summary\n| Color |\n|-|\n| gray |", "## Purchase Summary\n| Colour |\n|-|\n| grey |"),
        ("<li>Please see an <b>order</b></li>", "<li>See a <b>purchase</b></li>"),
        ("It takes 3 business <b>days</b>.", "It takes 3 working <b>days</b>."),
        ("I&#39;m on it, I&#39;ll see.", "We&#39;re on it, we&#39;ll see."),
        ("[Track your order](/order) and log\nin.", "[Track your purchase](/order) and sign\nin."),
        ("{% if order %}Please pay.{% endif %}", "{% if order %}Pay.{% endif %}"),
    ],
)
def test_breaches_are_mended_in_good_grammar(text, mended):
    assert violations(text, BRAND, ENGLISH)
    assert enforce(text, BRAND, ENGLISH) == (mended, [])


@pytest.mark.parametrize(
    "text",
    [
        "In order to pay, use the lift, unless it is out of order.",
        "See example.com/order/please, `order.color` or {order}.",
        "```\nI order gray, please\n```",
        '<a href="/order" class="gray">Go</a>',
        "Tap Place order, then select **gray**.",
        "To stop, type cancel my order.",
        "The engraving will say: I love the color gray.",
        "Your message was “I want my order.”",
        "You can say:\n- track my order\n- I need an agent",
        "## How do I pay?",
        "Visit the Color Center, as in Part I of the guide.",
        "No me gusta el color.",
    ],
)
def test_facts_code_and_the_customers_words_break_no_rule(text):
    assert enforce(text, BRAND, ENGLISH) == (text, [])


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("It is cheap.", "“cheap” is banned"),
        ("We aim to please.", "“please” is banned"),
        ("It is not really free.", "“really” is banned"),
        ("Unfortunately not.", "“unfortunately” is banned"),
        ("Oops, Sam.", "“oops” is banned"),
        ("**Please** wait.", "“please” is banned"),
        ("It will say: please come.", "“please” is banned"),
        ("We will issue a refund.", "“issue” should be “problem”"),
        ("We store your address.", "“store” should be “shop”"),
        ("You can pre-order it.", "“order” should be “purchase”"),
        ("Your Order is here.", "“order” should be “purchase”"),
        ("You have {n, plural, one {# order} other {# orders}}.", "“order” should be “purchase”"),
        ("I'm not a doctor.\n- I can look it up for you", "“I” should be “we”"),
    ],
)
def test_what_cannot_be_mended_safely_is_listed(text, rule):
    assert enforce(text, BRAND, ENGLISH) == (text, [rule])


@pytest.mark.parametrize(
    ("terms", "text", "mended"),
    [
        ({"book": "reserve"}, "Book it. I booked the book.", "Reserve it. I reserved the book."),
        ({"need": "require"}, "You need a key. You need to pay.", "You require a key. You need to pay."),
        ({"help": "assist"}, "We can help you. We can help you pay.", "We can assist you. We can help you pay."),
        ({"check": "verify"}, "Please check it. You can check out.", "Please verify it. You can check out."),
        ({"call": "phone"}, "Call us about the call.", "Phone us about the call."),
        ({"account": "profile"}, "Your {kind} account stands open.", "Your {kind} profile stands open."),
        ({"start": "begin"}, "It started. It has started.", "It began. It has begun."),
        ({"bags": "luggage"}, "Take your bags. Your bags are in.", "Take your luggage. Your bags are in."),
        ({"user": "person"}, "It is the users' data.", "It is the people's data."),
        ({"code": "OTP", "text": "SMS"}, "A code came in a text.", "An OTP came in an SMS."),
        ({"order": "purchase order"}, "An order or a purchase order.", "A purchase order or a purchase order."),
        ({"wifi": "WiFi"}, "Use the wifi or the WiFi.", "Use the WiFi or the WiFi."),
        ({"cheap": "inexpensive"}, "It is a cheap one.", "It is an inexpensive one."),
    ],
)
def test_a_term_takes_the_form_that_its_place_needs(terms, text, mended):
    assert enforce(text, persona(preferred_terms=terms), ENGLISH)[0] == mended


def test_a_protected_term_and_a_banned_replacement_stay_out_of_it():
    brand = persona(
        preferred_terms={"order": "purchase", "fee": "cost"}, protected_terms=["order desk"], banned_phrases=["cost"]
    )
    assert enforce("Ask the order desk for the fee.", brand, ENGLISH) == (
        "Ask the order desk for the fee.",
        ["“fee” should be “cost”"],
    )


def test_american_spelling():
    brand = persona(habits={"spelling": "american"})
    assert enforce("We organised a cheque for the centre.", brand, ENGLISH)[0] == "We organized a check for the center."


def test_a_mined_habit_needs_half_strength_and_a_chosen_one_does_not():
    mined = persona("We like the colour.", "We apologise.", "Tell us more.")
    text = "I changed the color."
    assert enforce(text, mined, ENGLISH) == ("We changed the colour.", [])
    assert enforce(text, mined, ENGLISH, 0.4) == enforce(text, mined.changed(strength=0.4), ENGLISH) == (text, [])
    assert enforce(text, BRAND, ENGLISH, 0.4) == ("We changed the colour.", [])


def test_a_mined_we_stays_out_of_small_talk():
    mined = persona("We can help.", "We apologise.", "Tell us more.")
    assert enforce("I never sleep.", mined, ENGLISH)[0] == "I never sleep."
    assert enforce("I never sleep.", BRAND, ENGLISH)[0] == "We never sleep."


def test_we_becomes_i_only_where_it_is_the_speaker():
    chosen = persona(habits={"speaks_as": "I"})
    mined = persona("I can help.", "I am on it.", "Tell me more.")
    assert enforce("We're sorry. Let us know.", chosen, ENGLISH) == ("I'm sorry. Let me know.", [])
    company = "We're sorry, we open at 9."
    assert enforce(company, chosen, ENGLISH) == (company, ["“we” should be “I”"])
    for text in (company, "We will see you tomorrow."):
        assert enforce(text, mined, ENGLISH) == (text, [])


def test_no_rule_is_broken_silently_in_a_hundred_answers():
    """The words are looked for apart from the parser, in all but code, tags, addresses and slots."""
    kinds = yaml.safe_load(Path(__file__).with_name("answers.yml").read_bytes())
    answers = [answer for kind in kinds.values() for answer in kind]
    not_prose = re.compile(r"(?s)```.*?```|`.*?`|<(code|pre|at)>.*?</\1>|<.*?>|https?://\S+|\{.*?\}")
    rule_words = re.compile(rf"(?i)\b(?:{'|'.join([*BANS, *TERMS])}|color|gray|center|\w+ized?)s?\b|\b(?:I|me|my)\b")
    results = [enforce(answer, BRAND, ENGLISH) for answer in answers]
    unlisted = [text for text, broken in results if not broken and rule_words.search(not_prose.sub("", text))]
    # Each of these is an idiom, a name on the screen, or words that the customer says.
    allowed = ["In order to", "My Account", "say: I", "type cancel", "Place order", "was my", "say orders", "How do I"]
    assert len(answers) == 100
    assert [text for text in unlisted if not any(words in text for words in allowed)] == []
    assert sum(bool(broken) for _, broken in results) <= 8
