"""Reads customers' moods a few at a time, so that a crowd of callers cannot take every core from the engine."""

import time
from collections.abc import Sequence
from threading import Lock

from cachetools import LRUCache

from intone.middleware.classifier import Classifier
from intone.middleware.context import mood_after
from intone.middleware.engines.work_queue import WorkQueue
from intone.middleware.errors import FallbackError
from intone.middleware.types import Mood, Reason
from intone.persona_store.keys import key_of
from intone.persona_store.persona import Turn

REMEMBERED_MOODS = 20_000


class Moods:
    """Each turn is read once, and remembered by its digest. If the caller gives up, it is still read for next time."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier
        self._queue = WorkQueue[Mood]()
        self._known: LRUCache[str, Mood] = LRUCache(REMEMBERED_MOODS)
        self._lock = Lock()

    def after(self, turns: Sequence[Turn], earlier: Mood, due: float) -> Mood:
        """Read the mood after these turns by `due`, or raise `FallbackError`."""
        return mood_after(turns, lambda text: self.of_turn(text, due), earlier)

    def of_turn(self, text: str, due: float) -> Mood:
        key = key_of(text)
        with self._lock:
            known = self._known.get(key)
        if known:
            return known

        def read() -> Mood:
            mood = self._classifier.mood(text)
            with self._lock:
                self._known[key] = mood
            return mood

        try:
            return self._queue.submit(key, read).result(max(0, due - time.monotonic()))
        except TimeoutError:
            raise FallbackError(Reason.DEADLINE, "The customer's mood was not read in time.") from None

    def close(self) -> None:
        self._queue.close()
