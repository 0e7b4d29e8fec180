"""Parity and speed on a GPU, with random weights of the published shape, so that it needs no network."""

import logging
import shutil
import tempfile
import timeit
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import torch
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

from intone.export import published
from intone.export.graphs import styler_graphs
from intone.export.onnx_files import write_graph
from intone.export.styler import StylerNetwork
from intone.export.t5 import T5, Shape
from intone.export.trained import BUILT_IN
from intone.export.verify import Compared
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import LEXICON, STYLER_TOKENIZER, graph_file
from intone.middleware.inference.layout import PUBLISHED_PREFIX_LENGTH
from intone.middleware.inference.sessions import open_graph
from intone.middleware.inference.styler import Style, Styler
from intone.middleware.types import Situation

log = logging.getLogger(__name__)

CANDIDATES = 5
TOKENS = 20
REPEATS = 20
_WORDS = [f"w{number}" for number in range(TOKENS)]


def benchmark(devices: Sequence[Device], shape: Shape = published.SHAPE) -> dict[str, float]:
    """Time and verify a model of the paper's size, with random weights.

    Random weights copy nothing from their source, so no drafted token helps, and real ones are faster.
    """
    torch.manual_seed(0)
    model = StylerNetwork(T5(shape), published.STYLE_SIZE, PUBLISHED_PREFIX_LENGTH).requires_grad_(False)
    model.t5.head.weight /= shape.d_model**0.5
    reference = styler_graphs(model)
    figures = dict[str, float]()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        vocabulary = {f"▁{word}": 10 + number for number, word in enumerate(_WORDS)}
        Tokenizer(WordLevel(vocabulary, unk_token="▁w0")).save(str(folder / STYLER_TOKENIZER))
        shutil.copy(BUILT_IN / LEXICON, folder)
        for name, graph in reference.items():
            log.info("Exporting the %s", name.replace("_", " "))
            write_graph(graph, Device.CUDA, folder / graph_file(Device.CUDA, name))
        for device in devices:
            log.info("Comparing and timing on %s", device)
            graphs = {name: open_graph(folder / graph_file(Device.CUDA, name), device, 0) for name in reference}
            compared = Compared(graphs, reference)
            key = device.replace("-", "_")
            _write(Styler(folder, compared.graphs, device))
            figures[f"{key}_deviation"] = max(compared.deviations().values())
            times = timeit.repeat(partial(_write, Styler(folder, graphs, device)), number=1, repeat=REPEATS)
            figures[f"{key}_ms"] = round(median(times) * 1000, 1)
    return figures | {"candidates": CANDIDATES, "tokens": TOKENS}


def _write(styler: Styler) -> None:
    style = Style(np.ones((1, published.STYLE_SIZE), np.float32), [], [])
    encoded = styler.encode(" ".join(_WORDS), style, Situation(), 1)
    styler.sample(replace(encoded, longest=TOKENS), [0] * CANDIDATES, seed=0)
