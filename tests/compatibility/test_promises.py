"""What a release offered or stored keeps working. Add to the files here, and never change or remove what they hold."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from intone.middleware.inference import folder
from intone.middleware.inference.folder import ModelFolder
from intone.persona_store import persona_file
from intone.persona_store.store import PersonaStore
from intone.persona_store.upload import Upload

STORED = Path(__file__).with_name("stored")


def is_the_shop(persona, decisions):
    assert persona.replies == ["hey, all sorted", "ugh, café's shut"]
    assert (persona.strength, persona.protected_terms, persona.banned_phrases) == (
        0.6,
        ("green card",),
        ("no worries",),
    )
    assert (persona.habits.sign_off, persona.pivot.shots, persona.pairs[0].plain) == ("^AB", 5, "It is done.")
    assert {each.original: each.wording for each in decisions} == {"Hello.": "hey!", "Terms apply.": None}


@pytest.mark.parametrize("revision", [path.stem.removeprefix("store-") for path in sorted(STORED.glob("store-*.sql"))])
def test_a_store_of_each_release_opens_whole(revision, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((STORED / f"store-{revision}.sql").read_text("utf-8"))
    with closing(PersonaStore(tmp_path / "old.db")) as store:
        is_the_shop(store.get("shop"), store.decisions("shop").values())
        assert (store.get("shop", version=1).strength, store.get("shop", draft=True).strength) == (1, 0.3)
        assert [event.action for event in store.history("shop")][-3:] == ["published", "edited", "added"]


@pytest.mark.parametrize("version", range(1, persona_file.FORMAT + 1))
def test_a_persona_file_of_each_format_opens_whole(version):
    read = persona_file.read_persona(Upload.read(STORED / f"persona-{version}.yml"))
    is_the_shop(read.persona, read.decisions)


@pytest.mark.parametrize("version", range(1, folder.FORMAT + 1))
def test_a_manifest_of_each_format_opens_whole(version):
    written = json.loads((STORED / f"model-{version}/manifest.json").read_bytes())
    assert written.items() <= ModelFolder.open(STORED / f"model-{version}").manifest.model_dump(mode="json").items()


def test_a_released_store_gains_signatures_and_forgets_no_draft(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((STORED / "store-0001.sql").read_text("utf-8"))
    with closing(PersonaStore(tmp_path / "old.db")) as store:
        assert {text: each.author for text, each in store.signatures("shop").items()} == {
            "Hello.": "editor",
            "Terms apply.": "editor",
        }
        assert store.parents("shop") == {1: None, 2: 1, 3: 2}
        assert store.publish("shop").version == 3
        assert store.rename("shop", "store").version == 3


def test_a_released_store_opens_whole_in_postgresql(postgres):
    location = postgres.new_database()
    config = Config()
    config.set_main_option("script_location", "intone.persona_store:migrations")
    lines = (STORED / "store-0001.sql").read_text("utf-8").splitlines()
    engine = create_engine(location.replace("postgresql:", "postgresql+psycopg:"))
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        for table in ("personas", "persona_versions", "decisions", "history"):
            for line in lines:
                if line.startswith(f'INSERT INTO "{table}"'):
                    connection.exec_driver_sql(line)
    engine.dispose()
    with closing(PersonaStore(location)) as store:
        is_the_shop(store.get("shop"), store.decisions("shop").values())
        assert (store.get("shop", draft=True).version, store.signatures("shop")["Hello."].author) == (3, "editor")


def test_a_change_that_the_release_rolled_back_is_no_longer_the_draft(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((STORED / "store-0001.sql").read_text("utf-8"))
        old.executescript(
            "INSERT INTO history VALUES (7, 'shop', 1798281825, 'editor', 'published', 3, '');"
            "INSERT INTO history VALUES (8, 'shop', 1798281826, 'editor', 'rolled back', 2, '');"
        )
    with closing(PersonaStore(tmp_path / "old.db")) as store:
        assert (store.get("shop", draft=True).version, store.get("shop", version=3).strength) == (2, 0.3)


def test_a_persona_file_is_written_in_the_oldest_format_that_holds_it():
    for version in range(1, persona_file.FORMAT + 1):
        read = persona_file.read_persona(Upload.read(STORED / f"persona-{version}.yml"))
        written = persona_file.written_persona(read.persona, read.decisions)
        assert written == (STORED / f"persona-{version}.yml").read_text("utf-8")
