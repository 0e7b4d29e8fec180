"""A language other than English, as the pipeline sees it."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cached_property

import regex

from intone.middleware.languages.generic.address import Addressing
from intone.middleware.languages.generic.description import Description
from intone.middleware.languages.generic.facts import FactFinder
from intone.middleware.languages.generic.meaning import MeaningRules
from intone.middleware.languages.generic.rules import BrandRules
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.prose import Breach, Prose, Rules
from intone.middleware.text.protection import Span
from intone.middleware.text.words import spaced, words_of
from intone.middleware.types import Cue
from intone.persona_store.languages import chances_of, english_lead
from intone.persona_store.persona import Habits, Turn

# A rewrite is in another language if the detector finds that this much likelier than the original's.
OTHER_LANGUAGE_FROM = 4
LEAST_CHANCE = 0.3
FEWEST_WORDS = 3  # to tell a sentence's language by

_EXCLAMATION = regex.compile(r"(?<![?.\s])\s?!++(?!\?)")
_FIRST_LETTER = regex.compile(r"(?<=\A[¿¡]?)\p{Ll}")


class GenericLanguage:
    """Its patterns are compiled when they are first used."""

    def __init__(self, code: str, description: Description) -> None:
        self.code = code
        self.name = description.name
        self.description = description
        self.addressing = Addressing(description.address)
        self.linking_words = frozenset(description.grammar.linking_words.entries)
        self.sentence_gap = regex.compile(
            rf"""(?<=[.!?…]["'’”»)]?)(?<!(?:{description.grammar.abbreviations.source}|\b\pL)\.)\s++(?!\p{{Ll}})"""
            rf"|(?<!\s)\s++(?:(?:{EMOJI.pattern})\s*+)++(?=[¿¡\p{{Lu}}])(?<=\w\s++\S{{1,20}}\s++)"
        )

    @cached_property
    def meaning(self) -> MeaningRules:
        return MeaningRules(self.description, self._facts)

    @cached_property
    def _facts(self) -> FactFinder:
        return FactFinder(self.description.facts)

    def is_prose(self, words: Sequence[str], *, alone: bool) -> bool:
        return bool(words) and english_lead(" ".join(words)) < 2

    def find_facts(self, text: str, protected_terms: Iterable[str] = ()) -> list[Span]:
        return self._facts.find(text, protected_terms)

    def reads_back(self, line: str) -> bool:
        """Any line that ends in a colon may, since this language lists no words for it."""
        return line.rstrip("*_ ").endswith(":")

    def grave_words(self, text: str) -> str | None:
        return self.description.tone.grave.first(text)

    def cue_of(self, turns: Sequence[Turn]) -> Cue:
        if turns[-1].speaker == "agent":
            return Cue.OWN_REPLY
        return Cue.QUESTION if "?" in turns[-1].text else Cue.UNKNOWN

    def faults(self, original: str, rewrite: str) -> list[str]:
        if self._has_left(original, rewrite):
            return [f"language: it is not all in {self.name}"]
        return self.meaning.faults(original, rewrite)

    def added_phrases(self, original: str, rewrite: str) -> list[str]:
        """Insertions of several words, and any insertion at the start."""
        after = words_of(rewrite)
        changes = SequenceMatcher(None, words_of(original), after, autojunk=False).get_opcodes()
        inserted = [(start, end) for change, _, _, start, end in changes if change == "insert"]
        phrases = [(" ".join(after[start:end]), start == 0) for start, end in inserted]
        return [phrase for phrase, opens in phrases if len(phrase) > 3 and (opens or phrase.count(" ") > 1)]

    def clash(self, original: str, rewrite: str, earlier: Sequence[str]) -> str | None:
        said = spaced(" ".join(earlier))
        repeated = (phrase for phrase in self.added_phrases(original, rewrite) if f" {phrase} " in said)
        return next((f"“{phrase}” was said already" for phrase in repeated), None)

    def with_habits(self, passage: str, habits: Habits, sober: bool) -> str:
        if sober or not habits.exclamations:
            passage = _EXCLAMATION.sub(".", passage).replace("¡", "")
        passage = passage.lower() if habits.lower_case else _FIRST_LETTER.sub(lambda first: first[0].upper(), passage)
        return passage.replace("'", "’") if habits.curly_apostrophes else passage

    def breaches(self, prose: Prose, rules: Rules) -> Iterable[Breach]:
        return BrandRules(self.description, self._facts, self.meaning).breaches(prose, rules)

    def _has_left(self, original: str, rewrite: str) -> bool:
        """Whether the rewrite, or a sentence that it changed, is in another language."""
        sentences = [each for each in self.sentence_gap.split(rewrite) if len(each.split()) >= FEWEST_WORDS]
        for text in dict.fromkeys([rewrite, *sentences]):
            if text in original:
                continue
            chances = chances_of(text)
            best = max(chances.values(), default=0)
            is_other = best >= LEAST_CHANCE and best > OTHER_LANGUAGE_FROM * chances.get(self.code, 0)
            if is_other or (english_lead(text) > max(0, english_lead(original)) and chances.get(self.code, 0) < best):
                return True
        return False
