import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from intone.persona_store import catalog
from intone.persona_store.decisions import UNDECIDED, Decision
from intone.persona_store.errors import ConflictError, IntoneError
from intone.persona_store.history import Change, changes_between
from intone.persona_store.persona_file import read_persona, written_persona
from intone.persona_store.store import PersonaStore
from intone.persona_store.upload import Upload


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return tmp_path / "store.db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(location):
    with closing(PersonaStore(location)) as opened:
        yield opened


def test_a_persona_survives_reopening(store, location, dialogues):
    added = store.add("Café d'Or", dialogues("Bonjour'); DROP TABLE personas; -- 😊"), strength=0.5)
    with closing(PersonaStore(location)) as reopened:
        assert reopened.get("Café d'Or") == added


def test_an_edit_is_a_draft_until_published(store, dialogues):
    store.add("shop", dialogues("Hi!"), habits={"lower_case": True})
    store.edit("shop", strength=0.3, habits={"signs_off": True})
    assert (store.get("shop").version, store.get("shop").strength) == (1, 1)
    store.publish("shop")
    live = store.get("shop")
    assert (live.version, live.strength) == (2, 0.3)
    assert live.habits.model_dump(exclude_unset=True) == {"lower_case": True, "signs_off": True}


def test_an_approval_outlives_edits_and_can_be_withdrawn(store):
    store.approve("sunny", "Call 112.", "Please call 112 now.")
    store.edit("sunny", strength=0.5)
    store.publish("sunny")
    assert store.decision("sunny", "Call 112.").wording == "Please call 112 now."
    assert store.decision("sunny", "Call 113.") is None
    assert store.decision("captain", "Call 112.") is None
    store.withdraw("sunny", "Call 112.")
    assert store.decision("sunny", "Call 112.") is None


@pytest.mark.parametrize(
    ("name", "replies", "settings", "cause"),
    [
        ("shop", [], {}, "needs examples"),
        ("shop", [" ", "👍"], {}, "needs examples"),
        ("", ["Hi"], {}, "name"),
        ("shop", ["Hi"], {"strength": 2}, "strength"),
        ("shop", ["Hi"], {"habits": {"shouts": True}}, "habits.shouts"),
    ],
)
def test_a_bad_persona_is_refused_and_leaves_nothing(store, dialogues, name, replies, settings, cause):
    with pytest.raises(IntoneError, match=cause):
        store.add(name, dialogues(*replies), **settings)
    assert name not in store.names()


def test_adding_twice_keeps_the_first(store, dialogues):
    store.add("shop", dialogues("First."))
    with pytest.raises(IntoneError, match="already"):
        store.add("shop", dialogues("Second."))
    assert store.get("shop").replies == ["First."]


def test_a_fault_in_mid_write_leaves_nothing(store, dialogues, monkeypatch):
    monkeypatch.setattr(catalog, "save_version", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        store.add("shop", dialogues("Hi"))
    assert "shop" not in store.names()


def test_many_can_create_one_store_at_once(location, dialogues):
    def add(name):
        with closing(PersonaStore(location)) as opened:
            opened.add(name, dialogues("Hi"))

    names = [f"shop-{number}" for number in range(6)]
    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(add, names))
    with closing(PersonaStore(location)) as opened:
        assert set(names) <= set(opened.names())


def test_of_two_editors_at_once_one_gets_a_conflict(store, dialogues):
    store.add("shop", dialogues("Hi"))

    def edit(strength):
        with suppress(ConflictError):
            return store.edit("shop", based_on=1, strength=strength).strength

    with ThreadPoolExecutor(4) as pool:
        saved = list(filter(None, pool.map(edit, [0.1, 0.2, 0.3, 0.4])))
    assert saved == [store.get("shop", draft=True).strength]


def test_a_decision_never_overwrites_one_that_its_reviewer_did_not_see(store):
    store.approve("sunny", "Hello.", "Hi!")
    mine = [Decision(original="Bye.", wording="Bye!"), Decision(original="Hello.", wording="Hey!")]
    with pytest.raises(ConflictError):
        store.decide("sunny", mine, {"Hello.": UNDECIDED}, "second")
    assert {text: each.wording for text, each in store.decisions("sunny").items()} == {"Hello.": "Hi!"}


def test_rolling_back_skips_versions_that_were_never_live_and_is_recorded(store, dialogues):
    store.add("shop", dialogues("Hi"), author="first")
    store.edit("shop", strength=0.5, author="second")
    store.edit("shop", banned_phrases=["matey"], author="second")
    store.publish("shop", author="third")
    assert store.roll_back("shop", author="first").version == store.get("shop").version == 1
    assert [(event.author, event.action, event.version) for event in store.history("shop")] == [
        ("first", "rolled back", 1),
        ("third", "published", 3),
        ("second", "edited", 3),
        ("second", "edited", 2),
        ("first", "added", 1),
    ]
    assert changes_between(store.get("shop"), store.get("shop", version=3)) == [
        Change("strength", ["1"], ["0.5"]),
        Change("banned_phrases", [], ["matey"]),
    ]
    with pytest.raises(IntoneError, match="No earlier version"):
        store.roll_back("shop")


def test_rolling_back_never_returns_to_what_was_rolled_back(store, dialogues):
    store.add("shop", dialogues("Hi"))
    for strength in (0.2, 0.3):
        store.publish(store.edit("shop", strength=strength).name)
        assert store.roll_back("shop").version == 1


def test_an_edited_bundled_persona_rolls_back_to_how_it_came(store):
    store.edit("sunny", strength=0.5)
    store.publish("sunny")
    assert store.roll_back("sunny").strength == 1


def test_an_edit_that_changes_nothing_makes_no_version(store, dialogues):
    store.add("shop", dialogues("Hi"))
    assert store.edit("shop", strength=1.0, sms_safe=False).version == 1


def test_a_process_killed_in_mid_import_leaves_the_store_whole(store, location, dialogues, tmp_path):
    store.add("old", dialogues("Hi"))
    (tmp_path / "many.txt").write_text("".join(f"This is reply number {number}.\n" for number in range(3000)))
    # The history is written after the persona's own rows, and before the commit.
    program = (
        "import os; from intone.persona_store import store; from intone.cli import main; "
        "store.record = lambda *_: os.kill(os.getpid(), 9); main()"
    )
    killed = subprocess.run([sys.executable, "-c", program, "persona", "add", "new", "many.txt", "--store", location])
    assert killed.returncode == -9
    assert ("new" in store.names(), store.get("old").replies) == (False, ["Hi"])
    assert store.add("new", dialogues("Hello")).version == 1


def test_a_persona_file_round_trips(store, dialogues):
    tricky = ["yes", "No: #1 {name}", "Two\nlines ", "😊 ’", "null", "1.0", "- a"]
    controls = {"preferred_terms": {"customers": "members"}, "pivot": {"guidance": "Be brief."}, "engines": ["pivot"]}
    added = store.add("shop", dialogues(*tricky), habits={"contractions": None}, **controls)
    store.decide(
        "shop", [Decision(original="No", wording=None), Decision(original="a", wording="b", response="r")], {}, ""
    )
    text = written_persona(added, store.decisions("shop").values())
    read = read_persona(Upload("shop.yml", text.encode()))
    assert (read.persona.content, read.decisions) == (added.content, list(store.decisions("shop").values()))
    assert written_persona(read.persona, read.decisions) == text
