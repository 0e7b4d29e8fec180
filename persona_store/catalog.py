"""The list of personas: which names are taken, and which version of each is live and which is the draft."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from sqlalchemy import Connection, bindparam, func, select

from intone.persona_store.errors import ConflictError, NotFoundError
from intone.persona_store.history import Action, record
from intone.persona_store.persona import Dialogue, Persona
from intone.persona_store.schema.personas import decisions, history, personas, uses, versions
from intone.persona_store.schema.traffic import queue, rewrites

_ENTRY = select(personas).where(personas.c.name == bindparam("name"))
_CONTENT = (versions, decisions, history)
_TRAFFIC = (uses, queue, rewrites)


@dataclass(frozen=True)
class Entry:
    name: str
    live_version: int = 0
    draft_version: int = 0
    identity: str | None = None  # None for a bundled persona that nobody has changed
    archived: bool = False


@cache
def bundled_personas() -> dict[str, Persona]:
    paths = sorted(Path(__file__).with_name("bundled").glob("*.jsonl"))
    examples = {path.stem: tuple(map(Dialogue.model_validate_json, path.read_bytes().splitlines())) for path in paths}
    return {name: Persona(name=name, version=0, examples=dialogues) for name, dialogues in examples.items()}


def names(connection: Connection, *, archived: bool = False) -> list[str]:
    stored = set(connection.scalars(select(personas.c.name).filter_by(archived=archived)))
    return sorted(stored if archived else stored | bundled_personas().keys())


def entry_of(connection: Connection, name: str, *, even_archived: bool = False) -> Entry:
    row = connection.execute(_ENTRY, {"name": name}).first()
    if row is None and name not in bundled_personas():
        raise NotFoundError(f"There is no persona {name!r}. There are: {', '.join(names(connection))}.")
    if row and row.archived and not even_archived:
        raise NotFoundError(f"Persona {name!r} is archived. Restore it to use it again.")
    return Entry(**row._mapping) if row else Entry(name)


def editable(connection: Connection, name: str) -> Entry:
    """Like `entry_of`, but a bundled persona is first copied into the store."""
    if entry_of(connection, name).identity is None:
        insert(connection, bundled_personas()[name])
    return entry_of(connection, name)


def require_free(connection: Connection, name: str, *, renaming: str | None = None) -> None:
    """Refuse a name that is in use, or that a person would take for one in use."""
    stored = set(connection.scalars(select(personas.c.name))) - {renaming}
    for taken in sorted(stored | bundled_personas().keys()):
        if _folded(taken) == _folded(name):
            is_archived = entry_of(connection, taken, even_archived=True).archived
            advice = "It is archived: restore it" if is_archived else "Edit it"
            raise ConflictError(f"There is already a persona {taken!r}. {advice}, or choose another name.")


def insert(connection: Connection, persona: Persona) -> None:
    pointers = {"live_version": persona.version, "draft_version": persona.version}
    connection.execute(personas.insert().values(name=persona.name, identity=uuid4().hex, archived=False, **pointers))
    save_version(connection, persona, based_on=None)


def update(connection: Connection, name: str, **values: Any) -> None:
    connection.execute(personas.update().filter_by(name=name).values(**values))


def save_version(connection: Connection, persona: Persona, based_on: int | None) -> None:
    row = {"persona": persona.name, "version": persona.version, "content": persona.content, "based_on": based_on}
    connection.execute(versions.insert(), row)


def read_version(connection: Connection, entry: Entry, version: int) -> Persona:
    name = entry.name
    if entry.identity is None and version == 0:
        return bundled_personas()[name]
    content = None
    if 0 <= version < next_version(connection, name):
        content = connection.scalar(select(versions.c.content).filter_by(persona=name, version=version))
    if content is None:
        raise NotFoundError(f"Persona {name!r} has no version {version}.")
    return Persona.of(content | {"name": name, "version": version})


def next_version(connection: Connection, name: str) -> int:
    return (connection.scalar(select(func.max(versions.c.version)).where(versions.c.persona == name)) or 0) + 1


def parents(connection: Connection, name: str) -> dict[int, int | None]:
    """Each version's number, with that of the version that it was made from."""
    rows = connection.execute(select(versions.c.version, versions.c.based_on).filter_by(persona=name))
    return {row.version: row.based_on for row in rows}


def unpublished(connection: Connection, entry: Entry) -> list[int]:
    """The draft, and the versions that led to it from the live one."""
    made_from = parents(connection, entry.name)
    chain = []
    version: int | None = entry.draft_version
    while version is not None and version != entry.live_version:
        chain.append(version)
        version = made_from[version]
    return [] if version is None else chain


def make_live(connection: Connection, entry: Entry, version: int, seen: int | None, how: Action, author: str) -> None:
    """Put a version live, unless the one that the editor has `seen` live no longer is."""
    if version == entry.live_version:
        return
    if seen not in {None, entry.live_version}:
        raise ConflictError(
            f"Someone has made version {entry.live_version} live since you saw version {seen}, so nothing was "
            "changed. Look at their release first."
        )
    # Only a draft that goes on from this version stays. Any other would bring back what is now being taken away.
    keeps_draft = how == Action.PUBLISHED and version in unpublished(connection, entry)
    draft = entry.draft_version if keeps_draft else version
    is_set_aside = entry.draft_version not in {entry.live_version, draft}
    update(connection, entry.name, live_version=version, draft_version=draft)
    detail = f"The draft, version {entry.draft_version}, was set aside." if is_set_aside else ""
    record(connection, entry.name, author, how, version, detail)


def rename(connection: Connection, entry: Entry, name: str) -> None:
    connection.execute(personas.insert(), vars(entry) | {"name": name})
    for table in _TRAFFIC:  # a replica may have written these just after an earlier persona of this name was deleted
        connection.execute(table.delete().filter_by(persona=name))
    for table in (*_CONTENT, *_TRAFFIC):
        connection.execute(table.update().filter_by(persona=entry.name).values(persona=name))
    connection.execute(personas.delete().filter_by(name=entry.name))


def delete(connection: Connection, name: str) -> None:
    for table in (*_CONTENT, *_TRAFFIC):
        connection.execute(table.delete().filter_by(persona=name))
    connection.execute(personas.delete().filter_by(name=name))


def _folded(name: str) -> list[str]:
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split()
