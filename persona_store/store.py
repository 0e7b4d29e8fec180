"""Personas with their versions, history and reviewers' decisions, over the bundled personas."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from sqlalchemy import Connection

from intone.persona_store import catalog, decisions
from intone.persona_store.catalog import Entry
from intone.persona_store.catalog import bundled_personas as bundled_personas
from intone.persona_store.database import Database
from intone.persona_store.decisions import Decision, Signature
from intone.persona_store.errors import ConflictError, IntoneError
from intone.persona_store.history import (
    RELEASES,
    Action,
    Event,
    changes_between,
    count_events,
    events_of,
    live_versions,
    record,
)
from intone.persona_store.persona import Dialogue, Persona
from intone.persona_store.records import Records
from intone.persona_store.uses import Uses

UNNAMED = "unnamed"
REMEMBERED_VERSIONS = 64


class PersonaStore:
    """Bundled personas are version 0. The first change to one copies it into the store."""

    def __init__(self, location: str | Path) -> None:
        self._database = Database(location)
        self.records = Records(self._database)
        self.uses = Uses(self._database)
        # A version never changes once it is written.
        self._version = cached(LRUCache(REMEMBERED_VERSIONS), key=_version_key, lock=Lock())(catalog.read_version)

    def names(self, *, archived: bool = False) -> list[str]:
        with self._database.transaction() as connection:
            return catalog.names(connection, archived=archived)

    def get(self, name: str, *, draft: bool = False, version: int | None = None) -> Persona:
        """The live version; or with `draft` the one being edited; or the `version` of that number."""
        with self._database.transaction() as connection:
            entry = catalog.entry_of(connection, name)
            if version is None:
                version = entry.draft_version if draft else entry.live_version
            return self._version(connection, entry, version)

    def add(
        self, name: str, examples: Iterable[Dialogue | dict[str, Any]], *, author: str = UNNAMED, **settings: Any
    ) -> Persona:
        """Store a new persona, live at once. `settings` are the other fields of `Persona`."""
        return self.create(Persona.of(settings | {"name": name, "examples": tuple(examples)}), author)

    def edit(self, name: str, *, author: str = UNNAMED, based_on: int | None = None, **changes: Any) -> Persona:
        """Save a draft in which these fields are replaced, unless someone has edited since version `based_on`."""
        return self.save_draft(self.get(name, draft=True, version=based_on).changed(**changes), author)

    def require_free(self, name: str) -> None:
        """Raise `ConflictError` if a new persona could not have this name."""
        with self._database.transaction() as connection:
            catalog.require_free(connection, name)

    def create(self, persona: Persona, author: str, decided: Sequence[Decision] = ()) -> Persona:
        first = persona.model_copy(update={"version": 1})
        with self._database.exclusive() as connection:
            catalog.require_free(connection, first.name)
            catalog.insert(connection, first)
            record(connection, first.name, author, Action.ADDED, 1, f"{len(first.replies)} example replies")
            decisions.write(connection, first.name, decided, {}, author)
        return first

    def save_draft(self, edited: Persona, author: str, decided: Sequence[Decision] = ()) -> Persona:
        """Save `edited`, which still has the number of the version that it was made from.

        If the draft already has exactly this content, as when a form is sent twice, no version is made.
        """
        with self._database.exclusive() as connection:
            entry = catalog.editable(connection, edited.name)
            draft = self._version(connection, entry, entry.draft_version)
            changed = ", ".join(change.field for change in changes_between(draft, edited))
            if changed and draft.version != edited.version:
                raise ConflictError(
                    f"Someone else edited persona {entry.name!r} after version {edited.version}, so nothing was "
                    "saved. Look at their change, then make yours again."
                )
            if changed:
                draft = edited.model_copy(update={"version": catalog.next_version(connection, entry.name)})
                catalog.save_version(connection, draft, based_on=edited.version)
                catalog.update(connection, entry.name, draft_version=draft.version)
                record(connection, entry.name, author, Action.EDITED, draft.version, changed)
            decisions.write(connection, entry.name, decided, {}, author)
        return draft

    def discard(self, name: str, *, based_on: int | None = None, author: str = UNNAMED) -> Persona:
        """Set the draft aside, so that the next edit starts from the live version. It stays in the history."""
        return self.reopen(name, None, based_on=based_on, author=author)

    def reopen(self, name: str, version: int | None, *, based_on: int | None = None, author: str = UNNAMED) -> Persona:
        """Make this version the draft, unless the draft is no longer version `based_on`. None is the live one."""
        with self._database.exclusive() as connection:
            entry = catalog.entry_of(connection, name)
            persona = self._version(connection, entry, entry.live_version if version is None else version)
            if persona.version == entry.draft_version:
                return persona
            if based_on not in {None, entry.draft_version}:
                raise ConflictError(f"The draft is now version {entry.draft_version}. Look at it first.")
            catalog.update(connection, name, draft_version=persona.version)
            if persona.version == entry.live_version:
                record(connection, name, author, Action.DISCARDED, entry.draft_version)
            else:
                record(connection, name, author, Action.REOPENED, persona.version)
        return persona

    def publish(
        self, name: str, *, version: int | None = None, live: int | None = None, author: str = UNNAMED
    ) -> Persona:
        """Make the draft live, or the `version` of that number. Fails if `live` is given and is no longer live."""
        with self._database.exclusive() as connection:
            entry = catalog.entry_of(connection, name)
            persona = self._version(connection, entry, entry.draft_version if version is None else version)
            catalog.make_live(connection, entry, persona.version, live, Action.PUBLISHED, author)
        return persona

    def roll_back(
        self, name: str, *, version: int | None = None, live: int | None = None, author: str = UNNAMED
    ) -> Persona:
        """Return to the version that was live before, or to `version`. The next edit starts from it too."""
        with self._database.exclusive() as connection:
            entry = catalog.entry_of(connection, name)
            if version is None:
                earlier = live_versions(events_of(connection, name, actions=RELEASES))[:-1]
                if not earlier:
                    raise IntoneError(f"No earlier version of persona {name!r} has been live.")
                version = earlier[-1]
            persona = self._version(connection, entry, version)
            catalog.make_live(connection, entry, version, live, Action.ROLLED_BACK, author)
        return persona

    def rename(self, name: str, new_name: str, *, author: str = UNNAMED) -> Persona:
        """Give a persona another name. Its versions, decisions, history and review queue go with it."""
        with self._database.exclusive() as connection:
            entry = catalog.entry_of(connection, name)
            if entry.identity is None:
                raise IntoneError(f"Persona {name!r} comes with Intone and keeps its name. Copy it instead.")
            live = self._version(connection, entry, entry.live_version)
            renamed = Persona.of(live.content | {"name": new_name, "version": live.version})
            if new_name != name:
                catalog.require_free(connection, new_name, renaming=name)
                catalog.rename(connection, entry, new_name)
                record(connection, new_name, author, Action.RENAMED, detail=f"{name} → {new_name}")
        return renamed

    def archive(self, name: str, *, author: str = UNNAMED) -> None:
        """Take a persona out of use, and keep all that it has."""
        if name in bundled_personas():
            raise IntoneError(f"Persona {name!r} comes with Intone, and cannot be archived.")
        self._set_archived(name, Action.ARCHIVED, author)

    def restore(self, name: str, *, author: str = UNNAMED) -> None:
        self._set_archived(name, Action.RESTORED, author)

    def delete(self, name: str) -> None:
        """Erase a persona with all that it has. One that came with Intone returns to how it came."""
        with self._database.exclusive() as connection:
            if catalog.entry_of(connection, name, even_archived=True).identity is None:
                raise IntoneError(f"Persona {name!r} is as it came with Intone, and cannot be deleted.")
            catalog.delete(connection, name)

    def history(
        self, name: str, most: int | None = None, start: int = 0, actions: Sequence[Action] = ()
    ) -> list[Event]:
        """The events from number `start` on, the newest first. If `actions` are given, only those count."""
        with self._database.transaction() as connection:
            return events_of(connection, catalog.entry_of(connection, name).name, most, start, actions)

    def history_length(self, name: str) -> int:
        with self._database.transaction() as connection:
            return count_events(connection, name)

    def parents(self, name: str) -> dict[int, int | None]:
        """Each stored version's number, with that of the version that it was made from."""
        with self._database.transaction() as connection:
            return catalog.parents(connection, name)

    def approve(
        self, name: str, original: str, wording: str, *, upset_wording: str | None = None, author: str = UNNAMED
    ) -> None:
        """Send exactly `wording` in place of exactly `original`, from now on. Only its slots are checked."""
        if not wording.strip() or not (upset_wording is None or upset_wording.strip()):
            raise IntoneError("An approved wording cannot be empty.")
        self.decide(name, [Decision(original=original, wording=wording, upset_wording=upset_wording)], {}, author)

    def decide(self, name: str, decided: Sequence[Decision], seen: Mapping[str, str], author: str) -> None:
        """Store all of these or none. `seen` holds the stamp that the reviewer saw for each original, if known."""
        with self._database.exclusive() as connection:
            catalog.editable(connection, name)
            decisions.write(connection, name, decided, seen, author)

    def withdraw(self, name: str, original: str, *, seen: str | None = None, author: str = UNNAMED) -> None:
        with self._database.exclusive() as connection:
            catalog.entry_of(connection, name)
            decisions.erase(connection, name, original, seen, author)

    def decision(self, name: str, *originals: str) -> Decision | None:
        """The decision on the first of these texts that has one."""
        return decisions.find(self._database, name, originals)

    def decisions(self, name: str) -> dict[str, Decision]:
        return decisions.find_all(self._database, name)

    def signatures(self, name: str) -> dict[str, Signature]:
        """Who decided on each original, and when."""
        return decisions.signatures(self._database, name)

    def close(self) -> None:
        self._database.close()

    def _set_archived(self, name: str, action: Action, author: str) -> None:
        archived = action == Action.ARCHIVED
        with self._database.exclusive() as connection:
            if catalog.entry_of(connection, name, even_archived=True).archived != archived:
                catalog.update(connection, name, archived=archived)
                record(connection, name, author, action)


def _version_key(_: Connection, entry: Entry, version: int) -> tuple[str | None, str, int]:
    return entry.identity, entry.name, version
