import json
import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, text

from intone.persona_store import drivers
from intone.persona_store.conversation import Conversation
from intone.persona_store.database import Database
from intone.persona_store.errors import IntoneError, StoreError
from intone.persona_store.keys import key_of
from intone.persona_store.migrating import REVISIONS
from intone.persona_store.schema import metadata
from intone.persona_store.store import PersonaStore


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return tmp_path / "store.db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


def test_the_migrations_build_the_declared_schema(location):
    with closing(Database(location)) as database, database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_revisions_are_named_as_alembic_knows_them():
    config = Config()
    config.set_main_option("script_location", "intone.persona_store:migrations")
    assert [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()] == REVISIONS[::-1]


def test_a_file_that_is_no_store_is_named_and_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my notes " * 50)
    with pytest.raises(IntoneError, match=r"notes\.txt.*not a database"):
        PersonaStore(path)
    assert path.read_text() == "my notes " * 50


def test_a_store_from_a_newer_release_is_refused(location):
    with closing(Database(location)) as database, database.transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(IntoneError, match="newer"):
        PersonaStore(location)


def test_the_released_turns_are_dropped_and_its_shadow_records_stay(location):
    is_file = not isinstance(location, str)
    engine = create_engine(f"sqlite:///{location}" if is_file else location.replace(":", "+psycopg:", 1))
    config = Config()
    config.set_main_option("script_location", "intone.persona_store:migrations")
    turns = json.dumps([{"speaker": "customer", "text": "my password is hunter2"}])
    shadow = dict.fromkeys(["original", "text", "status", "reason", "persona"], "x") | {"response": "utter_a"}
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        values = {"key": key_of("a"), "turns": turns, "shadow": json.dumps(shadow), "at": time.time()}
        connection.execute(text("INSERT INTO conversations VALUES (:key, :turns, :at)"), values)
        connection.execute(text("INSERT INTO shadows (content, at) VALUES (:shadow, :at)"), values)
    engine.dispose()
    with closing(PersonaStore(location)) as store:
        assert store.records.conversation("a") == Conversation()
        assert store.records.shadow_counts() == {"utter_a": 1}
        assert store.records.shadows(1)[0].at == values["at"]
    if is_file:
        assert b"hunter2" not in location.read_bytes()
        assert location.stat().st_mode & 0o777 == 0o600


def test_only_its_owner_can_read_a_store(tmp_path):
    with closing(PersonaStore(tmp_path / "store.db")) as store:
        store.approve("sunny", "Hello.", "Hi!")
        assert [path.stat().st_mode & 0o777 for path in tmp_path.glob("store.db*")] == [0o600] * 3


DAMAGE = {
    "deleted": lambda path: path.unlink(),
    "backup moved in": lambda path: path.with_name("backup").replace(path),
    "backup copied in": lambda path: shutil.copyfile(path.with_name("backup"), path),
    "other store copied in": lambda path: shutil.copyfile(path.with_name("other"), path),
    "emptied": lambda path: os.truncate(path, 0),
    "cut short": lambda path: os.truncate(path, path.stat().st_size - 4096),
    "overwritten": lambda path: path.write_bytes(b"x" * path.stat().st_size),
}


@pytest.mark.parametrize("with_traffic", [False, True])
@pytest.mark.parametrize("damage", DAMAGE)
def test_no_edit_is_acknowledged_once_the_file_is_not_the_store(tmp_path, caplog, damage, with_traffic):
    path = tmp_path / "store.db"
    with closing(PersonaStore(tmp_path / "other")) as other:
        for number in range(4):
            other.approve("sunny", f"Hello {number}.", f"Hi {number}!")
    with closing(PersonaStore(path)) as store:
        with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(tmp_path / "backup")) as backup:
            live.backup(backup)
        store.approve("sunny", "Hello.", "Hi!")
        if with_traffic:
            store.records.save_rewrite("key", {"text": "x" * 50_000})
        DAMAGE[damage](path)
        with pytest.raises(StoreError, match="while in use"):
            store.approve("sunny", "Bye.", "Bye!")
    assert "while in use" in caplog.text


def test_another_users_edits_and_vacuum_are_no_damage(tmp_path):
    path = tmp_path / "store.db"
    with closing(PersonaStore(path)) as store:
        with closing(PersonaStore(path)) as other:
            other.records.save_rewrite("key", {"text": "x" * 500_000})
            other.approve("sunny", "Hello.", "Hi!")
        store.approve("sunny", "Bye.", "Bye!")
        size = path.stat().st_size
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript("DELETE FROM rewrites; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        assert path.stat().st_size < size
        assert len(store.decisions("sunny")) == 2


def test_half_an_emoji_is_the_texts_fault_and_not_the_stores(location):
    with closing(PersonaStore(location)) as store, pytest.raises(IntoneError, match="Unicode") as raised:
        store.get("a\ud83d")
    assert not isinstance(raised.value, StoreError)


def test_the_store_and_its_timeout_work_through_pgbouncer(postgres, monkeypatch):
    with postgres.pooled(postgres.new_database()) as url:
        # The pool has one session, so both stores would prepare statements of the same name in it.
        with closing(PersonaStore(url)) as one, closing(PersonaStore(url)) as other:
            one.approve("sunny", "Hello.", "Hi!")
            assert {store.decision("sunny", "Hello.").wording for store in [one, other] * 20} == {"Hi!"}
        with closing(Database(url)) as database:
            monkeypatch.setattr(drivers, "STATEMENT_TIMEOUT", "50ms")
            with pytest.raises(StoreError, match="statement timeout"):
                database.rows(text("SELECT pg_sleep(60)"))
