"""Reads the base checkpoints from the hub, or from folders of the same layout."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from torch import nn

from intone.export.reader import Deberta, ReaderShape
from intone.export.revisions import REVISIONS
from intone.export.t5 import T5, Shape
from intone.persona_store.errors import IntoneError

Model = TypeVar("Model", bound=nn.Module)
Renames = Sequence[tuple[str, str]]

FILES = ("config.json", "tokenizer.json", "model.safetensors")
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
_DEBERTA_NAMES = (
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


def fetch(source: str, files: Sequence[str] = FILES) -> Path:
    """Return the local folder of a hub model, downloading it if need be. A folder's own path passes through."""
    folder = Path(source)
    try:
        if not folder.is_dir():
            folder = Path(snapshot_download(source, revision=REVISIONS.get(source), allow_patterns=list(files)))
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise IntoneError(f"Could not download {source} from the Hugging Face hub: {cause}") from error
    missing = [name for name in files if not (folder / name).is_file()]
    if missing:
        raise IntoneError(f"Could not get all of {source}: {folder} lacks {', '.join(missing)}.")
    return folder


def load_t5(folder: Path) -> T5:
    return _load(folder, T5, Shape, T5_NAMES)


def load_deberta(folder: Path) -> Deberta:
    model = _load(folder, Deberta, ReaderShape, _DEBERTA_NAMES)
    model.project_offsets()
    return model


def _load(folder: Path, build: Callable[[Any], Model], shape: Any, renames: Renames) -> Model:
    config = json.loads((folder / "config.json").read_bytes())
    with torch.device("meta"):
        model = build(shape(**{field.name: config[field.name] for field in fields(shape) if field.name in config}))
    return filled(model, load_file(folder / "model.safetensors"), renames)


def filled(model: Model, weights: Mapping[str, torch.Tensor], renames: Renames) -> Model:
    """Load weights that are named as Transformers names them, and freeze the model."""

    def our_name(name: str) -> str:
        for pattern, replacement in renames:
            name = re.sub(pattern, replacement, name)
        return name

    renamed = {our_name(name): weight for name, weight in weights.items()}
    model.load_state_dict({name: renamed[name] for name in model.state_dict()}, assign=True)
    return model.requires_grad_(False)
