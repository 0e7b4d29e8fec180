"""Parity and speed on a GPU, with random weights of the built-in shape, so that it needs no network."""

import logging
import shutil
import tempfile
import time
import timeit
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import torch
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

from intone.export.graphs import styler_graphs
from intone.export.onnx_files import write_graph
from intone.export.styler import StylerNetwork
from intone.export.t5 import T5, Shape
from intone.export.trained import BUILT_IN
from intone.export.verify import Compared
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import LEXICON, STYLER_TOKENIZER, graph_file
from intone.middleware.inference.layout import MEMORY_EXAMPLES
from intone.middleware.inference.sessions import open_graph
from intone.middleware.inference.styler import Scoring, Styler
from intone.middleware.types import Situation

log = logging.getLogger(__name__)

SHAPE = Shape(vocab_size=32128, d_model=512, d_kv=64, d_ff=1024, num_heads=6, num_layers=8, num_decoder_layers=8)
CANDIDATES = 10
EDITED_TOKENS = 4  # where each candidate leaves the source
SAMPLED_TOKENS = 3
TOKENS = 20
REPEATS = 20
_WORDS = [f"w{number}" for number in range(TOKENS)]
_TEXT = " ".join(_WORDS)
_EXAMPLES = (_TEXT,) * MEMORY_EXAMPLES


def benchmark(devices: Sequence[Device], shape: Shape = SHAPE) -> dict[str, float]:
    """Verify scoring and sampling against torch, and time the live engine's scoring, alone and in batches."""
    torch.manual_seed(0)
    model = StylerNetwork(T5(shape)).requires_grad_(False)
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
            checked = Styler(folder, compared.graphs, device)
            _score(checked)
            _sample(checked)
            figures[f"{key}_deviation"] = max(compared.deviations().values())
            styler = Styler(folder, graphs, device)
            times = timeit.repeat(partial(_score, styler), number=1, repeat=REPEATS)
            figures[f"{key}_ms"] = round(median(times) * 1000, 1)
            figures[f"{key}_scorings_per_s"] = round(_scorings_per_s(styler), 1)
    return figures | {"candidates": CANDIDATES, "tokens": TOKENS}


def _scorings_per_s(styler: Styler) -> float:
    """With as many callers as the live engine lets in, so that they are batched."""
    callers = 2 * styler.batch_size
    started = time.perf_counter()
    with ThreadPoolExecutor(callers) as pool:
        list(pool.map(_score, [styler] * callers * REPEATS))
    return callers * REPEATS / (time.perf_counter() - started)


def _score(styler: Styler) -> None:
    source = styler.vocabulary.encode(_TEXT)
    edited = [source[:place] + [source[-2]] * EDITED_TOKENS for place in range(CANDIDATES)]
    styler.score(Scoring(_TEXT, [source, *edited], _EXAMPLES, Situation(), edit_level=0))


def _sample(styler: Styler) -> None:
    encoded = styler.encode(_TEXT, styler.cached_style_of(_EXAMPLES), Situation(), 1)
    styler.sample(replace(encoded, longest=SAMPLED_TOKENS), [0] * CANDIDATES, seed=0)
