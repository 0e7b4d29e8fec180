"""What the training corpus knows about wording: which words voices add, and which phrases many voices share."""

import math
from itertools import pairwise
from pathlib import Path

import regex
from pydantic import BaseModel

from intone.middleware.languages.en.words import is_common
from intone.middleware.text.words import STRAIGHT_QUOTES
from intone.middleware.types import PLACEHOLDER

_WORD_OR_MARK = regex.compile(r"\w+(?:'\w+)*|[^\w\s]")
FEWEST_VOICES, FEWEST_REPLIES = 3, 3
WORDS_A_REWRITE, LEAST_BY_CHANCE = 20, 0.05
# A word that plain replies use this much more often than voices add it names a topic, not a manner.
TOPIC_RATIO = 2


def phrases_of(protected: str) -> set[str]:
    """Words, punctuation marks and neighbouring pairs of them. ^ and $ are the ends, and _ is any fact."""
    units = _WORD_OR_MARK.findall(PLACEHOLDER.sub("_", protected).translate(STRAIGHT_QUOTES).lower())
    return {*units, *map(" ".join, pairwise(["^", *units, "$"]))}


class Lexicon(BaseModel):
    writable_tokens: list[int]
    rewrites: int
    # The number of rewrites that hold each phrase, of voices that add each word, and of plain replies that hold it.
    phrases: dict[str, int]
    added_words: dict[str, int]
    plain_words: dict[str, int]

    @classmethod
    def read(cls, path: Path) -> "Lexicon":
        return cls.model_validate_json(path.read_bytes())

    def share_with(self, phrase: str) -> float:
        return self.phrases.get(phrase, 0) / self.rewrites

    def is_plain(self, word: str) -> bool:
        return self.plain_words.get(word, 0) >= FEWEST_REPLIES

    def is_unheard_of(self, pair: str) -> bool:
        """The corpus never pairs these two, though both are common enough that chance alone would have."""
        by_chance = math.prod(map(self.share_with, pair.split())) * self.rewrites / WORDS_A_REWRITE
        return pair not in self.phrases and by_chance >= LEAST_BY_CHANCE

    def is_manner(self, word: str) -> bool:
        return self.added_words.get(word, 0) >= FEWEST_VOICES

    def is_topic(self, word: str) -> bool:
        """An ordinary word that no voice adds is one too. A word that is not ordinary may be a persona's own."""
        return max(self.plain_words.get(word, 0), is_common(word)) > TOPIC_RATIO * self.added_words.get(word, 0)
