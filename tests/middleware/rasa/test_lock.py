"""`intone lock`, and serving what it wrote."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.middleware.locked.file import Lock, LockedPersona, entry_of, read_lock, wordings_for, write_lock
from intone.middleware.locked.serving import LockedWordings
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Mood, Options, Reason, Reply
from intone.persona_store.decisions import Decision
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Turn
from intone.settings import Settings
from servers import eventually

PATH = Path("intone.lock")
LOCK = ["lock", "--domain", "domain.yml", "--persona", "shop"]
QUOTE = "The repair will cost {price}."
RESPONSES = {
    "utter_quote": [{"text": QUOTE}],
    "utter_café": [{"text": "The café is open ☕", "translation": {"de": "Das Café ist offen."}}],
    "utter_terms": [{"text": "Deposits are kept.", "metadata": {"restyle": False}}],
    "utter_jinja": [{"text": "Stopping {{ flow }}.", "metadata": {"template": "jinja"}}],
    "utter_image": [{"image": "bike.png"}],
}


def write_domain(responses):
    Path("domain.yml").write_text(json.dumps({"responses": responses}))


def names_in(lines):
    return [" ".join(line.partition(" (")[0].split(": ")[:2]) for line in lines]


@pytest.fixture
def shop(store, dialogues):
    write_domain(RESPONSES)
    return store.add("shop", dialogues("Kindly note that we are open."))


@pytest.fixture
def locked(intone, quick_model, shop):
    assert intone(*LOCK)[0] == 0
    return read_lock(PATH)


def forbid_the_model(monkeypatch):
    monkeypatch.setattr(Settings, "load_model", lambda *_, **__: pytest.fail("it loaded the model"))


def test_the_file_holds_every_wording_readably_and_in_order(locked):
    responses = locked.personas["shop"].responses
    assert list(responses) == ["utter_café", "utter_quote", "utter_terms"]
    quotes = wordings_for(responses["utter_quote"][QUOTE], Mood.NEUTRAL)
    assert next(iter(quotes.items())) == ("Kindly note that the repair will cost {price}.", "local")
    assert len(quotes) > 1
    lines = [line.strip() for line in PATH.read_text("utf-8").splitlines()]
    assert '"The café is open ☕": {' in lines
    assert '"Das Café ist offen.": "plain: not English"' in lines
    assert '"Deposits are kept.": "plain: rephrase is off"' in lines


def test_another_engine_changes_nothing_until_update(locked, intone, quick_model, monkeypatch):
    before = PATH.read_bytes()
    propose = quick_model.propose
    quick_model.version = "upgraded"
    quick_model.propose = lambda *asked: propose(*asked)[::-1]
    with monkeypatch.context() as patch:
        forbid_the_model(patch)
        assert intone(*LOCK) == intone(*LOCK, "--check") == (0, [])
    assert PATH.read_bytes() == before
    assert intone(*LOCK, "--update")[0] == 0
    assert PATH.read_bytes() != before


def test_ten_changed_responses_are_named_and_only_they_are_rewritten(intone, quick_model, shop, monkeypatch):
    responses = {f"utter_{number:02}": [{"text": f"Your order {number} is ready."}] for number in range(12)}
    write_domain(responses)
    intone(*LOCK)
    # Edited by hand, so that writing any of them again would show.
    PATH.write_text(PATH.read_text().replace("Kindly note", "Do note"))
    before = PATH.read_text()
    changed = list(responses)[1:11]
    write_domain(responses | {name: [{"text": "Your parcel is ready."}] for name in changed})
    with monkeypatch.context() as patch:
        forbid_the_model(patch)
        code, lines = intone(*LOCK, "--check")
    assert (code, names_in(lines)) == (1, [f"changed {name}" for name in changed])
    assert PATH.read_text() == before

    intone(*LOCK)
    after = read_lock(PATH).personas["shop"].responses
    assert [name for name in after if "Do note" not in str(after[name])] == changed
    assert intone(*LOCK, "--check") == (0, [])


def test_what_is_new_or_gone_is_named(locked, intone):
    write_domain({"utter_new": [{"text": "It is here."}], "utter_quote": RESPONSES["utter_quote"]})
    assert names_in(intone(*LOCK, "--check")[1]) == ["gone utter_café", "new utter_new", "gone utter_terms"]
    PATH.unlink()
    code, lines = intone(*LOCK, "--check")
    assert (code, names_in(lines), PATH.exists()) == (1, ["new utter_new", "new utter_quote"], False)


@pytest.mark.parametrize(
    ("change", "wordings"),
    [
        (lambda store: store.approve("shop", QUOTE, "That is {price}."), {"That is {price}.": "approved"}),
        (
            lambda store: store.decide("shop", [Decision(original=QUOTE, wording=None)], {}, "kit"),
            {QUOTE: "plain: rejected in review"},
        ),
        (
            lambda store: store.publish(store.edit("shop", excluded_responses=["utter_q*"]).name),
            {QUOTE: "plain: excluded"},
        ),
    ],
)
def test_a_later_choice_is_reported_and_then_locked_without_touching_the_rest(locked, intone, store, change, wordings):
    change(store)
    code, lines = intone(*LOCK, "--check")
    assert (code, names_in(lines)) == (1, ["changed utter_quote"])
    intone(*LOCK)
    assert wordings_for(read_lock(PATH).entry("shop", "utter_quote", QUOTE), Mood.NEUTRAL) == wordings
    assert intone(*LOCK, "--check") == (0, [])


def test_a_withdrawn_approval_is_reported(locked, intone, store):
    store.approve("shop", QUOTE, "That is {price}.")
    intone(*LOCK)
    store.withdraw("shop", QUOTE)
    assert names_in(intone(*LOCK, "--check")[1]) == ["changed utter_quote"]


def test_an_edited_persona_and_the_wordings_against_its_rules_are_reported(locked, intone, store):
    store.publish(store.edit("shop", banned_phrases=["advised", "deposits"]).name)
    code, lines = intone(*LOCK, "--check")
    assert (code, names_in(lines)[0]) == (1, "changed persona shop")
    assert "against the rules utter_quote" in names_in(lines)
    assert "against the rules utter_terms" not in names_in(lines)
    intone(*LOCK)
    assert intone(*LOCK, "--check") == (0, [])


def test_a_wording_edited_against_the_rules_is_reported_until_it_is_mended(intone, quick_model, shop, store):
    store.publish(store.edit("shop", banned_phrases=["cheap"]).name)
    intone(*LOCK)
    PATH.write_text(PATH.read_text("utf-8").replace("Kindly note that the repair", "The cheap repair"), "utf-8")
    for _ in range(2):
        code, lines = intone(*LOCK, "--check")
        assert (code, names_in(lines)) == (1, ["against the rules utter_quote"])
        assert intone(*LOCK) == (0, lines)


def test_a_persona_file_carries_all_that_the_check_needs_to_another_store(locked, intone, store):
    store.approve("shop", QUOTE, "That is {price}.")
    intone(*LOCK)
    Path("shop.yml").write_text("\n".join(intone("persona", "export", "shop")[1]), "utf-8")
    assert intone("persona", "import", "shop.yml", "--store", "ci.db")[0] == 0
    assert intone(*LOCK, "--check", "--store", "ci.db") == (0, [])


def test_a_fault_while_locking_leaves_the_file_as_it_was(locked, intone, quick_model):
    before = PATH.read_bytes()
    write_domain(RESPONSES | {"utter_new": [{"text": "Your parcel is here."}]})
    quick_model.broken = True
    assert "utter_new" in intone(*LOCK)[0]
    assert PATH.read_bytes() == before


def test_an_llm_that_is_missing_stops_the_locking_rather_than_lose_its_wordings(intone, quick_model, shop, store):
    store.publish(store.edit("shop", engines=["pivot", "tinystyler"]).name)
    assert "INTONE_LLM_URL" in intone(*LOCK)[0]
    assert not PATH.exists()


def test_the_service_sends_the_locked_wordings_and_keeps_the_last_good_file(locked, serve, quick_model, caplog):
    quick_model.broken = True
    client = serve(quick_model, persona="shop", domain=["domain.yml"], lock=PATH)

    def said():
        tracker = {"slots": {"price": "$5"}}
        return client.post("/nlg", json={"response": "utter_quote", "tracker": tracker}).json()["text"]

    assert said() == "Kindly note that the repair will cost $5."
    good = PATH.read_text("utf-8").replace("Kindly note", "Do note")
    PATH.write_text(good, "utf-8")
    eventually(lambda: said().startswith("Do note"))
    PATH.write_text(good.replace("Do note that the repair will cost {price}", "It is free"), "utf-8")
    eventually(lambda: "has lost the slot {price}" in caplog.text)
    assert said() == "Do note that the repair will cost $5."


CHEERFUL = {"Yay, it's {price}! ✨": "local", "Good stuff, that's {price}.": "LLM"}
REPLY = Reply("The repair will cost $5.", "shop", template=QUOTE, slots={"price": "$5"}, response="utter_quote")


def lock_of(source, by_mood):
    persona = LockedPersona(digest="", responses={"utter_quote": {source: entry_of(by_mood)}})
    return Lock(default="shop", personas={"shop": persona})


@pytest.fixture
def written():
    by_mood = dict.fromkeys(Mood, CHEERFUL) | {Mood.SAD: {QUOTE: "plain: customer is upset"}}
    write_lock(lock_of(QUOTE, by_mood), PATH)
    return PATH.read_text("utf-8")


@pytest.fixture
def restyle(written, shop, store):
    """There is no model."""
    pipeline = Pipeline(store, None, LockedWordings(PATH))
    return lambda options=None, **changes: pipeline.restyle(replace(REPLY, **changes), options)


def test_locked_wordings_rotate_and_follow_the_mood(restyle):
    turns = []
    for _ in range(3):
        turns.append(Turn(speaker="agent", text=restyle(turns=turns).text))
    assert [turn.text for turn in turns] == ["Yay, it's $5! ✨", "Good stuff, that's $5.", "Yay, it's $5! ✨"]
    assert restyle(turns=[Turn(speaker="agent", text="Yay, it's ready!")]).text == "Good stuff, that's $5."
    assert (restyle(mood=Mood.SAD).text, restyle(mood=Mood.SAD).reason) == (REPLY.text, Reason.UPSET)


def test_a_locked_wording_gives_way_to_the_channel_and_the_slots_value(restyle):
    assert restyle(channel="twilio_voice").text == "Yay, it's $5!"
    bulky, grave = (
        restyle(text=QUOTE.format(price=price), slots={"price": price}) for price in ("$5. Pay now", "no self-harm")
    )
    assert bulky.text == "Good stuff, that's $5. Pay now."
    assert (grave.text, grave.reason) == (grave.original, Reason.SENSITIVE)


def test_later_rules_and_decisions_beat_the_lock(restyle, store):
    store.publish(store.edit("shop", banned_phrases=["yay"]).name)
    assert restyle().text == "Good stuff, that's $5."
    store.publish(store.edit("shop", approved_only=True).name)
    assert restyle().reason == Reason.NOT_APPROVED
    store.approve("shop", QUOTE, "Yay, that is {price}.")
    assert (restyle().text, restyle().violations) == ("Yay, that is $5.", ("“yay” is banned",))


def test_what_is_not_locked_and_a_review_go_on_to_the_engines(restyle):
    others = [restyle(response="utter_other"), restyle(persona="sunny"), restyle(Options(for_review=True))]
    assert {result.reason for result in others} == {Reason.MODEL}


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('              "Good', '<<<<<<< HEAD\n              "Good', "merge is unfinished"),
        ("that's {price}.", "that's all.", "lost the slot {price}"),
        ("that's {price}.", "that's {price} {tip}.", "{tip}"),
        ("that's {price}.", "that's {price} :-{", "stray brace"),
        ('"format": 1', '"format": 2', "newer Intone"),
        ('"LLM"', '"me"', "an origin is one of"),
        ('"default": "shop"', '"default": "shoe"', "not locked"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(written, intone, right, wrong, cause):
    PATH.write_text(written.replace(right, wrong), "utf-8")
    line = written[: written.index(right)].count("\n") + 1
    for command in (LOCK, ["serve", "--lock", PATH]):
        message, _ = intone(*command)
        assert f"intone.lock, line {line}: " in message
        assert cause in message


def test_a_file_as_windows_saves_it_reads_the_same_and_one_without_a_mood_is_refused(written):
    clean = read_lock(PATH)
    PATH.write_bytes(written.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_lock(PATH) == clean
    PATH.write_text(written.replace("annoyed, ", ""), "utf-8")
    with pytest.raises(IntoneError, match="each of these moods"):
        read_lock(PATH)


@given(text=st.text(st.characters(exclude_characters="{}", codec="utf-8")).map("a{}".format))
def test_any_wording_survives_the_file_on_one_line(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.lock"
    lock = lock_of(text, {mood: {text: "local"} for mood in Mood})
    write_lock(lock, path)
    assert read_lock(path) == lock
    assert path.read_bytes().count(b"\n") == 19
