"""Personas with their versions, history and reviewers' decisions, over the bundled personas."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from intone.persona_store import decisions
from intone.persona_store.database import Database
from intone.persona_store.decisions import Decision
from intone.persona_store.errors import ConflictError, IntoneError, NotFoundError
from intone.persona_store.history import Action, Event, changes_between, events_of, live_versions, record
from intone.persona_store.persona import Dialogue, Persona
from intone.persona_store.records import Records
from intone.persona_store.schema.personas import personas, versions

UNNAMED = "unnamed"
_LIVE = select(personas.c.live_version).where(personas.c.name == bindparam("name"))
_NEWEST = select(func.max(versions.c.version)).where(versions.c.persona == bindparam("name"))


@cache
def bundled_personas() -> dict[str, Persona]:
    paths = sorted(Path(__file__).with_name("bundled").glob("*.jsonl"))
    examples = {path.stem: tuple(map(Dialogue.model_validate_json, path.read_bytes().splitlines())) for path in paths}
    return {name: Persona(name=name, version=0, examples=dialogues) for name, dialogues in examples.items()}


class PersonaStore:
    """A stored persona hides a bundled one of the same name. Bundled personas are version 0."""

    def __init__(self, location: str | Path) -> None:
        self._database = Database(location)
        self.records = Records(self._database)
        # A version never changes once it is written.
        self._version = lru_cache(64)(self._read_version)

    def names(self) -> list[str]:
        return sorted({*(name for (name,) in self._database.rows(select(personas.c.name))), *bundled_personas()})

    def get(self, name: str, *, draft: bool = False, version: int | None = None) -> Persona:
        """The live version; or with `draft` the newest one; or the `version` of that number."""
        with self._database.transaction() as connection:
            found = connection.scalar(_LIVE if version is None and not draft else _NEWEST, {"name": name})
        if found is None and name not in bundled_personas():
            raise NotFoundError(f"There is no persona {name!r}. There are: {', '.join(self.names())}.")
        if version is not None and not 0 <= version <= (found or 0):
            raise NotFoundError(f"Persona {name!r} has no version {version}.")
        return bundled_personas()[name] if found is None else self._version(name, found if version is None else version)

    def add(
        self, name: str, examples: Iterable[Dialogue | dict[str, Any]], *, author: str = UNNAMED, **settings: Any
    ) -> Persona:
        """Store a new persona, live at once. `settings` are the other fields of `Persona`."""
        return self.create(Persona.of(settings | {"name": name, "examples": tuple(examples)}), author)

    def edit(self, name: str, *, author: str = UNNAMED, based_on: int | None = None, **changes: Any) -> Persona:
        """Save a draft in which these fields are replaced, unless someone has edited since version `based_on`."""
        return self.save_draft(self.get(name, draft=True, version=based_on).changed(**changes), author)

    def create(self, persona: Persona, author: str, decided: Sequence[Decision] = ()) -> Persona:
        first = persona.model_copy(update={"version": 1})
        with self._database.exclusive() as connection:
            if not _ensure_stored(connection, first):
                raise ConflictError(f"There is already a persona {first.name!r}. Edit it, or choose another name.")
            record(connection, first.name, author, Action.ADDED, 1, f"{len(first.replies)} example replies")
            decisions.write(connection, first.name, decided, {}, author)
        return first

    def save_draft(self, edited: Persona, author: str, decided: Sequence[Decision] = ()) -> Persona:
        """`edited` still has the number of the version that it was made from. If nothing changed, that is kept."""
        base = self.get(edited.name, version=edited.version)
        draft = edited.model_copy(update={"version": base.version + 1})
        changed = ", ".join(change.field for change in changes_between(base, draft))
        with self._database.exclusive() as connection:
            _ensure_stored(connection, base)
            if connection.scalar(_NEWEST, {"name": base.name}) != base.version:
                raise ConflictError(
                    f"Someone else edited persona {base.name!r} after version {base.version}, so nothing was saved. "
                    "Look at their change, then make yours again."
                )
            if changed:
                _save_version(connection, draft)
                record(connection, base.name, author, Action.EDITED, draft.version, changed)
            decisions.write(connection, base.name, decided, {}, author)
        return draft if changed else base

    def publish(self, name: str, *, version: int | None = None, author: str = UNNAMED) -> Persona:
        """Make the newest version the live one, or the `version` of that number."""
        return self._make_live(self.get(name, draft=True, version=version), Action.PUBLISHED, author)

    def roll_back(self, name: str, *, version: int | None = None, author: str = UNNAMED) -> Persona:
        """Return to the version that was live before this one, or to the `version` of that number."""
        if version is None:
            earlier = live_versions(self.history(name))[:-1]
            if not earlier:
                raise IntoneError(f"No earlier version of persona {name!r} has been live.")
            version = earlier[-1]
        return self._make_live(self.get(name, version=version), Action.ROLLED_BACK, author)

    def history(self, name: str, most: int | None = None) -> list[Event]:
        """The newest first."""
        return events_of(self._database, self.get(name).name, most)

    def approve(self, name: str, original: str, wording: str, *, author: str = UNNAMED) -> None:
        """Send exactly `wording`, unchecked, in place of exactly `original`, from now on."""
        if not wording.strip():
            raise IntoneError("An approved wording cannot be empty.")
        self.decide(name, [Decision(original=original, wording=wording)], {}, author)

    def decide(self, name: str, decided: Sequence[Decision], seen: Mapping[str, str], author: str) -> None:
        """All or none. `seen` holds the stamp that the reviewer saw for each original, where that is known."""
        persona = self.get(name)
        with self._database.exclusive() as connection:
            _ensure_stored(connection, persona)
            decisions.write(connection, name, decided, seen, author)

    def withdraw(self, name: str, original: str, *, author: str = UNNAMED) -> None:
        with self._database.exclusive() as connection:
            decisions.erase(connection, name, original, author)

    def decision(self, name: str, original: str) -> Decision | None:
        return decisions.find(self._database, name, original)

    def decisions(self, name: str) -> dict[str, Decision]:
        return decisions.find_all(self._database, name)

    def close(self) -> None:
        self._database.close()

    def _make_live(self, persona: Persona, action: Action, author: str) -> Persona:
        update = personas.update().where(personas.c.name == persona.name, personas.c.live_version != persona.version)
        with self._database.exclusive() as connection:
            if connection.execute(update.values(live_version=persona.version)).rowcount:
                record(connection, persona.name, author, action, persona.version)
        return persona

    def _read_version(self, name: str, version: int) -> Persona:
        rows = self._database.rows(select(versions.c.content).filter_by(persona=name, version=version))
        if not rows:
            raise NotFoundError(f"Persona {name!r} has no version {version}.")
        return Persona.of(rows[0].content | {"name": name, "version": version})


def _ensure_stored(connection: Connection, persona: Persona) -> bool:
    """False if a persona of this name was stored already."""
    if connection.scalar(_LIVE, {"name": persona.name}) is not None:
        return False
    connection.execute(personas.insert().values(name=persona.name, live_version=persona.version))
    _save_version(connection, persona)
    return True


def _save_version(connection: Connection, persona: Persona) -> None:
    connection.execute(versions.insert().values(persona=persona.name, version=persona.version, content=persona.content))
