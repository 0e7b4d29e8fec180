"""Measures how close the styler comes to the machine's limits of arithmetic and of memory bandwidth."""

import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import torch
from torch import nn

from intone.export.benchmarks.pipeline import REPLIES
from intone.export.graphs import TorchGraph
from intone.export.onnx_files import write_graph
from intone.export.t5 import T5
from intone.middleware.inference.devices import Device
from intone.middleware.inference.sessions import Graph, GraphName, Session, on_host
from intone.middleware.inference.styler import Styler
from intone.middleware.inference.tree import Tree
from intone.middleware.inference.vocabulary import START
from intone.middleware.types import Situation

REPEATS = 20
STREAMED_NUMBERS = 2**26
PRODUCT_ROWS = 512
PRODUCT_WIDTH = 2048


def weights_of(t5: T5) -> tuple[int, int]:
    """Return how many weights a token of the source meets, and how many a token of a candidate. Each is one byte."""
    decoder = dict(t5.decoder.named_parameters())
    for_source = [decoder.pop(name) for name in list(decoder) if name.endswith(("cross.k.weight", "cross.v.weight"))]
    for_source += t5.encoder.parameters()
    return sum(map(torch.numel, for_source)), sum(map(torch.numel, decoder.values()))


def arithmetic(operations_per_s: float, threads: int) -> dict[str, float]:
    """Compare the rate of scoring with that of one large product in 8 bits, the most that the runtime gets done."""
    states = torch.randn(1, PRODUCT_ROWS, PRODUCT_WIDTH)
    layer = nn.Linear(PRODUCT_WIDTH, PRODUCT_WIDTH, bias=False).requires_grad_(False)
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "product.onnx")
        write_graph(TorchGraph(GraphName.READER, layer, [states]), Device.CPU, file)
        product = Session(file, Device.CPU, threads)
        most = 2 * PRODUCT_ROWS * PRODUCT_WIDTH**2 / _fastest(lambda: product(states.numpy()))
    return {"int8_gops": round(most / 1e9, 1), "scoring_share_of_arithmetic": round(operations_per_s / most, 2)}


def bandwidth(styler: Styler, step: Graph, t5: T5) -> dict[str, float]:
    """Compare how fast a decoder pass of one token reads what it must read with a plain sweep of memory."""
    encoded = styler.encode(REPLIES[0], styler.style_of(REPLIES), Situation(), 1)
    attended = (encoded.head, *encoded.context, *encoded.cache)
    size = weights_of(t5)[1] + sum(on_host(tensor).nbytes for tensor in attended)
    step_time = _fastest(lambda: Tree(step, encoded).grow([(0, START)]))
    numbers = torch.ones(STREAMED_NUMBERS)
    most = numbers.nbytes / _fastest(numbers.sum)
    return {
        "step_ms": round(step_time * 1000, 1),
        "memory_gb_per_s": round(most / 1e9, 1),
        "step_share_of_bandwidth": round(size / step_time / most, 2),
    }


def _fastest(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=REPEATS))
