"""What is worked out once for each persona: its habits, its most telling examples and its characteristic phrases."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial

from intone.middleware.inference.layout import MEMORY_EXAMPLES
from intone.middleware.languages.en.examples import manner_of, without_calls_to_action
from intone.middleware.voice.habits import habits_of, sampled_replies
from intone.middleware.voice.lexicon import Lexicon, phrases_of
from intone.middleware.voice.phrasebook import Lesson, Phrasebook
from intone.persona_store.persona import Persona

# Pretends that both sides saw each phrase this often, so that one use among a few examples counts for little.
SMOOTHING = 0.7


class Voice:
    def __init__(self, persona: Persona, lexicon: Lexicon, lessons: Sequence[Lesson] = ()) -> None:
        self.key = (persona.fingerprint, hash(tuple(lessons)))
        self._phrasebook_of = partial(Phrasebook.of, persona, lexicon, lessons)
        self.habits = habits_of(persona)
        self.lexicon = lexicon
        if persona.sms_safe:
            self.habits = self.habits.model_copy(update={"emoji": (), "curly_apostrophes": False})
        manners = list(dict.fromkeys(filter(None, map(manner_of, sampled_replies(persona)))))
        self.examples = tuple(sampled_replies(persona)[:MEMORY_EXAMPLES])
        shown = [*manners, *(manner_of(styled) for _, styled in lessons)]
        self._count = len(shown)
        self._uses = Counter(phrase for manner in shown for phrase in phrases_of(manner))
        harmless = list(dict.fromkeys(filter(None, map(without_calls_to_action, manners)))) or manners
        self.manners = tuple(sorted(harmless, key=self._typicality, reverse=True)[:MEMORY_EXAMPLES])

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return self._phrasebook_of()

    def weight(self, phrase: str) -> float:
        """The log of how much more this persona uses a phrase than the corpus's voices do."""
        expected = self._count * self.lexicon.share_with(phrase)
        return math.log((self._uses[phrase] + SMOOTHING) / (expected + SMOOTHING))

    def gain(self, source: str, candidate: str) -> float:
        """How much more like the persona the candidate sounds than its source."""
        before, after = phrases_of(source), phrases_of(candidate)
        return math.fsum(map(self.weight, after - before)) - math.fsum(map(self.weight, before - after))

    def uses(self, phrase: str) -> bool:
        return phrase in self._uses

    def may_add(self, word: str) -> bool:
        is_own = self._uses[word] > 1 and not self.lexicon.is_topic(word)
        return is_own or self.lexicon.is_manner(word)

    def is_foreign(self, phrase: str) -> bool:
        """A single word that neither this persona nor plain replies use, such as another voice's "matey"."""
        return phrase.isalpha() and not self.uses(phrase) and not self.lexicon.is_plain(phrase)

    def _typicality(self, manner: str) -> float:
        phrases = phrases_of(manner)
        return math.fsum(self.weight(phrase) for phrase in phrases if self._uses[phrase] > 1) / (len(phrases) + 10)
