import json
import logging
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from scripted import hangs, scripted_llm
from servers import client_of, eventually, free_port, metric, running

READY, RESTYLED = "Your order is ready.", "Kindly note that your order is ready."
JSON = {"Content-Type": "application/json"}


def restyle(client, text=READY, **fields):
    return client.post("/v1/restyle", json={"text": text, **fields}).json()


def test_the_answer_is_the_command_lines(serve, intone, quick_model):
    printed = json.loads(intone("restyle", "--persona", "concierge", "--json", READY)[1][0])
    assert restyle(serve(), persona="concierge") | {"ms": 0} == printed | {"ms": 0}
    assert printed["text"] == RESTYLED


def test_a_batch_is_answered_in_order_and_a_bad_item_loses_nothing(serve):
    replies = [{"text": READY}, {"text": "Hi", "turns": 3}, {"text": "👍"}, {"text": None}, 7]
    results = serve().post("/v1/restyle/batch", json={"replies": replies}).json()["results"]
    assert [(each["text"], each["reason"]) for each in results] == [
        (RESTYLED, None),
        ("Hi", "bad request"),
        ("👍", "no prose"),
        ("", "bad request"),
        ("", "bad request"),
    ]
    assert results[1]["detail"].startswith("turns")


def test_the_text_depends_on_no_replica_restart_or_batch(serve, model, tmp_path):
    text = "Your table is booked for 19:00."
    alone = restyle(serve(model.engines["tinystyler"]), text)
    other = serve(model.engines["tinystyler"], store=tmp_path / "other.db")
    batch = other.post("/v1/restyle/batch", json={"replies": [{"text": "Wait here."}, {"text": text}]}).json()
    assert (alone["status"], alone["text"]) == ("restyled", batch["results"][1]["text"])


def test_a_recurring_reply_rotates_within_its_conversation_only(serve):
    client = serve()
    replies = [{"text": READY, "conversation_id": "a"}] * 8
    texts = [each["text"] for each in client.post("/v1/restyle/batch", json={"replies": replies}).json()["results"]]
    assert (len(set(texts)), texts[3], texts[:4]) == (4, READY, texts[4:])
    assert restyle(client, conversation_id="b")["text"] == texts[0]


def test_a_conversation_keeps_its_mood_until_it_is_erased(serve):
    client, angry = serve(), [{"speaker": "customer", "text": "This is useless. I am furious!"}]
    restyle(client, turns=angry, conversation_id="a/b")
    assert eventually(lambda: client.service.store.get().records.conversation("a/b").mood)
    assert restyle(client, conversation_id="a/b", remember=False)["mood"] == "neutral"
    assert restyle(client, conversation_id="a/b")["mood"] == "annoyed"
    assert client.delete("/v1/conversations/a/b").status_code == 204
    assert restyle(client, conversation_id="a/b")["mood"] == "neutral"


def test_shadow_mode_sends_plain_and_records_the_rewrite(serve, intone):
    client = serve(shadow=True)
    answer = restyle(client, conversation_id="a")
    assert (answer["text"], answer["reason"]) == (READY, "shadow mode")
    assert json.loads(eventually(lambda: intone("shadows", "--json")[1])[0])["text"] == RESTYLED
    intone("forget", "a")
    assert intone("shadows") == (0, [])


def test_a_shadowed_reply_counts_as_skipped(serve):
    client = serve()
    labels = [{"status": "restyled"}, {"status": "skipped", "reason": "shadow mode"}]
    before = [metric(client, "intone_replies_total", **each) for each in labels]
    assert restyle(client, shadow=True)["text"] == READY
    eventually(lambda: metric(client, "intone_replies_total", **labels[1]) == before[1] + 1)
    assert metric(client, "intone_replies_total", **labels[0]) == before[0]
    client.service._flush()
    assert [tally.status for tally in client.service.store.get().records.tallies(0, 10**9)] == ["skipped"]


def test_the_caller_may_state_the_mood_and_the_language(serve):
    client = serve()
    angry = [{"speaker": "customer", "text": "This is useless. I am furious!"}]
    assert restyle(client, turns=angry, mood="pleased")["mood"] == "pleased"
    assert restyle(client, language="en-GB")["text"] == RESTYLED
    assert restyle(client, language="de")["reason"] == "not English"
    assert restyle(client, mood="livid")["detail"].startswith("mood")


@pytest.mark.parametrize("name", ["a\ud83d", "a\0"], ids=["half an emoji", "NUL"])
def test_an_impossible_name_is_an_unknown_persona(serve, name):
    answer = serve().post("/v1/restyle", content=json.dumps({"text": READY, "persona": name}), headers=JSON).json()
    assert (answer["text"], answer["reason"]) == (READY, "unknown persona")


def test_half_an_emoji_does_not_fail_the_reply(serve):
    half = "\ud83d"
    body = json.dumps(
        {"text": f"Hello {half} there.", "conversation_id": half, "turns": [{"speaker": "user", "text": half}]}
    )
    client = serve()
    assert client.post("/v1/restyle", content=body, headers=JSON).json()["text"] == "Hello \ud83d there."
    body = json.dumps({"text": READY, "turns": [{"speaker": "user", "text": f"Hello {half}"}]})
    assert client.post("/v1/restyle", content=body, headers=JSON).json()["text"] == RESTYLED


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/nlg", None, 405, "takes POST, not GET"),
        ("/nlg", '{"tracker": {"secret": 1}}', 422, "response: Field required"),
        ("/v1/restyle", '{"persona": "secret"}', 422, "text: Field required"),
        ("/v1/restyle", '{"secret', 422, "JSON"),
        ("/v1/restyle", '{"text": "a", "slots": %s}' % ("[" * 65 + "]" * 65), 400, "64 levels"),
        ("/v1/restyle", "[" * 100_000, 400, "64 levels"),
        ("/v1/restyle/batch", json.dumps({"replies": [{"text": "secret"}] * 65}), 422, "at most 64"),
    ],
    ids=range(7),
)
def test_a_mistake_is_named_in_the_answer_and_the_log(serve, caplog, path, body, status, cause):
    answer = serve(persona=None).request("POST" if body else "GET", path, content=body, headers=JSON)
    assert (answer.status_code, cause in answer.text, cause in caplog.text) == (status, True, True)
    assert "secret" not in answer.text + caplog.text


def test_an_oversized_body_is_refused(serve):
    assert serve(persona=None).post("/nlg", content=b" " * 16_000_001, headers=JSON).status_code == 413


def test_a_token_guards_all_but_the_probes(serve):
    client = serve(token="bot-token")
    assert [client.get(path).status_code for path in ("/health", "/ready", "/metrics")] == [200, 200, 401]
    statuses = [
        client.post("/nlg", json={"response": "utter_a"}, **given).status_code
        for given in (
            {},
            {"params": {"token": "é"}},
            {"params": {"token": "bot-token"}},
            {"headers": {"Authorization": "Bearer bot-token"}},
        )
    ]
    assert statuses == [401, 401, 200, 200]


@pytest.mark.parametrize("command", ["serve", "actions"])
def test_another_address_needs_a_token_or_an_opt_out(intone, monkeypatch, command):
    monkeypatch.setattr("intone.cli.serving.log_as_json", lambda *_: None)
    assert "--no-auth" in intone(command, "--host", "0.0.0.0")[0]


def test_openapi_describes_the_routes(serve):
    spec = serve(persona=None).get("/openapi.json").json()
    assert {"/v1/restyle", "/v1/restyle/batch", "/nlg", "/v1/admin/personas/{name}/review"} <= spec["paths"].keys()
    assert spec["components"]["schemas"]["RestyleRequest"]["required"] == ["text"]


def test_the_real_command_logs_json_without_text_and_stops_gracefully(model_folder, monkeypatch):
    port = free_port()
    with scripted_llm() as llm, ThreadPoolExecutor(1) as pool:
        llm.script = [hangs]
        monkeypatch.setenv("INTONE_LLM_URL", llm.url)
        command = [sys.executable, "-m", "intone", "serve", "--port", port, "--deadline", 8]
        with running(command, port, stderr=subprocess.PIPE, text=True) as process:
            turns = [{"speaker": "customer", "text": "Where is my order?"}]
            in_hand = pool.submit(restyle, client_of(port), persona="sunny", engine="pivot", turns=turns)
            eventually(lambda: llm.calls)
            process.send_signal(signal.SIGTERM)
            log = process.communicate()[1]
    assert in_hand.result()["text"] == READY
    assert "deadline passed" in [json.loads(line).get("reason") for line in log.splitlines()]
    assert "order" not in log


def test_a_long_tracker_gives_the_same_reply_and_is_not_logged(serve, tmp_path, caplog):
    (tmp_path / "domain.yml").write_text(f"responses:\n  utter_ready:\n  - text: {READY}\n")
    client, event = (
        serve(domain=[tmp_path / "domain.yml"]),
        {"event": "user", "text": "where is my parcel", "x": "y" * 300},
    )
    with caplog.at_level(logging.DEBUG, "intone.middleware"):
        for count in (1, 10_000):
            answer = client.post("/nlg", json={"response": "utter_ready", "tracker": {"events": [event] * count}})
            assert answer.json()["text"] == RESTYLED
    assert "parcel" not in repr([vars(record) for record in caplog.records])
