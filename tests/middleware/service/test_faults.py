"""Whatever breaks, the user gets the plain reply, the operator sees why, and service resumes by itself."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from intone.middleware.context import digest_of
from intone.middleware.engines import work_queue
from intone.middleware.service import recorder
from intone.middleware.service import service as service_module
from intone.middleware.service.service import Service
from intone.middleware.types import Mood
from intone.persona_store.store import PersonaStore
from intone.settings import Settings
from scripted import Polite, with_engine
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
    assert client.post("/v1/restyle", json={"text": "Do you want a receipt?"}).json()["status"] == "restyled"


def test_an_approved_wording_needs_no_model(start, store, tmp_path):
    store.approve("concierge", PLAIN, "Doors open at 9:00.")
    client = start(load_model=Settings.load(model=tmp_path / "nowhere").load_model)
    turns = [{"speaker": "customer", "text": "When do you open?"}]
    replies = [{"text": PLAIN, "turns": turns}, {"text": "Your order is ready."}]
    approved, other = client.post("/v1/restyle/batch", json={"replies": replies}).json()["results"]
    assert (approved["text"], approved["status"]) == ("Doors open at 9:00.", "approved")
    assert (other["reason"], "nowhere" in other["detail"]) == ("model unavailable", True)


def test_closing_the_service_closes_its_engines(model):
    engine = Polite()
    closed = []
    engine.close = lambda: closed.append(engine)
    settings = Settings.load()
    service = Service(settings, settings.open_store, lambda: with_engine(model, engine))
    service.start()
    service.close()
    assert closed == [engine]


def test_moods_are_read_one_at_a_time_once_each_and_never_past_the_deadline(start, model, store, monkeypatch):
    store.approve("concierge", "Hello.", "Good day.")
    free = threading.Event()
    read = []

    def mood(text):
        read.append(text)
        free.wait()
        return Mood.ANNOYED

    monkeypatch.setattr(model.classifier, "mood", mood)
    client = start()

    def restyle(text, turn, **fields):
        turns = [{"speaker": "customer", "text": turn}]
        return client.post("/v1/restyle", json={"text": text, "template": text, "turns": turns, **fields}).json()

    try:
        with ThreadPoolExecutor(6) as pool:
            late = list(pool.map(lambda turn: restyle(PLAIN, turn, within=2)["reason"], "aabbcc"))
        assert (late, len(read)) == (["deadline passed"] * 6, 1)
        assert eventually(lambda: restyle("Hello.", "a", within=1)["text"] == "Good day.")
    finally:
        free.set()
    assert [restyle(PLAIN, turn)["mood"] for turn in "abc"] == ["annoyed"] * 3
    assert sorted(read) == ["a", "b", "c"]


def test_a_review_sheet_does_not_crowd_out_customers(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(work_queue, "LONGEST_QUEUE", 4)
    responses = "".join(f"  utter_{n}: [{{text: Your order is in locker {n}.}}]\n" for n in range(12))
    (tmp_path / "many.yml").write_text(f"responses:\n{responses}")
    client = serve(engine := Polite(), domain=[tmp_path / "many.yml"])
    submitted = []
    submit = work_queue.WorkQueue.submit
    monkeypatch.setattr(
        work_queue.WorkQueue, "submit", lambda *job, **how: submitted.append(submit(*job, **how)) or submitted[-1]
    )
    engine.free.clear()
    engine.requests.clear()
    with ThreadPoolExecutor(2) as pool:
        try:
            pool.submit(client.post, "/v1/restyle", json={"text": "Your table is booked."})
            eventually(lambda: engine.requests)
            waiting = pool.submit(client.post, "/v1/restyle", json={"text": PLAIN})
            eventually(lambda: len(submitted) == 2)
            assert client.get("/v1/admin/personas/concierge/review/sheet", auth=("editor", "")).status_code == 200
        finally:
            engine.free.set()
    assert len(submitted) > 2 + work_queue.LONGEST_QUEUE
    assert (waiting.result().json()["text"], engine.requests[1].text) == (RESTYLED, PLAIN)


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


def test_a_batch_in_one_conversation_waits_for_a_locked_store_only_once(start, tmp_path, monkeypatch):
    waits = []

    async def wait_until(due, _):
        waits.append(due - time.monotonic())

    monkeypatch.setattr(recorder, "wait_until", wait_until)
    monkeypatch.setattr(recorder, "WRITE_WAIT", 1000)
    client = start()
    with closing(sqlite3.connect(tmp_path / "store.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        replies = [{"text": PLAIN, "conversation_id": "a"}] * 30
        results = client.post("/v1/restyle/batch", json={"replies": replies}).json()["results"]
    assert len({result["text"] for result in results[:3]}) == 3
    assert len(waits) == 1
    assert waits[0] < client.service.settings.deadline


def test_an_edit_to_a_deleted_store_is_refused(start, falls_back, tmp_path, caplog):
    client = start()
    (tmp_path / "store.db").unlink()
    answer = client.post("/v1/admin/personas/concierge/publish", json={}, auth=("editor", ""))
    assert (answer.status_code, "was deleted" in answer.text, "was deleted" in caplog.text) == (503, True, True)
    assert client.get("/ready").status_code == 503
    falls_back(client, "store unavailable")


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


def test_replicas_share_rewrites_edits_approvals_and_conversations(start, postgres):
    url, engines = postgres.new_database(), [Polite(), Polite()]
    one, other = replicas = [start(engine, store=url) for engine in engines]
    engines[1].broken = True
    assert said(one) == said(other) == RESTYLED
    one.post("/v1/restyle", json={"text": "Hello.", "conversation_id": "a", "strength": 0})
    assert eventually(lambda: other.service.store.get().records.conversation("a").sent) == (digest_of("Hello."),)
    with closing(PersonaStore(url)) as store:
        store.approve("concierge", PLAIN, "Doors open at 9:00.")
        assert list(map(said, replicas)) == ["Doors open at 9:00."] * 2
        store.withdraw("concierge", PLAIN)
        assert list(map(said, replicas)) == [RESTYLED] * 2
        store.publish(store.edit("concierge", strength=0).name)
        assert list(map(said, replicas)) == [PLAIN] * 2
