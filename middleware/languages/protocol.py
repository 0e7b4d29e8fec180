"""All that the pipeline needs to know about a language."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol

import regex

from intone.middleware.text.prose import Breach, Prose, Rules
from intone.middleware.text.protection import Span
from intone.middleware.types import Cue
from intone.persona_store.persona import Habits, Turn


class Language(Hashable, Protocol):
    code: str  # ISO 639
    name: str  # in English
    sentence_gap: regex.Pattern[str]
    linking_words: frozenset[str]  # a line that ends in one of these was wrapped in mid-sentence

    def is_prose(self, words: Sequence[str], *, alone: bool) -> bool:
        """Whether a sentence's words, less its facts, can be reworded. `alone` says that the reply has few others."""

    def find_facts(self, text: str, protected_terms: Iterable[str] = ()) -> list[Span]:
        """The stretches that must survive character for character, in reading order and without overlap."""

    def reads_back(self, line: str) -> bool:
        """Whether what follows this line is the customer's wording, as after "The card will say:"."""

    def grave_words(self, text: str) -> str | None:
        """Words that make a reply sensitive, whatever a classifier says."""

    def cue_of(self, turns: Sequence[Turn]) -> Cue: ...

    def faults(self, original: str, rewrite: str) -> list[str]:
        """The exact rules that a rewrite breaks. Each fault starts with its rule's name."""

    def added_phrases(self, original: str, rewrite: str) -> list[str]:
        """What a rewrite adds that a customer would notice if it came again soon."""

    def clash(self, original: str, rewrite: str, earlier: Sequence[str]) -> str | None:
        """Why the rewrite cannot follow these earlier replies, if it cannot."""

    def with_habits(self, passage: str, habits: Habits, sober: bool) -> str: ...

    def breaches(self, prose: Prose, rules: Rules) -> Iterable[Breach]:
        """Each place where the prose breaks a brand's rules, with the edits that mend it if that is safe."""
