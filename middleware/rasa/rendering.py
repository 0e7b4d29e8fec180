"""Selects, fills and translates a response's variation exactly as Rasa 3.6 and Rasa Pro do."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from intone.middleware.rasa.conditions import holds
from intone.middleware.rasa.domain import Variation, template_engine
from intone.middleware.slots import filled

FILLED_KEYS = {"text", "image", "custom", "buttons", "attachment", "quick_replies", "translation"}
JINJA = ImmutableSandboxedEnvironment()


def fitting(
    variations: Sequence[Variation], channel: str | None, slots: Mapping[str, Any], language: str | None = None
) -> list[Variation]:
    """Return the first group that has any: by condition and channel, by channel, by condition, and by neither.

    If some of that group are translated into the `language`, the others are left out.
    """
    conditional = [each for each in variations if each.get("condition") and holds(each["condition"], slots)]
    unconditional = [each for each in variations if each.get("condition") is None]
    for wanted in (channel, None):
        for candidates in (conditional, unconditional):
            group = [each for each in candidates if each.get("channel") == wanted]
            if group:
                return [each for each in group if language in (each.get("translation") or {})] or group
    return []


def selected(
    variations: Sequence[Variation], channel: str | None, slots: Mapping[str, Any], language: str | None = None
) -> Variation | None:
    # Rasa's request names the first variation that fits, but Rasa itself picks among them at random.
    choices = fitting(variations, channel, slots, language)
    return random.choice(choices) if choices else None


def rendered(variation: Variation, values: Mapping[str, Any], language: str | None = None) -> dict[str, Any]:
    """Return the message without nulls, some of which make Rasa refuse the whole reply."""
    fill = _filled_by_jinja if template_engine(variation) == "jinja" else filled
    message = {
        key: mapped(part, lambda text: fill(text, values)) if key in FILLED_KEYS else part
        for key, part in variation.items()
    }
    message["text"] = (message.pop("translation", None) or {}).get(language, message.get("text"))
    if isinstance(message.get("buttons"), list):
        message["buttons"] = [_translated_button(button, language) for button in message["buttons"]]
    return {key: part for key, part in message.items() if part is not None}


def context_of(stack: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Rasa Pro's `context`: its top frame. A frame that collects a slot lets the one under it show through."""
    context: dict[str, Any] = {}
    for frame in reversed(stack):
        context.update(frame)
        if frame.get("type") != "pattern_collect_information":
            break
    return context


def mapped(part: Any, change: Callable[[str], Any]) -> Any:
    """Apply `change` to every text in a part of a message."""
    if isinstance(part, dict):
        return {key: mapped(value, change) for key, value in part.items()}
    if isinstance(part, list):
        return [mapped(value, change) for value in part]
    return change(part) if isinstance(part, str) else part


def _translated_button(button: Any, language: str | None) -> Any:
    if not isinstance(button, dict):
        return button
    translation = (button.get("translation") or {}).get(language) or {}
    return {key: translation.get(key, value) for key, value in button.items() if key != "translation"}


def _filled_by_jinja(template: str, values: Mapping[str, Any]) -> str:
    try:
        return _compiled(template).render(values)
    except jinja2.UndefinedError:  # Rasa then sends the template as it is
        return template


@lru_cache(4096)
def _compiled(template: str) -> jinja2.Template:
    return JINJA.from_string(template)
