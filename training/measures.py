"""The TinyStyler paper's measures of a transfer, which both filter training data and score a model."""

import math

import numpy as np

from intone.middleware.inference.reader import Reader
from intone.middleware.inference.sessions import Array


def distance(one: Array, other: Array) -> float:
    """The angle between two embeddings, as a share of π, up to a right angle. Exactly 0 for equal ones."""
    one, other = one * np.linalg.norm(other), other * np.linalg.norm(one)
    return min(0.5, 2 * math.atan2(np.linalg.norm(one - other), np.linalg.norm(one + other)) / math.pi)


def away(source: Array, target: Array, output: Array) -> float:
    span = distance(source, target)
    return min(distance(output, source), span) / span if span else 0


def towards(source: Array, target: Array, output: Array) -> float:
    span = distance(source, target)
    return max(span - distance(output, target), 0) / span if span else 0


def sim(meaning: float, unrelated: float) -> float:
    """`unrelated` is what the target author's own texts score against the sources."""
    return max(meaning - unrelated, 0) / (1 - unrelated) if unrelated < 1 else 0


def joint(away: float, towards: float, sim: float) -> float:
    return math.sqrt(math.sqrt(away * towards) * sim)


def mutual_implication(one: str, other: str, reader: Reader) -> float:
    """Stands in for the paper's MIS model: the mean chance of entailment, both ways."""
    if one == other:
        return 1
    comparison = reader.compare(one, other)
    return (comparison.adds_nothing + comparison.drops_nothing) / 2
