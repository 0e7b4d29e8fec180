"""Embeds text with MiniLM, for the classifier and for the pivot engine's search of examples."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import EMBEDDER, EMBEDDER_TOKENIZER
from intone.middleware.inference.lazy_graphs import LazyGraph
from intone.middleware.inference.sessions import Array, Session

MOST_TOKENS = 128
BATCH_SIZE = 64


class Embedder:
    """Reads the first `MOST_TOKENS` tokens of a text. It is safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        self.graph = LazyGraph(partial(Session, folder / EMBEDDER, Device.CPU, threads=1))
        self._tokenizer = Tokenizer.from_file(str(folder / EMBEDDER_TOKENIZER))
        self._tokenizer.enable_truncation(MOST_TOKENS)
        self._tokenizer.no_padding()

    def embed(self, text: str) -> Array:
        """Return a vector of length 1, so that a dot product is a cosine."""
        return pooled(self.token_states([text])[0])

    def token_states(self, texts: Sequence[str]) -> list[Array]:
        """Return a matrix for each text, with a row for each token."""
        # The tokenizer refuses half of a surrogate pair, which a channel leaves when it cuts an emoji in two.
        ids = [self._tokenizer.encode(text.encode(errors="replace").decode()).ids for text in texts]
        # Texts of one length make a batch that needs no padding.
        by_length: defaultdict[int, list[int]] = defaultdict(list)
        for index, row in enumerate(ids):
            by_length[len(row)].append(index)

        states: dict[int, Array] = {}
        for indices in by_length.values():
            for start in range(0, len(indices), BATCH_SIZE):
                batch = indices[start : start + BATCH_SIZE]
                tokens = np.array([ids[index] for index in batch])
                outputs = self.graph(tokens, np.ones_like(tokens), np.zeros_like(tokens))
                states.update(zip(batch, outputs[0], strict=True))
        return [states[index] for index in range(len(texts))]


def pooled(token_states: Array) -> Array:
    """Return the sentence embedding: the tokens' mean, scaled to length 1."""
    mean: Array = token_states.mean(0)
    mean /= np.linalg.norm(mean)
    return mean
