"""The pipeline around a scripted engine, with the real reader."""

import pytest

from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Options, Reason, Reply, Status
from intone.persona_store.persona import Turn
from scripted import Polite, Scripted, with_engine


@pytest.fixture
def around(store, model):
    return lambda engine: Pipeline(store, with_engine(model, engine))


def test_bad_candidates_are_rejected_with_reasons(around):
    engine = Scripted("Your order ships soon!", "Your order won't ship on ⟦date1⟧.", "Your order ships on ⟦date2⟧!")
    result = around(engine).restyle(Reply("Your order ships on Monday.", "sunny"))
    assert (result.status, result.reason, result.text) == (Status.FALLBACK, Reason.NO_CANDIDATE, result.original)
    assert sorted(each.reasons[0].partition(":")[0] for each in result.rejected) == ["facts", "facts", "negation"]


def test_a_published_edit_is_not_served_old_rewrites(around, store, dialogues):
    pipeline, job = around(Scripted("Kindly enter your name.")), Reply("Enter your name.", "concierge")
    pipeline.restyle(job)
    store.edit("concierge", examples=dialogues("Howdy, partner!"))
    assert pipeline.restyle(job).cached
    store.publish("concierge")
    assert not pipeline.restyle(job).cached


def test_the_engine_sees_no_fact_and_no_customers_words(around):
    engine = Scripted("x")
    around(engine).restyle(Reply("Your order 8812 is ready.", "sunny", [Turn(speaker="customer", text="I am Ines")]))
    assert engine.requests[0].passages[0].text == "Your order ⟦number1⟧ is ready."
    assert "Ines" not in repr(engine.requests)


def test_an_approval_wins_even_for_a_sensitive_reply(around, store):
    reply = "If anyone is injured, call 112 at once."
    pipeline = around(Scripted())
    assert pipeline.restyle(Reply(reply, "sunny")).reason == Reason.SENSITIVE
    store.approve("sunny", reply, "Anyone hurt? Call 112 now.")
    result = pipeline.restyle(Reply(reply, "sunny"))
    assert (result.status, result.text) == (Status.APPROVED, "Anyone hurt? Call 112 now.")


@pytest.mark.parametrize(
    ("persona", "options", "reason", "detail"),
    [
        ("sunny", Options(), Reason.ERROR, "RuntimeError"),
        ("nobody", Options(), Reason.UNKNOWN_PERSONA, "no persona 'nobody'"),
        ("sunny", Options(strength=3), Reason.BAD_REQUEST, "from 0 to 1"),
        ("sunny", Options(engine="pivot"), Reason.LLM, "INTONE_LLM_URL"),
    ],
)
def test_any_fault_gives_the_plain_reply_and_quotes_none_of_it(around, persona, options, reason, detail):
    result = around(Scripted()).restyle(Reply("Your parcel is here.", persona), options)
    assert (result.status, result.reason, result.text) == (Status.FALLBACK, reason, "Your parcel is here.")
    assert detail in result.detail
    assert "parcel" not in result.detail


def from_template(template, **slots):
    return Reply(template.format(**slots), "concierge", template=template, slots=slots, response="utter_it")


def test_a_template_is_rewritten_once_and_its_values_reach_no_model_and_no_disk(around, tmp_path):
    engine = Polite()
    first = around(engine).restyle(from_template("Your {item} is ready.", item="zither"))
    after_restart = around(engine).restyle(from_template("Your {item} is ready.", item="oboe"))
    assert (after_restart.text, after_restart.cached) == (first.text.replace("zither", "oboe"), True)
    assert first.status == Status.RESTYLED
    assert [request.passages[0].text for request in engine.requests] == ["Your ⟦slot1⟧ is ready."]
    assert b"zither" not in b"".join(path.read_bytes() for path in tmp_path.glob("store.db*"))


def test_live_text_is_never_saved_to_disk(around, tmp_path):
    assert around(Polite()).restyle(Reply("Your zither is ready.", "concierge")).status == Status.RESTYLED
    assert b"zither" not in b"".join(path.read_bytes() for path in tmp_path.glob("store.db*"))


def test_a_template_that_does_not_give_the_text_is_ignored(around):
    job = Reply("Your order is ready.", "concierge", template="Your {item} is lost.", slots={"item": "order"})
    assert around(Polite()).restyle(job).text.endswith("order is ready.")


def test_a_value_that_is_a_text_in_itself_keeps_its_surroundings(around):
    pipeline = around(Scripted("Kindly note that the status is ⟦slot1⟧."))
    assert pipeline.restyle(from_template("The status is {status}", status="open")).text.endswith("is open.")
    assert pipeline.restyle(from_template("The status is {status}", status="Open. Wait!")).status == Status.FALLBACK


def test_a_sensitive_value_makes_its_reply_sensitive(around):
    result = around(Polite()).restyle(from_template("The next step is to {step}.", step="call an ambulance"))
    assert result.reason == Reason.SENSITIVE


def test_an_approved_template_is_filled_and_a_changed_one_is_not_approved(around, store):
    store.approve("concierge", "Your {item} is ready.", "Behold, your {item}!")
    assert around(Polite()).restyle(from_template("Your {item} is ready.", item="tea")).text == "Behold, your tea!"
    assert around(Polite()).restyle(from_template("Your {item} is cold.", item="tea")).status != Status.APPROVED
