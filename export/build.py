"""Fills an empty folder with a verified model: merge, export, quantise, compare with torch, write the manifest."""

import logging
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from intone.export import published
from intone.export.adapter import base_of, merged_reader, merged_styler, style_encoder_of
from intone.export.graphs import TorchGraph, graphs_of
from intone.export.onnx_files import write_graph
from intone.export.pretrained import fetch
from intone.export.reader import ReaderNetwork
from intone.export.style_encoder import StyleEncoder
from intone.export.styler import StylerNetwork
from intone.export.trained import BUILT_IN, PUBLISHED_REPOSITORY, READER_ADAPTER, STYLER_ADAPTER, Trained
from intone.export.verify import verify
from intone.middleware.inference import folder as layout
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import Manifest, Source, digest_of, graph_file
from intone.middleware.inference.sessions import GraphName, open_graph
from intone.persona_store.errors import IntoneError

log = logging.getLogger(__name__)

# sentence-transformers/all-MiniLM-L6-v2, as ONNX.
EMBEDDER = "Xenova/all-MiniLM-L6-v2"
_APACHE = ("google/flan-t5-small", "google/flan-t5-base", "google/flan-t5-large", "cross-encoder/nli-deberta-v3-small")
LICENCES = dict.fromkeys([*_APACHE, EMBEDDER], "Apache-2.0") | {PUBLISHED_REPOSITORY: "MIT, by its README"}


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
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    manifest = Manifest(
        format=layout.FORMAT,
        trained=None if trained.folder == BUILT_IN else trained.folder.resolve(),
        checkpoint=trained.checkpoint,
        trained_digest=trained.digest(),
        sources=sources,
        devices=list(devices),
        deviations=deviations,
        hashes={path.relative_to(folder).as_posix(): digest_of(path) for path in files},
    )
    (folder / layout.MANIFEST).write_text(manifest.model_dump_json(indent=2), "utf-8")


def write_plain_files(trained: Trained, model: TorchModel, folder: Path) -> list[Source]:
    """Write all but the graphs and the manifest, and return where it came from."""
    vocabulary = published.TOKENIZER if trained.checkpoint else base_of(trained.part(STYLER_ADAPTER))
    sources = [
        _copy(vocabulary, {"tokenizer.json": layout.STYLER_TOKENIZER}, folder),
        _copy(base_of(trained.part(READER_ADAPTER)), {"tokenizer.json": layout.READER_TOKENIZER}, folder),
        _copy(EMBEDDER, {"onnx/model.onnx": layout.EMBEDDER, "tokenizer.json": layout.EMBEDDER_TOKENIZER}, folder),
    ]
    shutil.copyfile(trained.part(layout.LEXICON), folder / layout.LEXICON)
    if trained.checkpoint:
        sources.append(_source(PUBLISHED_REPOSITORY, digest_of(published.checkpoint_file(trained.checkpoint))))
    if model.style_encoder:
        model.style_encoder.save_tokenizer(folder / layout.STYLE_TOKENIZER)
        sources.append(_source(model.style_encoder.name, "unknown"))
    return sources


def _copy(name: str, files: Mapping[str, str], folder: Path) -> Source:
    base = fetch(name, list(files))
    for theirs, ours in files.items():
        shutil.copyfile(base / theirs, folder / ours)
    return _source(name, base.name)


def _source(name: str, revision: str) -> Source:
    return Source(name=name, revision=revision, licence=LICENCES.get(name, "unknown"))
