"""TinyStyler writing freely, as in its paper. It is bold and often wrong, so a person must read the result."""

import math
import zlib
from collections.abc import Sequence
from itertools import cycle

from intone.middleware.checks.checker import length_faults, verdict_of
from intone.middleware.engines.protocol import Engine, Request
from intone.middleware.inference.reader import Reader
from intone.middleware.inference.styler import Styler
from intone.middleware.inference.vocabulary import UNKNOWN
from intone.middleware.languages.en.checks import suitability
from intone.middleware.text.words import words_of
from intone.middleware.types import Candidate, Passage

# How much each sample is told to reword, at full strength.
SAMPLED_LEVELS = (0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3)
PUBLISHED_CANDIDATES = 5
STAND_INS = ("Taylor", "Morgan", "Alex", "Kelly", "Austin")
# Voice counts for less and less, up to this much: a third catchphrase adds nothing but risk.
MOST_VOICE, VOICE_SCALE = 20.0, 8.0
LEAST_FITNESS = 0.7


def edit_levels_for(styler: Styler, strength: float) -> list[int]:
    return [0] * PUBLISHED_CANDIDATES if styler.is_published else [round(level * strength) for level in SAMPLED_LEVELS]


def shown_facts(styler: Styler, passage: Passage) -> Passage:
    """The facts that the styler must see, which for the published checkpoint is all: it knows no placeholders.

    A fact that its vocabulary cannot hold, such as a {slot}, goes in as a name.
    """
    names = cycle(STAND_INS)
    facts = passage.facts if styler.is_published else {}
    shown = {name: next(names) if UNKNOWN in styler.vocabulary.encode(fact) else fact for name, fact in facts.items()}
    return Passage(passage.text, shown)


class SamplingEngine(Engine):
    name = "tinystyler"
    concurrency = 1

    def __init__(self, styler: Styler, reader: Reader, weights: str) -> None:
        self._styler = styler
        self._reader = reader
        self.version = f"sampling 1, {weights}"

    def samples(self, request: Request, passage: Passage) -> list[tuple[str, float]]:
        """Unchecked wordings with their log probabilities, from the most cautious to the boldest."""
        styler = self._styler
        shown = shown_facts(styler, passage)
        if not styler.can_read(shown.original):
            return []
        style = styler.cached_style_of(request.voice.examples if styler.is_published else request.voice.manners)
        encoded = styler.encode(shown.original, style, request.situation, request.strength)
        seed = zlib.crc32(f"{request.seed} {shown.original}".encode())
        return [
            (shown.conceal(styler.vocabulary.decode(sample.tokens)), sum(sample.log_probabilities))
            for sample in styler.sample(encoded, edit_levels_for(styler, request.strength), seed)
        ]

    def propose(self, request: Request, passage: Passage) -> list[Candidate]:
        scores = {
            text: request.strength * MOST_VOICE * math.tanh(request.voice.gain(passage.text, text) / VOICE_SCALE)
            + log_probability
            for text, log_probability in self.samples(request, passage)
            if words_of(text) != words_of(passage.text)
        }
        return [Candidate(text) for text in sorted(scores, key=scores.__getitem__, reverse=True)]

    def faults(self, request: Request, passage: Passage, candidate: str) -> Sequence[str]:
        text = passage.restore(candidate)
        faults = [
            *(f"leak: {fault}" for fault in suitability.leak(passage.text, candidate, request.voice)),
            *suitability.faults(passage, candidate, request.situation, passage is request.passages[0]),
            *length_faults(passage.original, text, self._reader),
        ]
        if faults:
            return faults
        verdict = verdict_of(self._reader.compare(passage.original, text))
        return verdict.reasons or ([] if verdict.fitness >= LEAST_FITNESS else ["fitness: too doubtful"])
