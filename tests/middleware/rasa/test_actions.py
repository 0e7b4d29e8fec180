"""The hook, in rasa-sdk's real servers."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest
from google.protobuf.json_format import MessageToDict, ParseDict
from rasa_sdk.grpc_py import action_webhook_pb2, action_webhook_pb2_grpc

import every_kind
from scripted import hangs, scripted_llm
from servers import client_of, eventually, free_port, running

PLAIN = [
    "Your order is ready.",
    None,
    None,
    "Your order is final.",
    "Your total is high at $24.50.",
    "Your ticket is open.",
]
RESTYLED = [
    "Please be advised that your order is ready.",
    *PLAIN[1:4],
    "Kindly note that your total is high at $24.50.",
    "Kindly note that your ticket is open.",
]
ACTIONS = [sys.executable, "-m", "intone", "actions", "--actions", "every_kind"]


@pytest.fixture(autouse=True)
def bot(tmp_path, monkeypatch):
    monkeypatch.setenv("SANIC_HOST", "127.0.0.1")
    return shutil.copytree(Path(every_kind.__file__).parent, tmp_path / "every_kind")


def call(action="action_every_kind", events=()):
    tracker = {"sender_id": "a", "slots": {}, "events": list(events), "latest_message": {}}
    return {"next_action": action, "sender_id": "a", "tracker": tracker, "domain": {"intents": []}, "version": "3.21.0"}


def over_http(port, *arguments):
    return client_of(port).post("/webhook", json=call(*arguments)).raise_for_status().json()


def texts(answer):
    """Whatever happened to the texts, everything else must be as the action gave it."""
    slot, uttered = answer["events"]
    assert (slot["name"], slot["value"]) == ("ticket", "T-88")
    assert answer["responses"][0]["buttons"] == [{"title": "It is ready.", "payload": "/ok"}]
    assert "Your order is ready." in [each.get("custom", {}).get("text") for each in answer["responses"]]
    said = [each.get("text") for each in answer["responses"]]
    return [*said[:4], "".join(said[4:]), uttered["text"]]


def test_each_worker_restyles_in_its_own_process(model_folder):
    port = free_port()
    with running([*ACTIONS, "--port", port, "--persona", "captain", "--workers", 2, "--deadline", 60], port):
        eventually(lambda: texts(over_http(port)) != PLAIN)
        with ThreadPoolExecutor(6) as pool:

            def settled():
                answers = {tuple(texts(answer)) for answer in pool.map(over_http, [port] * 6)}
                return len(answers) == 1 and answers.pop()

            said = eventually(settled)
    assert [text == plain for text, plain in zip(said, PLAIN, strict=True)] == [False, True, True, True, False, False]


def test_grpc_is_restyled_whole_or_streamed(serve):
    port = free_port()
    command = [*ACTIONS, "--port", port, "--grpc", "--url", serve().base_url, "--deadline", 60]
    with running(command, port), grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
        stub = action_webhook_pb2_grpc.ActionServiceStub(channel)
        request = ParseDict(call() | {"domain": {"config": {"a": 1}}}, action_webhook_pb2.WebhookRequest())
        whole, streamed = stub.Webhook(request), list(stub.WebhookStream(request))
    assert texts(MessageToDict(whole)) == RESTYLED
    assert texts(MessageToDict(streamed[-1].final_result)) == [*RESTYLED[:4], "", RESTYLED[-1]]
    assert [event.chunk.text for event in streamed if event.HasField("chunk")] == [RESTYLED[4]]


def test_one_line_in_a_module_without_actions_reaches_the_worker(serve, bot):
    client, port = serve(token="secret"), free_port()
    (bot / "voice.py").write_text(f"import intone\nintone.restyle_actions(url='{client.base_url}')\n")
    (bot.parent / "intone.yml").write_text("token: secret\ndeadline: 60\n")
    with running([sys.executable, "-m", "rasa_sdk", "--actions", "every_kind", "--port", port], port):
        first = eventually(lambda: over_http(port))
        assert texts(first) == texts(over_http(port)) == RESTYLED
        assert first["responses"][1]["intone_said"] == [RESTYLED[0], RESTYLED[-1]]
        echoed = over_http(port, "action_repeat", first["events"])
    assert echoed["responses"][0]["text"] == RESTYLED[-1]


def test_in_shadow_mode_the_service_records_and_customers_get_the_plain_reply(serve, bot, store, intone):
    client, port = serve(), free_port()
    # The bot's own line installs the hook again, and must not undo the flag.
    intone("rasa", "init")
    (bot / "voice.py").write_text(f"import intone_rasa\nintone_rasa.restyle_actions('{client.base_url}', timeout=60)\n")
    with running([*ACTIONS, "--port", port, "--url", client.base_url, "--shadow"], port):
        assert texts(eventually(lambda: over_http(port))) == PLAIN
    eventually(lambda: RESTYLED[4] in [shadow.text for shadow in store.records.shadows(10)])


def test_events_survive_a_service_that_hangs_or_is_down(bot, intone):
    port = free_port()
    intone("rasa", "init")
    with scripted_llm() as hanging:
        hanging.script = [hangs]
        (bot / "__init__.py").write_text(
            f"import intone_rasa\nintone_rasa.restyle_actions('{hanging.url}', timeout=0.3)\n"
        )
        command = [sys.executable, "-m", "rasa_sdk", "--actions", "every_kind", "--port", port]
        with running(command, port, stderr=subprocess.PIPE, text=True) as process:
            assert texts(eventually(lambda: over_http(port))) == PLAIN
            hanging.shutdown()
            hanging.server_close()
            assert texts(over_http(port)) == PLAIN
            process.terminate()
            log = process.communicate()[1]
    assert log.count("Intone is unavailable, so the plain reply went out") == 4  # streams and messages
    assert "refused" in log
