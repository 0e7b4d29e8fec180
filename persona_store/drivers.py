"""Sets up SQLite and PostgreSQL so that the store behaves alike on both."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import URL, Connection, Dialect, Engine, String, create_engine, event

POOL_SIZE = 10
# A call to a locked or vanished PostgreSQL must end, or its thread would be lost to the service for good.
STATEMENT_TIMEOUT = "15s"
_NETWORK_TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 10_000}
_STORED_NUL = "\ufdd0"  # a noncharacter, which Unicode sets aside for such use


def sqlite_engine(url: URL) -> Engine:
    engine = create_engine(url, pool_size=POOL_SIZE, hide_parameters=True)
    event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA secure_delete=ON").close())
    return engine


def postgres_engine(url: URL) -> Engine:
    """A pooler such as PgBouncer refuses start-up options, and may give each transaction another session."""
    arguments: dict[str, Any] = {name: value for name, value in _NETWORK_TIMEOUTS.items() if name not in url.query}
    if url.get_driver_name() == "psycopg":
        arguments["prepare_threshold"] = None  # a prepared statement lives in one session
    engine = create_engine(url, pool_size=POOL_SIZE, pool_pre_ping=True, hide_parameters=True, connect_args=arguments)
    engine.dialect.colspecs = {**engine.dialect.colspecs, String: _TextWithNul}
    if "statement_timeout" not in str(url.query.get("options")):
        event.listen(engine, "begin", _set_timeout)
    return engine


def _set_timeout(connection: Connection) -> None:
    connection.exec_driver_sql(f"SET LOCAL statement_timeout = '{STATEMENT_TIMEOUT}'")


class _TextWithNul(String):
    """PostgreSQL's text cannot hold NUL, so another character stands for it there."""

    render_bind_cast = True

    def bind_processor(self, dialect: Dialect) -> Callable[[str | None], str | None]:
        return lambda text: text and text.replace("\0", _STORED_NUL)

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[str | None], str | None]:
        return lambda text: text and text.replace(_STORED_NUL, "\0")
