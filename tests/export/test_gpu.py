"""The GPU's graphs, bindings and fixed shapes, on the CPU provider; and on a GPU where there is one."""

import numpy as np
import pytest
import torch

from intone.export.benchmarks import gpu
from intone.export.graphs import TorchGraph
from intone.export.onnx_files import write_graph
from intone.export.t5 import FeedForward, Shape
from intone.middleware.inference.devices import CUDA_PROVIDER, Device, fault_of
from intone.middleware.inference.sessions import GraphName, ReplayedSession, Session

TINY = Shape(vocab_size=32128, d_model=32, d_kv=8, d_ff=64, num_heads=4, num_layers=1, num_decoder_layers=1)


def test_fp16_graphs_match_torch_whether_or_not_steps_are_replayed(monkeypatch):
    replayed = []

    def on_the_cpu(path, device, threads):
        if device == Device.CUDA_GRAPHS and path.stem == GraphName.DECODER_STEP:
            replayed.append(ReplayedSession(path, Device.CPU, threads=1))
            return replayed[0]
        return Session(path, Device.CPU, threads=1)

    monkeypatch.setattr(gpu, "open_graph", on_the_cpu)
    monkeypatch.setattr(gpu, "REPEATS", 1)
    figures = gpu.benchmark([Device.CUDA, Device.CUDA_GRAPHS], TINY)
    assert 0 < figures["cuda_deviation"] < 0.005
    assert 0 < figures["cuda_graphs_deviation"] < 0.005
    assert len(replayed[0]._recordings) == 1
    assert figures["cuda_scorings_per_s"] > 0


@pytest.mark.parametrize(("device", "tolerance"), [(Device.CUDA, 0.005), (Device.CPU, 0.05)])
def test_a_feed_forward_layer_survives_numbers_beyond_fp16(tmp_path, device, tolerance):
    torch.manual_seed(0)
    layer, states = FeedForward(TINY).requires_grad_(False), torch.randn(1, 3, 32) * 3000
    write_graph(TorchGraph(GraphName.READER, layer, [states]), device, tmp_path / "layer.onnx")
    [actual], expected = Session(tmp_path / "layer.onnx", Device.CPU, threads=1)(states.numpy()), layer(states).numpy()
    assert np.abs(expected).max() > np.finfo(np.float16).max.astype(float)
    assert np.linalg.norm(actual - expected) < tolerance * np.linalg.norm(expected)


def test_parity_on_a_real_gpu():
    if fault := fault_of(CUDA_PROVIDER):
        pytest.skip(f"needs a GPU, and {fault}")
    figures = gpu.benchmark([Device.CUDA, Device.CUDA_GRAPHS], TINY)
    assert max(figures["cuda_deviation"], figures["cuda_graphs_deviation"]) < 0.01
