"""Wires a model folder's graphs into the classifier, the reader and the engines."""

from collections.abc import Mapping
from threading import Lock

import psutil
from cachetools import LRUCache, cached

from intone.middleware.classifier import Classifier
from intone.middleware.engines.local.engine import LocalEngine
from intone.middleware.engines.local.sampling import SamplingEngine
from intone.middleware.engines.pivot.engine import Pivot
from intone.middleware.engines.pivot.llm import LlmSettings
from intone.middleware.engines.protocol import Engine
from intone.middleware.inference.devices import Device
from intone.middleware.inference.embedder import Embedder
from intone.middleware.inference.folder import LEXICON, READER_TOKENIZER, ModelFolder
from intone.middleware.inference.reader import Reader
from intone.middleware.inference.sessions import Graph, GraphName
from intone.middleware.inference.sharing import TWINNED, Cores
from intone.middleware.inference.styler import Styler
from intone.middleware.voice.lexicon import Lexicon
from intone.middleware.voice.voice import Voice

REMEMBERED_VOICES = 64


class Model:
    def __init__(
        self,
        folder: ModelFolder,
        graphs: Mapping[GraphName, Graph],
        llm: LlmSettings | None = None,
        device: Device = Device.CPU,
        twins: Mapping[GraphName, Graph] | None = None,
    ) -> None:
        self.cores = Cores(graphs, twins or {})
        self.styler = Styler(folder.path, self.cores.graphs, device)
        self.reader = Reader(folder.path / READER_TOKENIZER, self.cores.graphs[GraphName.READER])
        self.embedder = Embedder(folder.path)
        self.classifier = Classifier(self.embedder)
        self.lexicon = Lexicon.read(folder.path / LEXICON)
        remembered = cached(LRUCache(REMEMBERED_VOICES), key=lambda persona: persona.fingerprint, lock=Lock())
        self.voice_of = remembered(lambda persona: Voice(persona, self.lexicon))

        self.sampler = SamplingEngine(self.styler, self.reader, folder.manifest.trained_digest)
        self.pivot = Pivot(llm, self.embedder, self.reader) if llm and llm.llm_url else None
        engines: list[Engine | None] = [LocalEngine(self.styler, folder.manifest.trained_digest), self.pivot]
        self.engines = {engine.name: engine for engine in engines if engine}
        self.free_engines: dict[str, Engine] = {self.sampler.name: self.sampler}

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

    def close(self) -> None:
        for engine in self.engines.values():
            engine.close()
