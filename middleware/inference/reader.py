"""Asks the reader graph about a rewrite."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from intone.middleware.inference.layout import ENTAILED, READER_TOKENS, Fault
from intone.middleware.inference.probabilities import log_softmax
from intone.middleware.inference.sessions import Array, Graph
from intone.middleware.text.words import STRAIGHT_QUOTES

REMEMBERED_READINGS = 4096


class ReaderTokenizer:
    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _tokenizer(self) -> Any:
        """Load the tokenizer when it is first used. It takes 100 MB, and most processes never use the reader."""
        tokenizer = Tokenizer.from_file(str(self._path))
        tokenizer.enable_truncation(READER_TOKENS)
        tokenizer.no_padding()
        return tokenizer

    def encode(self, *texts: str) -> list[int]:
        """One text, or a premise and a hypothesis."""
        ids: list[int] = self._tokenizer.encode(*(text.translate(STRAIGHT_QUOTES) for text in texts)).ids
        return ids


@dataclass(frozen=True)
class Comparison:
    """Probabilities, from 0 to 1."""

    adds_nothing: float
    drops_nothing: float
    faults: dict[Fault, float]

    @property
    def same_meaning(self) -> float:
        return self.adds_nothing * self.drops_nothing


class Reader:
    def __init__(self, tokenizer: Path, graph: Graph) -> None:
        self._tokenizer = ReaderTokenizer(tokenizer)
        self._graph = graph
        self._read = lru_cache(REMEMBERED_READINGS)(self._probabilities)

    def forget(self) -> None:
        self._read.cache_clear()

    def can_compare(self, original: str, rewrite: str) -> bool:
        return len(self._tokenizer.encode(original, rewrite)) < READER_TOKENS

    def compare(self, original: str, rewrite: str) -> Comparison:
        entailment, faults, *_ = self._read((original, rewrite), (rewrite, original))
        forward, backward = entailment[:, ENTAILED].tolist()
        return Comparison(forward, backward, dict(zip(Fault, faults[0].tolist(), strict=True)))

    def _probabilities(self, *rows: Sequence[str]) -> list[Array]:
        tokens = np.array([self._tokenizer.encode(*texts) for texts in rows])
        return [np.exp(log_softmax(logits)) for logits in self._graph(tokens)]
