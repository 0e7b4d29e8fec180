"""Tells which of a domain's responses a logged reply came from, and what filled its slots."""

from dataclasses import dataclass
from typing import Any

import regex

from intone.middleware.rasa.domain import Responses, templates_of
from intone.middleware.screening import LONGEST_REPLY
from intone.middleware.service.request import RestyleRequest
from intone.middleware.slots import filled
from intone.persona_store.records import Template

LEAST_OWN_SHARE = 0.25  # of a reply, for the template's own words. Otherwise "Your {item}." would fit too much.
_SLOT = regex.compile(r"\{([^\n{}]+)\}")


@dataclass(frozen=True)
class _Pattern:
    template: Template
    metadata: Any
    words: list[str]  # the text before, between and after the slots
    slots: list[str]
    length: int  # of the words


class Recogniser:
    def __init__(self, responses: Responses) -> None:
        patterns = [_pattern_of(template, metadata) for template, metadata in templates_of(responses)]
        self._patterns = sorted(patterns, key=lambda pattern: -pattern.length)

    def request_for(self, text: str) -> RestyleRequest:
        """What the bot would have asked of Intone. The template that accounts for most of the text wins."""
        for pattern in self._patterns if len(text) <= LONGEST_REPLY else ():
            if pattern.length < LEAST_OWN_SHARE * len(text):
                break
            template = pattern.template
            values = _values_in(text, pattern)
            if values is not None and filled(template.text, values).strip() == text:
                return RestyleRequest(
                    text=filled(template.text, values),
                    template=template.text,
                    response=template.response,
                    slots=values,
                    metadata=pattern.metadata,
                    mood=pattern.metadata.get("mood"),
                    language=pattern.metadata.get("language"),
                )
        return RestyleRequest(text=text)


def _pattern_of(template: Template, metadata: Any) -> _Pattern:
    # A log's reader takes the spaces off each text, and a block of YAML ends in a line break.
    parts = _SLOT.split(template.text.strip())
    return _Pattern(template, metadata, parts[::2], parts[1::2], sum(map(len, parts[::2])))


def _values_in(text: str, pattern: _Pattern) -> dict[str, str] | None:
    """Give each slot the shortest value that fits, and the last one the rest."""
    first = pattern.words[0]
    last = pattern.words[-1]
    if not text.startswith(first) or not text.endswith(last):
        return None
    values = {}
    rest = text.removeprefix(first).removesuffix(last)
    for slot, following in zip(pattern.slots, pattern.words[1:-1], strict=False):
        values[slot], _, rest = rest.partition(following) if following else ("", "", rest)
    return values | dict.fromkeys(pattern.slots[-1:], rest)
