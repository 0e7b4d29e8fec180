"""One side of a comparison, in the forms that the rules look at."""

from dataclasses import dataclass
from functools import cached_property

import regex

from intone.middleware.languages.en.facts import find_facts
from intone.middleware.languages.en.words import FUNCTION_WORDS
from intone.middleware.text.protection import Span
from intone.middleware.text.words import STRAIGHT_QUOTES, words_of

_SPELLED_OUT = [
    (regex.compile(rf"(?:{short})(?!\w)"), long)
    for short, long in [
        (r"\b(?:can'?t|cannot|cannae)", "can not"),
        (r"\b(?:won'?t|shan't)", "will not"),
        (r"\bain't", "is not"),
        (r"n't|(?<=\b(?:do|does|did|is|are|was|has|have|could|would))(?:nt|nae)", " not"),
        (r"\bw/o", "without"),
        ("'ll", " will"),
        ("'re", " are"),
        ("'m", " am"),
        ("'ve", " have"),
        ("'d", " would"),
        (r"\blet's", "let us"),
        ("'s(?= been| got)", " has"),
        ("'s", " is"),
        (r"\b(?:ye|ya|u|y'all|thou|thee)", "you"),
        (r"\b(?:yer|ur|thy)", "your"),
        (r"\b(?:gotta|hafta)", "have to"),
        (r"\bwanna", "want to"),
        (r"\bgonna", "going to"),
        (r"in'", "ing"),
    ]
]
_ENDING = regex.compile(r"(?<=\w{3})(?:(\w)(?<=\1\1))?(?:ing|ed|es|e|s|ly)$")
_CLAUSE_BREAK = regex.compile(r"[.,;:!?…—–()]{1,8}(?:\s|$)|—| - | (?=(?:but|and|so|because|if|unless|until|when) )")


def any_phrase(phrases: str) -> regex.Pattern[str]:
    return regex.compile(rf"(?<!\w)(?:{phrases})(?!\w)")


def stem(word: str) -> str:
    """Rough, but enough to see that "charged" and "charges" are one word."""
    return _ENDING.sub("", word)


@dataclass(frozen=True)
class Analysis:
    text: str

    @cached_property
    def facts(self) -> list[Span]:
        return find_facts(self.text)

    @cached_property
    def plain(self) -> str:
        """In lower case, with contractions and dialect spelled out."""
        text = self.text.translate(STRAIGHT_QUOTES).lower()
        for short, long in _SPELLED_OUT:
            text = short.sub(long, text)
        return text

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.plain)

    @cached_property
    def clauses(self) -> list[list[str]]:
        return [words for clause in _CLAUSE_BREAK.split(self.plain) if (words := words_of(clause))]

    @cached_property
    def stems(self) -> set[str]:
        return {stem(word) for word in self.words if word not in FUNCTION_WORDS}

    def find(self, pattern: regex.Pattern[str]) -> str | None:
        match = pattern.search(self.plain)
        return match[0] if match else None
