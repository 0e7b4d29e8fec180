"""Prepares the built-in model for the CPU without torch, by filling the graphs that ship with their weights.

`export.skeletons` writes those graphs. The reader is a part of its own, because the first reply does not need it.
"""

import json
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from intone.export.checkpoints import base_of
from intone.export.contents import hashes_in, write_common_files, write_manifest
from intone.export.merging import Tensors, reader_tensors, styler_tensors
from intone.export.references import Outputs, deviations_from, reader_outputs, styler_outputs
from intone.export.trained import BUILT_IN, READER_ADAPTER, STYLER_ADAPTER, Trained
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import MANIFEST, ModelFolder, graph_file
from intone.middleware.inference.sessions import Graph, GraphName, open_graph

SKELETONS = BUILT_IN / "graphs"
REFERENCES = "references.npz"


@dataclass(frozen=True)
class Part:
    """The graphs that are made from one adapter. They share one file of weights."""

    name: str
    adapter: str
    graphs: tuple[GraphName, ...]
    tensors: Callable[[Path], Tensors]
    outputs: Callable[[Path, Mapping[GraphName, Graph]], Outputs]

    @property
    def weights_file(self) -> str:
        return f"{self.name}.weights"

    @property
    def index_file(self) -> str:
        """The file that gives each tensor's offset among the weights, and the digest of the adapter."""
        return f"{self.name}.json"


_STYLER_GRAPHS = (GraphName.PERSONA_ENCODER, GraphName.STYLED_ENCODER, GraphName.DECODER_STEP, GraphName.SCORER)
STYLER = Part("styler", STYLER_ADAPTER, _STYLER_GRAPHS, styler_tensors, styler_outputs)
READER = Part("reader", READER_ADAPTER, (GraphName.READER,), reader_tensors, reader_outputs)


def build_without_reader(folder: Path) -> None:
    """Fill an empty folder with all that the first reply needs."""
    trained = Trained()
    sources = write_common_files(trained, base_of(trained.part(STYLER_ADAPTER)), folder)
    deviations = fill(STYLER, trained, SKELETONS, folder, tokenizers=folder)
    write_manifest(trained, sources, {Device.CPU: deviations}, folder)


def add_reader(folder: ModelFolder, scratch: Path) -> None:
    """Add the reader to a folder that may be in use. The manifest moves in last, so the folder is sound throughout."""
    manifest = folder.manifest.model_copy(deep=True)
    manifest.deviations[Device.CPU] |= fill(READER, Trained(), SKELETONS, scratch, tokenizers=folder.path)
    manifest.hashes |= hashes_in(scratch)
    (scratch / MANIFEST).write_text(manifest.model_dump_json(indent=2), "utf-8")
    for name in (Path(Device.CPU, READER.weights_file), graph_file(Device.CPU, GraphName.READER), MANIFEST):
        (scratch / name).replace(folder.path / name)


def fill(part: Part, trained: Trained, skeletons: Path, folder: Path, tokenizers: Path) -> dict[str, float]:
    """Write a part's graphs and weights into a folder, and return how far their outputs are from torch's."""
    offsets = json.loads((skeletons / part.index_file).read_bytes())["offsets"]
    (folder / Device.CPU).mkdir(exist_ok=True)
    with (folder / Device.CPU / part.weights_file).open("wb") as weights:
        for name, tensor in part.tensors(trained.part(part.adapter)):
            if name in offsets:
                weights.seek(offsets[name])
                weights.write(tensor.ravel().data)
    graphs = {}
    for name in part.graphs:
        file = folder / graph_file(Device.CPU, name)
        shutil.copyfile(skeletons / file.name, file)
        graphs[name] = open_graph(file, Device.CPU, threads=0)
    return deviations_from(skeletons / REFERENCES, part.outputs(tokenizers, graphs))
