"""A persona's controls as the fields of a form, and back."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from intone.middleware.admin.lists import READERS, written_phrases, written_terms
from intone.persona_store.persona import Habits, Persona, PivotOptions

_SWITCHES = ("sms_safe", "approved_only", "rotates")
_NUMBERS = ("strength", "max_length", "deadline")
LEFT_AS_WRITTEN = "null"


def form_of(persona: Persona) -> dict[str, str]:
    """An empty habit is one that is mined from the examples."""
    habits = {
        name: LEFT_AS_WRITTEN if value is None else value for name, value in persona.content.get("habits", {}).items()
    }
    fields = {
        "protected_terms": written_phrases(persona.protected_terms),
        "banned_phrases": written_phrases(persona.banned_phrases),
        "excluded_responses": "\n".join(persona.excluded_responses),
        **{name: getattr(persona, name) for name in (*_NUMBERS, "engines")},
        **{name: "on" for name in _SWITCHES if getattr(persona, name)},
        "preferred_terms": written_terms(persona.preferred_terms),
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
    """The persona with the form's controls. What the form does not show, or shows unchanged, stays exactly as it is."""
    typed = defaultdict(str, {name: value.replace("\r\n", "\n").strip() for name, value in form.items()})
    shown = form_of(persona)
    habits = {name: typed[f"habits.{name}"] for name in Habits.model_fields}
    fields = {
        **{name: read([typed[name]]) for name, read in READERS.items() if typed[name] != shown[name]},
        **{name: typed[name] or None for name in _NUMBERS},
        **{name: bool(typed[name]) for name in _SWITCHES},
        "engines": typed["engines"].split(),
        "habits": {name: _habit(name, value) for name, value in habits.items() if value},
        "pivot": {name: typed[f"pivot.{name}"] for name in PivotOptions.model_fields if typed[f"pivot.{name}"]},
    }
    return Persona.of(persona.content | fields | {"name": persona.name, "version": persona.version})


def _habit(name: str, typed: str) -> str | list[str] | None:
    if name == "emoji":
        return typed.replace(",", " ").split()
    return None if typed == LEFT_AS_WRITTEN else typed
