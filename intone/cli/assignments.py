"""Turns NAME=VALUE options into changes to a persona."""

from collections.abc import Mapping
from typing import Any

from intone.middleware.admin.lists import READERS, phrases_in, terms_in
from intone.middleware.languages import named_language
from intone.middleware.voice.address import named_form
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import MINED, Persona

_LISTS = {"emoji", "engines"}
_NOT_SETTABLE = {"habits", "pivot", "languages", "name", "version"}


def changes_of(settings: list[str] | None, habits: list[str] | None, **options: Any) -> dict[str, Any]:
    """Gather the changes. `options` are the controls that have an option of their own, or None if it was not given."""
    given = {name: value for name, value in options.items() if value is not None}
    changes: dict[str, Any] = {
        name: READERS[name](value) if name in READERS else value for name, value in given.items()
    }
    named = assigned(settings or []) | {f"habits.{name}": value for name, value in assigned(habits or []).items()}
    for name, text in named.items():
        group, _, field = name.rpartition(".")
        if group.startswith("languages."):
            language = named_language(group.removeprefix("languages."))
            rules = changes.setdefault("languages", {}).setdefault(language.code, {})
            is_form = field == "address" and text != MINED
            rules[field] = named_form(language, text) if is_form else _value_of(field, text)
            continue
        if name in _NOT_SETTABLE or not isinstance(changes.get(group, {}), dict):
            raise IntoneError(f"{name!r} cannot be set like this. `intone persona show` lists the controls.")
        controls = changes.setdefault(group, {}) if group else changes
        controls[field] = _value_of(field, text)
    return changes


def with_entries(
    persona: Persona, added: Mapping[str, list[str] | None], removed: Mapping[str, list[str] | None]
) -> Persona:
    """Add to and remove from the persona's lists, which are named by their fields."""
    changes: dict[str, Any] = {}
    for field, read in READERS.items():
        if not added.get(field) and not removed.get(field):
            continue
        if field == "preferred_terms":
            unwanted = [each.partition("=")[0].strip() for each in phrases_in(removed.get(field) or [])]
            kept = _without(list(persona.preferred_terms), unwanted, field)
            changes[field] = {term: persona.preferred_terms[term] for term in kept} | terms_in(added.get(field) or [])
        else:
            kept = _without(getattr(persona, field), list(read(removed.get(field) or [])), field)
            changes[field] = list(dict.fromkeys([*kept, *read(added.get(field) or [])]))
    return persona.changed(**changes)


def assigned(assignments: list[str]) -> dict[str, str]:
    for each in assignments:
        if each and "=" not in each:
            raise IntoneError(f"Write this as NAME=VALUE, not {each!r}.")
    pairs = (each.split("=", 1) for each in assignments if each)
    return {name.strip(): value.strip() for name, value in pairs}


def _without(entries: list[str], unwanted: list[str], field: str) -> list[str]:
    present = {entry.casefold() for entry in entries}
    for entry in unwanted:
        if entry.casefold() not in present:
            listed = ", ".join(f"“{each}”" for each in entries) or "none"
            raise IntoneError(f"“{entry}” is not among the {field.replace('_', ' ')}. They are: {listed}.")
    gone = {entry.casefold() for entry in unwanted}
    return [entry for entry in entries if entry.casefold() not in gone]


def _value_of(field: str, text: str) -> Any:
    if field in READERS:
        return READERS[field]([text])
    if field in _LISTS and text != MINED:
        return text.replace(",", " ").split()
    if field == "spelling":
        text = text.lower()
    return None if text == "null" else text
