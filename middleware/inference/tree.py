"""The decoder's cache, as a tree of tokens.

All candidates share one flat cache, and a mask shows each token its own ancestors. So a beginning that several share
is decoded once, a pass can take several tokens of one candidate, and a finished candidate leaves nothing to reorder.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from intone.middleware.inference.layout import HIDDEN
from intone.middleware.inference.probabilities import log_softmax
from intone.middleware.inference.sessions import Array, DeviceTensor, Graph, on_host

# The edit_level, then the tokens so far.
Branch = tuple[int, ...]


@dataclass(frozen=True)
class Padding:
    """Each size is rounded up to a multiple of these."""

    tokens: int = 1
    writable: int = 1
    context: int = 1
    slots: int = 96


# Few distinct shapes, so that few CUDA graphs are recorded.
FIXED_SHAPES = Padding(tokens=64, writable=4096, context=256, slots=768)


def rounded_up(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


@dataclass(frozen=True)
class EncodedSource:
    """One encoded source. `writable` is sorted, and its only placeholders are the source's."""

    source: list[int]
    writable: Array
    head: DeviceTensor
    context: list[DeviceTensor]
    context_bias: Array
    cache: list[DeviceTensor]
    longest: int
    padding: Padding


class Tree:
    def __init__(self, step: Graph, encoded: EncodedSource) -> None:
        self._step = step
        self._encoded = encoded
        self._cache: Sequence[Array | DeviceTensor] = encoded.cache
        self._positions = np.zeros(encoded.padding.slots, np.int64)
        self._slots: dict[Branch, list[int]] = {}
        self.log_probabilities: dict[Branch, Array] = {}

    def grow(self, branches: Sequence[Branch]) -> None:
        """Decodes these in one pass. Each comes after its parent, unless that is in the tree already."""
        for branch in branches:
            self._slots[branch] = [*self._slots.get(branch[:-1], ()), len(self._slots)]
        self._make_room()
        encoded = self._encoded
        count = len(branches)
        padded = [*branches, *[branches[-1]] * (rounded_up(count, encoded.padding.tokens) - count)]
        edit_levels, tokens, slots, positions = np.array(
            [(branch[0], branch[-1], self._slots[branch][-1], len(branch) - 2) for branch in padded]
        ).T
        self._positions[slots] = positions
        mask = np.full((len(padded), len(self._positions)), HIDDEN, np.float32)
        for row, branch in enumerate(padded):
            mask[row, self._slots[branch]] = 0
        fixed = encoded.head, encoded.context_bias, *encoded.context
        logits, *self._cache = self._step(tokens, edit_levels, slots, self._positions, mask, *fixed, *self._cache)
        self.log_probabilities.update(zip(branches, log_softmax(logits[:count, : len(encoded.writable)]), strict=True))

    def _make_room(self) -> None:
        more = rounded_up(len(self._slots), self._encoded.padding.slots) - len(self._positions)
        if more > 0:
            more = max(more, len(self._positions) // 2 // self._encoded.padding.slots * self._encoded.padding.slots)
            self._positions = np.pad(self._positions, (0, more))
            self._cache = [np.pad(on_host(part), ((0, 0), (0, 0), (0, more), (0, 0))) for part in self._cache]
