"""Sentence embeddings, by which the pivot engine finds the examples most like a reply."""

from functools import cached_property
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import EMBEDDER, EMBEDDER_TOKENIZER
from intone.middleware.inference.sessions import Array, Session

MOST_TOKENS = 128


class Embedder:
    """Loads on first use, so that a service without the pivot engine does not pay for it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def embed(self, text: str) -> Array:
        """Of length 1, so that a dot product is a cosine."""
        tokens = np.array([self._tokenizer.encode(text).ids])
        mean: Array = self._graph(tokens, np.ones_like(tokens), np.zeros_like(tokens))[0][0].mean(0)
        mean /= np.linalg.norm(mean)
        return mean

    @cached_property
    def _graph(self) -> Session:
        return Session(self._folder / EMBEDDER, Device.CPU, threads=1)

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(self._folder / EMBEDDER_TOKENIZER))
        tokenizer.enable_truncation(MOST_TOKENS)
        tokenizer.no_padding()
        return tokenizer
