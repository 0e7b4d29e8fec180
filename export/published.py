"""Loads the TinyStyler paper's checkpoint into our own styler, whose additions then stay at zero."""

import pickle
from pathlib import Path

import torch
from torch import Tensor

from intone.export.checkpoints import T5_NAMES
from intone.export.hub import fetch
from intone.export.pretrained import filled
from intone.export.styler import STYLE_SCALE, StylerNetwork
from intone.export.t5 import T5, Shape
from intone.export.trained import HUB_CHECKPOINTS, PUBLISHED_REPOSITORY
from intone.middleware.inference.layout import PUBLISHED_PREFIX_LENGTH
from intone.persona_store.errors import IntoneError

STYLE_ENCODER = "AnnaWegmann/Style-Embedding"
# Its base has the same vocabulary, but no `tokenizer.json`.
TOKENIZER = "google/flan-t5-base"
SAME_SHAPE = "google/flan-t5-large"
SHAPE = Shape(vocab_size=32128, d_model=1024, d_kv=64, d_ff=2816, num_heads=16, num_layers=24, num_decoder_layers=24)
STYLE_SIZE = 768


def checkpoint_file(checkpoint: str) -> Path:
    if checkpoint in HUB_CHECKPOINTS:
        name = HUB_CHECKPOINTS[checkpoint]
        return fetch(PUBLISHED_REPOSITORY, [name]) / name
    return Path(checkpoint)


def style_encoder_for(file: Path) -> str:
    """Return the checkpoint's style encoder. A copy beside it serves a machine that cannot reach the hub."""
    beside = file.with_name("style_encoder")
    return str(beside) if beside.is_dir() else STYLE_ENCODER


def load_published(file: Path) -> StylerNetwork:
    try:
        saved = torch.load(file, map_location="cpu", weights_only=True)
        weights = {name.removeprefix("module.").removeprefix("model."): weight for name, weight in saved.items()}
        with torch.device("meta"):
            t5 = T5(_shape_of(weights))
        styler = StylerNetwork(filled(t5, weights, T5_NAMES), weights["proj.weight"].shape[1], PUBLISHED_PREFIX_LENGTH)
        projection = {name: weights[f"proj.{name}"] / STYLE_SCALE for name in ("weight", "bias")}
        styler.style_projection.load_state_dict(projection)
    except KeyError as error:
        raise IntoneError(f"{file} is not a TinyStyler checkpoint: it lacks {error}.") from error
    except (pickle.UnpicklingError, RuntimeError, AttributeError, EOFError, OSError) as error:
        raise IntoneError(f"{file} is damaged, or holds more than weights: {str(error).partition('.')[0]}.") from error
    return styler.requires_grad_(False).eval()


def _shape_of(weights: dict[str, Tensor]) -> Shape:
    def depth(stack: str) -> int:
        return len({name.split(".")[2] for name in weights if name.startswith(f"{stack}.block.")})

    attention = "encoder.block.0.layer.0.SelfAttention"
    vocabulary, width = weights["shared.weight"].shape
    heads = weights[f"{attention}.relative_attention_bias.weight"].shape[1]
    head_size = len(weights[f"{attention}.q.weight"]) // heads
    feed_size = len(weights["encoder.block.0.layer.1.DenseReluDense.wi_0.weight"])
    return Shape(vocabulary, width, head_size, feed_size, heads, depth("encoder"), depth("decoder"))
