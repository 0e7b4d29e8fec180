"""Asks a multilingual entailment model whether two texts say the same."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Condition

import numpy as np
from cachetools import cached
from tokenizers import Tokenizer

from intone.middleware.inference.devices import Device
from intone.middleware.inference.layout import READER_TOKENS
from intone.middleware.inference.probabilities import log_softmax
from intone.middleware.inference.sessions import Session
from intone.middleware.text.words import STRAIGHT_QUOTES

GRAPH = "reader.onnx"
TOKENIZER = "tokenizer.json"
ENTAILED = 0
CONTRADICTED = 2
REMEMBERED_READINGS = 4096


@dataclass(frozen=True)
class Entailment:
    """Probabilities, from 0 to 1."""

    adds_nothing: float
    drops_nothing: float
    contradicts: float


class MultilingualReader:
    """Safe to share between threads. It runs on the CPU, and loads nothing until it is first used."""

    def __init__(self, folder: Callable[[], Path], threads: int = 0) -> None:
        """`folder` returns the folder of the model, and may prepare it first."""
        self._folder = folder
        self._threads = threads
        self.load = cached({}, condition=Condition())(self._load)
        self.compare = lru_cache(REMEMBERED_READINGS)(self._compare)

    def _load(self) -> tuple[Tokenizer, Session]:
        folder = self._folder()
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer, Session(folder / GRAPH, Device.CPU, self._threads)

    def _compare(self, original: str, rewrite: str) -> Entailment | None:
        """Read the texts in both directions. The result is None if they are too long to read at once."""
        tokenizer, graph = self.load()
        # The tokenizer refuses half of a surrogate pair, which a channel leaves when it cuts an emoji in two.
        texts = [text.translate(STRAIGHT_QUOTES).encode(errors="replace").decode() for text in (original, rewrite)]
        tokens = np.array([tokenizer.encode(*texts).ids, tokenizer.encode(*reversed(texts)).ids])
        if tokens.shape[1] > READER_TOKENS:
            return None
        chances = np.exp(log_softmax(graph(tokens)[0]))
        forward, backward = chances[:, ENTAILED].tolist()
        return Entailment(forward, backward, float(chances[:, CONTRADICTED].max()))
