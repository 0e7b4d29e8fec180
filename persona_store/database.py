"""Opens the database, brings it up to date, and turns its faults into clear errors."""

import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Connection, Executable, Row, Table, func, make_url, select, text
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from intone.persona_store.drivers import postgres_engine, sqlite_engine
from intone.persona_store.errors import IntoneError, StoreError
from intone.persona_store.extras import how_to_install
from intone.persona_store.migrating import MIGRATING, REVISIONS, revision_of, upgrade
from intone.persona_store.schema.traffic import stamp
from intone.persona_store.sqlite_file import SqliteFile

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

OWNER_ONLY = 0o600
CHECKPOINT_WAIT = 5  # seconds
_CHECKPOINT = "PRAGMA wal_checkpoint(TRUNCATE)"
_EDITORS_LOCK = 0x496E746F


class Database:
    def __init__(self, location: str | Path) -> None:
        try:
            url = _url_of(location)
            self._is_sqlite = url.get_backend_name() == "sqlite"
            self._engine = sqlite_engine(url) if self._is_sqlite else postgres_engine(url)
        except ModuleNotFoundError as error:
            raise StoreError(f"The store needs {error.name}. For PostgreSQL, {how_to_install('postgres')}.") from error
        except (ArgumentError, OSError, TypeError, ValueError) as error:
            raise StoreError(f"Cannot open the store: {error}.") from error
        # The engine has loaded this one, and the other would only slow the start.
        self._dialect = import_module(f"sqlalchemy.dialects.{url.get_backend_name()}")
        self._where = url.set(query={})
        self._file: SqliteFile | None = None
        path = self._path()
        self._migrate(path)
        if path:
            with self._clear_errors():
                self._file = SqliteFile(path)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._clear_errors():
            self._check_file()
            with self._engine.begin() as connection:
                yield connection

    @contextmanager
    def exclusive(self) -> Iterator[Connection]:
        """Make an edit: all or nothing, and one at a time, so that what is read inside holds when it is written."""
        with self._locked(_EDITORS_LOCK) as connection:
            yield connection
            connection.execute(stamp.update().values(edits=stamp.c.edits + 1))
        self.checkpoint()

    @contextmanager
    def one_at_a_time(self, subject: str) -> Iterator[Connection]:
        """Open a transaction that runs beside no other on the same `subject`."""
        with self._locked(zlib.crc32(subject.encode())) as connection:
            yield connection

    def rows(self, query: Executable, **parameters: Any) -> Sequence[Row[Any]]:
        with self.transaction() as connection:
            return connection.execute(query, parameters).all()

    def put(self, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            with self.transaction() as connection:
                connection.execute(self.upsert(table), rows)

    def upsert(self, table: Table) -> Executable:
        """The statement that inserts a row, or replaces the one that has its key."""
        insert: sqlite.Insert | postgresql.Insert = self._dialect.insert(table)
        changes = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
        return insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)

    def checkpoint(self) -> bool:
        """Move SQLite's write-ahead log into the file, and empty it. Return False if another user prevented that."""
        if not self._is_sqlite:
            return True
        # SQLite waits for readers and writers by itself, but not for another checkpoint.
        until = time.monotonic() + CHECKPOINT_WAIT
        while (is_busy := self.rows(text(_CHECKPOINT))[0].busy) and time.monotonic() < until:
            time.sleep(0.01)
        with self._clear_errors():
            self._check_file()
        return not is_busy

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _locked(self, lock: int) -> Iterator[Connection]:
        with self.transaction() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(lock)))
            yield connection

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError as error:
            raise IntoneError("A text is not valid Unicode: it holds half of an emoji or other character.") from error
        except (SQLAlchemyError, sqlite3.Error, OSError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StoreError(f"The store at {self._where} failed: {cause}.") from error

    def _check_file(self) -> None:
        if self._file:
            self._file.check()

    def _path(self) -> Path | None:
        if not self._is_sqlite:
            return None
        with self.transaction() as connection:
            file = connection.exec_driver_sql("PRAGMA database_list").one().file
        return Path(file) if file else None

    def _migrate(self, path: Path | None) -> None:
        with self.transaction() as connection:
            current = revision_of(connection)
        if current == REVISIONS[-1]:
            return
        if current and current not in REVISIONS:
            raise StoreError(f"The store at {self._where} is from a newer Intone, or from another program.")
        if path:
            _make_private(path)
        with MIGRATING, self._locked(_EDITORS_LOCK) as connection:
            upgrade(connection)
        if path:
            # If the file is busy, its other user is migrating it too, and does these.
            with suppress(StoreError), self.transaction() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()  # so that an import holds up no reply
                if current:
                    connection.exec_driver_sql("VACUUM")  # earlier releases left erased text in free pages
                    connection.exec_driver_sql(_CHECKPOINT).all()


def _make_private(path: Path) -> None:
    """SQLite gives the files that it makes later the mode of the first."""
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError, PermissionError):
            Path(f"{path}{suffix}").chmod(OWNER_ONLY)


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
