"""Computes, with numpy alone, every tensor that the CPU graphs may hold: a base model's weights with an adapter's.

Tensors come one at a time, so that no whole model is ever in memory. `export.skeletons` checks each against torch.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file

from intone.export.checkpoints import (
    DEBERTA_NAMES,
    T5_NAMES,
    UPDATE_SCALE,
    ReaderShape,
    Renames,
    adapter_name,
    base_of,
    our_name,
    shape_in,
)
from intone.export.hub import WEIGHTS, fetch
from intone.export.quantising import quantised
from intone.middleware.inference.sessions import Array
from intone.middleware.inference.vocabulary import FIRST_PLACEHOLDER
from intone.persona_store.errors import IntoneError

Tensors = Iterator[tuple[str, Array]]


class _Base:
    """A base model's weights under our names, each read when it is asked for."""

    def __init__(self, adapter: Path, prefix: str, renames: Renames) -> None:
        self.folder = fetch(base_of(adapter))
        try:
            self._file: Any = safe_open(self.folder / WEIGHTS, "numpy")
        except SafetensorError as error:
            file = (self.folder / WEIGHTS).resolve()
            raise IntoneError(f"{file} is damaged: {error}. Delete it, and it is downloaded again.") from error
        stored: list[str] = self._file.keys()  # type: ignore[no-untyped-call]
        self.names = {f"{prefix}.{our_name(name, renames)}": name for name in stored}

    def __getitem__(self, name: str) -> Array:
        weight: Array = self._file.get_tensor(self.names[name])
        return weight


def styler_tensors(adapter: Path) -> Tensors:
    base = _Base(adapter, "t5", T5_NAMES)
    ours = _adapter_weights(adapter)
    yield from _merged(base, ours)
    rows = [base["t5.head.weight"][:FIRST_PLACEHOLDER], ours["placeholder_outputs"]]
    yield "head.weight", np.concatenate(rows, dtype=np.float16)


def reader_tensors(adapter: Path) -> Tensors:
    base = _Base(adapter, "deberta", DEBERTA_NAMES)
    yield from _merged(base, _adapter_weights(adapter))
    yield from _projected_offsets(base)


def _adapter_weights(adapter: Path) -> dict[str, Array]:
    return {adapter_name(name): weight.astype(np.float32) for name, weight in load_file(adapter).items()}


def _merged(base: _Base, ours: Mapping[str, Array]) -> Tensors:
    yield from ours.items()
    for name in base.names:
        layer, _, kind = name.rpartition(".")
        if layer == "t5.head":
            continue
        weight = base[name]
        if layer.endswith(".embedding"):
            yield name, weight.astype(np.float16)
            continue
        if kind == "weight" and f"{layer}.up" in ours:
            scale = UPDATE_SCALE * float(weight.std(ddof=1, dtype=np.float64))
            weight = weight + scale * ours[f"{layer}.up"] @ ours[f"{layer}.down"]
        yield name, weight
        if kind == "weight" and weight.ndim == 2:
            integers, scales = quantised(weight.T)
            yield f"{layer}.integers", integers
            yield f"{layer}.scales", scales


def _projected_offsets(base: _Base) -> Tensors:
    """Project DeBERTa's relative positions for each layer. As in training, the adapter has no part in this."""
    shape: ReaderShape = shape_in(base.folder, ReaderShape)
    offsets = base["deberta.offsets.weight"][shape.buckets()]
    offsets -= offsets.mean(1, keepdims=True)
    offsets /= np.sqrt(offsets.var(1, keepdims=True) + shape.layer_norm_eps)
    offsets = offsets * base["deberta.offset_norm.weight"] + base["deberta.offset_norm.bias"]
    for depth in range(shape.num_hidden_layers):
        for layer in (f"deberta.layers.{depth}.query", f"deberta.layers.{depth}.key"):
            projected = offsets @ base[f"{layer}.weight"].T + base[f"{layer}.bias"]
            yield f"{layer}.offsets", projected.reshape(len(offsets), shape.num_attention_heads, -1).swapaxes(0, 1)
