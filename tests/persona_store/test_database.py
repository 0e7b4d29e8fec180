from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from intone.persona_store.database import Database
from intone.persona_store.errors import IntoneError
from intone.persona_store.schema import metadata
from intone.persona_store.store import PersonaStore


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return tmp_path / "store.db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


def test_the_migrations_build_the_declared_schema(location):
    with closing(Database(location)) as database, database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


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
