import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.middleware.decisions import live_text, queue_for_review
from intone.middleware.pipeline import Pipeline
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.use_counter import UseCounter
from intone.middleware.types import Mood, Reason, Reply, Result, Status
from intone.persona_store.decisions import Decision
from intone.persona_store.persona import Turn
from intone.persona_store.uses import ALL_REPLIES, use_key

LABEL = "We have sent you a return label."


@pytest.fixture
def sent(store):
    def send(text, **fields):
        result = Pipeline(store, None).restyle(Reply(text, "sunny", **fields))
        return result.text, result.reason

    return send


def test_an_upset_customer_gets_their_own_wording_or_the_plain_reply(store, sent):
    store.approve("sunny", LABEL, "Lovely, a return label is on its way!")
    assert sent(LABEL) == sent(LABEL, mood=Mood.PLEASED) == ("Lovely, a return label is on its way!", None)
    for mood in (Mood.ANNOYED, Mood.WORRIED, Mood.SAD):
        assert sent(LABEL, mood=mood) == (LABEL, Reason.UPSET)
    store.approve("sunny", LABEL, "Lovely!", upset_wording="We're sorry. We've sent you a return label.")
    assert sent(LABEL, mood=Mood.ANNOYED) == ("We're sorry. We've sent you a return label.", None)


def test_a_mood_that_cannot_be_read_counts_as_neutral(store, sent):
    store.approve("sunny", LABEL, "Lovely!")
    assert sent(LABEL, turns=[Turn(speaker="customer", text="Hm.")]) == ("Lovely!", None)


def test_a_stored_wording_with_the_wrong_slots_does_not_go_out(store, sent, tmp_path):
    template = "The repair will cost {price}."
    store.approve("sunny", template, "That comes to {price}.")
    reply = {"text": "The repair will cost $5.", "template": template, "slots": {"price": "$5"}}
    assert sent(**reply) == ("That comes to $5.", None)
    with closing(sqlite3.connect(tmp_path / "store.db")) as database, database:
        database.execute("UPDATE decisions SET wording = 'That comes to {prize}.'")
    assert sent(**reply) == ("The repair will cost $5.", Reason.NOT_APPROVED)


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("Please email @ if you need more help.", "help@example.com", "care@example.org"),
        ("You can call us on @ today.", "+44 20 7946 0958", "+44 20 7946 0011"),
        ("We have shipped order @ to you.", "10442", "77310"),
        ("Your new password is @. Keep it safe.", "marmalade", "blue horse"),
        ("Thank you, @, it is booked.", "Amara", "Piotr"),
        ("Bitte schreiben Sie uns eine Nachricht an @ und wir helfen gern.", "hilfe@example.de", "post@example.de"),
    ],
)
def test_live_text_is_queued_without_its_facts_and_goes_out_with_them(store, sent, text, first, second):
    for fact in (first, second):
        queue_for_review(Reply(text.replace("@", fact), "sunny"), store.get("sunny"), store.records)
    (queued,) = store.records.queued("sunny")
    assert first not in queued.text
    assert second not in queued.text
    store.approve("sunny", queued.text, f"Hey! {queued.text}")
    assert sent(text.replace("@", second)) == (f"Hey! {text.replace('@', second)}", None)
    store.decide("sunny", [Decision(original=queued.text, wording=None)], {}, "editor")
    assert sent(text.replace("@", first))[1] == Reason.REJECTED


def test_a_template_is_queued_as_the_bot_has_it(store):
    template = "Email help@example.com about {item}."
    reply = Reply("Email help@example.com about it.", "sunny", template=template, slots={"item": "it"})
    queue_for_review(reply, store.get("sunny"), store.records)
    assert [each.text for each in store.records.queued("sunny")] == [template]


PIECES = [
    "Call",
    "us",
    " ",
    " ",
    ", ",
    ".",
    "\n",
    "(",
    ")",
    "{",
    "}",
    "{number1}",
    "[email]",
    "12",
    "$5",
    "Monday",
    "😊",
]
SECRETS = [" a.b@example.com ", " 4111 1111 1111 1111 ", " +44 20 7946 0958 ", " abcdefghXYabcdefghij "]


@given(st.lists(st.sampled_from(PIECES + SECRETS), max_size=12).map("".join))
def test_live_text_fills_back_exactly_and_keeps_no_personal_detail(text):
    live = live_text(text)
    assert live.fill(live.template) == text
    assert not any(secret.strip() in live.template for secret in SECRETS)


def test_uses_are_counted_by_response_or_by_reviewed_text(store):
    counter = UseCounter()
    for text, response, reason in [
        ("Hello.", "utter_greet", Reason.NO_CANDIDATE),
        ("Hi.", "utter_greet", Reason.NO_CANDIDATE),
        ("It costs $5.", None, Reason.NOT_APPROVED),
        ("It costs $7.", None, Reason.NOT_APPROVED),
        ("Your word is swordfish.", None, Reason.SENSITIVE),
    ]:
        result = Result(text=text, original=text, status=Status.SKIPPED, reason=reason, persona="sunny", version=0)
        counter.saw(RestyleRequest(text=text, response=response), result)
    counter.flush(store.uses)
    counter.flush(store.uses)
    assert {key: use.replies for key, use in store.uses.of("sunny").items()} == {
        ALL_REPLIES: 5,
        use_key("utter_greet"): 2,
        use_key(None, "It costs {money1}."): 2,
    }


@pytest.mark.parametrize(
    ("text", "template"),
    [
        ("<b>Done!</b> It costs **$5** now. 😊", "<b>Done!</b> It costs **{money1}** now. 😊"),
        ('See <a href="https://example.com/o/12">your order</a>.', 'See <a href="{link1}">your order</a>.'),
        ("See [your order](https://example.com/o/12) now.", "See [your order]({link1}) now."),
        ("Ihre Bestellung 10442 ist unterwegs und kommt.", "Ihre Bestellung {number1} ist unterwegs und kommt."),
    ],
)
def test_a_reviewer_can_still_read_the_words_in_markup_and_in_other_languages(text, template):
    assert live_text(text).template == template
