"""Turns NAME=VALUE options into changes to a persona."""

from typing import Any

from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import MINED

_LISTS = {"emoji", "engines"}
_NOT_SETTABLE = {"habits", "pivot", "name", "version"}


def changes_of(settings: list[str] | None, habits: list[str] | None, **options: Any) -> dict[str, Any]:
    """`options` are the controls that have an option of their own. One that is None was not given."""
    changes = {name: _without_blanks(value) for name, value in options.items() if value is not None}
    named = assigned(settings or []) | {f"habits.{name}": value for name, value in assigned(habits or []).items()}
    for name, text in named.items():
        group, _, field = name.rpartition(".")
        if name in _NOT_SETTABLE or not isinstance(changes.get(group, {}), dict):
            raise IntoneError(f"{name!r} cannot be set like this. `intone persona show` lists the controls.")
        controls = changes.setdefault(group, {}) if group else changes
        controls[field] = _value_of(field, text)
    return changes


def assigned(assignments: list[str]) -> dict[str, str]:
    if bad := [each for each in assignments if each and "=" not in each]:
        raise IntoneError(f"Write this as NAME=VALUE, not {bad[0]!r}.")
    return dict(each.split("=", 1) for each in assignments if each)


def _value_of(field: str, text: str) -> str | list[str] | None:
    if field in _LISTS and text != MINED:
        return text.replace(",", " ").split()
    return None if text == "null" else text


def _without_blanks(value: Any) -> Any:
    return list(filter(None, value)) if isinstance(value, list) else value
