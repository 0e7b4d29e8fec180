"""An LLM writes a domain's wordings once, and they go out without it."""

import threading
from dataclasses import dataclass, replace
from types import SimpleNamespace

import pytest
import typer

from intone.cli.warming import warm
from intone.middleware.engines import stored
from intone.middleware.engines.pivot import breaker
from intone.middleware.languages import ENGLISH
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Mood, News, Options, Reason, Reply, Situation
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Turn
from intone.settings import Settings
from scripted import Polite, Scripted, fails, says, scripted_llm, with_engine, with_engine_and_pivot

TEMPLATE = "Your order will arrive on {day}."
WORDINGS = [
    "Your order will be with you on {slot1}.",
    "Please note that your order will arrive on {slot1}.",
    "Your order is going to arrive on {slot1}.",
]
SENT = [wording.replace("{slot1}", "Monday") for wording in WORDINGS]
REPLY = Reply(TEMPLATE.format(day="Monday"), "concierge", template=TEMPLATE, slots={"day": "Monday"})
ASKED = [Turn(speaker="customer", text="When will it come?")]


def writer(*rewrites, verdicts=("VERDICT: accept",)):
    """Answers with the next rewrite, or with the next verdict if it is asked for one. The last of each repeats."""
    waiting = {False: list(rewrites), True: list(verdicts)}

    def answer(call):
        answers = waiting["VERDICT" in call.body["messages"][0]["content"]]
        says(answers.pop(0) if len(answers) > 1 else answers[0])(call)

    return answer


@pytest.fixture
def llm(monkeypatch, store):
    store.publish(store.edit("concierge", engines=["pivot"]).name)
    with scripted_llm() as server:
        monkeypatch.setenv("INTONE_LLM_URL", server.url)
        yield server


@pytest.fixture
def warmed(llm, quick_model, tmp_path, capsys):
    """Runs the command, and gives what it printed."""

    def run(*script, texts=(TEMPLATE,), options=("--mood", "neutral")):
        llm.script = list(script)
        responses = "".join(f"  utter_{at}:\n  - text: {text}\n" for at, text in enumerate(texts))
        (tmp_path / "domain.yml").write_text(f"responses:\n{responses}")
        app = typer.Typer()
        app.command()(warm)
        app(["--domain", "domain.yml", "--persona", "concierge", *options], standalone_mode=False)
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def replica(store, model):
    return lambda **given: Pipeline(store, with_engine_and_pivot(model, Settings.load(**given), Polite()))


def test_warmed_wordings_rotate_on_a_replica_with_no_call(warmed, llm, replica, store):
    printed = warmed(writer(*WORDINGS))
    assert "Estimated for the LLM: 6 calls" in printed
    assert "Counted for the LLM: 6 calls" in printed
    assert {each["source"] for each in store.records.rewrites_of("concierge", 9)} == {TEMPLATE}

    llm.script = [fails(500)]
    pipeline = replica(llm_url=f"{llm.url}/by/another/route")
    turns = list(ASKED)
    for expected in [*SENT, SENT[0]]:
        result = pipeline.restyle(replace(REPLY, turns=turns))
        assert (result.text, result.engine, result.cached) == (expected, "pivot", True)
        turns += [Turn(speaker="agent", text=result.text), *ASKED]
    assert [pipeline.restyle(REPLY, Options(variant=at, for_review=True)).text for at in range(3)] == SENT
    assert "Estimated for the LLM: 0 calls" in warmed(fails(500))
    assert len(llm.calls) == 6


def test_each_mood_is_written_and_calls_overlap(warmed, llm, replica):
    together = threading.Barrier(len(Mood))
    write = writer(WORDINGS[0])

    def first_calls(call):
        together.wait(60)
        write(call)

    warmed(*[first_calls] * len(Mood), write, options=())
    calls = len(llm.calls)
    assert {replica().restyle(replace(REPLY, turns=ASKED, mood=mood)).text for mood in Mood} == {SENT[0]}
    assert len(llm.calls) == calls


def test_a_voice_channel_has_wordings_of_its_own_in_standard_spelling(warmed, llm, replica):
    warmed(
        writer("Yer order will arrive on {slot1}.", WORDINGS[0]), options=["--mood", "neutral", "--channel", "voice"]
    )
    llm.script = [fails(500)]
    assert replica().restyle(replace(REPLY, channel="voice")).text == SENT[0]
    assert replica().restyle(REPLY).reason == Reason.LLM


def test_an_estimate_makes_no_call(warmed, llm):
    assert "Estimated for the LLM: 30 calls" in warmed(fails(500), options=["--estimate"])
    assert not llm.calls


@pytest.mark.parametrize(
    ("first", "reason"),
    [("Your order may arrive on {slot1}.", "added “may”"), ("Your order will arrive on {slot1}.", "only copies")],
)
def test_a_refused_rewrite_goes_back_with_the_reason(warmed, llm, replica, first, reason):
    warmed(writer(first, WORDINGS[0]))
    *_, refused, question = (message["content"] for message in llm.calls[1][1]["messages"])
    assert refused == first
    assert reason in question
    assert replica().restyle(REPLY).text == SENT[0]


@pytest.mark.parametrize(
    ("verdict", "sent"),
    [
        ("**Verdict:** refuse. Too chummy.", SENT[1]),
        ("I refuse to say.", SENT[0]),
        (WORDINGS[0], SENT[0]),
        ("", SENT[0]),
    ],
)
def test_only_a_clear_second_opinion_refuses(warmed, replica, verdict, sent):
    warmed(writer(*WORDINGS, verdicts=[verdict, "VERDICT: accept"]))
    assert replica().restyle(REPLY).text == sent


def test_what_the_checks_refuse_stays_plain_with_no_call_and_is_tried_again_later(warmed, llm, replica, monkeypatch):
    assert "utter_0 stays plain" in warmed(writer("Your order will not arrive on {slot1}."))
    calls = len(llm.calls)
    serving = replica()
    assert serving.restyle(replace(REPLY, turns=ASKED)).reason == Reason.NO_CANDIDATE
    assert len(llm.calls) == calls
    monkeypatch.setattr(stored, "RETRY_AFTER", -1)
    warmed(writer(WORDINGS[0]))
    assert serving.restyle(REPLY).text == SENT[0]


@pytest.mark.parametrize("fault", [fails(500), says(""), says(WORDINGS[0], "length")])
def test_a_failure_is_not_stored_and_the_next_run_resumes(warmed, llm, replica, fault):
    with pytest.raises(IntoneError, match="Run it again to resume"):
        warmed(says(WORDINGS[0]), says("VERDICT: accept"), fault)
    assert "Counted for the LLM: 4 calls" in warmed(writer(*WORDINGS[1:]))
    assert replica().restyle(REPLY, Options(variant=2)).text == SENT[2]


def test_a_wrong_key_stops_the_calls_and_is_named(warmed, llm, monkeypatch):
    monkeypatch.setenv("INTONE_LLM_CONCURRENCY", "1")
    monkeypatch.setattr(breaker, "PAUSE", 600)
    with pytest.raises(IntoneError, match="INTONE_LLM_KEY"):
        warmed(fails(401), texts=[TEMPLATE, "The shop is open."], options=())
    assert len(llm.calls) == breaker.FAILURES_TO_PAUSE


@pytest.mark.parametrize("turns", [ASKED, []])
def test_a_live_wording_of_a_template_is_neither_stored_nor_shared(llm, replica, store, turns):
    llm.script = [writer(*WORDINGS)]
    pipeline = replica()
    assert [pipeline.restyle(replace(REPLY, turns=turns)).text for _ in range(2)] == SENT[:2]
    assert (len(llm.calls), store.records.rewrites_of("concierge", 9)) == (2, [])


def test_the_local_engine_writes_only_what_the_llm_could_not(warmed, quick_model, replica, store):
    store.publish(store.edit("concierge", engines=["pivot", "tinystyler"]).name)
    warmed(writer(WORDINGS[0]), texts=[TEMPLATE, "The shop is open."])
    assert {request.text for request in quick_model.requests} == {"The shop is open."}
    assert replica().restyle(REPLY, Options(variant=1)).reason == Reason.NO_CANDIDATE


def test_an_equal_wording_is_no_later_variant(store, model):
    pipeline = Pipeline(store, with_engine(model, Scripted("Your order will come on ⟦slot1⟧.")))
    listed = [pipeline.restyle(REPLY, Options(variant=at)).text for at in range(2)]
    assert listed == ["Your order will come on Monday.", REPLY.text]


def test_all_of_the_situation_but_the_news_is_in_the_key(store):
    @dataclass(frozen=True)
    class Wider(Situation):
        added: bool = False

    def key(**fields):
        shared = {"text": "", "language": ENGLISH, "persona": store.get("concierge"), "strength": 1, "seed": 0}
        return stored._key(Polite(), SimpleNamespace(situation=Wider(**fields), **shared), (), durable=True)

    assert key(news=News.BAD, delicate=True) == key() != key(added=True)
