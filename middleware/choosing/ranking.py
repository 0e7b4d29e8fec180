"""Orders a passage's candidates before the reader sees any: the most voice for the least risk comes first."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from intone.middleware.choosing.fitness import Fitness, Prior
from intone.middleware.choosing.splicing import spliced
from intone.middleware.engines.protocol import Proposal, Request
from intone.middleware.manner.finish import dressed
from intone.middleware.text.protection import Protected
from intone.middleware.text.words import STRAIGHT_QUOTES, words_of

# Voice counts for less and less, up to this much: a third catchphrase adds nothing but risk.
MOST_VOICE, VOICE_SCALE = 20.0, 8.0
RISK_WEIGHT = 8.0


@dataclass(frozen=True)
class Candidate:
    text: str  # in the persona's habits, with its facts as placeholders
    prior: Prior
    appeal: float


def best_first(
    source: Protected,
    request: Request,
    proposals: Sequence[Proposal],
    last_resort: Sequence[Proposal],
    fitness: Fitness,
) -> list[Candidate]:
    """Distinct rewordings."""

    @cache
    def odds_and_voice(text: str) -> tuple[float, float]:
        odds = fitness.odds(source.original, source.restore(text), request.voice.lexicon)
        return odds, MOST_VOICE * math.tanh(request.voice.gain(source.text, text) / VOICE_SCALE)

    def rated(proposal: Proposal) -> Candidate:
        text = dressed(_with_final_stop(proposal.text, source.text), request.habits, request.situation)
        odds, voice = odds_and_voice(text)
        prior = Prior(odds, proposal.log_probability)
        return Candidate(text, prior, request.strength * voice + RISK_WEIGHT * fitness.log_chance(prior))

    plain = source.text.translate(STRAIGHT_QUOTES)
    more = spliced(plain, proposals, lambda proposal: rated(proposal).appeal)
    ranked = sorted(map(rated, [*proposals, *more]), key=lambda each: -each.appeal)
    ranked += map(rated, last_resort)
    distinct: dict[str, Candidate] = {}
    for candidate in ranked:
        distinct.setdefault(candidate.text, candidate)
    return [candidate for text, candidate in distinct.items() if words_of(text) != words_of(plain)]


def _with_final_stop(text: str, source: str) -> str:
    """Whether the reply's last stop goes is a habit, which is applied once, at the end."""
    return f"{text}." if source.endswith((".", "!")) and (text[-1:].isalnum() or text.endswith("⟧")) else text
