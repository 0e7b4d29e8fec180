"""The learned chance that an editor would send a rewrite, from three witnesses that fail in different places.

The reader knows English, but misses many slips. The edits know none, but tell a change that the corpus makes all the
time from one that it never makes. And the styler knows when it was guessing.
"""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from intone.middleware.checks.edits import Edit, edits_between
from intone.middleware.checks.reading import Reading
from intone.middleware.manner.lexicon import Lexicon, phrases_of
from intone.middleware.runtime.layout import Fault
from intone.middleware.runtime.reader import Comparison
from intone.middleware.text.words import AUXILIARIES, CONJUNCTIONS, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, PRONOUNS

BIAS = "bias"
_HOW_OFTEN, _SHARES = (1, 2, 5, 20), (0.05, 0.15, 0.3, 0.5)
_CLASSES = {
    "auxiliary": AUXILIARIES,
    "pronoun": PRONOUNS,
    "determiner": DETERMINERS,
    "conjunction": CONJUNCTIONS,
    "preposition": PREPOSITIONS,
    "small": FUNCTION_WORDS,
}


class Prior(NamedTuple):
    """What is known of a candidate before the reader, which is slow, has seen it."""

    odds: float  # by its edits
    log_probability: float  # by the styler


class Fitness(BaseModel):
    # For how many of the corpus's replies each form of an edit is made.
    seen: dict[str, int]
    # The share of the corpus's rewrites that do without each stem.
    lost: dict[str, float] = {}
    # Logistic regressions: on the signs in the edits; on the prior; and on the prior beside the reader.
    edit_weights: dict[str, float] = {}
    prior_weights: dict[str, float] = {}
    blend: dict[str, float] = {}

    @classmethod
    def read(cls, path: Path) -> "Fitness":
        return cls.model_validate_json(path.read_bytes())

    def odds(self, original: str, rewrite: str, lexicon: Lexicon) -> float:
        """Log odds, by the edits alone."""
        return _weighted(self.signs(original, rewrite, lexicon), self.edit_weights)

    def log_chance(self, prior: Prior) -> float:
        return -float(np.logaddexp(0, -_weighted(evidence(prior), self.prior_weights)))

    def chance(self, prior: Prior, comparison: Comparison) -> float:
        return (1 + math.tanh(_weighted(evidence(prior, comparison), self.blend) / 2)) / 2

    def signs(self, original: str, rewrite: str, lexicon: Lexicon) -> Counter[str]:
        before, after = Reading(original), Reading(rewrite)
        edits = edits_between(before, after)
        signs = Counter([BIAS, *(sign for edit in edits for sign in self._signs_of(edit))])
        for word, forms in (swap for edit in edits for swap in edit.swaps.items() if swap[0] not in after.stems):
            how = "dropped" if forms[0].endswith("=") else "replaced"
            signs[f"content {how}, seen {max(map(self._how_often, forms))}"] += 1
            signs[f"content {how} that voices lose {bisect_right(_SHARES, self.lost.get(word, 0))}"] += 1
        old, new, asks = Counter(before.words), Counter(after.words), "?" in original
        for change, words in (("lost", old - new), ("gained", new - old)):
            signs.update(f"{change} {word}" for word in words)
            signs.update(f"{change} a {_class_of(word)}" for word in words)
            signs.update(f"{change} a {_class_of(word)} in a question" for word in words if asks)
        signs.update(f"doubled a {_class_of(word)}" for word in new - old if new[word] > 1)
        signs["lost a stem"] = len(before.stems - after.stems)
        signs["gained a stem"] = len(after.stems - before.stems)
        for pair in phrases_of(rewrite) - phrases_of(original):
            if " " in pair and not lexicon.share_with(pair):
                signs["an odd pair" if lexicon.is_unheard_of(pair) else "a new pair"] += 1
        return signs

    def _how_often(self, form: str) -> int:
        return bisect_right(_HOW_OFTEN, self.seen.get(form, 0))

    def _signs_of(self, edit: Edit) -> Iterator[str]:
        kind = "swap" if edit.removed and edit.added else "cut" if edit.removed else "insertion"
        place = "start" if edit.before in "^.?" else "end" if edit.after in "$.?" else "middle"
        alone, left, right = map(self._how_often, edit.forms)
        yield f"{kind} at the {place}, seen {alone}"
        yield f"{kind}, seen in place {min(left, right)}"
        yield f"{kind} of {min(len(edit.removed), 3)} for {min(len(edit.added), 3)}, seen {min(alone, 2)}"
        yield edit.forms[0]
        yield from (f"{place} gains {unit}" for unit in edit.added)


def evidence(prior: Prior, comparison: Comparison | None = None) -> dict[str, float]:
    known = {BIAS: 1, **prior._asdict()}
    if comparison:
        known |= {str(fault): _log_odds(comparison.faults[fault]) for fault in Fault}
        known |= {
            "adds nothing": _log_odds(comparison.adds_nothing),
            "drops nothing": _log_odds(comparison.drops_nothing),
        }
    return known


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-3) / (1 - chance + 1e-3))


def _weighted(values: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return math.fsum(value * weights.get(name, 0) for name, value in values.items())


def _class_of(word: str) -> str:
    return next((name for name, words in _CLASSES.items() if word in words), "content word")
