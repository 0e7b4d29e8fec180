"""Runs the persona encoder and the styled encoder on one graph, so that their weights are in memory only once."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from intone.middleware.inference.layout import PREFIX_LENGTH
from intone.middleware.inference.sessions import Array, DeviceTensor, Graph, GraphName, Session

_FIRST_OF_A_SOURCE = 4  # the inputs from here on are the style, mood, news, writable tokens, slots and memory
_FIRST_OF_THE_MEMORY = 9


def unshared(graphs: Mapping[GraphName, Graph]) -> dict[GraphName, Graph]:
    """Return the graphs with the two encoders in place of a shared one."""
    others = dict(graphs)
    session = others.pop(GraphName.SHARED_ENCODER, None)
    if not isinstance(session, Session):
        return others
    shared = _SharedEncoder(session)
    return others | {GraphName.PERSONA_ENCODER: shared.encode_examples, GraphName.STYLED_ENCODER: shared.encode_source}


class _SharedEncoder:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._layer_outputs = len(session.empty_inputs()[_FIRST_OF_THE_MEMORY:])

    def encode_examples(self, tokens: Array, positions: Array, texts: Array) -> list[Any]:
        no_source = self._session.empty_inputs()[_FIRST_OF_A_SOURCE:]
        vector, _, *attended = self._session(tokens, positions, texts, np.array([0]), *no_source)
        return [vector, *attended[: self._layer_outputs]]

    def encode_source(self, tokens: Array, is_padding: Array, *rest: Array | DeviceTensor) -> list[Any]:
        return self._session(tokens, np.arange(len(tokens)), is_padding, np.array([PREFIX_LENGTH]), *rest)[1:]
