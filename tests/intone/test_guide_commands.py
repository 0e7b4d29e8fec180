"""Guides from the command line. The stand-in LLM gives model-written answers to the real prompt."""

import io
import json
import re
import textwrap
from pathlib import Path

import pytest

from scripted import fails, says, scripted_llm

GUIDES = Path(__file__).parents[1] / "middleware/admin/guides"
BANK = GUIDES / "bank.txt"
ANSWERS = json.loads((GUIDES / "answers.json").read_text("utf-8"))


@pytest.fixture
def llm(monkeypatch):
    # Deriving pairs has its own tests, and would load the model.
    monkeypatch.setattr("intone.middleware.admin.editing.Editor._with_pairs", lambda _, persona: persona)
    with scripted_llm() as server:
        monkeypatch.setenv("INTONE_LLM_URL", server.url)
        server.script = [answers(ANSWERS["bank.txt"])]
        yield server


def answers(answer):
    return says(f"<think>{{Hm.}}</think>Here it is:\n```json\n{json.dumps(answer, ensure_ascii=False)}\n```")


@pytest.mark.parametrize("name", ANSWERS)
def test_a_guide_alone_makes_a_persona_with_an_llm(intone, llm, store, name):
    llm.script = [answers(ANSWERS[name])]
    assert intone("persona", "add", "shop", "--guide", GUIDES / name, "--accept")[0] == 0
    persona = store.get("shop")
    answer = ANSWERS[name]
    obedient = [reply for reply in answer["examples"] if "banking with us" not in reply]  # the bank speaks as "I"
    assert persona.guide in llm.calls[0][1]["messages"][-1]["content"]
    assert persona.replies == [pair["styled"] for pair in answer["pairs"]] + obedient
    assert (list(persona.banned_phrases), list(persona.protected_terms)) == (answer["bans"], answer["names"])
    assert len(persona.preferred_terms) == len(answer["terms"])
    for habit in ("speaks_as", "contractions", "spelling"):
        assert getattr(persona.habits, habit) == answer[habit]
    assert (persona.max_length, persona.habits.exclamations) == (answer["max_length"], bool(answer["exclamations"]))


def test_what_the_guide_does_not_bear_out_is_set_aside(intone, llm, store):
    bad_examples = [
        "Apologize once at most.",
        "Messages must stay under 320 characters.",
        "| customer | member |",
        "I can't do that.",
        "It is done!",
        "Oops, that failed.",
        "Every customer may apply.",
        "We have locked your card.",
        "Your cheque has cleared.",
        "It is ready. " * 30,
    ]
    careless = {
        "spelling": "british",
        "emoji": False,
        "max_length": 160,
        "bans": ["free", "guaranteed", "kindly", "savings", "members"],
        "terms": [{"avoid": "member", "use": "customer"}, {"avoid": "loan", "use": "credit"}],
        "names": ["Gold Saver", "savings"],
        "pairs": [{"plain": "It is late.", "styled": "It is on time."}],
        "examples": [*bad_examples, "Your card is on its way."],
    }
    llm.script = [answers(careless)]
    _, lines = intone("persona", "add", "careless", "--guide", BANK, "--accept")
    assert "  Ban “free”: the guide asks for it only in some cases" in lines
    intone("persona", "add", "read", "--guide", BANK, "--accept", "--no-llm", written("Your card is on its way."))
    assert store.get("careless").content == store.get("read").content


def test_the_llm_may_find_a_rule_that_reading_misses(intone, llm, store):
    llm.script = [answers({"bans": ["synergy"], "emoji": False, "examples": ["It is ready."]})]
    guide = written('The word "synergy" makes us wince. Emoji leave us cold.')
    intone("persona", "add", "shop", "--guide", guide, "--accept")
    assert (store.get("shop").banned_phrases, store.get("shop").content["habits"]) == (("synergy",), {"emoji": []})


@pytest.mark.parametrize(
    "answer",
    [
        says("I would be glad to help."),
        says(""),
        says("{}"),
        says('{"bans": ["oops"], "examples": ["It is'),
        says(json.dumps(ANSWERS["bank.txt"]), "length"),
        answers(ANSWERS["bank.txt"] | {"bans": "oops"}),
        answers(ANSWERS["bank.txt"] | {"terms": [["customer", "member"]]}),
        answers(ANSWERS["bank.txt"] | {"examples": [{"text": "Hello."}]}),
        fails(401),
    ],
)
def test_a_malformed_answer_changes_nothing(intone, llm, store, answer):
    llm.script = [answer]
    assert "Nothing was saved" in intone("persona", "add", "shop", "--guide", BANK, "--accept")[0]
    assert "Nothing was saved" in intone("persona", "edit", "sunny", "--guide", BANK, "--accept")[0]
    assert ("shop" in store.names(), store.get("sunny", draft=True).version) == (False, 0)


def test_nothing_is_in_force_unaccepted(intone, llm, store):
    assert "--accept" in intone("persona", "add", "shop", "--guide", BANK)[0]
    assert intone("persona", "add", "shop", written("It is ready."), "--guide", BANK)[0] == 0
    assert store.get("shop").content.keys() == {"examples", "guide"}
    assert store.get("shop").replies == ["It is ready."]


def test_proposals_are_accepted_one_by_one_into_a_draft(intone, store, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n" * 5 + "y\n" + "n\n" * 5))
    intone("persona", "edit", "sunny", "--guide", BANK, "--ask")
    draft = store.get("sunny", draft=True)
    assert (draft.banned_phrases, draft.max_length, store.get("sunny").guide) == (("oops",), None, "")


def test_printed_proposals_are_edited_and_accepted_without_a_second_call(intone, llm, store):
    intone("persona", "edit", "concierge", "--guide", BANK, "--no-llm")
    lines = intone("persona", "guide", "concierge", "--json")[1]
    kept = [line for line in lines if "ASAP" in json.loads(line)["text"] or "locked" in line]
    intone("persona", "guide", "concierge", "--accept-from", written(*kept, '{"kind": "ban", "text": "free"}'))
    draft = store.get("concierge", draft=True)
    assert (draft.banned_phrases, draft.replies[-1], len(llm.calls)) == (("ASAP",), "I have locked your card.", 1)
    assert "line 1" in intone("persona", "guide", "concierge", "--accept-from", written('{"kind": "ban"}'))[0]


def test_without_an_llm_the_examples_are_those_that_the_guide_quotes(intone, store):
    intone("persona", "add", "shop", "--guide", GUIDES / "retailer.md", "--accept", "--habit", "spelling=american")
    assert store.get("shop").replies == ["Your parcel's running late, and we're sorry about that."]
    assert (store.get("shop").habits.spelling, store.get("shop").habits.speaks_as) == ("american", "we")
    assert "give a file of replies" in intone("persona", "add", "bank", "--guide", BANK, "--accept")[0]
    assert "--guide" in intone("persona", "add", "bank", BANK)[0]


def test_the_manuals_example_prints_what_the_manual_shows(intone, store):
    page = (GUIDES.parents[3] / "docs/guides.md").read_text("utf-8")
    guide, *sessions = map(textwrap.dedent, re.findall(r"(?s)```\w+\n(.*?) *```", page))
    Path("guide.md").write_text(guide)
    Path("more.txt").write_text("It is ready.")
    command, *shown = sessions[0].splitlines()
    assert intone(*command.split()[2:])[1][:-1] == shown
    assert [intone(*line.split()[2:])[0] for line in sessions[1].splitlines()] == [0, 0]
    assert store.get("shop").preferred_terms == {"package": "parcel"}


def written(*lines):
    path = Path("written.txt")
    path.write_text("\n".join(lines), "utf-8")
    return path
