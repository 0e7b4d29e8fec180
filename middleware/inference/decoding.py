"""Samples several rewrites at once. Each holds every placeholder exactly once.

A rewrite mostly copies its source, so each pass also decodes the source's next tokens on the chance that they follow.
That changes no draw: a guess is used only if the candidate's own draw comes out the same.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from intone.middleware.inference.sessions import Array, Graph
from intone.middleware.inference.tree import Branch, EncodedSource, Tree
from intone.middleware.inference.vocabulary import END, FIRST_PLACEHOLDER, START

# From log probabilities and a position in the rewrite to the tokens in the draw, and their weights.
Sampler = Callable[[Array, int], tuple[Array, Array]]

TEMPERATURE = 0.8
# No token is sampled that is this much less likely than the best one. Most of a small model's errors are in that tail.
LEAST_LIKELY = 0.12
# Openings are free to vary more: they carry much of a voice and little of the meaning.
OPENING_TEMPERATURE = 1.0
OPENING_LEAST_LIKELY = 0.04
TOP_K = 50
TOP_P = 0.8
DRAFTED_TOKENS = 3
LONGEST_MATCH = 3


@dataclass(frozen=True)
class Sample:
    tokens: list[int]
    log_probabilities: list[float]  # of each token, and of the end


def cautious(scores: Array, position: int) -> tuple[Array, Array]:
    temperature, least = (TEMPERATURE, LEAST_LIKELY) if position else (OPENING_TEMPERATURE, OPENING_LEAST_LIKELY)
    behind = scores - scores.max()
    likely = np.flatnonzero(behind >= np.log(least))
    return likely, np.exp(behind[likely] / temperature)


def nucleus(scores: Array, position: int) -> tuple[Array, Array]:
    """As the TinyStyler paper samples."""
    likely = np.argpartition(scores, -TOP_K)[-TOP_K:]
    likely = likely[np.argsort(-scores[likely])]
    weights = np.exp(scores[likely] - scores[likely[0]])
    return likely, np.where(weights.cumsum() - weights < TOP_P * weights.sum(), weights, 0)


def sample(
    step: Graph,
    encoded: EncodedSource,
    edit_levels: Sequence[int],
    seed: int,
    sampler: Sampler,
    drafted: int = DRAFTED_TOKENS,
) -> list[Sample]:
    """One sample for each edit_level, less those that had not ended after `encoded.longest` tokens."""
    tree = Tree(step, encoded)
    candidates = [
        _Candidate(encoded, edit_level, np.random.default_rng([seed, at])) for at, edit_level in enumerate(edit_levels)
    ]
    while unfinished := [candidate for candidate in candidates if candidate.is_open]:
        tree.grow(list(dict.fromkeys(branch for each in unfinished for branch in each.wanted(drafted))))
        for candidate in unfinished:
            while candidate.is_open and candidate.branch in tree.log_probabilities:
                candidate.draw(tree.log_probabilities[candidate.branch], sampler)
    return [Sample(each.written[:-1], each.log_probabilities) for each in candidates if each.branch[-1] == END]


class _Candidate:
    def __init__(self, encoded: EncodedSource, edit_level: int, chance: np.random.Generator) -> None:
        self._encoded = encoded
        self._chance = chance
        self._owed = set(np.flatnonzero(encoded.writable >= FIRST_PLACEHOLDER).tolist())
        self._forbidden = np.zeros(len(encoded.writable), np.float32)
        self._end = int(np.searchsorted(encoded.writable, END))
        self.branch: Branch = (edit_level, START)
        self.log_probabilities: list[float] = []

    @property
    def written(self) -> list[int]:
        return list(self.branch[2:])

    @property
    def is_open(self) -> bool:
        return self.branch[-1] != END and len(self.written) < self._encoded.longest

    def draw(self, scores: Array, sampler: Sampler) -> None:
        self._forbidden[self._end] = -np.inf if self._owed else 0
        likely, weights = sampler(scores + self._forbidden, len(self.written))
        chosen = int(likely[(weights.cumsum() > self._chance.random() * weights.sum()).argmax()])
        if chosen in self._owed:
            self._owed.remove(chosen)
            self._forbidden[chosen] = -np.inf
        self.log_probabilities.append(float(scores[chosen]))
        self.branch += (int(self._encoded.writable[chosen]),)

    def wanted(self, drafted: int) -> Iterator[Branch]:
        guess = _continuation(self._encoded.source[:-1], self.written)[:drafted]
        return ((*self.branch, *guess[:length]) for length in range(len(guess) + 1))


def _continuation(source: list[int], written: list[int]) -> list[int]:
    """What follows in the source after the longest match of the rewrite's last tokens."""
    for size in range(min(LONGEST_MATCH, len(written)), 0, -1):
        if ends := [end for end in range(size, len(source) + 1) if source[end - size : end] == written[-size:]]:
            return source[min(ends, key=lambda end: abs(end - len(written))) :]
    return []
