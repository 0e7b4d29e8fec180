"""A prepared model folder: `export` writes it, and serving reads nothing else."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from threading import Condition

from cachetools import cached
from pydantic import BaseModel, ValidationError

from intone.middleware.inference.devices import Device
from intone.middleware.inference.sessions import Graph, GraphName, open_graph
from intone.persona_store.errors import IntoneError

FORMAT = 1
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


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def graph_file(device: Device, name: GraphName) -> Path:
    return Path(device.hardware, f"{name}.onnx")


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    manifest: Manifest

    @classmethod
    def open(cls, path: Path) -> "ModelFolder":
        """Open a folder, refusing it if any file is missing or has changed."""
        try:
            written = (path / MANIFEST).read_bytes()
            if _Versioned.model_validate_json(written).format > FORMAT:
                raise IntoneError(f"The model folder {path} is from a newer Intone. Upgrade Intone to use it.")
            manifest = Manifest.model_validate_json(written)
            changed = [name for name, digest in manifest.hashes.items() if digest_of(path / name) != digest]
        except OSError as error:
            raise DamagedFolderError(path, f"{error.filename}: {error.strerror}") from error
        except ValidationError as error:
            raise DamagedFolderError(path, f"{MANIFEST} cannot be read") from error
        if changed:
            raise DamagedFolderError(path, f"{', '.join(changed)} changed since it was prepared")
        return cls(path, manifest)

    def graph(self, name: GraphName, device: Device, threads: int = 0) -> Graph:
        if device.hardware not in self.manifest.devices:
            raise IntoneError(f"{self.path} has no graphs for {device}. Run `intone prepare --device {device}`.")
        return open_graph(self.path / graph_file(device, name), device, threads)

    def graphs(self, device: Device, threads: int = 0) -> dict[GraphName, Graph]:
        names = [name for name in GraphName if graph_file(Device.CPU, name).as_posix() in self.manifest.hashes]
        graphs = {name: self.graph(name, device, threads) for name in names if name != GraphName.READER}
        # The reader takes 300 MB, and the local engine does not need it.
        reader = cached({}, condition=Condition())(lambda: self.graph(GraphName.READER, device, threads))
        return graphs | {GraphName.READER: lambda *inputs: reader()(*inputs)}
