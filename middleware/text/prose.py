"""What a language is given to check against a brand's rules, and what it answers."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import regex

OPAQUE = "\ufffc"  # stands for code, an address, a slot or anything else that is not words


class Role(IntEnum):
    """What a stretch of words is in its reply."""

    PARAGRAPH = 0  # running prose, which an engine may reword
    ITEM = 1  # a list item, a cell, a block quotation or part of a sentence
    TITLE = 2  # a heading, whose capitals need not mean a name
    VERBATIM = 3  # a command, or words that are read back to the customer


@dataclass(frozen=True)
class Prose:
    """A paragraph, item, cell or heading as the customer reads it, without its markup."""

    text: str
    role: Role = Role.PARAGRAPH
    marks: tuple[int, ...] = ()  # the positions at which emphasis or a link starts or ends


@dataclass(frozen=True)
class Rules:
    """A persona's rules of wording."""

    banned_phrases: tuple[str, ...] = ()
    preferred_terms: tuple[tuple[str, str], ...] = ()  # the term to avoid, and the one to use
    speaks_as: str | None = None
    spelling: str | None = None
    protected_terms: tuple[str, ...] = ()
    speaks_as_is_mined: bool = False


class Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Breach:
    """One place where prose breaks a rule. It has no edits if it cannot be mended safely."""

    rule: str  # as the operator reads it
    edits: tuple[Edit, ...] = ()
    all_or_none: bool = False  # to mend some of this rule's breaches but not all would be worse than to mend none


def edited(text: str, edits: list[Edit]) -> str:
    """Apply edits that do not overlap."""
    pieces: list[str] = []
    position = 0
    for edit in sorted(edits):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join(pieces) + text[position:]


def phrase_pattern(phrase: str) -> str:
    """A pattern for the phrase, with any spacing and any kind of apostrophe or quotation mark."""
    words = r"\s++".join(regex.escape(word) for word in phrase.split())
    return regex.sub('["“”]', '["“”]', regex.sub("['‘’′]", "['‘’′]", words))


@lru_cache(4096)
def whole_phrase(phrase: str) -> regex.Pattern[str]:
    """Matches the phrase in any case, but not as part of a longer word."""
    return regex.compile(rf"(?i)(?<!\w){phrase_pattern(phrase)}(?!\w)")


def ban_message(phrase: str) -> str:
    return f"“{phrase}” is banned"
