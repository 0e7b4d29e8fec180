"""Wires a model folder's graphs into the classifier, the reader and the engines."""

from collections.abc import Hashable, Mapping
from importlib import import_module
from threading import Lock

from cachetools import LRUCache

from intone.middleware.classifier import Classifier
from intone.middleware.engines.local.engine import LocalEngine
from intone.middleware.engines.local.sampling import SamplingEngine
from intone.middleware.engines.pivot.settings import LlmSettings
from intone.middleware.engines.protocol import Engine
from intone.middleware.inference.devices import Device
from intone.middleware.inference.embedder import Embedder
from intone.middleware.inference.folder import LEXICON, READER_TOKENIZER, ModelFolder
from intone.middleware.inference.lazy_graphs import opening
from intone.middleware.inference.multilingual import MultilingualReader
from intone.middleware.inference.reader import Reader
from intone.middleware.inference.sessions import Graph, GraphName
from intone.middleware.inference.styler import Styler
from intone.middleware.inference.trial import run_once
from intone.middleware.languages.en import facts
from intone.middleware.languages.en.licences.inventory import inventory
from intone.middleware.text.cued import CuedPattern
from intone.middleware.voice.lessons import Lessons
from intone.middleware.voice.lexicon import Lexicon
from intone.middleware.voice.voice import Voice
from intone.persona_store.persona import Persona

REMEMBERED_VOICES = 64
_IMPORTED_ON_FIRST_USE = ("jinja2", "intone.persona_store.phones")


def warm_up() -> None:
    """Import and compile what only some replies need, so that the first of those does not wait for it."""
    for module in _IMPORTED_ON_FIRST_USE:
        import_module(module)
    for pattern in (*(pattern for _, pattern in facts.PATTERNS), *(swap.pattern for swap in inventory().swaps)):
        if isinstance(pattern, CuedPattern):
            pattern.compiled  # noqa: B018


class Model:
    def __init__(
        self,
        folder: ModelFolder,
        graphs: Mapping[GraphName, Graph],
        llm: LlmSettings | None = None,
        device: Device = Device.CPU,
        multilingual: MultilingualReader | None = None,
    ) -> None:
        self.embedder = Embedder(folder.path)
        with opening([graphs.get(GraphName.SCORER), graphs.get(GraphName.PERSONA_ENCODER), self.embedder.graph]):
            self.styler = Styler(folder.path, graphs, device)
            self.classifier = Classifier(self.embedder)
            self.lexicon = Lexicon.read(folder.path / LEXICON)
            local = LocalEngine(self.styler, folder.manifest.trained_digest)
        self.reader = Reader(folder.path / READER_TOKENIZER, graphs[GraphName.READER])
        self._voices: LRUCache[Hashable, Voice] = LRUCache(REMEMBERED_VOICES)
        self._lock = Lock()

        self.sampler = SamplingEngine(self.styler, self.reader, folder.manifest.trained_digest)
        self.pivot = None
        if llm and llm.llm_url:
            from intone.middleware.engines.pivot.engine import Pivot  # only those who set an LLM pay for its imports

            self.pivot = Pivot(llm, self.embedder, self.reader, multilingual)
        engines: list[Engine | None] = [local, self.pivot]
        self.engines = {engine.name: engine for engine in engines if engine}
        self.free_engines: dict[str, Engine] = {self.sampler.name: self.sampler}

    @classmethod
    def load(
        cls,
        folder: ModelFolder,
        device: Device,
        threads: int = 0,
        llm: LlmSettings | None = None,
        multilingual: MultilingualReader | None = None,
        *,
        waits: bool = True,
        warm: bool = True,
    ) -> "Model":
        """Open the live path's graphs and run each once.

        An LLM's wordings need the reader while a customer waits, so then it is loaded now. Otherwise only `check` and
        the review use it, and it is loaded when they first do. If that takes a download, they wait for it, unless
        `waits` is off, as in a service: then they are told to try again.

        Turn `warm` off only where no customer waits, and the process ends after a few replies.
        """
        device = device.resolved()
        if llm and llm.llm_url:
            folder = folder.with_reader()
        model = cls(folder, folder.graphs(device, threads, waits=waits), llm, device, multilingual)
        run_once(model.styler, model.reader if model.pivot else None)
        model.embedder.graph.opened()
        if warm:
            warm_up()
        return model

    def voice_of(self, persona: Persona, lessons: Lessons = ()) -> Voice:
        voice = Voice(persona, self.lexicon, lessons)
        with self._lock:
            return self._voices.setdefault(voice.key, voice)

    def close(self) -> None:
        for engine in self.engines.values():
            engine.close()
