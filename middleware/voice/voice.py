"""What is worked out once for each persona: its habits, its most telling examples and its characteristic phrases."""

import math
from collections import Counter
from functools import cached_property

from intone.middleware.inference.layout import MEMORY_EXAMPLES
from intone.middleware.languages.en.examples import manner_of, without_calls_to_action
from intone.middleware.voice.habits import habits_of, sampled_replies
from intone.middleware.voice.lessons import Lessons
from intone.middleware.voice.lexicon import Lexicon, phrases_of
from intone.middleware.voice.phrasebook import Phrasebook
from intone.persona_store.persona import Habits, Persona

# Pretends that both sides saw each phrase this often, so that one use among a few examples counts for little.
SMOOTHING = 0.7


class Voice:
    """Each part is worked out on first use, so that a stored wording waits for none of them."""

    def __init__(self, persona: Persona, lexicon: Lexicon, lessons: Lessons = ()) -> None:
        self.key = (persona.fingerprint, hash(lessons))
        self._persona = persona
        self._lexicon = lexicon
        self._lessons = lessons

    @cached_property
    def habits(self) -> Habits:
        habits = habits_of(self._persona)
        return habits.model_copy(update={"emoji": (), "curly_apostrophes": False}) if self._persona.sms_safe else habits

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return Phrasebook.of(self._persona, self._lexicon, self._lessons)

    @cached_property
    def examples(self) -> tuple[str, ...]:
        """As they were written, for the published checkpoint."""
        return tuple(sampled_replies(self._persona)[:MEMORY_EXAMPLES])

    @cached_property
    def manners(self) -> tuple[str, ...]:
        """The most typical examples, without their facts and calls to action, for the styler's memory."""
        harmless = list(dict.fromkeys(filter(None, map(without_calls_to_action, self._all_manners))))
        return tuple(sorted(harmless or self._all_manners, key=self._typicality, reverse=True)[:MEMORY_EXAMPLES])

    @cached_property
    def _all_manners(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(manner_of, sampled_replies(self._persona)))))

    @cached_property
    def _uses(self) -> Counter[str]:
        shown = [*self._all_manners, *(manner_of(styled) for _, styled in self._lessons)]
        return Counter(phrase for manner in shown for phrase in phrases_of(manner))

    def weight(self, phrase: str) -> float:
        """The log of how much more this persona uses a phrase than the corpus's voices do."""
        expected = (len(self._all_manners) + len(self._lessons)) * self._lexicon.share_with(phrase)
        return math.log((self._uses[phrase] + SMOOTHING) / (expected + SMOOTHING))

    def gain(self, source: str, candidate: str) -> float:
        """How much more like the persona the candidate sounds than its source."""
        before, after = phrases_of(source), phrases_of(candidate)
        return math.fsum(map(self.weight, after - before)) - math.fsum(map(self.weight, before - after))

    def uses(self, phrase: str) -> bool:
        return phrase in self._uses

    def may_add(self, word: str) -> bool:
        is_own = self._uses[word] > 1 and not self._lexicon.is_topic(word)
        return is_own or self._lexicon.is_manner(word)

    def is_foreign(self, phrase: str) -> bool:
        """A single word that neither this persona nor plain replies use, such as another voice's "matey"."""
        return phrase.isalpha() and not self.uses(phrase) and not self._lexicon.is_plain(phrase)

    def _typicality(self, manner: str) -> float:
        phrases = phrases_of(manner)
        return math.fsum(self.weight(phrase) for phrase in phrases if self._uses[phrase] > 1) / (len(phrases) + 10)
