"""Lays out the rewrites of several sources for one pass of the decoder. A beginning that some share is there once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from intone.middleware.inference.layout import HIDDEN
from intone.middleware.inference.sessions import Array
from intone.middleware.inference.vocabulary import START


@dataclass(frozen=True)
class Forest:
    """One tree of tokens for each source. The arrays have a row for each node."""

    tokens: Array
    positions: Array
    sources: Array
    mask: Array  # the attention bias that shows a node itself and its ancestors
    paths: list[list[int]]  # for each rewrite in turn, the node that predicts each of its tokens

    @classmethod
    def of(cls, rewrites_by_source: Sequence[Sequence[Sequence[int]]]) -> "Forest":
        nodes: dict[tuple[int, int, int], int] = {}  # by source, parent and token
        paths = []
        for source, rewrites in enumerate(rewrites_by_source):
            for rewrite in rewrites:
                path = [-1]
                for token in (START, *rewrite[:-1]):
                    path.append(nodes.setdefault((source, path[-1], token), len(nodes)))
                paths.append(path[1:])

        visible = np.identity(len(nodes), bool)
        for (_, parent, _), node in nodes.items():
            if parent >= 0:
                visible[node] |= visible[parent]
        sources, _, tokens = np.array(list(nodes)).T
        return cls(tokens, visible.sum(1) - 1, sources, np.where(visible, 0, HIDDEN).astype(np.float32), paths)
