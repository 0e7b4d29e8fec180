"""Counts which replies a replica has spoken, so that the review can put the most used first."""

from collections import Counter, defaultdict
from threading import Lock

from intone.middleware.decisions import live_text
from intone.middleware.service.request import RestyleRequest
from intone.middleware.types import Reason, Result, Status
from intone.persona_store.uses import ALL_REPLIES, Uses, use_key

MOST_BETWEEN_FLUSHES = 2000  # distinct replies of one persona


class UseCounter:
    def __init__(self) -> None:
        self._lock = Lock()
        self._keys = defaultdict[str, Counter[str]](Counter)
        self._texts = defaultdict[str, Counter[str]](Counter)

    def saw(self, ask: RestyleRequest, result: Result) -> None:
        """Cheap enough for the event loop: a text's facts are looked for only at the flush."""
        if result.persona is None or result.version is None:
            return
        # A digest could confirm a guess at a secret, so a text is counted only if the review holds it anyway.
        is_reviewed = result.status == Status.APPROVED or result.reason == Reason.NOT_APPROVED
        with self._lock:
            keys = self._keys[result.persona]
            keys[ALL_REPLIES] += 1
            if ask.response or ask.template:
                _count(keys, use_key(ask.response, ask.template or ""))
            if is_reviewed and ask.template is None:
                _count(self._texts[result.persona], ask.text)

    def flush(self, uses: Uses) -> None:
        with self._lock:
            keys = self._keys
            texts = self._texts
            self._keys = defaultdict(Counter)
            self._texts = defaultdict(Counter)
        for persona, counts in keys.items():
            for text, count in texts[persona].items():
                live = live_text(text)
                if live:
                    counts[use_key(None, live.template)] += count
            uses.add(persona, counts)


def _count(counts: Counter[str], entry: str) -> None:
    if entry in counts or len(counts) < MOST_BETWEEN_FLUSHES:
        counts[entry] += 1
