"""Access is checked before a body is read, large bodies are read elsewhere, and sessions end."""

import json
import socket

import pytest

from intone.middleware.rasa import intone_rasa
from intone.middleware.web import trimming
from intone.persona_store.conversation import MOST_TURNS
from servers import PATIENCE

KEY = "a key of sixteen letters"
JSON = {"Content-Type": "application/json"}
READY = "Your order is ready."


@pytest.mark.parametrize(
    ("path", "status"),
    [("/nlg", 401), ("/v1/restyle/batch", 401), ("/v1/admin/personas", 401), ("/console/personas", 303)],
)
def test_a_stranger_is_refused_before_sending_the_body(serve, path, status):
    client = serve(persona=None, token="bot-token", editors={"editor": KEY})
    with socket.create_connection(("127.0.0.1", client.base_url.port), PATIENCE) as connection:
        headers = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: 15000000"
        connection.sendall(f"POST {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        assert connection.makefile().readline().split()[1] == str(status)


def test_the_sign_in_form_takes_no_large_body(serve):
    assert serve(persona=None).post("/console/sign-in", data={"name": "x" * 20_000}).status_code == 413


def test_of_a_large_body_the_service_parses_only_what_it_reads(serve, monkeypatch):
    client = serve()
    turns = [*[{"speaker": 1}] * 300_000, *[{"speaker": "customer", "text": "Hello \ud83d é"}] * MOST_TURNS]
    body = json.dumps({"text": READY, "turns": turns, "slots": {"score": float("nan")}})
    sizes = []
    loads = json.loads
    monkeypatch.setattr(json, "loads", lambda text, **more: sizes.append(len(text)) or loads(text, **more))
    answer = client.post("/v1/restyle", content=body, headers=JSON).json()
    assert answer["text"] == "Kindly note that your order is ready."
    assert max(sizes) < len(body) / 100


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (json.dumps({"text": "a", "slots": {"a": [0] * 500_000}}), 413, "500,000 values"),
        (" " * 600_000 + "{", 422, "not valid JSON"),
        ("[" * 600_000, 400, "64 levels"),
    ],
    ids=range(3),
)
def test_a_large_mistake_is_named(serve, body, status, cause):
    answer = serve(persona=None).post("/v1/restyle", content=body, headers=JSON)
    assert (answer.status_code, cause in answer.text) == (status, True)


def test_trimming_keeps_all_that_is_read():
    assert trimming.RECENT_TURNS >= MOST_TURNS
    assert trimming.RECENT_EVENTS >= intone_rasa.RECENT_EVENTS


def test_half_an_emoji_in_a_wording_is_named(serve):
    body = json.dumps({"action": "approve", "wording": "Hi \ud83d"})
    path = "/v1/admin/personas/concierge/review/rows/any"
    answer = serve(persona=None).post(path, content=body, headers=JSON, auth=("editor", ""))
    assert (answer.status_code, "half of an emoji" in answer.text) == (422, True)


def test_signing_out_ends_that_session_on_every_replica(serve, postgres):
    url = postgres.new_database()
    one, other = [serve(persona=None, store=url, editors={"editor": KEY}) for _ in range(2)]
    for client in (other, one):
        client.post("/console/sign-in", data={"name": "editor", "key": KEY})
    copied = {"Cookie": f"intone_editor={one.cookies['intone_editor']}"}
    page = "/console/personas/concierge"
    assert other.get(page, headers=copied).status_code == 200
    one.post("/console/sign-out")
    assert [client.get(page, headers=copied).status_code for client in (one, other)] == [303, 303]
    assert other.get(page).status_code == 200


def test_a_wrong_key_is_logged_but_not_shown(serve, caplog):
    client = serve(persona=None, editors={"editor": KEY})
    client.post("/console/sign-in", data={"name": "editor", "key": "guess"})
    client.get("/v1/admin/personas", auth=("editor", "guess"))
    client.post("/v1/admin/personas", auth=("guess", ""))
    refusals = [record.fields for record in caplog.records if "do not match" in record.message]
    assert refusals == [{"editor": name, "address": "127.0.0.1"} for name in ("editor", "editor", "unknown")]


def test_a_link_is_kept_through_signing_in(serve):
    client = serve(persona=None)
    link = "/console/personas/front%20desk/review?state=open&page=2"
    assert client.get(link, headers={"Accept": "text/html"}).headers["location"] == "/"
    assert client.post("/console/sign-in", data={"name": "editor"}).headers["location"] == link
    assert client.post("/console/sign-in", data={"name": "editor"}).headers["location"] == "/"
    elsewhere = {"Cookie": "intone_return=//example.com/console/"}
    assert client.post("/console/sign-in", data={"name": "editor"}, headers=elsewhere).headers["location"] == "/"
