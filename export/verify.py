"""Compares exported graphs with torch, on what the live path really feeds them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from intone.middleware.inference.folder import READER_TOKENIZER
from intone.middleware.inference.layout import EDIT_LEVELS
from intone.middleware.inference.probabilities import log_softmax
from intone.middleware.inference.reader import Reader
from intone.middleware.inference.sessions import Array, DeviceTensor, Graph, GraphName, on_host
from intone.middleware.inference.styler import Scoring, Styler
from intone.middleware.types import Situation
from intone.persona_store.errors import IntoneError

EXAMPLES = ["Lovely, that's all sorted!", "Oh no, sorry about that. Could you pop your postcode in?"]
SOURCE = "Your order will arrive on Monday. Do you want a text message when it ships?"
ORIGINAL = "We will refund the fee."
REWRITES = ["Good news, we'll refund the fee!", "We cannot refund the fee."]
# Quantising moves these by a hundredth or two. A broken graph moves them by about 1.
TOLERANCE = 0.1
COMPARED_TOKENS = 12


def verify(folder: Path, exported: Mapping[GraphName, Graph], reference: Mapping[GraphName, Graph]) -> dict[str, float]:
    """Return each graph's deviation: the relative error of an encoder's outputs, or the mean shift in probabilities."""
    compared = Compared(exported, reference)
    styler = Styler(folder, compared.graphs)
    encoded = styler.encode(SOURCE, styler.style_of(EXAMPLES), Situation(), 1)
    styler.sample(replace(encoded, longest=COMPARED_TOKENS), range(EDIT_LEVELS), seed=0)
    styler.score(scoring_of(styler))
    reader = Reader(folder / READER_TOKENIZER, compared.graphs[GraphName.READER])
    for rewrite in REWRITES:
        reader.compare(ORIGINAL, rewrite)
    return compared.deviations()


def scoring_of(styler: Styler) -> Scoring:
    rewrites = [styler.vocabulary.encode(text) for text in (SOURCE, f"Lovely! {SOURCE}")]
    return Scoring(SOURCE, rewrites, tuple(EXAMPLES), Situation(), EDIT_LEVELS - 1)


class Compared:
    """Its graphs give what the exported ones give, and note how far that is from the reference."""

    def __init__(self, exported: Mapping[GraphName, Graph], reference: Mapping[GraphName, Graph]) -> None:
        self._exported = exported
        self._reference = reference
        self._found: dict[GraphName, list[float]] = {name: [] for name in exported}
        self.graphs: dict[GraphName, Graph] = {name: partial(self._run, name) for name in exported}

    def deviations(self) -> dict[str, float]:
        return within_tolerance({name: float(np.mean(found)) for name, found in self._found.items()})

    def _run(self, name: GraphName, *inputs: Array | DeviceTensor) -> list[Any]:
        expected = self._reference[name](*inputs)
        actual = self._exported[name](*inputs)
        pairs = [(on_host(ours), on_host(theirs)) for ours, theirs in zip(actual, expected, strict=True)]
        if name == GraphName.DECODER_STEP:
            self._found[name].append(probability_shift(*pairs[0]))
        elif name == GraphName.SCORER:
            self._found[name].append(score_shift(*pairs[0]))
        else:
            measure = probability_shift if name == GraphName.READER else relative_error
            self._found[name] += (measure(ours, theirs) for ours, theirs in pairs if ours.any() or theirs.any())
        return actual


def within_tolerance(deviations: Mapping[GraphName, float]) -> dict[str, float]:
    """Return the deviations as a manifest lists them, unless one is too large."""
    rounded = {str(name): round(deviation, 5) for name, deviation in deviations.items()}
    for name, deviation in rounded.items():
        if not deviation <= TOLERANCE:
            raise IntoneError(f"The exported {name} differs from torch by {deviation}; the limit is {TOLERANCE}.")
    return rounded


def relative_error(actual: Array, expected: Array) -> float:
    return float(np.linalg.norm(actual - expected) / np.linalg.norm(expected))


def score_shift(actual: Array, expected: Array) -> float:
    """For log probabilities of single tokens."""
    return float(np.abs(np.exp(actual) - np.exp(expected)).mean())


def probability_shift(actual: Array, expected: Array) -> float:
    return float(np.abs(np.exp(log_softmax(actual)) - np.exp(log_softmax(expected))).sum(-1).mean() / 2)
