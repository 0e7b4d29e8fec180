"""What reviewers decided about replies. A decision takes effect at once, and outlives edits and model upgrades."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints
from sqlalchemy import Connection, bindparam, select

from intone.persona_store.database import Database
from intone.persona_store.errors import ConflictError, NotFoundError
from intone.persona_store.history import Action, record
from intone.persona_store.keys import key_of
from intone.persona_store.schema.personas import decisions

UNDECIDED = "none"
_FIELDS = select(decisions.c.original, decisions.c.wording, decisions.c.response)
_ONE = _FIELDS.where(decisions.c.persona == bindparam("persona"), decisions.c.key == bindparam("key"))


class Decision(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    original: str
    wording: Annotated[str, StringConstraints(pattern=r"\S")] | None  # None rejects every rewrite
    response: str | None = None  # its name in the domain, by which a changed text is noticed


def stamp_of(decision: Decision | None) -> str:
    """What a reviewer saw. It comes back with their own decision, so that another's is never overwritten unseen."""
    return key_of(decision.wording or "")[:8] if decision else UNDECIDED


def find(database: Database, persona: str, original: str) -> Decision | None:
    rows = database.rows(_ONE, persona=persona, key=key_of(original))
    return Decision(**rows[0]._mapping) if rows else None


def find_all(database: Database, persona: str) -> dict[str, Decision]:
    rows = database.rows(_FIELDS.where(decisions.c.persona == persona))
    return {row.original: Decision(**row._mapping) for row in sorted(rows, key=lambda row: row.original)}


def write(
    connection: Connection, persona: str, decided: Sequence[Decision], seen: Mapping[str, str], author: str
) -> None:
    for decision in decided:
        key = {"persona": persona, "key": key_of(decision.original)}
        row = connection.execute(_ONE, key).first()
        standing = Decision(**row._mapping) if row else None
        if stamp_of(standing) == stamp_of(decision):
            continue
        if seen.get(decision.original) not in {None, stamp_of(standing)}:
            raise ConflictError(f"Someone else has just decided on “{decision.original}”. Look at it again.")
        connection.execute(decisions.delete().filter_by(**key))
        connection.execute(decisions.insert(), key | decision.model_dump())
        action = Action.REJECTED if decision.wording is None else Action.APPROVED
        record(connection, persona, author, action, detail=_described(decision))


def erase(connection: Connection, persona: str, original: str, author: str) -> None:
    key = {"persona": persona, "key": key_of(original)}
    row = connection.execute(_ONE, key).first()
    if row is None:
        raise NotFoundError(f"Persona {persona!r} has no approval or rejection for that reply.")
    connection.execute(decisions.delete().filter_by(**key))
    record(connection, persona, author, Action.WITHDREW, detail=_described(Decision(**row._mapping)))


def _described(decision: Decision) -> str:
    return " → ".join(filter(None, [decision.original, decision.wording]))
