"""The TinyStyler paper's measures of a transfer, which both filter training data and score a model."""

import math

import numpy as np

from intone.middleware.inference.reader import Reader
from intone.middleware.inference.sessions import Array


def distance(one: Array, other: Array) -> float:
    """Return the angle between two embeddings as a share of π, up to a right angle. Equal ones give exactly 0."""
    first = one * np.linalg.norm(other)
    second = other * np.linalg.norm(one)
    return min(0.5, 2 * math.atan2(np.linalg.norm(first - second), np.linalg.norm(first + second)) / math.pi)


def away(source: Array, target: Array, output: Array) -> float:
    span = distance(source, target)
    return min(distance(output, source), span) / span if span else 0


def towards(source: Array, target: Array, output: Array) -> float:
    span = distance(source, target)
    return max(span - distance(output, target), 0) / span if span else 0


def sim(meaning: float, unrelated: float) -> float:
    """Rescale a score of meaning. `unrelated` is what the target author's own texts score against the sources."""
    return max(meaning - unrelated, 0) / (1 - unrelated) if unrelated < 1 else 0


def joint(away: float, towards: float, sim: float) -> float:
    return math.sqrt(math.sqrt(away * towards) * sim)


def mutual_implication(one: str, other: str, reader: Reader) -> float:
    """Return the mean chance of entailment, both ways, which stands in for the paper's MIS model."""
    if one == other:
        return 1
    comparison = reader.compare(one, other)
    return (comparison.adds_nothing + comparison.drops_nothing) / 2
