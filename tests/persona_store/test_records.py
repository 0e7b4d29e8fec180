import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from intone.persona_store.conversation import Conversation
from intone.persona_store.database import Database
from intone.persona_store.persona import Turn
from intone.persona_store.records import Shadow, Tally, Template
from intone.persona_store.retention import BOUNDS, Bound
from intone.persona_store.schema.traffic import conversations
from intone.persona_store.store import PersonaStore


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return tmp_path / "store.db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(location):
    with closing(PersonaStore(location)) as opened:
        yield opened


def save(store, conversation, *said, since=None, **options):
    turns = tuple(Turn(speaker="customer", text=text) for text in said)
    added = Conversation("sad", ("abcd",), ("kindly",), turns)
    store.records.save_conversation(conversation, added, since=since or time.time(), **{"most_turns": 20} | options)


def test_recent_turns_are_bounded_masked_and_erasable(store):
    said = [f"{n}: card 4111 1111 1111 1111 " + "x " * 5000 for n in range(50)]
    for conversation in ("a", "b"):
        save(store, conversation, *said)
        store.records.save_shadow(
            Shadow("To me@example.com", "To me@example.com!", "restyled", None, "p", None), conversation
        )
        store.records.enqueue("p", [Template(f"Ring 020 7946 0958, {conversation}")], conversation)
    kept = store.records.conversation("a")
    assert (len(kept.turns), len(kept.turns[-1].text), kept.turns[-1].text[:16]) == (20, 1000, "49: card [card] ")
    store.records.erase("a")
    assert (store.records.conversation("a"), store.records.conversation("b")) == (Conversation(), kept)
    assert [shadow.text for shadow in store.records.shadows(9)] == ["To [email]!"]
    assert store.records.queued("p") == [Template("Ring [phone], b")]


def test_replies_that_are_stored_at_once_lose_nothing(store):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: save(store, "a", str(number)), range(8)))
    assert sorted(turn.text for turn in store.records.conversation("a").turns) == list("01234567")


def test_what_was_in_flight_during_an_erasure_is_not_stored_but_a_new_start_is(store, location):
    before = time.time()
    with closing(PersonaStore(location)) as other_replica:
        other_replica.records.erase("a")
    save(store, "a", "Old", since=before)
    store.records.save_shadow(Shadow("Old", "Old", "skipped", None, "p", None), "a", since=before)
    store.records.enqueue("p", [Template("Old")], "a")
    assert (store.records.conversation("a"), store.records.shadows(9)) == (Conversation(), [])
    assert store.records.queued("p") == []
    save(store, "a", "New")
    assert [turn.text for turn in store.records.conversation("a").turns] == ["New"]


def test_erased_text_is_in_none_of_the_files(tmp_path):
    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.glob("store.db*"))

    with closing(PersonaStore(tmp_path / "store.db")) as store:
        for _ in range(30):
            save(store, "a", "Wolverhampton " * 70)
        assert b"Wolverhampton" in on_disk()
        store.records.erase("a")
        assert b"Wolverhampton" not in on_disk()


def test_erasures_at_once_all_succeed(store):
    def save_and_erase(conversation):
        save(store, conversation, "Hi")
        store.records.erase(conversation)
        return store.records.conversation(conversation)

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(save_and_erase, "abcdefghijkl")) == {Conversation()}


def test_nul_is_stored_and_half_an_emoji_fails_nothing(store):
    templates = [Template("a\0b", "utter_\0")]
    store.records.enqueue("p", [*templates, Template("half \ud83d")])
    assert store.records.queued("p") == templates
    store.records.save_shadow(Shadow("a\0\ud83d", "", "skipped", None, "p", "utter_\0\ud83d"), None)
    assert store.records.shadows(1, response="utter_\0?")[0].original == "a\0?"
    store.approve("sunny", "Hello\0.", "Hi!")
    assert list(store.decisions("sunny")) == ["Hello\0."]


def test_records_expire_by_age_and_by_number(store, location, monkeypatch):
    for conversation in "abc":
        save(store, conversation, "Hi")
    monkeypatch.setitem(BOUNDS, conversations, Bound(rows=2, seconds=100))
    store.records.expire()
    assert [store.records.conversation(conversation).mood for conversation in "abc"] == [None, "sad", "sad"]
    monkeypatch.setitem(BOUNDS, conversations, Bound(rows=2, seconds=0))
    assert store.records.conversation("c") == Conversation()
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
