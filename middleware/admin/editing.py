"""Makes and changes personas on behalf of one named editor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from intone.middleware.bootstrap import Model
from intone.middleware.engines.pivot.pairs import derived_pairs
from intone.persona_store.decisions import Decision, stamp_of
from intone.persona_store.errors import IntoneError
from intone.persona_store.history import changes_between
from intone.persona_store.importing.examples import Imported
from intone.persona_store.persona import Dialogue, Pair, Persona
from intone.persona_store.persona_file import PersonaFile
from intone.persona_store.store import PersonaStore


@dataclass(frozen=True)
class Editor:
    name: str
    store: PersonaStore
    # None where no LLM is set, so that saving a persona need not load the model.
    model_with_llm: Callable[[], Model] | None = None
    notes: list[str] = field(default_factory=list)  # for the editor to read afterwards

    def add(self, name: str, imported: Imported, /, **settings: Any) -> Persona:
        return self.create(Persona.of(settings | self.fields_of(name, imported)))

    def fields_of(self, name: str, imported: Imported) -> dict[str, Any]:
        """The fields of a new persona that has these examples."""
        self.notes.extend(imported.report)
        pairs = {"pairs": [pair.model_dump(exclude_unset=True) for pair in imported.pairs]} if imported.pairs else {}
        return pairs | {"name": name, "examples": imported.dialogues}

    def copy(self, source: str, name: str) -> Persona:
        return self.create(Persona.of(self.store.get(source).content | {"name": name}))

    def load(self, file: PersonaFile, *, based_on: int | None = None, overwrite: bool = False) -> Persona:
        """A new persona goes live. For one that exists, the file becomes a draft.

        Decisions take effect at once, so one that differs from a standing decision needs `overwrite`.
        """
        name = file.persona.name
        if name not in self.store.names():
            return self.store.create(file.persona, self.name, file.decisions)
        base = self.base(name, based_on)
        standing = {} if overwrite else self.store.decisions(name)
        differing = [each for each in file.decisions if stamp_of(standing.get(each.original, each)) != stamp_of(each)]
        self.notes.extend(f"Kept the standing decision on “{each.original}”; the file's differs." for each in differing)
        changes = changes_between(base, file.persona)
        if changes:
            self.notes.append(f"Differs from version {base.version} in: {', '.join(each.field for each in changes)}.")
        new = [each for each in file.decisions if each not in differing]
        return self.store.save_draft(file.persona.model_copy(update={"version": base.version}), self.name, new)

    def base(self, name: str, based_on: int | None) -> Persona:
        """The version that the editor was looking at. Saving a change to it fails if it is no longer the newest."""
        return self.store.get(name, draft=True, version=based_on)

    def save(self, edited: Persona) -> Persona:
        replies = set(edited.replies)
        if replies != set(self.base(edited.name, edited.version).replies):
            kept = [pair for pair in edited.pairs if not pair.derived or pair.styled in replies]
            edited = self._with_pairs(edited.changed(pairs=kept) if edited.pairs else edited)
        return self.store.save_draft(edited, self.name)

    def with_examples(self, base: Persona, imported: Imported, *, replace: bool) -> Persona:
        self.notes.extend(imported.report)
        examples = dict.fromkeys([*(() if replace else base.examples), *imported.dialogues])
        return with_pairs(_with_only(base, list(examples)), imported.pairs)

    def remove_example(self, base: Persona, number: int) -> Persona:
        """Examples count from 1."""
        if not 1 <= number <= len(base.examples):
            raise IntoneError(f"There is no example {number}. There are {len(base.examples)}.")
        others = [*base.examples[: number - 1], *base.examples[number:]]
        return self.store.save_draft(_with_only(base, others), self.name)

    def learn(self, name: str, decisions: Sequence[Decision]) -> Persona:
        """Add approved wordings to the draft's examples, each paired with its original."""
        pairs = [Pair(plain=each.original, styled=each.wording) for each in decisions if each.wording]
        imported = Imported([Dialogue.of_reply(pair.styled) for pair in pairs], pairs, [])
        return self.store.save_draft(self.with_examples(self.base(name, None), imported, replace=False), self.name)

    def derive_pairs(self, base: Persona) -> Persona:
        if self.model_with_llm is None:
            raise IntoneError("Deriving pairs needs an LLM: set INTONE_LLM_URL.")
        return self.store.save_draft(self._with_pairs(base), self.name)

    def create(self, persona: Persona) -> Persona:
        self.store.require_free(persona.name)  # before an LLM spends minutes on its pairs
        return self.store.create(self._with_pairs(persona), self.name)

    def _with_pairs(self, persona: Persona) -> Persona:
        """A persona is saved even if the LLM fails, since it can run without pairs."""
        if self.model_with_llm is None:
            return persona
        derived: list[Pair] = []
        try:
            model = self.model_with_llm()
            if model.pivot:
                derived.extend(derived_pairs(persona, model.pivot.reducer, model.reader))
        except IntoneError as error:
            self.notes.append(f"Not all pairs could be derived. {error}")
        self.notes.append(f"Pairs derived for the pivot engine: {len(derived)}.")
        return with_pairs(persona, derived)


def removals(base: Persona, saved: Persona) -> list[str]:
    """Say what an edit took out of the persona's lists, since a list that is given replaces the old one."""
    gone = {
        "protected terms": [term for term in base.protected_terms if term not in saved.protected_terms],
        "banned phrases": [phrase for phrase in base.banned_phrases if phrase not in saved.banned_phrases],
        "excluded responses": [name for name in base.excluded_responses if name not in saved.excluded_responses],
        "preferred terms": [
            f"{term} = {use}" for term, use in base.preferred_terms.items() if saved.preferred_terms.get(term) != use
        ],
    }
    quoted = {name: ", ".join(f"“{entry}”" for entry in entries) for name, entries in gone.items() if entries}
    return [f"Removed from the {name}: {entries}." for name, entries in quoted.items()]


def _with_only(persona: Persona, examples: Sequence[Dialogue]) -> Persona:
    """An example that goes takes its pair with it."""
    changed = persona.changed(examples=examples)
    gone = set(persona.replies) - set(changed.replies)
    if not persona.pairs:
        return changed
    return changed.changed(pairs=[pair for pair in persona.pairs if pair.styled not in gone])


def with_pairs(persona: Persona, pairs: Sequence[Pair]) -> Persona:
    """Each replaces any pair of the same styled reply."""
    merged = {pair.styled: pair for pair in [*persona.pairs, *pairs]}
    return persona.changed(pairs=list(merged.values())) if pairs else persona
