"""How often each persona has spoken each reply. Only digests are kept."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import bindparam, select

from intone.persona_store.database import Database
from intone.persona_store.keys import key_of
from intone.persona_store.schema.personas import uses

ALL_REPLIES = "all"  # the key of a persona's total
FORGOTTEN_AFTER = 30 * 24 * 60 * 60
_ADD = (
    uses.update()
    .where(uses.c.persona == bindparam("whose"), uses.c.key == bindparam("which"))
    .values(replies=uses.c.replies + bindparam("more"))
)


@dataclass(frozen=True)
class Use:
    replies: int
    last: datetime


def use_key(response: str | None, text: str = "") -> str:
    """A response's variations are counted together, under its name."""
    return key_of(f"response {response}" if response else f"text {text}")


class Uses:
    """A count is forgotten once its reply has not been used for 30 days."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, persona: str) -> dict[str, Use]:
        query = select(uses).filter_by(persona=persona).where(uses.c.at > time.time() - FORGOTTEN_AFTER)
        return {row.key: Use(row.replies, datetime.fromtimestamp(row.at, UTC)) for row in self._database.rows(query)}

    def add(self, persona: str, counts: Mapping[str, int]) -> None:
        now = time.time()
        with self._database.exclusive() as connection:
            connection.execute(uses.delete().where(uses.c.at <= now - FORGOTTEN_AFTER))
            known = set(connection.scalars(select(uses.c.key).filter_by(persona=persona).where(uses.c.key.in_(counts))))
            new = [{"persona": persona, "key": key, "replies": 0, "at": now} for key in counts.keys() - known]
            if new:
                connection.execute(uses.insert(), new)
            more = [{"whose": persona, "which": key, "more": count, "at": now} for key, count in counts.items()]
            connection.execute(_ADD, more)
