"""A few small outputs of each graph for fixed texts. Torch's are shipped, so that filled graphs can be verified."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from intone.export.verify import (
    EXAMPLES,
    ORIGINAL,
    REWRITES,
    SOURCE,
    probability_shift,
    relative_error,
    scoring_of,
    within_tolerance,
)
from intone.middleware.inference.folder import READER_TOKENIZER
from intone.middleware.inference.layout import EDIT_LEVELS
from intone.middleware.inference.reader import ReaderTokenizer
from intone.middleware.inference.sessions import Array, Graph, GraphName, on_host
from intone.middleware.inference.styler import Styler
from intone.middleware.inference.tree import Tree
from intone.middleware.inference.vocabulary import START
from intone.middleware.types import Situation

Outputs = dict[GraphName, Array]

_GIVE_LOGITS = (GraphName.DECODER_STEP, GraphName.READER)


def styler_outputs(folder: Path, graphs: Mapping[GraphName, Graph]) -> Outputs:
    """Return one head of each encoder's last values, the decoder's view of a copy of the source, and some scores."""
    styler = Styler(folder, graphs)
    style = styler.style_of(EXAMPLES)
    encoded = styler.encode(SOURCE, style, Situation(), 1)
    branches = [(EDIT_LEVELS - 1, START, *encoded.source[:length]) for length in range(len(encoded.source))]
    tree = Tree(graphs[GraphName.DECODER_STEP], encoded)
    tree.grow(branches)
    columns = np.searchsorted(encoded.writable, np.union1d(encoded.source, style.tokens))
    scoring = scoring_of(styler)
    beginnings = [tokens[:end] for tokens in scoring.sequences for end in range(1, len(tokens) + 1)]
    return {
        GraphName.SCORER: np.array(styler.score(replace(scoring, sequences=beginnings))),
        GraphName.PERSONA_ENCODER: on_host(style.memory[-1])[0, 0].copy(),
        GraphName.STYLED_ENCODER: on_host(encoded.context[-1])[0, 0, : len(encoded.source)].copy(),
        GraphName.DECODER_STEP: np.array([tree.log_probabilities[branch][columns] for branch in branches]),
    }


def reader_outputs(folder: Path, graphs: Mapping[GraphName, Graph]) -> Outputs:
    """Return the logits of entailment and of faults, for a faithful rewrite and a wrong one."""
    tokenizer = ReaderTokenizer(folder / READER_TOKENIZER)
    readings = [graphs[GraphName.READER](np.array([tokenizer.encode(ORIGINAL, rewrite)])) for rewrite in REWRITES]
    return {GraphName.READER: np.concatenate([logits for reading in readings for logits in reading[:2]])}


def deviations_from(references: Path, outputs: Outputs) -> dict[str, float]:
    """Return how far each output is from the stored one, unless that is too far."""
    deviations = {}
    with np.load(references) as expected:
        for name, actual in outputs.items():
            measure = probability_shift if name in _GIVE_LOGITS else relative_error
            deviations[name] = measure(actual, expected[name])
    return within_tolerance(deviations)
