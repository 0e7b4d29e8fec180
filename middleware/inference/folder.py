"""A prepared model folder: `export` writes it, and serving reads nothing else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ValidationError

from intone.middleware.inference.devices import Device
from intone.middleware.inference.integrity import changed_files
from intone.middleware.inference.lazy_graphs import LazyGraph, LazyReaderGraph
from intone.middleware.inference.sessions import Graph, GraphName, open_graph
from intone.persona_store.errors import IntoneError

FORMAT = 2  # format 1 has no scorer, and never lacks its reader
MANIFEST = "manifest.json"
LEXICON = "lexicon.json"
STYLER_TOKENIZER = "styler_tokenizer.json"
READER_TOKENIZER = "reader_tokenizer.json"
STYLE_TOKENIZER = "style_tokenizer.json"
EMBEDDER = "embedder.onnx"
EMBEDDER_TOKENIZER = "embedder_tokenizer.json"


class Source(BaseModel):
    name: str
    revision: str
    licence: str


class Manifest(BaseModel):
    format: int
    # The folder that `intone train` wrote (None for the built-in one), and the digest of what it held.
    trained: Path | None
    trained_digest: str
    checkpoint: str | None = None  # the paper's, which knows no placeholders, if the styler is that
    sources: list[Source]
    devices: list[Device]
    # How far each device's graphs were from torch when they were verified.
    deviations: dict[Device, dict[str, float]]
    hashes: dict[str, str]


class DamagedFolderError(IntoneError):
    def __init__(self, folder: Path, fault: str) -> None:
        super().__init__(f"The model folder {folder} is damaged: {fault}. Run `intone prepare` to rebuild it.")


class _Versioned(BaseModel):
    format: int


def _manifest_in(folder: Path) -> Manifest:
    written = (folder / MANIFEST).read_bytes()
    if _Versioned.model_validate_json(written).format > FORMAT:
        raise IntoneError(f"The model folder {folder} is from a newer Intone. Upgrade Intone to use it.")
    return Manifest.model_validate_json(written)


@contextmanager
def _naming_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DamagedFolderError(folder, f"{error.filename}: {error.strerror}") from error
    except ValidationError as error:
        raise DamagedFolderError(folder, f"{MANIFEST} cannot be read") from error


def graph_file(device: Device, name: GraphName) -> Path:
    return Path(device.hardware, f"{name}.onnx")


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    manifest: Manifest
    # The built-in model is first prepared without its reader. This downloads that into the folder.
    add_reader: Callable[[Path], "ModelFolder"] | None = field(default=None, compare=False)

    @classmethod
    def open(cls, path: Path, *, thorough: bool = False) -> "ModelFolder":
        """Open a folder, refusing it if any file is missing or has changed. `thorough` hashes even stamped files."""
        with _naming_damage(path):
            manifest = _manifest_in(path)
            changed = changed_files(path, manifest.hashes, thorough=thorough)
        if changed:
            raise DamagedFolderError(path, f"{', '.join(changed)} changed since it was prepared")
        return cls(path, manifest)

    def has(self, name: GraphName) -> bool:
        return graph_file(Device.CPU, name).as_posix() in self.manifest.hashes

    def with_reader(self) -> "ModelFolder":
        """Return the folder once it has its reader, which may take a download."""
        if self.has(GraphName.READER):
            return self
        if self.add_reader is None:
            raise IntoneError(f"{self.path} has no reader. Write a complete folder with `intone export`.")
        return self.add_reader(self.path)

    def graph(self, name: GraphName, device: Device, threads: int = 0) -> Graph:
        self._require(device)
        with _naming_damage(self.path):
            digest = _manifest_in(self.path).trained_digest
        if digest != self.manifest.trained_digest:  # `intone prepare` replaces a folder in place
            raise IntoneError(f"{self.path} holds another model than when it was opened. Start Intone again.")
        folder = self.with_reader() if name == GraphName.READER else self
        return open_graph(folder.path / graph_file(device, name), device, threads)

    def graphs(self, device: Device, threads: int = 0, *, waits: bool = True) -> dict[GraphName, Graph]:
        """Each opens when it is first run. The reader `waits` for its download, or else refuses."""
        self._require(device)
        graphs: dict[GraphName, Graph] = {
            name: LazyGraph(partial(self.graph, name, device, threads)) for name in GraphName if self.has(name)
        }
        open_reader = partial(self.graph, GraphName.READER, device, threads)
        file = self.path / graph_file(device, GraphName.READER)
        return graphs | {GraphName.READER: LazyReaderGraph(open_reader, file, waits=waits)}

    def _require(self, device: Device) -> None:
        if device.hardware not in self.manifest.devices:
            raise IntoneError(f"{self.path} has no graphs for {device}. Run `intone prepare --device {device}`.")
