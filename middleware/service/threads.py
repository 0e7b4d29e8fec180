"""Runs blocking work for the event loop, and refuses it rather than let it queue without bound."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import Any, TypeVar

from intone.middleware.errors import FallbackError
from intone.middleware.types import Reason

Returned = TypeVar("Returned")


class Threads:
    def __init__(self, threads: int, most_jobs: int) -> None:
        self._pool, self._places = ThreadPoolExecutor(threads), BoundedSemaphore(most_jobs)

    async def run(self, work: Callable[..., Returned], *arguments: Any) -> Returned:
        """Work that has been accepted is finished, even if its caller stops waiting."""
        if not self._places.acquire(blocking=False):
            raise FallbackError(Reason.OVERLOADED)
        future = self._pool.submit(work, *arguments)
        future.add_done_callback(lambda _: self._places.release())
        awaited = asyncio.wrap_future(future)
        awaited.add_done_callback(lambda done: done.exception())  # or asyncio would log a late fault, text and all
        await asyncio.wait([awaited])
        return awaited.result()

    def close(self) -> None:
        self._pool.shutdown()
