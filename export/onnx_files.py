"""Writes a torch graph as ONNX, in the precision that suits a device."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import onnx_ir as ir
import torch

from intone.export.graphs import TorchGraph
from intone.export.precision import in_fp16, in_int8
from intone.middleware.inference.devices import Device

# The newer one has a fused RMS norm, but the CUDA provider is slower to take up new operator versions.
OPSETS = {Device.CPU: 23, Device.CUDA: 20}


def write_graph(graph: TorchGraph, device: Device, path: Path) -> None:
    with _quiet():
        program = torch.onnx.export(
            graph.module.eval(),
            tuple(graph.sample),
            dynamic_shapes=graph.dynamic_shapes(),
            opset_version=OPSETS[device],
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    (in_int8 if device == Device.CPU else in_fp16)(program.model)
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with this installation's paths
    path.parent.mkdir(exist_ok=True)
    ir.save(program.model, path, external_data=f"{path.stem}.weights")


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence the exporter, which reports on every node."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
