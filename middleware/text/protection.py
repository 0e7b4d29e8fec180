"""Swaps facts for typed placeholders such as ⟦date1⟧, so that no engine can change them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import regex

from intone.middleware.types import PLACEHOLDER, Passage

RESERVED = regex.compile("[⟦⟧]")
_STARTS_WHOLE = regex.compile(r"(?<!\w(?=\w)|\d[.,](?=\d)|\s[-−](?=\p{Sc}|\d))")
_ENDS_WHOLE = regex.compile(r"(?!(?<=\w)\w|(?<=\d)(?:[.,]\d|%))")


class Kind(StrEnum):
    """As much about a fact as a writer needs to build a sentence around it."""

    NUMBER = "number"
    SINGULAR = "singular"
    PLURAL = "plural"
    MONEY = "money"
    DATE = "date"
    TIME = "time"
    NAME = "name"
    LINK = "link"
    SLOT = "slot"
    TERM = "term"


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    kind: Kind


_TYPICAL: dict[str, str] = {Kind.NUMBER: "12", Kind.MONEY: "$20", Kind.DATE: "Monday", Kind.TIME: "3 pm"}


def placeholder(kind: Kind, index: int) -> str:
    return f"⟦{kind}{index}⟧"


def with_placeholders(text: str, facts: Iterable[Span]) -> Passage:
    """Number each kind of fact from 1, so that replies which differ only in their facts become one text."""
    seen: Counter[Kind] = Counter()
    named: dict[str, str] = {}
    pieces: list[str] = []
    position = 0
    for span in facts:
        seen[span.kind] += 1
        name = placeholder(span.kind, seen[span.kind])
        named[name] = text[span.start : span.end]
        pieces += [text[position : span.start], name]
        position = span.end
    return Passage("".join(pieces) + text[position:], named, 0, len(text))


def without_placeholders(text: str) -> str:
    return PLACEHOLDER.sub("", text)


def with_typical_facts(passage: Passage) -> str:
    """The passage with one and the same figure, date or time for each fact of those kinds."""
    return PLACEHOLDER.sub(lambda match: _TYPICAL.get(match[1]) or passage.facts[match[0]], passage.text)


def holds(text: str, fact: str) -> bool:
    """Whether the fact is there, and not as part of a longer word or number."""
    start = text.find(fact)
    while start >= 0:
        if _STARTS_WHOLE.match(text, start) and _ENDS_WHOLE.match(text, start + len(fact)):
            return True
        start = text.find(fact, start + 1)
    return False
