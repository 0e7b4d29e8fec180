"""Selects and fills a response's variation exactly as Rasa 3.6 does."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from intone.middleware.rasa.domain import Variation
from intone.middleware.slots import filled

FILLED_KEYS = {"text", "image", "custom", "buttons", "attachment", "quick_replies"}


def fitting(variations: Sequence[Variation], channel: str | None, slots: Mapping[str, Any]) -> list[Variation]:
    """The first group that has any: by condition and channel, by channel, by condition, and by neither."""
    conditional = [each for each in variations if each.get("condition") and _holds(each["condition"], slots)]
    unconditional = [each for each in variations if each.get("condition") is None]
    groups = (
        [each for each in group if each.get("channel") == wanted]
        for wanted in (channel, None)
        for group in (conditional, unconditional)
    )
    return next(filter(None, groups), [])


def selected(variations: Sequence[Variation], channel: str | None, slots: Mapping[str, Any]) -> Variation | None:
    # Rasa's request names the first variation that fits, but Rasa itself picks among them at random.
    choices = fitting(variations, channel, slots)
    return random.choice(choices) if choices else None


def rendered(variation: Variation, values: Mapping[str, Any]) -> dict[str, Any]:
    """Without nulls, some of which make Rasa refuse the whole reply."""
    return {
        key: _filled(part, values) if key in FILLED_KEYS else part
        for key, part in variation.items()
        if part is not None
    }


def _filled(part: Any, values: Mapping[str, Any]) -> Any:
    if isinstance(part, dict):
        return {key: _filled(value, values) for key, value in part.items()}
    if isinstance(part, list):
        return [_filled(value, values) for value in part]
    return filled(part, values) if isinstance(part, str) else part


def _holds(conditions: Any, slots: Mapping[str, Any]) -> bool:
    """Rasa Pro's conditions are expressions. They are not evaluated, and never hold."""
    return isinstance(conditions, list) and all(
        isinstance(each, dict) and _folded(slots.get(each.get("name", ""))) == _folded(each.get("value"))
        for each in conditions
    )


def _folded(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value
