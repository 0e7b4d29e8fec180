"""How much of each kind of record is kept, and for how long."""

import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Table, select

from intone.persona_store.schema.traffic import (
    assignments,
    conversations,
    erasures,
    outcomes,
    queue,
    rewrites,
    shadows,
    sign_outs,
    traffic,
)

DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Bound:
    rows: int
    seconds: float


BOUNDS = {
    conversations: Bound(100_000, DAY),
    shadows: Bound(10_000, 30 * DAY),
    queue: Bound(10_000, 30 * DAY),
    traffic: Bound(1_000_000, 7 * DAY),
    rewrites: Bound(500_000, 365 * DAY),
    assignments: Bound(1_000_000, 90 * DAY),
    outcomes: Bound(1_000_000, 90 * DAY),
    erasures: Bound(1_000_000, 10 * 60),  # longer than any request is in flight
    sign_outs: Bound(1_000_000, DAY),  # longer than a session lasts
}


def fresh(table: Table) -> ColumnElement[bool]:
    """The condition that a row has not expired."""
    return table.c.at > time.time() - BOUNDS[table].seconds


def was_erased(connection: Connection, key: str, since: float) -> bool:
    erased_at = connection.scalar(select(erasures.c.at).filter_by(conversation=key).where(fresh(erasures)))
    return erased_at is not None and erased_at >= since
