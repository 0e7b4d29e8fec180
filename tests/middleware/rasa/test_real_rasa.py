"""Real Rasa 3.6 in its own Python 3.10, with and without Intone."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import servers
from intone.middleware.rasa import intone_rasa
from intone.middleware.rasa.domain import files_of, read_responses
from intone.middleware.rasa.rendering import fitting, rendered
from intone.middleware.slots import slots_in
from scripted import Polite, hangs, scripted_llm
from servers import client_of, eventually, free_port, metric, rasa_python, running

pytestmark = pytest.mark.xdist_group("rasa")

EXAMPLE = Path(__file__).parents[3] / "examples/rasa_bot"
MESSAGES = ["hello", "/status", "terms", "unicorn", "book", "tandem", "Sunday", "friday", "book", "/restart", "hours"]
QUIET = os.environ | {"RASA_TELEMETRY_ENABLED": "false", "SANIC_HOST": "127.0.0.1"}


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("rasa") / "bot", ignore=shutil.ignore_patterns(".venv"))
    shutil.copy(intone_rasa.__file__, folder)
    return folder


@pytest.fixture(scope="module")
def rasa(bot):
    command = [rasa_python(), Path(servers.__file__).with_name("inside_rasa.py")]
    with (bot / "rasa.log").open("w") as log:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log, "text": True}
        with subprocess.Popen(command, cwd=bot, env=QUIET, **pipes) as process:

            def ask(name, **arguments):
                print(json.dumps([name, arguments], default=str), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline() or pytest.fail((bot / "rasa.log").read_text()[-3000:]))

            yield ask


@pytest.fixture(scope="module")
def talk(rasa, bot):
    """Each conversation has its own action server, on the old SDK that comes with Rasa."""

    def hold(intone_url, nlg):
        port = free_port()
        command = [rasa_python(), "-m", "rasa_sdk", "--actions", "actions", "--port", port]
        # The connector imports Rasa if it can, which takes long. An action server's own environment has none.
        (bot / "no_rasa").mkdir(exist_ok=True)
        (bot / "no_rasa/rasa.py").write_text("raise ImportError")
        with running(command, port, cwd=bot, env=QUIET | {"INTONE_URL": str(intone_url), "PYTHONPATH": "no_rasa"}):
            return rasa("talk", messages=MESSAGES, actions=f"http://127.0.0.1:{port}/webhook", nlg=nlg)

    return hold


@pytest.fixture(scope="module")
def plain(talk):
    return talk(f"http://127.0.0.1:{free_port()}", None)


def path_to(client, path):
    if path == "endpoint":
        return {"url": f"{client.base_url}/nlg", "token": "secret"}
    return {"type": "intone_rasa.IntoneNLG", "url": str(client.base_url), "token": "secret", "timeout": 60}


def texts(conversation):
    return [message["text"] for messages in conversation["heard"] for message in messages]


def without_texts(conversation):
    return [[message | {"text": ""} for message in messages] for messages in conversation["heard"]], conversation[
        "slots"
    ]


@pytest.mark.parametrize("path", ["class", "endpoint"])
def test_a_whole_conversation_is_restyled_once_and_at_strength_0_not_at_all(
    talk, plain, serve, bot, store, path, monkeypatch
):
    monkeypatch.setitem(QUIET, "INTONE_TOKEN", "secret")
    client = serve(token="secret", domain=[bot / "models"])
    store.approve("concierge", "Your {bike} is booked for {day}.", "We shall expect your {bike} on {day}.")
    styled = talk(client.base_url, path_to(client, path))
    assert without_texts(styled) == without_texts(plain)
    sent = dict(zip(texts(plain), texts(styled), strict=True))
    assert sent["Your tandem is booked for Friday."] == "We shall expect your tandem on Friday."
    assert sent["Bikes left over 30 days may be sold."] == "Bikes left over 30 days may be sold."
    for source in (
        "What kind of bike",
        "The repair will cost",
        "Your bike isn't ready",
        "We cannot take",
        "I did not",
    ):
        (text,) = (text for original, text in sent.items() if original.startswith(source))
        assert not text.startswith(source)
        assert sum(map(text.count, ("note that", "advised that", "so you know", "May I ask"))) == 1
    # One action says both: the first through the hook, and the second through the NLG.
    status, quote = (message["text"] for message in styled["heard"][1])
    assert status.split(" that ")[0] != quote.split(" that ")[0]

    store.publish(store.edit("concierge", strength=0).name)
    assert talk(client.base_url, path_to(client, path)) == plain


def test_the_bot_works_on_while_intone_is_down_or_hangs(talk, plain, bot):
    down = f"http://127.0.0.1:{free_port()}"
    assert talk(down, {"type": "intone_rasa.IntoneNLG", "url": down}) == plain
    with scripted_llm() as hanging:
        hanging.script = [hangs]
        assert talk(down, {"type": "intone_rasa.IntoneNLG", "url": hanging.url, "timeout": 0.2}) == plain
    assert "Your tandem is booked for Friday." in texts(plain)
    assert "Intone is unavailable" in (bot / "rasa.log").read_text()


def test_a_locked_domain_speaks_in_the_voice_with_intone_stopped(talk, plain, bot, intone, quick_model, store):
    store.approve("concierge", "Your {bike} is booked for {day}.", "We shall expect your {bike} on {day}.")
    assert intone("lock", "--domain", bot / "domain.yml", "--persona", "concierge", "--lock", bot / "a.lock")[0] == 0
    down = f"http://127.0.0.1:{free_port()}"
    alone = talk(down, {"type": "intone_rasa.IntoneNLG", "lock": "a.lock"})
    assert without_texts(alone) == without_texts(plain)
    sent = dict(zip(texts(plain), texts(alone), strict=True))
    assert sent["Your tandem is booked for Friday."] == "We shall expect your tandem on Friday."
    assert sent["The repair will cost $24.50."].endswith(" that the repair will cost $24.50.")
    assert sent["Bikes left over 30 days may be sold."] == "Bikes left over 30 days may be sold."
    assert talk(down, {"type": "intone_rasa.IntoneNLG", "lock": "a.lock", "url": down}) == alone


def test_in_the_control_the_bot_is_plain_and_its_last_slot_is_an_outcome(talk, plain, serve, store):
    client = serve(split={"plain": 1}, outcome_slots={"day": {"values": {"friday": 5}}})
    assert talk(client.base_url, path_to(client, "class")) == plain
    assert eventually(lambda: store.records.outcomes.of("you")) == {"day": 5}
    assert [(each.arm, each.conversations) for each in store.records.outcomes.served()] == [("plain", 1)]


def test_the_bot_works_on_while_the_engine_raises(talk, plain, serve, bot):
    engine = Polite()
    engine.broken = True
    client = serve(engine, domain=[bot / "domain.yml"])
    assert talk(client.base_url, path_to(client, "endpoint")) == plain


def test_every_capture_gives_what_rasa_alone_sends(rasa, serve, store, shared):
    store.publish(store.edit("concierge", strength=0).name)
    client = serve(domain=[shared / "rasa/bot/domain.yml"], persona_metadata="")
    captures = [json.loads(path.read_bytes()) for path in sorted((shared / "rasa/captured").glob("*_nlg_*.json"))]
    assert len(captures) == 9
    for capture in captures:
        replies = [client.post("/nlg", json=capture["request"]).json() for _ in range(40)]
        received = [[each | {"recipient_id": ""} for each in sent] for sent in rasa("deliver", messages=replies)]
        expected = [each | {"recipient_id": ""} for each in capture["user_received_without_nlg_endpoint"]]
        # A capture's last request is for the end of its turn.
        assert any(sent == expected[-len(sent) :] and bool(sent) == bool(expected) for sent in received), capture[
            "note"
        ]


def test_every_webhook_capture_is_answered_as_without_the_hook(serve, store, shared, tmp_path):
    store.publish(store.edit("concierge", strength=0).name)
    port, client = free_port(), serve()
    shutil.copytree(shared / "rasa/bot/actions", tmp_path / "actions")
    with running([sys.executable, "-m", "intone", "actions", "--port", port, "--url", client.base_url], port):
        for path in sorted((shared / "rasa/captured").glob("*_webhook_*.json")):
            capture = json.loads(path.read_bytes())
            answer = eventually(
                lambda capture=capture: client_of(port).post("/webhook", json=capture["request"]).json()
            )
            assert answer == capture["action_server_reply"]
    assert metric(client, "intone_replies_total", reason="strength is 0") >= 4


def cases_for(responses):
    """Each variation's own channel and conditions, with its slots unset, set, and given as arguments."""
    for name, variations in responses.items():
        for variation in variations:
            named = slots_in(json.dumps(variation).replace('\\"', "").replace('"', "\n"))
            met = {each["name"]: each["value"] for each in variation.get("condition") or []}
            channel = variation.get("channel", "collector")
            yield name, channel, dict.fromkeys(named) | {"other": 1}, {}
            yield name, channel, {slot: ["a", "{b}", 1.5] for slot in named} | met, {}
            yield name, "rest", met, dict.fromkeys(named[1:], "x")


def test_every_response_of_real_bots_is_what_rasa_alone_renders(rasa, serve, store, shared):
    store.publish(store.edit("concierge", strength=0).name)
    bots = sorted(path for path in (shared / "data/rasa-domains").iterdir() if path.is_dir())
    assert len(bots) == 10
    for folder in bots:
        responses, client = read_responses([folder]), serve(domain=[folder], persona=None)
        cases = list({json.dumps(case): case for case in cases_for(responses)}.values())
        served = set()
        for (name, channel, slots, arguments), theirs in zip(
            cases, rasa("render", files=files_of(folder), cases=cases), strict=True
        ):
            assert [rendered(each, slots | arguments) for each in fitting(responses[name], channel, slots)] == theirs
            if theirs and name not in served:
                served.add(name)
                request = {
                    "response": name,
                    "arguments": arguments,
                    "tracker": {"slots": slots},
                    "channel": {"name": channel},
                }
                assert client.post("/nlg", json=request, params={"persona": "concierge"}).json() in theirs


def test_rasas_quirks_in_filling_are_matched(rasa, tmp_path):
    quirks = [
        "{a} {nope}",
        "{a:.2f}",
        "{ a }",
        "{a.b}",
        "{{a}}",
        "{{a}} {a}",
        "10[1] {a}",
        "{zero}",
        '/s{{"k": "{a}"}}',
        "{a!r}",
        "{1}",
    ]
    (tmp_path / "quirks.yml").write_text(json.dumps({"responses": {"utter_a": [{"text": text} for text in quirks]}}))
    slots = {"a": True, "a.b": "dotted", "zero": "0[", "1": "one"}
    (theirs,) = rasa("render", files=[tmp_path / "quirks.yml"], cases=[["utter_a", "rest", slots, {}]])
    assert [rendered(each, slots) for each in read_responses([tmp_path / "quirks.yml"])["utter_a"]] == theirs
