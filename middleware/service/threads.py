"""Runs blocking work for the event loop, and refuses it rather than let it queue without bound."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

from intone.middleware.errors import FallbackError
from intone.middleware.types import Reason

Returned = TypeVar("Returned")

LATE = "The deadline passed."


class Threads:
    """Work that has been accepted is finished, even if its caller stops waiting."""

    def __init__(self, threads: int, most_jobs: int) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._places = BoundedSemaphore(most_jobs)

    def submit(self, work: Callable[[], Returned]) -> Future[Returned]:
        if not self._places.acquire(blocking=False):
            raise FallbackError(Reason.OVERLOADED)
        future = self._pool.submit(work)
        future.add_done_callback(lambda _: self._places.release())
        return future

    async def run_by(self, due: float, work: Callable[[], Returned], blamed: Reason = Reason.DEADLINE) -> Returned:
        """Do the work by `due` on the monotonic clock, or raise `FallbackError`. Work that is late never starts."""
        if time.monotonic() >= due:
            raise FallbackError(Reason.DEADLINE, LATE)
        future = self.submit(work)
        await wait_until(due, future)
        if not future.done():
            raise FallbackError(blamed, LATE)
        return future.result()

    def close(self) -> None:
        self._pool.shutdown()


async def wait_until(due: float, future: Future[Returned]) -> None:
    awaited = asyncio.wrap_future(future)
    awaited.add_done_callback(lambda done: done.exception())  # or asyncio would log a late fault, text and all
    await asyncio.wait([awaited], timeout=due - time.monotonic())
