import time
from contextlib import closing

import pytest

from intone.persona_store.database import Database
from intone.persona_store.persona import Turn
from intone.persona_store.records import BOUNDS, Bound, Shadow, Tally, Template
from intone.persona_store.schema.traffic import conversations
from intone.persona_store.store import PersonaStore


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return tmp_path / "store.db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(location):
    with closing(PersonaStore(location)) as opened:
        yield opened


def test_recent_turns_are_bounded_masked_and_erasable(store):
    said = [Turn(speaker="customer", text=f"{n}: card 4111 1111 1111 1111 " + "x" * 5000) for n in range(50)]
    for conversation in ("a", "b"):
        store.records.save_turns(conversation, said)
        store.records.save_shadow(
            Shadow("To me@example.com", "To me@example.com!", "restyled", None, "p", None), conversation
        )
        store.records.enqueue("p", [Template(f"Ring 020 7946 0958, {conversation}")], conversation)
    kept = store.records.turns("a")
    assert (len(kept), len(kept[-1].text), kept[-1].text[:16]) == (20, 1000, "49: card [card] ")
    store.records.erase("a")
    assert (store.records.turns("a"), store.records.turns("b")) == ([], kept)
    assert [shadow.text for shadow in store.records.shadows(9)] == ["To [email]!"]
    assert store.records.queued("p") == [Template("Ring [phone], b")]


def test_records_expire_by_age_and_by_number(store, location, monkeypatch):
    for conversation in "abc":
        store.records.save_turns(conversation, [Turn(speaker="customer", text="Hi")])
    monkeypatch.setitem(BOUNDS, conversations, Bound(rows=2, seconds=100))
    store.records.expire()
    assert [bool(store.records.turns(conversation)) for conversation in "abc"] == [False, True, True]
    monkeypatch.setitem(BOUNDS, conversations, Bound(rows=2, seconds=0))
    assert store.records.turns("c") == []
    store.records.expire()
    with closing(Database(location)) as database:
        assert database.rows(conversations.select()) == []


def test_traffic_is_summed_over_steps_of_time(store):
    store.records.save_tallies(Tally(at, "restyled", 2, 10.0) for at in (1005, 1055, 1065))
    assert store.records.tallies(since=1000, step=60) == [
        Tally(1000, "restyled", 4, 20),
        Tally(1060, "restyled", 2, 10),
    ]


def test_shadow_records_have_a_time_and_come_in_pages_and_groups(store):
    now = time.time()
    for number, response in enumerate(["utter_a", None, "utter_b", "utter_b", None, "utter_b"]):
        store.records.save_shadow(Shadow(str(number), "", "restyled", None, "p", response, now + number), None)
    assert [(each.original, each.at) for each in store.records.shadows(2, offset=1)] == [("4", now + 4), ("3", now + 3)]
    assert [each.original for each in store.records.shadows(9, response="utter_b")] == ["5", "3", "2"]
    assert list(store.records.shadow_counts().items()) == [("utter_b", 3), (None, 2), ("utter_a", 1)]


def test_rewrites_are_listed_by_persona(store):
    for key, persona in [("a", "p"), ("b", "q"), ("c", None), ("d", "p"), ("e", "p")]:
        store.records.save_rewrite(key, {"text": key}, persona)
    assert store.records.rewrites_of("p", 2) == [{"text": "e"}, {"text": "d"}]


def test_protected_live_text_is_queued_as_given(store):
    store.records.enqueue("p", [Template("Write to help@example.com.")], protected=True)
    assert store.records.queued("p") == [Template("Write to help@example.com.")]
