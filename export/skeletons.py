"""Writes the built-in model's CPU graphs without their weights, for `export.filling`.

Run `python -m intone.export.skeletons` after a change to the built-in adapters, the networks or the quantising.
"""

import json
import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx_ir as ir

from intone.export.build import TorchModel, write_plain_files
from intone.export.filling import READER, REFERENCES, SKELETONS, STYLER, Part
from intone.export.onnx_files import write_graph
from intone.export.trained import Trained
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import graph_file
from intone.middleware.inference.integrity import digest_of
from intone.middleware.inference.sessions import Array
from intone.middleware.inference.tree import rounded_up
from intone.persona_store.errors import IntoneError

log = logging.getLogger(__name__)

# Constants up to this size may stay in a graph: the Hadamard matrix, and a few rows that the exporter has scaled.
MOST_INLINE_BYTES = 16_384
ALIGNMENT = 4096
ROUNDING = 1e-4
GLANCE = 64


def write_skeletons(trained: Trained, skeletons: Path) -> None:
    """Export the graphs with torch, take their weights out, and store a few outputs of torch itself."""
    skeletons.mkdir(exist_ok=True)
    model = TorchModel.load(trained)
    eager = model.graphs()
    references: dict[str, Array] = {}
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch)
        write_plain_files(trained, model, exported)
        for part in (STYLER, READER):
            for name in part.graphs:
                log.info("Exporting the %s", name.replace("_", " "))
                write_graph(eager[name], Device.CPU, exported / graph_file(Device.CPU, name))
            _write_part(part, trained.part(part.adapter), exported, skeletons)
            references |= {str(name): output for name, output in part.outputs(exported, eager).items()}
    np.savez_compressed(skeletons / REFERENCES, **references)  # type: ignore[arg-type]


def _write_part(part: Part, adapter: Path, exported: Path, skeletons: Path) -> None:
    """Point each weight of the graphs at the numpy tensor that equals it. The exporter's names say too little."""
    models = {name: ir.load(exported / graph_file(Device.CPU, name)) for name in part.graphs}
    unmatched = {
        value: value.const_value.numpy()
        for model in models.values()
        for value in model.graph.initializers.values()
        if value.const_value is not None
    }
    offsets = {}
    end = 0
    for name, tensor in part.tensors(adapter):
        equal = [value for value, array in unmatched.items() if _is_equal(array, tensor)]
        if equal:
            _point_at(equal, part.weights_file, end, tensor)
            offsets[name] = end
            end += rounded_up(tensor.nbytes, ALIGNMENT)
        for value in equal:
            del unmatched[value]
    for value, array in unmatched.items():
        if array.nbytes > MOST_INLINE_BYTES:
            raise IntoneError(f"Torch exports {value.name} {array.shape}, and `export.merging` gives nothing like it.")
        value.const_value = ir.tensor(array.copy(), name=value.name)
    for name, model in models.items():
        ir.save(model, skeletons / f"{name}.onnx")
    index = {"adapter": digest_of(adapter), "offsets": offsets}
    (skeletons / part.index_file).write_text(json.dumps(index, indent=0) + "\n", "utf-8")


def _point_at(values: Sequence[ir.Value], file: str, offset: int, tensor: Array) -> None:
    dtype = ir.DataType.from_numpy(tensor.dtype)
    for value in values:
        shape = ir.Shape(tensor.shape)
        value.const_value = ir.ExternalTensor(file, offset, tensor.nbytes, dtype, shape=shape, name=value.name or "")


def _is_equal(exported: Array, ours: Array) -> bool:
    """Whether two tensors differ only as the sums of torch and numpy do, which may move an integer by one."""
    if exported.dtype != ours.dtype or exported.shape != ours.shape:
        return False
    tolerance = 1 if ours.dtype == np.int8 else ROUNDING * float(np.abs(exported.flat[:GLANCE]).max())
    if not np.allclose(exported.flat[:GLANCE], ours.flat[:GLANCE], rtol=ROUNDING, atol=tolerance):
        return False
    return np.array_equal(exported, ours) or np.allclose(exported, ours, rtol=ROUNDING, atol=tolerance)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    write_skeletons(Trained(), SKELETONS)
