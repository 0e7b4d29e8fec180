import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.middleware.pipeline import Pipeline
from intone.middleware.text import sms
from intone.middleware.types import Reason, Reply, Status
from intone.persona_store.decisions import Decision
from intone.persona_store.persona import Turn
from intone.persona_store.records import Template
from scripted import Polite, Scripted, with_engine

READY = "Your order is ready."


@pytest.fixture
def restyle(store, model):
    def run(text, engine=None, job=None, persona="concierge", **controls):
        store.publish(store.edit(persona, **controls).name)
        return Pipeline(store, with_engine(model, engine or Polite())).restyle(Reply(text, persona, **job or {}))

    return run


def test_a_banned_phrase_gives_way_to_the_next_candidate(restyle):
    result = restyle(READY, banned_phrases=["KINDLY note"])
    assert result.text == "Please be advised that your order is ready."
    assert result.rejected[0].reasons == ("controls: “KINDLY note” is banned",)


def test_preferred_terms_replace_prose_but_not_facts_even_without_a_candidate(restyle):
    terms = {"customer": "associate", "customers": "members"}
    result = restyle(
        "Customers can see it at example.com/customers as a customer.", Scripted("x"), preferred_terms=terms
    )
    assert result.text == "Members can see it at example.com/customers as an associate."


def test_the_length_cap_counts_the_filled_text(restyle):
    def sent(item):
        job = {"template": "Your {item} is ready.", "slots": {"item": item}}
        return restyle(f"Your {item} is ready.", job=job, max_length=40).status

    assert (sent("tea"), sent("pot of green tea")) == (Status.RESTYLED, Status.FALLBACK)


def test_an_sms_stays_one_segment_in_a_playful_voice(store, model):
    reminder = (
        "This is a reminder that you have an appointment with us on Monday at 10:30. "
        "Please arrive 10 minutes early and do not forget to bring your photo card."
    )
    habits = {"emoji_share": 1, "curly_apostrophes": True}
    store.publish(store.edit("sunny", sms_safe=True, habits=habits).name)
    result = Pipeline(store, model).restyle(Reply(reminder, "sunny"))
    assert (len(reminder), result.status) == (150, Status.RESTYLED)
    assert result.text.isascii()
    assert len(result.text) <= 160


@given(st.integers(1, 500))
def test_sms_segments_follow_the_standard(length):
    assert sms.segments("a" * length) == (1 if length <= 160 else -(-length // 153))
    assert sms.segments("’" * length) == (1 if length <= 70 else -(-length // 67))
    assert sms.segments("€" * length) == (1 if length <= 80 else -(-length // 76))


@pytest.mark.parametrize(("text", "count"), [("a" * 152 + "€" + "a" * 152, 3), ("’" * 66 + "😊" + "’" * 66, 3)])
def test_a_character_of_two_units_is_not_split_between_segments(text, count):
    assert sms.segments(text) == count


def test_excluded_and_rejected_replies_go_out_plain(restyle, store):
    excluded = restyle(READY, job={"response": "utter_legal_2"}, excluded_responses=["utter_legal_*"])
    store.decide("concierge", [Decision(original=READY, wording=None)], {}, "editor")
    assert [(each.text, each.reason) for each in (excluded, restyle(READY))] == [
        (READY, Reason.EXCLUDED),
        (READY, Reason.REJECTED),
    ]


def test_approved_only_sends_no_other_rewrite_and_queues_the_template(restyle, store):
    engine, job = Polite(), {"template": "Your {item} is ready.", "slots": {"item": "order"}, "response": "utter_ready"}
    result = restyle(READY, engine, job, approved_only=True)
    assert (result.text, result.status, result.reason, engine.requests) == (
        READY,
        Status.SKIPPED,
        Reason.NOT_APPROVED,
        [],
    )
    assert store.records.queued("concierge") == [Template("Your {item} is ready.", "utter_ready")]
    store.approve("concierge", "Your {item} is ready.", "Your {item} awaits.")
    assert restyle(READY, engine, job).text == "Your order awaits."


def test_rotation_can_be_switched_off(restyle):
    first = restyle(READY).text
    again = {"turns": [Turn(speaker="agent", text=first)]}
    assert restyle(READY, job=again).text != first
    assert restyle(READY, job=again, rotates=False).text == first
