"""Low-rank updates to a frozen base model, and the file that holds them with our own added weights."""

import re
from pathlib import Path
from typing import TypeVar

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from intone.export.checkpoints import UPDATE_SCALE, adapter_name, base_of
from intone.export.hub import fetch
from intone.export.pretrained import load_deberta, load_t5
from intone.export.reader import ReaderNetwork
from intone.export.styler import StylerNetwork
from intone.persona_store.errors import IntoneError

Model = TypeVar("Model", bound=nn.Module)

_ADAPTED = re.compile(
    r"t5\.(encoder\.\d+\.own\.[qv]|decoder\.\d+\.((own|cross)\.[qkvo]|feed\.(wi_0|wo)))"
    r"|deberta\.(layers\.\d+\.\w+|pooler)"
)


class LowRank(nn.Module):
    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.scale = UPDATE_SCALE * frozen.weight.std().item()
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, states: Tensor) -> Tensor:
        return self.frozen(states) + functional.linear(functional.linear(states, self.down) * self.scale, self.up)

    def merged(self) -> nn.Linear:
        self.frozen.weight = nn.Parameter(self.frozen.weight + self.scale * self.up @ self.down)
        return self.frozen


def adapted(model: Model, rank: int) -> Model:
    for name, module in list(model.named_modules()):
        if isinstance(module, nn.Linear) and _ADAPTED.fullmatch(name):
            model.set_submodule(name, LowRank(module, rank))
    return model


def adapter_weights(model: nn.Module) -> dict[str, Tensor]:
    return {name: weight.detach() for name, weight in model.named_parameters() if weight.requires_grad}


def save_adapter(model: nn.Module, path: Path, base: str, style_encoder: str | None = None) -> None:
    weights = {name: weight.half().cpu() for name, weight in adapter_weights(model).items()}
    save_file(weights, path, metadata={"base": base, "style_encoder": style_encoder or ""})


def trainable_styler(adapter: Path) -> StylerNetwork:
    t5 = load_t5(fetch(base_of(adapter)))
    with safe_open(adapter, "pt") as file:
        (style_size,) = file.get_slice("style_centre").get_shape()
    return _with_adapter(StylerNetwork(t5, style_size), adapter)


def trainable_reader(adapter: Path) -> ReaderNetwork:
    return _with_adapter(ReaderNetwork(load_deberta(fetch(base_of(adapter)))), adapter)


def merged_styler(adapter: Path) -> StylerNetwork:
    return _merged(trainable_styler(adapter))


def merged_reader(adapter: Path) -> ReaderNetwork:
    return _merged(trainable_reader(adapter))


def _with_adapter(model: Model, adapter: Path) -> Model:
    weights = {adapter_name(name): weight for name, weight in load_file(adapter).items()}
    adapted(model, rank=next(len(weight) for name, weight in weights.items() if name.endswith(".down")))
    if weights.keys() != adapter_weights(model).keys():
        raise IntoneError(f"{adapter} does not fit its base model, {base_of(adapter)}.")
    model.load_state_dict(weights, strict=False)
    return model


def _merged(model: Model) -> Model:
    for name, module in list(model.named_modules()):
        if isinstance(module, LowRank):
            model.set_submodule(name, module.merged())
    return model.requires_grad_(False).eval()
