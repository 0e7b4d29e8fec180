"""Whatever breaks, the user gets the plain reply, the operator sees why, and service resumes by itself."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from intone.middleware.service import service as service_module
from intone.persona_store.persona import Turn
from intone.persona_store.store import PersonaStore
from intone.settings import Settings
from scripted import Polite
from servers import eventually, metric

PLAIN, RESTYLED = "We open at 9:00.", "Kindly note that we open at 9:00."


@pytest.fixture
def start(serve, tmp_path):
    (tmp_path / "domain.yml").write_text(f"responses:\n  utter_hours:\n  - text: {PLAIN}\n")
    return lambda *engine, **settings: serve(*engine, domain=[tmp_path / "domain.yml"], **settings)


def said(client, **query):
    answer = client.post("/nlg", json={"response": "utter_hours"}, params=query)
    assert answer.status_code == 200
    return answer.json()["text"]


@pytest.fixture
def falls_back(caplog):
    def check(client, reason, **query):
        before = metric(client, "intone_replies_total", status="fallback", reason=reason)
        assert said(client, **query) == PLAIN
        assert metric(client, "intone_replies_total", status="fallback", reason=reason) == before + 1
        assert f"reply fallback: {reason}" in caplog.messages

    return check


def resumes(client, **query):
    return eventually(lambda: said(client, **query) == RESTYLED)


def test_the_engine_raises(start, falls_back):
    engine = Polite()
    engine.broken = True
    client = start(engine)
    falls_back(client, "error")
    engine.broken = False
    assert said(client) == RESTYLED


def test_the_engine_hangs_and_its_rewrite_is_kept_for_next_time(start, falls_back):
    engine = Polite()
    client = start(engine, deadline=0.5)
    engine.free.clear()
    engine.requests.clear()
    falls_back(client, "deadline passed")
    with ThreadPoolExecutor(20) as pool:
        assert set(pool.map(said, [client] * 20)) == {PLAIN}
    engine.free.set()
    assert resumes(client)
    assert len(engine.requests) == 1


def test_a_personas_own_deadline_holds(start, store):
    store.publish(store.edit("concierge", deadline=0.2).name)
    client = start(engine := Polite())
    engine.free.clear()
    answer = client.post("/v1/restyle", json={"text": PLAIN}).json()
    engine.free.set()
    assert (answer["reason"], client.service.settings.deadline) == ("deadline passed", 60)
    assert answer["ms"] < 30_000


def test_a_reply_in_flight_does_not_undo_an_erasure(start):
    client = start(engine := Polite())
    records = client.service.store.get().records
    records.save_turns("a", [Turn(speaker="customer", text="My secret")])
    engine.free.clear()
    engine.requests.clear()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(client.post, "/v1/restyle", json={"text": PLAIN, "conversation_id": "a"})
        eventually(lambda: engine.requests)
        client.delete("/v1/conversations/a")
        engine.free.set()
    assert [turn.text for turn in eventually(lambda: records.turns("a"))] == [RESTYLED]


def test_too_many_callers_are_not_queued(start, falls_back, monkeypatch):
    monkeypatch.setattr(service_module, "MOST_REPLIES_AT_ONCE", 1)
    client = start(engine := Polite())
    engine.free.clear()
    engine.requests.clear()
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(said, client)
        eventually(lambda: engine.requests)
        falls_back(client, "overloaded")
        engine.free.set()
    assert waiting.result() == RESTYLED


def test_the_model_folder_is_gone(start, falls_back, model_folder, tmp_path):
    client = start(load_model=Settings.load(model=tmp_path / "model").load_model)
    falls_back(client, "model unavailable")
    assert (client.get("/health").status_code, client.get("/ready").status_code) == (200, 503)
    (tmp_path / "model").symlink_to(model_folder.path)
    assert eventually(lambda: client.get("/ready").status_code == 200)
    assert said(client) != PLAIN


def test_the_persona_is_unknown(start, falls_back, store, caplog):
    client = start()
    falls_back(client, "unknown persona", persona="typed-by-a-customer")
    assert "typed-by" not in client.get("/metrics").text + repr([vars(record) for record in caplog.records])
    store.add("typed-by-a-customer", store.get("concierge").examples)
    assert said(client, persona="typed-by-a-customer") == RESTYLED


def test_sqlite_is_locked_for_writing(start, tmp_path, caplog):
    client = start()
    assert said(client) == RESTYLED
    with closing(sqlite3.connect(tmp_path / "store.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert client.post("/v1/restyle", json={"text": PLAIN, "conversation_id": "a"}).json()["text"] == RESTYLED
        assert eventually(lambda: "database is locked" in caplog.text)
    assert metric(client, "intone_lost_records_total")


def test_postgres_is_locked(start, falls_back, postgres):
    client = start(store=(url := postgres.new_database()), deadline=0.5)
    assert resumes(client)
    with psycopg.connect(url) as other:
        other.execute("LOCK TABLE personas")
        falls_back(client, "store unavailable")
    assert resumes(client)


def test_postgres_is_stopped_and_restarted(start, falls_back, postgres):
    early = start(store=(url := postgres.new_database()))
    assert said(early) == RESTYLED
    postgres.stop()
    try:
        late = start(store=url)
        for client in (early, late):
            falls_back(client, "store unavailable")
            assert client.get("/ready").json() == {"status": "store unavailable"}
    finally:
        postgres.start()
    assert said(early) == RESTYLED
    assert resumes(late)


def test_replicas_share_rewrites_edits_approvals_and_turns(start, postgres):
    url, engines = postgres.new_database(), [Polite(), Polite()]
    one, other = replicas = [start(engine, store=url) for engine in engines]
    engines[1].broken = True
    assert said(one) == said(other) == RESTYLED
    one.post("/v1/restyle", json={"text": "Hello.", "conversation_id": "a", "strength": 0})
    assert eventually(lambda: other.service.store.get().records.turns("a"))[0].text == "Hello."
    with closing(PersonaStore(url)) as store:
        store.approve("concierge", PLAIN, "Doors open at 9:00.")
        assert list(map(said, replicas)) == ["Doors open at 9:00."] * 2
        store.withdraw("concierge", PLAIN)
        assert list(map(said, replicas)) == [RESTYLED] * 2
        store.publish(store.edit("concierge", strength=0).name)
        assert list(map(said, replicas)) == [PLAIN] * 2
