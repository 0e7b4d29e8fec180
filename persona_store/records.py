"""What live traffic leaves in the store. All of it is bounded and expires, and a conversation's part is erasable."""

import math
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sqlalchemy import Connection, Executable, Integer, cast, func, select

from intone.persona_store.conversation import Conversation
from intone.persona_store.database import Database
from intone.persona_store.errors import StoreError
from intone.persona_store.keys import key_of
from intone.persona_store.masking import masked, without_keys
from intone.persona_store.outcomes import Outcomes
from intone.persona_store.persona import Turn
from intone.persona_store.retention import BOUNDS, fresh, was_erased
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

LONGEST_TEXT = 1000
LONGEST_NAME = 200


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


class Records:
    """Where a method takes `since`, that is when its request came. It stores nothing that was erased after then."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.outcomes = Outcomes(database)

    def rewrite(self, key: str) -> dict[str, Any] | None:
        rows = self._database.rows(select(rewrites.c.content).filter_by(key=key))
        return rows[0].content if rows else None

    def save_rewrite(self, key: str, content: Mapping[str, Any], persona: str | None = None) -> None:
        self._database.put(rewrites, [{"key": key, "persona": persona, "content": content, "at": time.time()}])

    def rewrites_of(self, persona: str, most: int) -> list[dict[str, Any]]:
        """The contents that were saved under this persona's name, the newest first."""
        query = select(rewrites.c.content).filter_by(persona=persona).order_by(rewrites.c.at.desc(), rewrites.c.key)
        return [row.content for row in self._database.rows(query.limit(most))]

    def conversation(self, conversation: str) -> Conversation:
        with self._database.transaction() as connection:
            return _read_conversation(connection, key_of(conversation))

    def save_conversation(
        self, conversation: str, added: Conversation, *, since: float, most_turns: int = 0, append: bool = True
    ) -> None:
        """Add to what is kept, or without `append` replace it. Only the last `most_turns` turns stay, masked."""
        key = key_of(conversation)
        turns = tuple(Turn(speaker=turn.speaker, text=_as_kept(turn.text)) for turn in added.turns)
        with self._database.one_at_a_time(key) as connection:
            if was_erased(connection, key, since):
                return
            earlier = _read_conversation(connection, key) if append else Conversation()
            whole = earlier.followed_by(replace(added, turns=turns), most_turns)
            row = {
                "conversation": key,
                "summary": {"mood": whole.mood, "sent": whole.sent, "phrases": whole.phrases},
                "turns": [turn.model_dump() for turn in whole.turns],
                "at": time.time(),
            }
            connection.execute(self._database.upsert(conversations), row)

    def shadows(self, most: int, offset: int = 0, response: str | None = None) -> list[Shadow]:
        """The newest first: of every reply, or of those that have this `response` name."""
        query = select(shadows).where(fresh(shadows)).order_by(shadows.c.id.desc())
        if response is not None:
            query = query.filter_by(response=response)
        rows = self._database.rows(query.offset(offset).limit(most))
        return [Shadow(**row.content | {"at": row.at}) for row in rows]

    def shadow_counts(self) -> dict[str | None, int]:
        """How many shadow records each response has, the commonest first. Replies without a name are under None."""
        count = func.count().label("records")
        query = select(shadows.c.response, count).where(fresh(shadows)).group_by(shadows.c.response)
        return {row.response: row.records for row in self._database.rows(query.order_by(count.desc(), "response"))}

    def save_shadow(self, shadow: Shadow, conversation: str | None, *, since: float = -math.inf) -> None:
        response = shadow.response and _valid(shadow.response[:LONGEST_NAME])
        content = asdict(replace(shadow, original=_as_kept(shadow.original), text=_as_kept(shadow.text)))
        row = {"at": content.pop("at"), "response": response, "content": content | {"response": response}}
        self._write_unless_erased(shadows.insert(), [row], conversation, since)

    def queued(self, persona: str) -> list[Template]:
        query = select(queue).filter_by(persona=persona).where(fresh(queue)).order_by(queue.c.response, queue.c.key)
        return [Template(row.text, row.response) for row in self._database.rows(query)]

    def enqueue(
        self, persona: str, templates: Iterable[Template], conversation: str | None = None, *, protected: bool = False
    ) -> None:
        """A text without a response's name is live text. It is masked, unless the caller has `protected` it."""
        texts = {each.text if each.response or protected else masked(each.text): each.response for each in templates}
        rows = [
            {"persona": persona, "key": key_of(text), "text": text, "response": response, "at": time.time()}
            for text, response in texts.items()
            if text == _valid(text)  # half an emoji could be neither shown nor approved
        ]
        self._write_unless_erased(self._database.upsert(queue), rows, conversation, since=-math.inf)

    def requeue(self, persona: str, templates: Sequence[Template]) -> None:
        """Queue a whole domain, whose responses replace any earlier texts of theirs."""
        names = {each.response for each in templates}
        texts = {each.text for each in templates}
        stale = [each.text for each in self.queued(persona) if each.response in names and each.text not in texts]
        self.enqueue(persona, templates)
        with self._database.transaction() as connection:
            connection.execute(queue.delete().filter_by(persona=persona).where(queue.c.key.in_([*map(key_of, stale)])))

    def tallies(self, since: float, step: int) -> list[Tally]:
        """Sum the tallies for each status over every `step` seconds."""
        slot = cast(func.floor((traffic.c.at - since) / step), Integer).label("slot")
        replies = func.sum(traffic.c.replies).label("replies")
        query = select(slot, traffic.c.status, replies, func.sum(traffic.c.total_ms).label("ms"))
        rows = self._database.rows(query.where(traffic.c.at >= since).group_by("slot", "status").order_by("slot"))
        return [Tally(since + row.slot * step, row.status, row.replies, row.ms) for row in rows]

    def save_tallies(self, tallies: Iterable[Tally]) -> None:
        rows = [asdict(tally) for tally in tallies]
        if rows:
            with self._database.transaction() as connection:
                connection.execute(traffic.insert(), rows)

    def sign_out(self, session: str) -> None:
        self._database.put(sign_outs, [{"key": key_of(session), "at": time.time()}])

    def is_signed_out(self, session: str) -> bool:
        return bool(self._database.rows(select(sign_outs.c.at).filter_by(key=key_of(session))))

    def erase(self, conversation: str) -> None:
        """Erase a conversation from the tables and from SQLite's files. Requests in flight cannot store it again."""
        key = key_of(conversation)
        with self._database.one_at_a_time(key) as connection:
            connection.execute(self._database.upsert(erasures), {"conversation": key, "at": time.time()})
            for table in (conversations, shadows, queue, assignments, outcomes):
                connection.execute(table.delete().filter_by(conversation=key))
        if not self._database.checkpoint():
            raise StoreError("Another program is using the store, so its log still holds the erased text. Erase again.")

    def expire(self) -> None:
        """Apply the bounds. It counts as an edit, so that the store soon differs from any backup of it."""
        with self._database.exclusive() as connection:
            for table, bound in BOUNDS.items():
                surplus = select(table.c.at).order_by(table.c.at.desc()).offset(bound.rows).limit(1).scalar_subquery()
                connection.execute(table.delete().where(~fresh(table) | (table.c.at <= surplus)))

    def _write_unless_erased(
        self, statement: Executable, rows: Sequence[dict[str, Any]], conversation: str | None, since: float
    ) -> None:
        if not rows:
            return
        key = key_of(conversation) if conversation else None
        with self._database.one_at_a_time(key) if key else self._database.transaction() as connection:
            if key is None or not was_erased(connection, key, since):
                connection.execute(statement, [row | {"conversation": key} for row in rows])


def _read_conversation(connection: Connection, key: str) -> Conversation:
    row = connection.execute(select(conversations).filter_by(conversation=key).where(fresh(conversations))).first()
    if row is None or row.summary is None:  # during an upgrade, an older replica may still write
        return Conversation()
    turns = tuple(Turn(**turn) for turn in row.turns)
    return Conversation(row.summary["mood"], tuple(row.summary["sent"]), tuple(row.summary["phrases"]), turns)


def _as_kept(text: str) -> str:
    # Masking sees more than is kept, so that the cut cannot leave half a number.
    return masked(without_keys(_valid(text[: 2 * LONGEST_TEXT])))[:LONGEST_TEXT]


def _valid(text: str) -> str:
    return text.encode(errors="replace").decode()
