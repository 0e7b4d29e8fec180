"""What the files of base models and adapters hold, and our names for it. Nothing here needs torch."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from intone.export.hub import CONFIG
from intone.middleware.inference.layout import READER_TOKENS
from intone.persona_store.errors import IntoneError

Renames = Sequence[tuple[str, str]]

T5_NAMES = (
    (r"^shared", "embedding"),
    (r"^lm_head", "head"),
    (r"^(\w+)\.final_layer_norm", r"\1_norm"),
    (r"^(\w+)\.block\.0\..*relative_attention_bias", r"\1_bias"),
    (r"block\.", ""),
    (r"layer\.\d\.SelfAttention", "own"),
    (r"layer\.\d\.EncDecAttention", "cross"),
    (r"layer\.\d\.DenseReluDense", "feed"),
    (r"layer\.0\.layer_norm", "own_norm"),
    (r"^(decoder\.\d+\.)layer\.1\.layer_norm", r"\1cross_norm"),
    (r"layer\.\d\.layer_norm", "feed_norm"),
)
DEBERTA_NAMES = (
    (r"^deberta\.embeddings\.word_embeddings", "embedding"),
    (r"^deberta\.embeddings\.LayerNorm", "embedding_norm"),
    (r"^deberta\.encoder\.rel_embeddings", "offsets"),
    (r"^deberta\.encoder\.LayerNorm", "offset_norm"),
    (r"^deberta\.encoder\.layer", "layers"),
    (r"attention\.self\.(\w+)_proj", r"\1"),
    (r"attention\.output", "mix"),
    (r"intermediate", "widen"),
    (r"output", "narrow"),
    (r"\.dense", ""),
    (r"\.LayerNorm", "_norm"),
)
# As adapters that users trained with 0.1 have them.
_FORMER_NAMES = {"daring": "edit_level"}
# T5's matrices differ thirtyfold in size, so an adapter's update is scaled by this many deviations of its own matrix.
UPDATE_SCALE = 8


@dataclass(frozen=True)
class ReaderShape:
    """Named as in a DeBERTa `config.json`."""

    vocab_size: int
    hidden_size: int
    intermediate_size: int
    num_attention_heads: int
    num_hidden_layers: int
    position_buckets: int
    max_position_embeddings: int
    layer_norm_eps: float

    def buckets(self) -> list[int]:
        """Return the row of the position table for each offset between two tokens, from the most negative."""
        return [self._bucket(offset) for offset in range(-READER_TOKENS, READER_TOKENS + 1)]

    def _bucket(self, offset: int) -> int:
        exact = self.position_buckets // 2
        distance = abs(offset)
        if distance > exact:
            reach = math.log((self.max_position_embeddings - 1) / exact)
            distance = exact + math.ceil(math.log(distance / exact) / reach * (exact - 1))
        return self.position_buckets + (distance if offset > 0 else -distance)


def shape_in(folder: Path, shape: Any) -> Any:
    """Fill the dataclass `shape` from a base model's configuration."""
    config = json.loads((folder / CONFIG).read_bytes())
    return shape(**{field.name: config[field.name] for field in fields(shape) if field.name in config})


def our_name(name: str, renames: Renames) -> str:
    """Return our name for a weight that is named as Transformers names it."""
    for pattern, replacement in renames:
        name = re.sub(pattern, replacement, name)
    return name


def adapter_name(name: str) -> str:
    """Return today's name for a weight in an adapter."""
    return _FORMER_NAMES.get(name, name)


def base_of(adapter: Path) -> str:
    return _metadata(adapter)["base"]


def style_encoder_of(adapter: Path) -> str:
    """Return the name of the adapter's style encoder, which is empty if the styler makes the style vector itself."""
    return _metadata(adapter).get("style_encoder", "")


def _metadata(adapter: Path) -> dict[str, str]:
    try:
        with safe_open(adapter, "numpy") as file:
            return {**file.metadata(), "base": file.metadata()["base"]}
    except (SafetensorError, KeyError, TypeError) as error:
        raise IntoneError(f"{adapter} is damaged, or is not an adapter that `intone train` wrote: {error}.") from error
