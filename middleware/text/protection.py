"""Swaps facts for typed placeholders such as ⟦date1⟧, and back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import regex

from intone.middleware.text.facts import Kind, find_facts

PLACEHOLDER = regex.compile(r"⟦([a-z]+)(\d+)⟧")
RESERVED = regex.compile("[⟦⟧]")
_TYPICAL: dict[str, str] = {Kind.NUMBER: "12", Kind.MONEY: "$20", Kind.DATE: "Monday", Kind.TIME: "3 pm"}


def placeholder(kind: Kind, index: int) -> str:
    return f"⟦{kind}{index}⟧"


def without_placeholders(text: str) -> str:
    return PLACEHOLDER.sub("", text)


@dataclass(frozen=True)
class Protected:
    text: str
    facts: dict[str, str]

    @cached_property
    def original(self) -> str:
        return self.restore(self.text)

    @property
    def typical(self) -> str:
        """With one and the same figure, date or time for each of those facts."""
        return PLACEHOLDER.sub(lambda match: _TYPICAL.get(match[1]) or self.facts[match[0]], self.text)

    def conceal(self, text: str) -> str:
        """Another wording of the same facts, with the same placeholders."""
        for name, fact in sorted(self.facts.items(), key=lambda item: -len(item[1])):
            if name not in text:
                text = regex.sub(rf"(?<![\w⟦]){regex.escape(fact)}(?![\w⟧])", name, text, count=1)
        return text

    def restore(self, text: str) -> str:
        for name, fact in self.facts.items():
            if fact.endswith(".") and f"{name}." not in self.text:  # "9 a.m." brings its own full stop
                text = text.replace(f"{name}.", name)
        return PLACEHOLDER.sub(lambda match: self.facts.get(match[0], match[0]), text)


def protect(text: str, protected_terms: Iterable[str] = ()) -> Protected:
    """Number each kind of fact from 1, so that replies which differ only in their facts become one text."""
    seen: Counter[Kind] = Counter()
    facts, pieces, position = {}, [], 0
    for span in find_facts(text, protected_terms):
        seen[span.kind] += 1
        name = placeholder(span.kind, seen[span.kind])
        facts[name] = text[span.start : span.end]
        pieces += [text[position : span.start], name]
        position = span.end
    return Protected("".join(pieces) + text[position:], facts)


def blank_facts(text: str) -> str:
    """Replace each fact by number 0 of its kind, which no rewrite may use."""
    return PLACEHOLDER.sub(lambda match: placeholder(Kind(match[1]), 0), protect(text).text)
