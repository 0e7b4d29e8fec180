"""What reviewers decided about replies. A decision takes effect at once, and outlives edits and model upgrades."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

import regex
from pydantic import BaseModel, ConfigDict, StringConstraints
from sqlalchemy import Connection, bindparam, select

from intone.persona_store.database import Database
from intone.persona_store.errors import ConflictError, IntoneError, NotFoundError
from intone.persona_store.history import Action, record
from intone.persona_store.keys import key_of
from intone.persona_store.schema.personas import decisions

UNDECIDED = "none"
_FIELDS = select(decisions.c.original, decisions.c.wording, decisions.c.upset_wording, decisions.c.response)
_OF_PERSONA = _FIELDS.where(decisions.c.persona == bindparam("persona"))
_ONE = _OF_PERSONA.where(decisions.c.key == bindparam("key"))
_SOME = _OF_PERSONA.where(decisions.c.key.in_(bindparam("keys", expanding=True)))
_SLOT = regex.compile(r"(?<!\{)\{++[^\n{}]++\}++")
_BRACE = regex.compile("[{}]")

NotBlank = Annotated[str, StringConstraints(pattern=r"\S")]


class Decision(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    original: str
    wording: NotBlank | None  # None rejects every rewrite
    upset_wording: NotBlank | None = None  # without one, an upset customer gets the plain reply
    response: str | None = None  # its name in the domain, by which a changed text is noticed


@dataclass(frozen=True)
class Signature:
    """Who made a decision, and when."""

    author: str
    at: datetime


def stamp_of(decision: Decision | None) -> str:
    """What a reviewer saw. It comes back with their own decision, so that another's is never overwritten unseen."""
    if decision is None:
        return UNDECIDED
    return key_of("\0".join(filter(None, [decision.wording, decision.upset_wording])))[:8]


def slot_fault(original: str, wording: str) -> str | None:
    """Say why a wording would lose one of the reply's slots, or show a customer an unfilled one."""
    slots = dict.fromkeys(_SLOT.findall(original))
    has_other_braces = bool(slots) and _stray_braces(wording) != _stray_braces(original)
    if set(_SLOT.findall(wording)) == set(slots) and not has_other_braces:
        return None
    listed = ", ".join(slots) or "none"
    return f"The wording must have the same slots as the plain reply, and no other brace: {listed}."


def fault_of(decision: Decision) -> str | None:
    """Say why a decision may be neither stored nor sent, if that is so."""
    if decision.upset_wording and not decision.wording:
        return "A wording for upset customers needs an approved wording beside it."
    wordings = filter(None, [decision.wording, decision.upset_wording])
    return next(filter(None, (slot_fault(decision.original, wording) for wording in wordings)), None)


def find(database: Database, persona: str, originals: Sequence[str]) -> Decision | None:
    """The decision on the first of these texts that has one."""
    rows = database.rows(_SOME, persona=persona, keys=list(map(key_of, originals)))
    found = {row.original: row for row in rows}
    return next((Decision(**found[text]._mapping) for text in originals if text in found), None)


def find_all(database: Database, persona: str) -> dict[str, Decision]:
    rows = database.rows(_OF_PERSONA, persona=persona)
    return {row.original: Decision(**row._mapping) for row in sorted(rows, key=lambda row: row.original)}


def signatures(database: Database, persona: str) -> dict[str, Signature]:
    rows = database.rows(select(decisions.c.original, decisions.c.author, decisions.c.at).filter_by(persona=persona))
    return {row.original: Signature(row.author, datetime.fromtimestamp(row.at, UTC)) for row in rows if row.at}


def write(
    connection: Connection, persona: str, decided: Sequence[Decision], seen: Mapping[str, str], author: str
) -> None:
    """Store decisions. Every way of making one ends here, so none can pass by the check of its slots."""
    for decision in decided:
        fault = fault_of(decision)
        if fault:
            raise IntoneError(f"Nothing was saved, because of the decision on “{decision.original}”. {fault}")
        key = {"persona": persona, "key": key_of(decision.original)}
        standing = _standing(connection, key)
        if stamp_of(standing) == stamp_of(decision):
            continue
        _require_seen(decision.original, standing, seen.get(decision.original))
        connection.execute(decisions.delete().filter_by(**key))
        connection.execute(decisions.insert(), key | decision.model_dump() | {"author": author, "at": time.time()})
        action = Action.REJECTED if decision.wording is None else Action.APPROVED
        record(connection, persona, author, action, detail=_described(decision))


def erase(connection: Connection, persona: str, original: str, seen: str | None, author: str) -> None:
    key = {"persona": persona, "key": key_of(original)}
    standing = _standing(connection, key)
    if standing is None:
        raise NotFoundError(f"Persona {persona!r} has no approval or rejection for that reply.")
    _require_seen(original, standing, seen)
    connection.execute(decisions.delete().filter_by(**key))
    record(connection, persona, author, Action.WITHDREW, detail=_described(standing))


def _standing(connection: Connection, key: Mapping[str, str]) -> Decision | None:
    row = connection.execute(_ONE, key).first()
    return Decision(**row._mapping) if row else None


def _require_seen(original: str, standing: Decision | None, seen: str | None) -> None:
    if seen not in {None, stamp_of(standing)}:
        raise ConflictError(f"The decision on “{original}” has changed since you saw it. Look at it again.")


def _stray_braces(text: str) -> list[str]:
    return _BRACE.findall(_SLOT.sub("", text))


def _described(decision: Decision) -> str:
    described = " → ".join(filter(None, [decision.original, decision.wording]))
    return f"{described} (if upset: {decision.upset_wording})" if decision.upset_wording else described
