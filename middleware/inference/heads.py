"""A small network that labels a text from its MiniLM states and its words. `training.situations` fits it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import regex

from intone.middleware.inference.embedder import pooled
from intone.middleware.inference.probabilities import log_softmax
from intone.middleware.inference.sessions import Array
from intone.middleware.text.words import STRAIGHT_QUOTES

_TOKEN = regex.compile(r"\w++(?:['’]\w++)*+|[?!]{1,2}|\p{So}")
_START = "<start>"
_CAPITALS = "<capitals>"


def terms_of(text: str) -> list[str]:
    """Return the text's words, marks, emoji and pairs of those. MiniLM is blind to capitals, so they are a term too."""
    tokens = _TOKEN.findall(text)
    words = [_normalised(token) for token in tokens]
    terms = [*words, *map(" ".join, pairwise([_START, *words]))]
    if any(len(token) > 2 and token.isalpha() and token.isupper() for token in tokens):
        terms.append(_CAPITALS)
    return list(dict.fromkeys(terms))


def _normalised(token: str) -> str:
    return token.lower().translate(STRAIGHT_QUOTES).replace("'", "")


@dataclass(frozen=True)
class Head:
    """Three views of a text add up to its logits: its most telling tokens, its sentence embedding, and its terms."""

    labels: list[str]
    terms: dict[str, int]  # each known term's row in `weights["terms.weight"]`
    weights: Mapping[str, Array]

    def chances(self, text: str, token_states: Array) -> dict[str, float]:
        """Return the probability of each label."""
        tokens = self._layer("tokens", token_states).max(0)
        sentence = self._layer("sentence", pooled(token_states))
        hidden = np.maximum(np.concatenate([tokens, sentence]), 0)
        logits = self._layer("output", hidden) + self._term_logits(text)
        return dict(zip(self.labels, np.exp(log_softmax(logits)).tolist(), strict=True))

    def telling_words(self, text: str, label: str, count: int) -> str:
        """Return the run of `count` words whose terms speak most for the label."""
        words = text.split()
        runs = [" ".join(words[start : start + count]) for start in range(max(len(words) - count, 0) + 1)]
        column = self.labels.index(label)
        return max(runs, key=lambda run: log_softmax(self._term_logits(run))[column])

    def _layer(self, name: str, inputs: Array) -> Array:
        # Not `@`, which wakes BLAS's threads: they would then spin on the cores that the styler is about to need.
        outputs: Array = np.einsum("...i,oi->...o", inputs, self.weights[f"{name}.weight"])
        outputs += self.weights[f"{name}.bias"]
        return outputs

    def _term_logits(self, text: str) -> Array:
        rows = [self.terms[term] for term in terms_of(text) if term in self.terms]
        logits: Array = self.weights["terms.weight"][rows].sum(0)
        return logits


def save_heads(path: Path, heads: Mapping[str, Head]) -> None:
    """Write plain arrays, in half precision."""
    arrays: dict[str, Array] = {}
    for name, head in heads.items():
        arrays[f"{name}/labels"] = np.array(head.labels)
        arrays[f"{name}/terms"] = np.frombuffer("\n".join(head.terms).encode(), np.uint8)
        arrays |= {f"{name}/weights/{key}": array.astype(np.float16) for key, array in head.weights.items()}
    np.savez_compressed(path, **arrays)  # type: ignore[arg-type]


def load_head(path: Path, name: str) -> Head:
    prefix = f"{name}/weights/"
    with np.load(path, allow_pickle=False) as arrays:
        terms = arrays[f"{name}/terms"].tobytes().decode().split("\n")
        return Head(
            labels=arrays[f"{name}/labels"].tolist(),
            terms={term: row for row, term in enumerate(terms)},
            weights={
                key.removeprefix(prefix): arrays[key].astype(np.float32) for key in arrays if key.startswith(prefix)
            },
        )
