"""Finished rewrites, so that each is made once: in memory, and for templates in the store as well."""

import logging
import math
import time
from contextlib import nullcontext
from dataclasses import asdict, replace
from threading import Lock

from cachetools import LRUCache
from pydantic import TypeAdapter

from intone.middleware.model import Model
from intone.middleware.result import FallbackError, Reason
from intone.middleware.rewriter import Order, Rewrite, Rewriter
from intone.middleware.workshop import Workshop
from intone.persona_store.errors import StoreError
from intone.persona_store.keys import key_of
from intone.persona_store.records import Records

log = logging.getLogger(__name__)

REMEMBERED_CHARACTERS, CHARACTERS_AN_ENTRY = 20_000_000, 500
_REWRITE = TypeAdapter(Rewrite)


class SavedRewrites:
    def __init__(self, rewriter: Rewriter, records: Records, model: Model) -> None:
        self._rewriter, self._records = rewriter, records
        self._identity, self._cores = model.identity, model.cores
        self._memory: LRUCache[str, Rewrite] = LRUCache(REMEMBERED_CHARACTERS, getsizeof=_size)
        self._lock = Lock()
        # Apart, so that no live reply queues behind a review that is waiting for an LLM.
        self._local_work, self._llm_work = Workshop[Rewrite](model.cores.replies_at_once), Workshop[Rewrite]()

    def get(self, order: Order, *, durable: bool, due: float) -> Rewrite:
        """Live text may hold something personal that protection missed, so it must never be `durable`.

        If `due` passes first, the rewrite is still finished, for next time.
        """
        shape = order.persona.fingerprint, order.engine.name, order.mood, float(order.strength), order.seed, order.take
        key = key_of(" ".join(map(str, (self._identity, durable, *shape, order.opens, order.text))))
        with self._lock:
            saved = self._memory.get(key)
        if saved is None and durable and (stored := self._records.rewrite(key)):
            saved = self._remembered(key, _REWRITE.validate_python(stored))
        if saved is not None:
            return saved
        if due == math.inf:
            return self._made(key, order, durable, must_store=True)
        workshop = self._llm_work if order.engine.writes_freely else self._local_work
        future = workshop.submit(key, lambda: self._made(key, order, durable, must_store=False))
        try:
            return future.result(max(0, due - time.monotonic()))
        except TimeoutError:
            raise FallbackError(Reason.DEADLINE) from None

    def close(self) -> None:
        self._llm_work.close()
        self._local_work.close()

    def _made(self, key: str, order: Order, durable: bool, must_store: bool) -> Rewrite:
        with nullcontext() if order.engine.writes_freely else self._cores.writing():
            rewrite = self._rewriter.rewrite(order)
        self._remembered(key, rewrite)
        try:
            if durable:
                self._records.save_rewrite(key, asdict(rewrite))
        except StoreError as error:
            if must_store:
                raise
            log.warning("A rewrite is saved in memory only: %s", error)
        return rewrite

    def _remembered(self, key: str, rewrite: Rewrite) -> Rewrite:
        saved = replace(rewrite, cached=True)
        with self._lock:
            self._memory[key] = saved
        return saved


def _size(rewrite: Rewrite) -> int:
    texts = [rewrite.text or "", *(rejection.text for rejection in rewrite.rejected)]
    return sum(CHARACTERS_AN_ENTRY + len(text) for text in texts)
