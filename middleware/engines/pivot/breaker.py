"""A circuit breaker, so that replies do not keep waiting for an LLM that is down."""

import time
from collections import deque

FAILURES_TO_PAUSE = 5
PAUSE = 10
LONGEST_PAUSE = 300
MUCH_THE_SAME_TIME = 1.1


class Breaker:
    """After a run of failures, one call is tried for each pause until one succeeds.

    A call that ran out of time says nothing about calls that have more, so it holds up only those that have no more.
    """

    def __init__(self) -> None:
        self._failures = 0
        self._paused_until = 0.0
        self._missed: deque[float] = deque(maxlen=FAILURES_TO_PAUSE)  # the seconds that each late call had
        self._short_calls_paused_until = 0.0

    def admits(self, allowed: float) -> bool:
        """Whether to make a call that has `allowed` seconds."""
        now = time.monotonic()
        is_short = len(self._missed) == FAILURES_TO_PAUSE and allowed <= MUCH_THE_SAME_TIME * min(self._missed)
        if now < self._paused_until or (is_short and now < self._short_calls_paused_until):
            return False
        if self._failures >= FAILURES_TO_PAUSE:
            self._paused_until = now + PAUSE
        if is_short:
            self._short_calls_paused_until = now + PAUSE
        return True

    def succeeded(self) -> None:
        self._failures = 0
        self._paused_until = 0
        self._missed.clear()

    def missed(self, allowed: float) -> None:
        self._missed.append(allowed)
        self._short_calls_paused_until = time.monotonic() + PAUSE

    def failed(self, retry_after: float | None = None) -> None:
        self._failures += 1
        pause = max(PAUSE if self._failures >= FAILURES_TO_PAUSE else 0, min(retry_after or 0, LONGEST_PAUSE))
        self._paused_until = max(self._paused_until, time.monotonic() + pause)
