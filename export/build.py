"""Fills an empty folder with a verified model: merge, export, quantise, compare with torch, write the manifest."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from intone.export import published
from intone.export.adapter import merged_reader, merged_styler
from intone.export.checkpoints import base_of, style_encoder_of
from intone.export.contents import source_of, write_common_files, write_manifest
from intone.export.graphs import TorchGraph, graphs_of
from intone.export.onnx_files import write_graph
from intone.export.reader import ReaderNetwork
from intone.export.style_encoder import StyleEncoder
from intone.export.styler import StylerNetwork
from intone.export.trained import PUBLISHED_REPOSITORY, READER_ADAPTER, STYLER_ADAPTER, Trained
from intone.export.verify import verify
from intone.middleware.inference import folder as layout
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import Source, graph_file
from intone.middleware.inference.integrity import digest_of
from intone.middleware.inference.sessions import GraphName, open_graph
from intone.persona_store.errors import IntoneError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TorchModel:
    styler: StylerNetwork
    reader: ReaderNetwork
    style_encoder: StyleEncoder | None

    @classmethod
    def load(cls, trained: Trained) -> "TorchModel":
        if trained.checkpoint:
            file = published.checkpoint_file(trained.checkpoint)
            styler = published.load_published(file)
            encoder_name = published.style_encoder_for(file)
        else:
            adapter = trained.part(STYLER_ADAPTER)
            styler = merged_styler(adapter)
            encoder_name = style_encoder_of(adapter)
        encoder = StyleEncoder(encoder_name) if encoder_name else None
        size = len(encoder.embed("Hello.")) if encoder else 0
        if encoder and size != len(styler.style_centre):
            raise IntoneError(f"{encoder.name} gives {size} numbers, and the styler takes {len(styler.style_centre)}.")
        reader = merged_reader(trained.part(READER_ADAPTER))
        # Tables are only looked up, so half precision costs no time and halves their size.
        for table in (styler.t5.embedding, reader.deberta.embedding):
            table.half()
        return cls(styler, reader, encoder)

    def to(self, device: torch.device) -> "TorchModel":
        for module in filter(None, (self.styler, self.reader, self.style_encoder)):
            module.to(device)
        return self

    def graphs(self) -> dict[GraphName, TorchGraph]:
        return graphs_of(self.styler, self.reader, self.style_encoder)


def build(trained: Trained, devices: Sequence[Device], folder: Path) -> None:
    log.info("Fetching and merging the base models")
    model = TorchModel.load(trained)
    sources = write_plain_files(trained, model, folder)
    graphs = model.graphs()
    deviations = {}
    for device in devices:
        for name, graph in graphs.items():
            log.info("Exporting the %s for %s", name.replace("_", " "), device)
            write_graph(graph, device, folder / graph_file(device, name))
        # So that graphs for a GPU can be made on a machine that has none.
        checked_on = device if Device.AUTO.resolved() == device else Device.CPU
        log.info("Comparing the %s graphs with torch, on %s", device, checked_on)
        exported = {name: open_graph(folder / graph_file(device, name), checked_on, threads=0) for name in graphs}
        deviations[device] = verify(folder, exported, graphs)
    write_manifest(trained, sources, deviations, folder)


def write_plain_files(trained: Trained, model: TorchModel, folder: Path) -> list[Source]:
    """Write all but the graphs and the manifest, and return where it came from."""
    vocabulary = published.TOKENIZER if trained.checkpoint else base_of(trained.part(STYLER_ADAPTER))
    sources = write_common_files(trained, vocabulary, folder)
    if trained.checkpoint:
        sources.append(source_of(PUBLISHED_REPOSITORY, digest_of(published.checkpoint_file(trained.checkpoint))))
    if model.style_encoder:
        model.style_encoder.save_tokenizer(folder / layout.STYLE_TOKENIZER)
        sources.append(source_of(model.style_encoder.name, "unknown"))
    return sources
