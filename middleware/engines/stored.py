"""Makes each wording once. All are remembered in memory, and a template's are written to the store as well."""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from threading import Lock

from cachetools import LRUCache
from pydantic import TypeAdapter

from intone.middleware.checks.checker import CHECKS_VERSION
from intone.middleware.engines.protocol import Engine, Request
from intone.middleware.engines.rewriting import Wording, rewrite
from intone.middleware.engines.work_queue import WorkQueue
from intone.middleware.errors import FallbackError
from intone.middleware.languages import ENGLISH
from intone.middleware.types import News, Options, Reason
from intone.persona_store.errors import StoreError
from intone.persona_store.keys import key_of
from intone.persona_store.records import Records

log = logging.getLogger(__name__)

REMEMBERED_CHARACTERS = 10_000_000
CHARACTERS_AN_ENTRY = 1000
RETRY_AFTER = 24 * 60 * 60  # seconds, for a reply of which the checks refused every candidate
_WORDING = TypeAdapter(Wording)


@dataclass(frozen=True)
class _Entry:
    wording: Wording
    written_at: float

    @property
    def is_worth_retrying(self) -> bool:
        return self.wording.text is None and time.time() - self.written_at > RETRY_AFTER

    @property
    def size(self) -> int:
        texts = [self.wording.text or "", *(rejection.text for rejection in self.wording.rejected)]
        return sum(CHARACTERS_AN_ENTRY + len(text) for text in texts)


class StoredWordings:
    """An engine's fault is raised, and never stored."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._memory: LRUCache[str, _Entry] = LRUCache(REMEMBERED_CHARACTERS, getsizeof=lambda entry: entry.size)
        self._lock = Lock()
        # One for each engine, so that no local reply queues behind a review that is waiting for an LLM.
        self._queues: dict[tuple[str, str], WorkQueue[Wording]] = {}

    def live(self, engine: Engine, request: Request, options: Options, earlier: Sequence[str]) -> Wording:
        """Live text may hold something personal that protection missed, so it never reaches the disk."""
        return self._get(engine, request, options, earlier, durable=False)

    def has(self, engine: Engine, request: Request) -> bool:
        """Whether this template has been written already, be it with success or not."""
        return self._find(_key(engine, request, (), durable=True), durable=True) is not None

    def variants(self, engine: Engine, request: Request, options: Options, *, durable: bool) -> Iterator[Wording]:
        """A reply's wordings, each made only when it is asked for. Only the first can be without a text.

        Each avoids the phrases of those before it. They end where the engine has nothing new.
        """
        wording = self._get(engine, request, options, (), durable)
        yield wording
        earlier: tuple[str, ...] = ()
        while wording.text and not wording.is_one_off:
            earlier += (wording.text,)
            wording = self._get(engine, replace(request, other_wordings=earlier), options, earlier, durable)
            if wording.text is None or wording.text in earlier:
                return
            yield wording

    def close(self) -> None:
        for queue in list(self._queues.values()):
            queue.close()

    def _get(
        self, engine: Engine, request: Request, options: Options, earlier: Sequence[str], durable: bool
    ) -> Wording:
        key = _key(engine, request, earlier, durable)
        entry = self._find(key, durable)
        if entry and not (request.is_ahead and entry.is_worth_retrying):
            return entry.wording

        def make() -> Wording:
            # A review comes back later for what was not ready.
            wording = rewrite(engine, replace(request, due=math.inf) if options.for_review else request, earlier)
            if not wording.is_one_off:
                self._keep(key, wording, request, durable)
            return wording

        if request.due == math.inf:
            return make()
        if request.due == -math.inf:  # the caller only wants to know what is stored
            raise FallbackError(Reason.DEADLINE)
        # Live and ahead are separate jobs: a customer must not wait for retries, nor a review be given a one-off.
        future = self._queue_of(engine).submit((key, request.is_ahead), make, background=request.is_ahead)
        try:
            return future.result(max(0, request.due - time.monotonic()))
        except TimeoutError:
            raise FallbackError(Reason.DEADLINE) from None

    def _queue_of(self, engine: Engine) -> WorkQueue[Wording]:
        key = (engine.name, engine.version)  # the local engine and its free wording share a name
        with self._lock:
            if key not in self._queues:
                self._queues[key] = WorkQueue(engine.concurrency)
            return self._queues[key]

    def _find(self, key: str, durable: bool) -> _Entry | None:
        with self._lock:
            entry = self._memory.get(key)
        # Another process may have tried again since.
        if durable and (entry is None or entry.is_worth_retrying):
            content = self._records.rewrite(key)
            if content:
                return self._remember(key, _WORDING.validate_python(content), content["written_at"])
        return entry

    def _remember(self, key: str, wording: Wording, written_at: float) -> _Entry:
        entry = _Entry(replace(wording, cached=True), written_at)
        with self._lock:
            self._memory[key] = entry
        return entry

    def _keep(self, key: str, wording: Wording, request: Request, durable: bool) -> None:
        entry = self._remember(key, wording, time.time())
        if not durable:
            return
        content = asdict(wording) | {
            "source": request.text,
            "mood": request.situation.mood,
            "written_at": entry.written_at,
        }
        try:
            self._records.save_rewrite(key, content, persona=request.persona.name)
        except StoreError as error:
            if request.due == math.inf:
                raise
            log.warning("A wording is saved in memory only: %s", error)


def _key(engine: Engine, request: Request, earlier: Sequence[str], durable: bool) -> str:
    versions = (engine.name, engine.version, CHECKS_VERSION, request.persona.fingerprint)
    # The news is left out. It follows from the text, and another processor could read a close case otherwise.
    # In other languages no model reads it, and a customer whose mood is unread makes a reply delicate too.
    is_delicate = request.situation.delicate and request.language is not ENGLISH
    situation = replace(request.situation, news=News.NEUTRAL, delicate=is_delicate)
    circumstances = (list(map(str, vars(situation).values())), float(request.strength), request.seed)
    return key_of(repr((versions, circumstances, durable, request.language.code, request.text, tuple(earlier))))
