"""The default engine: T5 with a style vector and an example memory, sampled several times."""

import zlib
from functools import lru_cache
from itertools import cycle

from intone.middleware.engines.protocol import Proposal, Request
from intone.middleware.runtime.decoding import Sample
from intone.middleware.runtime.styler import Styler
from intone.middleware.runtime.vocabulary import UNKNOWN
from intone.middleware.text.protection import Protected

# How much each candidate dares to reword, at full strength.
DARINGS = (0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3)
PUBLISHED_CANDIDATES = 5
STAND_INS = ("Taylor", "Morgan", "Alex", "Kelly", "Austin")
REMEMBERED_STYLES = 4  # up to 55 MB each


def darings_for(styler: Styler, strength: float) -> list[int]:
    return [0] * PUBLISHED_CANDIDATES if styler.is_published else [round(daring * strength) for daring in DARINGS]


class TinyStyler:
    name, writes_freely = "tinystyler", False

    def __init__(self, styler: Styler) -> None:
        self._styler, self.reads_facts = styler, styler.is_published
        self._style_of = lru_cache(REMEMBERED_STYLES)(styler.style_of)

    def propose(self, request: Request) -> list[Proposal]:
        styler, facts = self._styler, self._writable_facts(request)
        source = facts.restore(request.source)
        if not styler.vocabulary.knows_placeholders(source):
            return []
        style = self._style_of(request.voice.examples if styler.is_published else request.voice.manners)
        encoded = styler.encode(source, style, request.situation, request.strength)
        seed = zlib.crc32(f"{request.seed} {source}".encode())
        samples = styler.sample(encoded, darings_for(styler, request.strength), seed)
        return [self._proposal(sample, facts) for sample in samples]

    def _writable_facts(self, request: Request) -> Protected:
        """A fact that the vocabulary cannot hold, such as a {slot}, goes in as a name."""
        encode, names = self._styler.vocabulary.encode, cycle(STAND_INS)
        facts = {name: next(names) if UNKNOWN in encode(fact) else fact for name, fact in request.facts}
        return Protected(request.source, facts)

    def _proposal(self, sample: Sample, facts: Protected) -> Proposal:
        vocabulary = self._styler.vocabulary
        text, total = vocabulary.decode(sample.tokens), sum(sample.log_probabilities)
        if self.reads_facts or not text:
            return Proposal(facts.conceal(text), total)
        by_word = [0.0] * len(text.split())
        for at, log_probability in enumerate(sample.log_probabilities):
            by_word[max(0, len(vocabulary.decode(sample.tokens[: at + 1]).split()) - 1)] += log_probability
        return Proposal(text, total, tuple(by_word))
