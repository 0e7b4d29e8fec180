"""Loads the base checkpoints into our own torch modules."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors.torch import load_file
from torch import nn

from intone.export.checkpoints import DEBERTA_NAMES, T5_NAMES, ReaderShape, Renames, our_name, shape_in
from intone.export.hub import WEIGHTS
from intone.export.reader import Deberta
from intone.export.t5 import T5, Shape

Model = TypeVar("Model", bound=nn.Module)


def load_t5(folder: Path) -> T5:
    return _load(folder, T5, Shape, T5_NAMES)


def load_deberta(folder: Path) -> Deberta:
    model = _load(folder, Deberta, ReaderShape, DEBERTA_NAMES)
    model.project_offsets()
    return model


def _load(folder: Path, build: Callable[[Any], Model], shape: Any, renames: Renames) -> Model:
    with torch.device("meta"):
        model = build(shape_in(folder, shape))
    return filled(model, load_file(folder / WEIGHTS), renames)


def filled(model: Model, weights: Mapping[str, torch.Tensor], renames: Renames) -> Model:
    """Load weights that are named as Transformers names them, and freeze the model."""
    renamed = {our_name(name, renames): weight for name, weight in weights.items()}
    model.load_state_dict({name: renamed[name] for name in model.state_dict()}, assign=True)
    return model.requires_grad_(False)
