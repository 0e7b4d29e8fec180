"""Tells the operator about each reply, in the log, the metrics and the console's chart. Never its text."""

import logging
import time
from collections import Counter, defaultdict
from dataclasses import replace
from threading import Lock

from intone.middleware.metrics import LATENCY, REPLIES
from intone.middleware.service.request import RestyleRequest
from intone.middleware.types import Reason, Result, Status
from intone.persona_store.keys import key_of
from intone.persona_store.records import LONGEST_NAME, Records, Tally

log = logging.getLogger(__name__)


class Observer:
    def __init__(self) -> None:
        self._lock = Lock()
        self._replies: Counter[str] = Counter()
        self._ms: dict[str, float] = defaultdict(float)

    def saw(self, request: RestyleRequest, result: Result, *, shadowed: bool) -> None:
        """A `shadowed` result was not sent, so it counts as skipped."""
        if result.reason == Reason.UNKNOWN_PERSONA:
            result = replace(result, detail=None)  # the name in it may have come from a customer
        if shadowed:
            outcome = ": ".join(filter(None, [result.status, result.reason, result.detail]))
            result = replace(result, status=Status.SKIPPED, reason=Reason.SHADOW, detail=f"Otherwise {outcome}")
        persona = None if result.version is None else result.persona
        cached = str(result.cached).lower()
        REPLIES.labels(result.status, result.reason or "", result.engine or "", persona or "", cached).inc()
        LATENCY.labels(result.status).observe(result.ms / 1000)
        with self._lock:
            self._replies[result.status] += 1
            self._ms[result.status] += result.ms
        _log(request, result, persona)

    def flush(self, records: Records) -> None:
        with self._lock:
            tallies = [Tally(time.time(), str(name), count, self._ms[name]) for name, count in self._replies.items()]
            self._replies.clear()
            self._ms.clear()
        records.save_tallies(tallies)


def _log(request: RestyleRequest, result: Result, persona: str | None) -> None:
    fields = {
        **{name: getattr(result, name) for name in ("status", "reason", "version", "engine", "cached", "ms", "detail")},
        "persona": persona,
        "response": request.response and request.response[:LONGEST_NAME],
        "conversation": request.conversation_id and key_of(request.conversation_id)[:12],
    }
    level = logging.WARNING if result.status == Status.FALLBACK else logging.INFO
    message = f"reply {result.status}" + (f": {result.reason}" if result.reason else "")
    log.log(level, message, extra={"fields": {name: value for name, value in fields.items() if value is not None}})
