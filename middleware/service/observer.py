"""Tells the operator about each reply, in the log, the metrics and the console's chart. Never its text."""

import logging
import time
from collections import Counter
from threading import Lock

from intone.middleware.metrics import LATENCY, LOST_RECORDS, REPLIES
from intone.middleware.service.request import RestyleRequest
from intone.middleware.types import Reason, Result, Status
from intone.persona_store.keys import key_of
from intone.persona_store.records import Records, Tally

log = logging.getLogger(__name__)


class Observer:
    def __init__(self) -> None:
        self._lock, self._replies, self._ms = Lock(), Counter[str](), dict[str, float]()

    def saw(self, ask: RestyleRequest, result: Result) -> None:
        # An unknown persona's name may have come from a customer.
        persona = "" if result.version is None else result.persona
        cached = str(result.cached).lower()
        REPLIES.labels(result.status, result.reason or "", result.engine or "", persona, cached).inc()
        LATENCY.labels(result.status).observe(result.ms / 1000)
        with self._lock:
            self._replies[result.status] += 1
            self._ms[result.status] = self._ms.get(result.status, 0) + result.ms
        fields = {
            **{name: getattr(result, name) for name in ("status", "reason", "version", "engine", "cached", "ms")},
            "detail": None if result.reason == Reason.UNKNOWN_PERSONA else result.detail,
            "persona": persona or None,
            "response": ask.response and ask.response[:200],
            "conversation": ask.conversation_id and key_of(ask.conversation_id)[:12],
        }
        level = logging.WARNING if result.status == Status.FALLBACK else logging.INFO
        message = f"reply {result.status}" + (f": {result.reason}" if result.reason else "")
        log.log(level, message, extra={"fields": {name: value for name, value in fields.items() if value is not None}})

    def lost_record(self, error: Exception) -> None:
        LOST_RECORDS.inc()
        log.warning("A record was not stored: %s", error)

    def flush(self, records: Records) -> None:
        with self._lock:
            replies, ms, self._replies, self._ms = self._replies, self._ms, Counter(), {}
        records.save_tallies(Tally(time.time(), str(status), count, ms[status]) for status, count in replies.items())
