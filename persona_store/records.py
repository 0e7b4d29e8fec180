"""What live traffic leaves in the store. All of it is bounded and expires; customers' text is masked and erasable."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import Integer, Table, cast, func, select

from intone.persona_store.database import Database
from intone.persona_store.keys import key_of
from intone.persona_store.masking import masked
from intone.persona_store.persona import Turn
from intone.persona_store.schema.traffic import conversations, queue, rewrites, shadows, traffic

DAY = 24 * 60 * 60
MOST_TURNS, LONGEST_TURN = 20, 1000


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
}


@dataclass(frozen=True)
class Template:
    """A bot's reply with its slots still unfilled, and the name of its response if it has one."""

    text: str
    response: str | None = None


@dataclass(frozen=True)
class Shadow:
    """What would have gone out."""

    original: str
    text: str
    status: str
    reason: str | None
    persona: str | None
    response: str | None
    at: float = field(default_factory=time.time)


@dataclass(frozen=True)
class Tally:
    at: float
    status: str
    replies: int
    total_ms: float


def as_kept(text: str) -> str:
    return masked(text[: 2 * LONGEST_TURN])[:LONGEST_TURN]


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    def rewrite(self, key: str) -> dict[str, Any] | None:
        rows = self._database.rows(select(rewrites.c.content).filter_by(key=key))
        return rows[0].content if rows else None

    def save_rewrite(self, key: str, content: Mapping[str, Any], persona: str | None = None) -> None:
        self._database.put(rewrites, [{"key": key, "persona": persona, "content": content, "at": time.time()}])

    def rewrites_of(self, persona: str, most: int) -> list[dict[str, Any]]:
        """The contents that were saved under this persona's name, the newest first."""
        query = select(rewrites.c.content).filter_by(persona=persona).order_by(rewrites.c.at.desc(), rewrites.c.key)
        return [row.content for row in self._database.rows(query.limit(most))]

    def turns(self, conversation: str) -> list[Turn]:
        query = select(conversations.c.turns).filter_by(conversation=key_of(conversation)).where(_fresh(conversations))
        return [Turn(**turn) for row in self._database.rows(query) for turn in row.turns]

    def save_turns(self, conversation: str, turns: Sequence[Turn], *, append: bool = False) -> None:
        turns = [*self.turns(conversation), *turns] if append else turns
        kept = [{"speaker": turn.speaker, "text": as_kept(turn.text)} for turn in turns[-MOST_TURNS:]]
        self._database.put(conversations, [{"conversation": key_of(conversation), "turns": kept, "at": time.time()}])

    def shadows(self, most: int, offset: int = 0, response: str | None = None) -> list[Shadow]:
        """The newest first: of every reply, or of those that have this `response` name."""
        query = select(shadows).where(_fresh(shadows)).order_by(shadows.c.id.desc())
        if response is not None:
            query = query.filter_by(response=response)
        rows = self._database.rows(query.offset(offset).limit(most))
        return [Shadow(**row.content | {"at": row.at}) for row in rows]

    def shadow_counts(self) -> dict[str | None, int]:
        """How many shadow records each response has, the commonest first. Replies without a name are under None."""
        count = func.count().label("records")
        query = select(shadows.c.response, count).where(_fresh(shadows)).group_by(shadows.c.response)
        return {row.response: row.records for row in self._database.rows(query.order_by(count.desc(), "response"))}

    def save_shadow(self, shadow: Shadow, conversation: str | None) -> None:
        content = asdict(shadow) | {"original": as_kept(shadow.original), "text": as_kept(shadow.text)}
        row = {"at": content.pop("at"), "response": shadow.response, "content": content}
        self._insert(shadows, [row | {"conversation": conversation and key_of(conversation)}])

    def queued(self, persona: str) -> list[Template]:
        query = select(queue).filter_by(persona=persona).where(_fresh(queue)).order_by(queue.c.response, queue.c.key)
        return [Template(row.text, row.response) for row in self._database.rows(query)]

    def enqueue(
        self, persona: str, templates: Iterable[Template], conversation: str | None = None, *, protected: bool = False
    ) -> None:
        """A text without a response's name is live text. It is masked, unless the caller has `protected` it."""
        texts = {each.text if each.response or protected else masked(each.text): each.response for each in templates}
        shared = {"persona": persona, "conversation": conversation and key_of(conversation), "at": time.time()}
        self._database.put(queue, [shared | {"key": key_of(t), "text": t, "response": r} for t, r in texts.items()])

    def requeue(self, persona: str, templates: Sequence[Template]) -> None:
        """For a whole domain, whose responses replace any earlier texts of theirs."""
        names = {each.response for each in templates}
        texts = {each.text for each in templates}
        stale = [each.text for each in self.queued(persona) if each.response in names and each.text not in texts]
        self.enqueue(persona, templates)
        with self._database.transaction() as connection:
            connection.execute(queue.delete().filter_by(persona=persona).where(queue.c.key.in_([*map(key_of, stale)])))

    def tallies(self, since: float, step: int) -> list[Tally]:
        """Summed for each status over every `step` seconds."""
        slot = cast(func.floor((traffic.c.at - since) / step), Integer).label("slot")
        sums = func.sum(traffic.c.replies).label("replies"), func.sum(traffic.c.total_ms).label("ms")
        query = select(slot, traffic.c.status, *sums)
        rows = self._database.rows(query.where(traffic.c.at >= since).group_by("slot", "status").order_by("slot"))
        return [Tally(since + row.slot * step, row.status, row.replies, row.ms) for row in rows]

    def save_tallies(self, tallies: Iterable[Tally]) -> None:
        self._insert(traffic, [asdict(tally) for tally in tallies])

    def erase(self, conversation: str) -> None:
        with self._database.transaction() as connection:
            for table in (conversations, shadows, queue):
                connection.execute(table.delete().filter_by(conversation=key_of(conversation)))

    def expire(self) -> None:
        for table, bound in BOUNDS.items():
            surplus = select(table.c.at).order_by(table.c.at.desc()).offset(bound.rows).limit(1).scalar_subquery()
            with self._database.transaction() as connection:
                connection.execute(table.delete().where(~_fresh(table) | (table.c.at <= surplus)))

    def _insert(self, table: Table, rows: Sequence[dict[str, Any]]) -> None:
        if rows:
            with self._database.transaction() as connection:
                connection.execute(table.insert(), [{"at": time.time()} | row for row in rows])


def _fresh(table: Table) -> Any:
    return table.c.at > time.time() - BOUNDS[table].seconds
