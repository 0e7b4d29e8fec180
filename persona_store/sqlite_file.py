"""Notices when an open SQLite store's file is deleted, replaced or cut short.

SQLite does not: it goes on writing to a file that nobody will read again, and reports success.
"""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Lock

from intone.persona_store.errors import StoreError

log = logging.getLogger(__name__)

_SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")  # the last is for a missing table


class SqliteFile:
    """A backup that is copied over the file keeps its inode. It shows by its stamp, which every edit advances."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = Lock()
        self._status = path.stat()
        self._store, self._edits = self._stamp()
        self._fault: str | None = None

    def check(self) -> None:
        """Raise `StoreError` from the first such change on, because what the process has cached no longer holds."""
        with self._lock:
            if self._fault is None and (change := self._change()):
                self._fault = (
                    f"The store at {self._path} was {change} while in use. Stop Intone, delete the files beside it "
                    "that end in -wal and -shm, put the store or its backup in place, and start again."
                )
                log.error("%s", self._fault)
        if self._fault:
            raise StoreError(self._fault)

    def _change(self) -> str | None:
        try:
            status = self._path.stat()
        except FileNotFoundError:
            return "deleted"
        known = self._status
        if status.st_ino != known.st_ino:
            return "replaced"
        if (status.st_mtime_ns, status.st_size) == (known.st_mtime_ns, known.st_size):
            return None
        if status.st_size == 0:
            return "emptied"
        try:
            store, edits = self._stamp()
            # VACUUM also shortens the file, and leaves it whole.
            if status.st_size < known.st_size and self._row("PRAGMA quick_check(1)") != ("ok",):
                return "cut short"
        except sqlite3.DatabaseError as error:
            if not error.sqlite_errorname.startswith(_SIGNS_OF_DAMAGE):
                raise
            return "overwritten or cut short"
        if store != self._store or edits < self._edits:
            return "replaced"
        self._status = status
        self._edits = edits
        return None

    def _stamp(self) -> tuple[str, int]:
        store, edits = self._row("SELECT store, edits FROM stamp")
        return str(store), int(edits)

    def _row(self, query: str) -> tuple[str | int, ...]:
        """Read through a new connection, because the pooled ones would answer from their caches."""
        with closing(sqlite3.connect(f"{self._path.as_uri()}?mode=rw", uri=True)) as connection:
            return tuple(connection.execute(query).fetchone())
