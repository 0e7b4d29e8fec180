"""Who changed what in a persona, and how two versions differ."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, func, select

from intone.persona_store.persona import Persona, Phrase
from intone.persona_store.schema.personas import history


class Action(StrEnum):
    ADDED = "added"
    EDITED = "edited"
    PUBLISHED = "published"
    ROLLED_BACK = "rolled back"
    APPROVED = "approved"
    REJECTED = "rejected"
    WITHDREW = "withdrew"
    DISCARDED = "discarded"
    REOPENED = "reopened"
    RENAMED = "renamed"
    ARCHIVED = "archived"
    RESTORED = "restored"


RELEASES = (Action.ADDED, Action.PUBLISHED, Action.ROLLED_BACK)


@dataclass(frozen=True)
class Event:
    at: datetime
    author: str
    action: Action
    version: int | None
    detail: str


@dataclass(frozen=True)
class Change:
    field: str
    removed: list[str]
    added: list[str]


def record(
    connection: Connection, persona: str, author: str, action: Action, version: int | None = None, detail: str = ""
) -> None:
    row = {"persona": persona, "author": author, "action": action.value, "version": version, "detail": detail}
    connection.execute(history.insert(), row | {"at": time.time()})


def events_of(
    connection: Connection, persona: str, most: int | None = None, start: int = 0, actions: Sequence[Action] = ()
) -> list[Event]:
    """The newest first, from number `start` on. If `actions` are given, only events of those kinds count."""
    query = select(history).filter_by(persona=persona).order_by(history.c.id.desc())
    if actions:
        query = query.where(history.c.action.in_([action.value for action in actions]))
    rows = connection.execute(query.offset(start).limit(most))
    return [
        Event(datetime.fromtimestamp(row.at, UTC), row.author, Action(row.action), row.version, row.detail)
        for row in rows
    ]


def count_events(connection: Connection, persona: str) -> int:
    return connection.scalar(select(func.count()).where(history.c.persona == persona)) or 0


def live_versions(events: Sequence[Event]) -> list[int]:
    """The versions in the order that they went live, less those rolled back. A bundled persona starts at 0."""
    live = [0]
    for event in reversed(events):
        if event.version is None or event.action not in RELEASES:
            continue
        if event.action == Action.ADDED:
            live = [event.version]
        elif event.action == Action.ROLLED_BACK and event.version in live:
            del live[live.index(event.version) + 1 :]
        else:
            live.append(event.version)
    return live


def changes_between(old: Persona, new: Persona) -> list[Change]:
    before = _lines_by_field(old)
    after = _lines_by_field(new)
    return [
        Change(field, _without(before[field], after[field]), _without(after[field], before[field]))
        for field in after
        if before[field] != after[field]
    ]


def _without(lines: list[str], others: list[str]) -> list[str]:
    shared = set(others)
    return [line for line in lines if line not in shared]


def _lines_by_field(persona: Persona) -> dict[str, list[str]]:
    fields = persona.model_dump(mode="json", exclude={"name", "version", "examples", "pairs", "phrasebook", "guide"})
    fields["habits"] = persona.habits.model_dump(mode="json", exclude_unset=True)
    return {field: _lines(value) for field, value in fields.items()} | {
        "engines": [", then ".join(persona.engines)],
        "examples": [" / ".join(f"{turn.speaker}: {turn.text}" for turn in each.turns) for each in persona.examples],
        "pairs": [f"{pair.plain} → {pair.styled}{' (derived)' * pair.derived}" for pair in persona.pairs],
        "phrasebook": list(map(_phrase_line, persona.phrasebook)),
        "guide": [line for line in persona.guide.splitlines() if line.strip()],
    }


def _phrase_line(phrase: Phrase) -> str:
    return f"{phrase.instead_of} → {phrase.text}" if phrase.instead_of else f"{phrase.use}: {phrase.text}"


def _lines(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{key}: {json.dumps(part, ensure_ascii=False)}" for key, part in sorted(value.items())]
    if isinstance(value, list):
        return value
    return [f"{value:g}" if type(value) is float else json.dumps(value)]
