"""Splits text into words, in any language."""

from collections import Counter
from itertools import pairwise

import regex

WORD = regex.compile(r"⟦\w+⟧|\w+(?:'\w+)*")
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def words_of(text: str) -> list[str]:
    """Lower-case words and placeholders, without punctuation."""
    return WORD.findall(text.lower().translate(STRAIGHT_QUOTES))


def spaced(text: str) -> str:
    """Its words with a space on each side of each, so that `in` finds only whole words."""
    return f" {' '.join(words_of(text))} "


def added_phrases(source: str, rewrite: str) -> set[tuple[str, str]]:
    """The two-word phrases that only the rewrite has."""
    return set(pairwise(words_of(rewrite))) - set(pairwise(words_of(source)))


def share_reworded(source: str, rewrite: str) -> float:
    """The share of the source's words that the rewrite replaced."""
    before = Counter(words_of(source))
    return (before - Counter(words_of(rewrite))).total() / max(before.total(), 1)
