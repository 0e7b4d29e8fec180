"""A model folder, loaded, with the engines that can run."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import psutil

from intone.middleware.choosing.fitness import Fitness
from intone.middleware.engines.pivot.engine import Pivot
from intone.middleware.engines.pivot.llm import LlmSettings
from intone.middleware.engines.protocol import Engine
from intone.middleware.engines.tinystyler import TinyStyler
from intone.middleware.runtime.devices import Device
from intone.middleware.runtime.embedder import Embedder
from intone.middleware.runtime.folder import FITNESS, READER_TOKENIZER, ModelFolder
from intone.middleware.runtime.reader import Reader
from intone.middleware.runtime.sessions import Graph, GraphName
from intone.middleware.runtime.sharing import TWINNED, Cores
from intone.middleware.runtime.styler import Styler

_WORDING_CODE = ("*.py", "checks/*.py", "choosing/*.py", "manner/*.py", "engines/**/*.py", "runtime/*.py", "text/*.py")


class Model:
    def __init__(
        self,
        folder: ModelFolder,
        graphs: Mapping[GraphName, Graph],
        llm: LlmSettings | None = None,
        device: Device = Device.CPU,
        twins: Mapping[GraphName, Graph] | None = None,
    ) -> None:
        self.cores = cores = Cores(graphs, twins or {})
        self.styler = styler = Styler(folder.path, cores.graphs, device)
        self.reader = Reader(folder.path / READER_TOKENIZER, cores.graphs[GraphName.READER])
        self.lexicon = styler.lexicon
        self.embedder = Embedder(folder.path)
        self.fitness = Fitness.read(folder.path / FITNESS)
        self.pivot = Pivot(llm, self.embedder) if llm and llm.llm_url else None
        self.engines: dict[str, Engine] = {engine.name: engine for engine in (TinyStyler(styler), self.pivot) if engine}
        # Saved rewrites carry this, so that none outlives the weights and the checks that passed it.
        self.identity = f"{folder.manifest.trained_digest} {_code_digest()}"

    @classmethod
    def load(
        cls,
        folder: ModelFolder,
        device: Device,
        threads: int = 0,
        llm: LlmSettings | None = None,
        *,
        shared: bool = False,
    ) -> "Model":
        """One that is `shared` among callers takes more memory, so as to write two replies at once."""
        device = device.resolved()
        half = (threads or psutil.cpu_count(logical=False) or 1) // 2
        twins = {name: folder.graph(name, device, half) for name in TWINNED if shared and half and device == Device.CPU}
        return cls(folder, folder.graphs(device, threads), llm, device, twins)


def _code_digest() -> str:
    files = sorted(path for pattern in _WORDING_CODE for path in Path(__file__).parent.glob(pattern))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
