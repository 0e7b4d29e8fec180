"""A persona's controls as the fields of a form, and back."""

from collections.abc import Mapping
from typing import Any

from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Habits, Persona, PivotOptions

_LISTS = ("protected_terms", "banned_phrases", "excluded_responses")
_SWITCHES = ("sms_safe", "approved_only", "rotates")
_NUMBERS = ("strength", "max_length", "deadline")
LEFT_AS_WRITTEN = "null"


def form_of(persona: Persona) -> dict[str, str]:
    """An empty habit is one that is mined from the examples."""
    habits = {
        name: LEFT_AS_WRITTEN if value is None else value for name, value in persona.content.get("habits", {}).items()
    }
    fields = {
        **{name: "\n".join(getattr(persona, name)) for name in _LISTS},
        **{name: getattr(persona, name) for name in (*_NUMBERS, "engines")},
        **{name: "on" for name in _SWITCHES if getattr(persona, name)},
        "preferred_terms": "\n".join(f"{avoided} = {term}" for avoided, term in persona.preferred_terms.items()),
        **{f"habits.{name}": value for name, value in habits.items()},
        **{f"pivot.{name}": value for name, value in persona.pivot},
    }
    return {name: as_typed(value) for name, value in fields.items()}


def as_typed(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            return f"{value:g}"
        case list() | tuple():
            return " ".join(value)
    return str(value)


def with_form(persona: Persona, form: Mapping[str, str]) -> Persona:
    def typed(name: str) -> str:
        return form.get(name, "").replace("\r\n", "\n").strip()

    def lines(name: str) -> list[str]:
        return [line for line in typed(name).split("\n") if line.strip()]

    if bad := [line for line in lines("preferred_terms") if "=" not in line]:
        raise IntoneError(f"Write each preferred term like “customers = members”, not “{bad[0]}”.")
    habits = {
        name: value.split() if name == "emoji" else None if value == LEFT_AS_WRITTEN else value
        for name in Habits.model_fields
        if (value := typed(f"habits.{name}"))
    }
    fields = {
        **{name: lines(name) for name in _LISTS},
        **{name: typed(name) or None for name in _NUMBERS},
        **{name: bool(typed(name)) for name in _SWITCHES},
        "engines": typed("engines").split(),
        "preferred_terms": dict(line.split("=", 1) for line in lines("preferred_terms")),
        "habits": habits,
        "pivot": {name: value for name in PivotOptions.model_fields if (value := typed(f"pivot.{name}"))},
    }
    return Persona.of(persona.content | fields | {"name": persona.name, "version": persona.version})
