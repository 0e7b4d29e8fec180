"""English, as the pipeline sees it."""

from collections.abc import Sequence

import regex

from intone.middleware.languages.en import conversation, detection, facts, habits, patterns, rules
from intone.middleware.languages.en.checks.analysis import Analysis
from intone.middleware.languages.en.checks.rules import broken_rules
from intone.middleware.languages.en.sensitive import ALWAYS_SENSITIVE
from intone.middleware.languages.en.words import is_common
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.words import word_set

_SENTENCE_GAP = regex.compile(
    rf"(?<=[.!?…][\"'’”)]?)(?<!(?i:\b(?:e\.g|i\.e|etc|vs|approx|incl|min|max|\pL))\.)\s++(?!\p{{Ll}})"
    rf"|(?<!\s)\s++(?:(?:{EMOJI.pattern})\s*+)++(?=\p{{Lu}})(?<=\w\s++\S{{1,20}}\s++)"
)


class English:
    code = "en"
    name = "English"
    sentence_gap = _SENTENCE_GAP
    linking_words = word_set("a an the your our my their of to for from with at by and or but if that than is are will")
    find_facts = staticmethod(facts.find_facts)
    cue_of = staticmethod(conversation.cue_of)
    added_phrases = staticmethod(conversation.added_phrases)
    clash = staticmethod(conversation.clash)
    with_habits = staticmethod(habits.with_habits)
    breaches = staticmethod(rules.breaches)

    def is_prose(self, words: Sequence[str], *, alone: bool) -> bool:
        # Alone, "Super!" could be any language. Beside other words it is in theirs.
        return detection.is_english(words) or (len(words) == 1 and is_common(words[0]) and not alone)

    def reads_back(self, line: str) -> bool:
        return ":" in line[-4:] and patterns.READ_BACK_FOLLOWS.search(line) is not None

    def grave_words(self, text: str) -> str | None:
        match = ALWAYS_SENSITIVE.search(text)
        return match[0] if match else None

    def faults(self, original: str, rewrite: str) -> list[str]:
        if detection.is_translation(original, rewrite):
            return ["language: it is not all in English"]
        return broken_rules(Analysis(original), Analysis(rewrite))
