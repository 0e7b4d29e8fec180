import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from intone.persona_store.errors import IntoneError
from intone.persona_store.retention import BOUNDS, Bound
from intone.persona_store.schema.traffic import assignments, outcomes
from intone.persona_store.store import PersonaStore

EVEN = {"plain": 0.5, "sunny": 0.5}


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, tmp_path):
    is_file = request.param == "sqlite"
    location = tmp_path / "store.db" if is_file else request.getfixturevalue("postgres").new_database()
    with closing(PersonaStore(location)) as opened:
        yield opened


def serve(store, conversation, arm, shares=EVEN, since=None):
    store.records.outcomes.count_reply(
        conversation, shares, arm, is_restyled=arm == "sunny", since=since or time.time()
    )


def save(store, conversation, since=None, as_of=None, **values):
    store.records.outcomes.save(conversation, values, since=since or time.time(), as_of=as_of)


def test_a_name_sent_again_is_replaced_but_not_by_an_older_value(store):
    save(store, "a", rating=2, resolved=True)
    save(store, "a", rating=4)
    save(store, "a", as_of=time.time() - 60, rating=1, paid=0)
    assert store.records.outcomes.of("a") == {"rating": 4, "resolved": 1, "paid": 0}


def test_a_conversations_names_are_limited_and_a_refusal_stores_nothing(store):
    save(store, "a", **{f"n{number}": 1 for number in range(20)})
    with pytest.raises(IntoneError, match="may have 20 outcomes"):
        save(store, "a", n0=2, another=1)
    assert set(store.records.outcomes.of("a").values()) == {1}


def test_only_conversations_that_one_arm_served_are_compared(store):
    later = {"plain": 0.1, "sunny": 0.9}
    for conversation, arms in {"a": ["sunny"] * 3, "b": ["plain", "sunny", "plain"], "c": [None, "sunny"]}.items():
        serve(store, conversation, arms[0])
        for arm in arms[1:]:
            serve(store, conversation, arm, later)
    for conversation in "abcd":
        save(store, conversation, rating=3)
    served = {each.arm: each for each in store.records.outcomes.served()}
    assert {arm: (each.conversations, each.replies) for arm, each in served.items()} == {"sunny": (1, 3), None: (2, 5)}
    assert served["sunny"].split == '{"plain": 0.5, "sunny": 0.5}'
    samples = store.records.outcomes.samples(served["sunny"].split)
    assert {arm: sample.count for arm, sample in samples["rating"].items()} == {"sunny": 1}
    assert store.records.outcomes.count_uncompared() == 3


def test_the_sums_hold_for_large_and_tiny_values(store):
    values = [1e11 + each for each in (1, 2, 3, 5, 8)]
    for number, value in enumerate(values):
        serve(store, str(number), "plain")
        save(store, str(number), large=value, tiny=number * 1e-300, resolved=number > 0)
    samples = store.records.outcomes.samples(store.records.outcomes.served()[0].split)
    assert samples["large"]["plain"].squares == pytest.approx(4 * statistics.variance(values))
    assert not samples["large"]["plain"].is_yes_or_no
    assert samples["tiny"]["plain"].squares == 0
    assert (samples["resolved"]["plain"].mean, samples["resolved"]["plain"].is_yes_or_no) == (0.8, True)


def test_replies_that_are_counted_at_once_lose_nothing(store):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: serve(store, "a", "sunny"), range(8)))
    assert [(each.replies, each.restyled) for each in store.records.outcomes.served()] == [(8, 8)]


def test_erasure_takes_the_arm_and_the_outcomes_and_what_was_in_flight(store):
    before = time.time()
    for conversation, arm in (("a", "sunny"), ("b", "plain")):
        serve(store, conversation, arm)
        save(store, conversation, rating=5)
    store.records.erase("a")
    serve(store, "a", "sunny", since=before)
    save(store, "a", since=before, rating=5)
    assert (store.records.outcomes.of("a"), store.records.outcomes.of("b")) == ({}, {"rating": 5})
    assert [each.arm for each in store.records.outcomes.served()] == ["plain"]


def test_they_expire(store, monkeypatch):
    serve(store, "a", "sunny")
    save(store, "a", rating=5)
    with monkeypatch.context() as later:
        for table in (assignments, outcomes):
            later.setitem(BOUNDS, table, Bound(BOUNDS[table].rows, 0))
        store.records.expire()
    assert (store.records.outcomes.of("a"), store.records.outcomes.served()) == ({}, [])
