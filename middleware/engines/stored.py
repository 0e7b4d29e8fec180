"""Makes each wording once. All are remembered in memory, and a template's are written to the store as well."""

import logging
import math
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from threading import Lock

from cachetools import LRUCache
from pydantic import TypeAdapter

from intone.middleware.checks.checker import CHECKS_VERSION
from intone.middleware.engines.protocol import Engine, Request
from intone.middleware.engines.rewriting import Wording, rewrite
from intone.middleware.engines.work_queue import WorkQueue
from intone.middleware.errors import FallbackError
from intone.middleware.types import Options, Reason
from intone.persona_store.errors import StoreError
from intone.persona_store.keys import key_of
from intone.persona_store.records import Records

log = logging.getLogger(__name__)

REMEMBERED_CHARACTERS, CHARACTERS_AN_ENTRY = 10_000_000, 1000
_WORDING = TypeAdapter(Wording)


class StoredWordings:
    """If a request's deadline passes first, its wording is still finished, for next time."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._memory: LRUCache[str, Wording] = LRUCache(REMEMBERED_CHARACTERS, getsizeof=_size)
        self._lock = Lock()
        # One for each engine, so that no local reply queues behind a review that is waiting for an LLM.
        self._queues: dict[str, WorkQueue[Wording]] = {}

    def live(self, engine: Engine, request: Request, options: Options, earlier: Sequence[str]) -> Wording:
        """Live text may hold something personal that protection missed, so it never reaches the disk."""
        return self._get(engine, request, options, earlier, durable=False)

    def variant(self, engine: Engine, request: Request, options: Options, number: int, *, durable: bool) -> Wording:
        """Each of a reply's wordings avoids the phrases of those with lower numbers."""
        wording = self._get(engine, request, options, (), durable)
        earlier: list[str] = []
        while len(earlier) < number and wording.text:
            earlier.append(wording.text)
            wording = self._get(engine, request, options, tuple(earlier), durable)
        return wording

    def close(self) -> None:
        for queue in list(self._queues.values()):
            queue.close()

    def _get(
        self, engine: Engine, request: Request, options: Options, earlier: Sequence[str], durable: bool
    ) -> Wording:
        key = _key(engine, request, earlier, durable)
        with self._lock:
            wording = self._memory.get(key)
        if wording is None and durable and (content := self._records.rewrite(key)):
            wording = self._remember(key, _WORDING.validate_python(content))
        if wording is not None:
            return wording

        def make() -> Wording:
            made = rewrite(engine, replace(request, due=math.inf), earlier)
            self._remember(key, made)
            if durable:
                self._save(key, made, must_succeed=request.due == math.inf)
            return made

        if request.due == math.inf:
            return make()
        future = self._queue_of(engine).submit(key, make, background=options.for_review)
        try:
            return future.result(max(0, request.due - time.monotonic()))
        except TimeoutError:
            raise FallbackError(Reason.DEADLINE) from None

    def _queue_of(self, engine: Engine) -> WorkQueue[Wording]:
        with self._lock:
            if engine.name not in self._queues:
                self._queues[engine.name] = WorkQueue(engine.concurrency)
            return self._queues[engine.name]

    def _remember(self, key: str, wording: Wording) -> Wording:
        cached = replace(wording, cached=True)
        with self._lock:
            self._memory[key] = cached
        return cached

    def _save(self, key: str, wording: Wording, *, must_succeed: bool) -> None:
        try:
            self._records.save_rewrite(key, asdict(wording))
        except StoreError as error:
            if must_succeed:
                raise
            log.warning("A wording is saved in memory only: %s", error)


def _key(engine: Engine, request: Request, earlier: Sequence[str], durable: bool) -> str:
    versions = (engine.name, engine.version, CHECKS_VERSION, request.persona.fingerprint)
    situation = request.situation
    # The news is left out. It follows from the text, and another processor could read a close case otherwise.
    circumstances = (str(situation.mood), situation.opens, str(situation.cue), float(request.strength), request.seed)
    return key_of(repr((versions, circumstances, durable, request.text, tuple(earlier))))


def _size(wording: Wording) -> int:
    texts = [wording.text or "", *(rejection.text for rejection in wording.rejected)]
    return sum(CHARACTERS_AN_ENTRY + len(text) for text in texts)
