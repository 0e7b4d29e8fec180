"""Opens the database, brings it up to date, and turns its faults into clear errors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Executable, Row, Table, create_engine, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from intone.persona_store.errors import StoreError
from intone.persona_store.extras import how_to_install

# A call to a locked or vanished PostgreSQL must end, or its thread would be lost to the service for good.
_POSTGRES_TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "options": "-c statement_timeout=15s"}
_WRITERS_LOCK = 0x496E746F
_MIGRATING = Lock()  # Alembic keeps its state in module globals


class Database:
    def __init__(self, location: str | Path) -> None:
        try:
            url = _url_of(location)
            self._is_sqlite = url.get_backend_name() == "sqlite"
            timeouts = {} if self._is_sqlite else {k: v for k, v in _POSTGRES_TIMEOUTS.items() if k not in url.query}
            self._engine = create_engine(
                url, pool_pre_ping=not self._is_sqlite, pool_size=10, hide_parameters=True, connect_args=timeouts
            )
        except ModuleNotFoundError as error:
            raise StoreError(f"The store needs {error.name}. For PostgreSQL, {how_to_install('postgres')}.") from error
        except (ArgumentError, OSError, TypeError, ValueError) as error:
            raise StoreError(f"Cannot open the store: {error}.") from error
        self._where = url.set(query={})
        self._migrate()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except (SQLAlchemyError, UnicodeError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StoreError(f"The store at {self._where} failed: {cause}.") from error

    @contextmanager
    def exclusive(self) -> Iterator[Connection]:
        """All or nothing, and one at a time, so that what is read inside still holds when it is written."""
        with self.transaction() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(_WRITERS_LOCK)))
            yield connection

    def rows(self, query: Executable, **parameters: Any) -> Sequence[Row[Any]]:
        with self.transaction() as connection:
            return connection.execute(query, parameters).all()

    def put(self, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        """Insert each row, or replace the one that has its key."""
        insert = sqlite.insert(table) if self._is_sqlite else postgresql.insert(table)
        changes = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
        if rows:
            with self.transaction() as connection:
                connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes), rows)

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "intone.persona_store:migrations")
        scripts = ScriptDirectory.from_config(config)
        with self.transaction() as connection:
            current = MigrationContext.configure(connection).get_current_revision()
        if current == scripts.get_current_head():
            return
        if current and current not in {script.revision for script in scripts.walk_revisions()}:
            raise StoreError(f"The store at {self._where} is from a newer Intone, or from another program.")
        with _MIGRATING, self.exclusive() as config.attributes["connection"]:
            command.upgrade(config, "head")
        if self._is_sqlite:
            # With a write-ahead log, an import does not hold up replies. If the file is busy, its other user sets it.
            with suppress(StoreError), self.transaction() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def _url_of(location: str | Path) -> URL:
    if "://" not in str(location):
        path = Path(location).expanduser()
        path.parent.mkdir(parents=True, exist_ok=True)
        return URL.create("sqlite", database=str(path))
    url = make_url(str(location))
    if url.drivername in {"postgres", "postgresql"}:
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() not in {"sqlite", "postgresql"}:
        raise ValueError(f"it must be SQLite or PostgreSQL, not {url.get_backend_name()}")
    return url
