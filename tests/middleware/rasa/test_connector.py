"""The NLG class, inside a stand-in for Rasa Pro, with a scripted service or a lock file."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pro_stand_in
from intone.middleware import slots
from intone.middleware.locked.file import FORMAT
from intone.middleware.rasa import intone_rasa
from intone.middleware.types import Mood
from scripted import scripted_llm
from servers import free_port, needed

RESPONSES = {
    "utter_quote": [{"text": "It costs {price}.", "translation": {"de": "Es kostet {price}."}}],
    "utter_ready": [{"text": "It is ready.", "metadata": {"restyle": True, "mood": "Sad", "language": "en-GB"}}],
    "utter_jinja": [{"text": "Stopping {{ price }}.", "metadata": {"template": "jinja", "mood": "wink"}}],
    "utter_terms": [{"text": "It is final.", "metadata": {"restyle": False, "rephrase": True}}],
    "utter_image": [{"image": "bike.png"}],
}
ALL_MOODS = ", ".join(Mood)
QUOTES = {"Yay, it's {price}! ✨": "local", "Well, that's {price}.": "local"}
LOCKED = {
    "utter_quote": {"It costs {price}.": {"neutral, pleased": QUOTES, "annoyed, worried, sad": {"{price}.": "LLM"}}},
    "utter_ready": {"It is ready.": {"neutral": {"Ready!": "local"}, "sad": {"It's ready.": "approved"}}},
    "utter_terms": {"It is final.": {ALL_MOODS: {"Final!": "local"}}},
}
LOCK = json.dumps(
    {"format": 1, "default": "shop", "personas": {"shop": {"digest": "", "responses": LOCKED}}},
    indent=2,
    ensure_ascii=False,
)


@pytest.fixture
def pro(tmp_path):
    shutil.copy(intone_rasa.__file__, tmp_path)
    (tmp_path / "intone.lock").write_text(LOCK, "utf-8")

    def talk(*steps, python=sys.executable, price="$5", slots=None, **options):
        conversation = {"responses": RESPONSES, "steps": steps, "slots": {"price": price, **(slots or {})}, **options}
        run = subprocess.run(
            [python, "-I", pro_stand_in.__file__], input=json.dumps(conversation), capture_output=True, text=True
        )
        assert run.returncode == 0, run.stderr
        talk.log = run.stderr
        return json.loads(run.stdout)

    return talk


@pytest.fixture
def service():
    """It shouts each text, and keeps the requests in `asks()`."""
    with scripted_llm() as server:
        server.script = [lambda call: call.answer(200, {"text": call.body["text"].upper(), "status": "restyled"})]
        server.asks = lambda: [body for _, body, *_ in server.calls]
        yield server


def test_pro_renders_and_the_service_is_told_the_template_where_there_is_one(pro, service):
    said = pro("utter_quote", "utter_jinja", "utter_image", url=service.url, channel="jambonz")
    assert said == ["IT COSTS $5.", "STOPPING $5.", None]
    told = [(ask["template"], ask["channel"], ask["mood"]) for ask in service.asks()]
    assert told == [("It costs {price}.", "jambonz", None), (None, "jambonz", None)]


@pytest.mark.parametrize(
    ("slots", "template", "language"),
    [
        ({"language": "de"}, "Es kostet {price}.", "de"),
        ({"language": "fr"}, "It costs {price}.", None),
        ({"language": "en"}, "It costs {price}.", None),
        ({"language": "fr", "default": "fr"}, "It costs {price}.", "fr"),
    ],
)
def test_the_language_is_stated_only_where_the_text_is_known_to_be_in_it(pro, service, slots, template, language):
    pro("utter_quote", url=service.url, slots=slots)
    (ask,) = service.asks()
    assert (ask["template"], ask["language"]) == (template, language)


def test_metadata_carries_our_own_mark_and_states_the_mood_and_language(pro, service):
    pro("utter_ready", "utter_terms", url=service.url)
    ready, terms = service.asks()
    assert (ready["metadata"]["rephrase"], ready["mood"], ready["language"]) == (True, "sad", "en-GB")
    assert terms["metadata"]["rephrase"] is False


def test_a_search_answer_is_restyled_unless_it_was_streamed(pro, service):
    said = pro({"text": "We open at 9."}, {"text": "We shut at 5.", "streamed_text": True}, {}, url=service.url)
    assert said == ["WE OPEN AT 9.", "We shut at 5.", None]


def test_in_pro_a_response_beats_the_text_beside_it_and_is_restyled(pro, service):
    assert pro([{"response": "utter_quote", "text": "Discarded."}], url=service.url) == ["IT COSTS $5."]


def test_an_actions_later_response_sees_its_other_messages_as_restyled(pro, service):
    action = [{"response": name, "text": None, "intone_said": ["HELLO."]} for name in ("utter_quote", "utter_ready")]
    pro(action, "utter_ready", url=service.url)
    turns = [[turn["text"] for turn in ask["turns"][1:]] for ask in service.asks()]
    assert turns == [["HELLO."], ["HELLO.", "IT COSTS $5."], ["IT COSTS $5.", "IT IS READY."]]


@pytest.mark.parametrize("options", [{"timeout": "soon"}, {"lock": "missing.lock"}, {"lock": 5}, {}])
def test_whatever_fails_rasas_own_text_goes_out(pro, options):
    down = f"http://127.0.0.1:{free_port()}"
    assert pro("utter_quote", {"text": "We open at 9."}, url=down, **options) == ["It costs $5.", "We open at 9."]
    assert "Intone" in pro.log


def test_with_no_server_a_lock_file_gives_the_voice_and_rotates(pro):
    said = pro(*["utter_quote"] * 3, "utter_ready", "utter_terms", "utter_jinja", lock="intone.lock")
    quotes = ["Yay, it's $5! ✨", "Well, that's $5.", "Yay, it's $5! ✨"]
    assert said == [*quotes, "It's ready.", "It is final.", "Stopping $5."]
    assert pro.log == ""


def test_a_locked_wording_suits_the_channel_and_the_slots_value(pro):
    assert pro("utter_quote", lock="intone.lock", channel="twilio_voice") == ["Yay, it's $5!"]
    assert pro("utter_quote", lock="intone.lock", price="$5. Pay now") == ["It costs $5. Pay now."]


def test_the_lock_file_stands_in_only_for_a_service_that_could_not_work(pro, service):
    def answers(status, reason):
        return lambda call: call.answer(200, {"text": call.body["text"], "status": status, "reason": reason})

    service.script = [answers("skipped", "rejected in review"), answers("fallback", "store unavailable")]
    assert pro("utter_ready", "utter_ready", url=service.url, lock="intone.lock") == ["It is ready.", "It's ready."]
    assert pro("utter_ready", url=f"http://127.0.0.1:{free_port()}", lock="intone.lock") == ["It's ready."]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [('"Well', '<<<<<<< HEAD\n"Well'), ("that's {price}", "that's it"), ('"format": 1', '"format": 2')],
)
def test_a_broken_lock_file_is_refused_with_its_line_and_the_last_good_one_stays(pro, right, wrong):
    broken, mended = LOCK.replace(right, wrong), LOCK.replace("It's ready.", "It's all set.")
    said = pro({"write": broken}, "utter_ready", {"write": mended}, "utter_ready", lock="intone.lock")
    assert said == ["It's ready.", "It's all set."]
    line = LOCK[: LOCK.index(right)].count("\n") + 1
    assert f"line {line} " in pro.log


def test_in_shadow_mode_neither_the_service_nor_the_lock_file_reaches_the_customer(pro, service, monkeypatch):
    monkeypatch.setenv("INTONE_SHADOW", "true")
    assert pro("utter_quote", url=service.url, lock="intone.lock") == ["It costs $5."]
    assert service.asks()[0]["shadow"] is True


@pytest.mark.parametrize("version", ["3.8", "3.9"])
def test_it_runs_on_every_python_that_rasa_does(pro, service, version, monkeypatch):
    monkeypatch.setenv("PYENV_VERSION", version)
    python = shutil.which(f"python{version}")
    needed(python and subprocess.run([python, "-V"], capture_output=True).returncode == 0, f"Python {version}")
    action = [{"response": "utter_quote", "text": None}]
    assert pro(action, {"text": "Hi."}, python=python, url=service.url) == ["IT COSTS $5.", "HI."]
    assert pro("utter_quote", python=python, lock="intone.lock") == ["Yay, it's $5! ✨"]
    hook = """
import asyncio, sys, types, intone_rasa
class ActionExecutor:
    actions = {"a": lambda dispatcher, tracker, domain: [{"event": "bot", "text": "Hi."}]}
    async def run(self, call):
        tracker = types.SimpleNamespace(events=[], current_state=dict)
        return await self.actions["a"](types.SimpleNamespace(messages=[]), tracker, {})
sys.modules["rasa_sdk"] = sys.modules["rasa_sdk.executor"] = sys.modules[__name__]
intone_rasa.restyle_actions()
print(asyncio.run(ActionExecutor().run({"next_action": "a"}))[0]["text"])
"""
    environment = os.environ | {"INTONE_URL": service.url}
    assert subprocess.check_output([python, "-c", hook], env=environment, text=True) == "HI.\n"


@given(st.lists(st.sampled_from(["{a}", "{b}", "{nope}", "{", "}", "0[", " x", "\n"])).map("".join), st.text("x{}0["))
def test_the_connector_fills_slots_as_the_service_does(template, value):
    values = {"a": value, "b": None}
    assert intone_rasa.filled(template, values) == slots.filled(template, values)


def test_the_connectors_copies_of_constants_are_current():
    assert (FORMAT, tuple(Mood)) == (intone_rasa.LOCK_FORMAT, intone_rasa.MOODS)
