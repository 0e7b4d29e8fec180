"""Fills a template's {slots} as Rasa 3.6 does, quirks included."""

from collections.abc import Mapping
from typing import Any

import regex

_SLOT = regex.compile(r"\{([^\n{}]+)\}")
_BULKY = regex.compile(r"\A\Z|\n|[.!?:]\s*+\Z|[.!?] |.{60}")


def filled(template: str, values: Mapping[str, Any]) -> str:
    """One unknown name leaves the whole text unfilled. So does a lone brace, on which Rasa raises an error."""
    if not values or not ("{" in template or "}" in template):
        return template
    try:
        text = _SLOT.sub(r"{0[\1]}", template).format(values)
        # Rasa takes "0[" as the sign that a name stood in doubled braces, and then only halves the braces.
        return template.format({}) if "0[" in text else text
    except (LookupError, ValueError, AttributeError, TypeError):
        return template


def slots_in(template: str) -> list[str]:
    return sorted(_SLOT.findall(template))


def can_hold(wording: str, template: str, values: Mapping[str, Any]) -> bool:
    """A wording was written for short values. One that is empty, or a text in itself, must keep its surroundings."""
    return all(
        _surroundings(wording, name) == _surroundings(template, name)
        for name in slots_in(template)
        if name in values and _BULKY.search(str(values[name]))
    )


def _surroundings(text: str, name: str) -> tuple[str, str]:
    before, _, after = text.partition(f"{{{name}}}")
    return regex.sub(r"\w", "a", before[-2:]), regex.sub(r"\w", "a", after[:2])
