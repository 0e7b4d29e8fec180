"""Runs an engine's jobs on a few threads, so that a caller can stop waiting for one."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from threading import Condition, Thread
from typing import Generic, TypeVar

from intone.middleware.errors import FallbackError
from intone.middleware.types import Reason

Made = TypeVar("Made")

LONGEST_QUEUE = 256
# No thread can be killed. So after this many seconds a job is left to itself, and the next one starts.
PATIENCE = 10
MOST_STUCK = 7


class WorkQueue(Generic[Made]):
    """Live jobs go before background jobs, and have a queue of their own. Equal jobs are done once.

    Within each queue the newest job goes first, because its caller is the likeliest to be waiting still.
    """

    def __init__(self, workers: int = 1) -> None:
        self._live: dict[Hashable, Callable[[], Made]] = {}
        self._background: dict[Hashable, Callable[[], Made]] = {}
        self._futures: dict[Hashable, Future[Made]] = {}
        self._changed = Condition()
        self._running = 0
        self._most_running = workers + MOST_STUCK
        self._idle_workers = workers
        self._is_closed = False

    def submit(self, key: Hashable, job: Callable[[], Made], *, background: bool = False) -> Future[Made]:
        with self._changed:
            if self._is_closed:
                raise FallbackError(Reason.OVERLOADED)
            queue = self._background if background and key not in self._live else self._live
            was_waiting = self._live.pop(key, None) or self._background.pop(key, None)
            if was_waiting or key not in self._futures:
                queue[key] = job
            if len(queue) > LONGEST_QUEUE:
                self._drop(queue, next(iter(queue)))
            if self._idle_workers:
                self._idle_workers -= 1
                Thread(target=self._work, daemon=True).start()
            return self._futures.setdefault(key, Future())

    def close(self) -> None:
        """Waits for the jobs in hand, because ONNX Runtime aborts a process that exits in mid-run."""
        with self._changed:
            self._is_closed = True
            for queue in (self._live, self._background):
                for key in list(queue):
                    self._drop(queue, key)
            self._changed.wait_for(lambda: not self._running, PATIENCE)

    def _drop(self, queue: dict[Hashable, Callable[[], Made]], key: Hashable) -> None:
        del queue[key]
        self._futures.pop(key).set_exception(FallbackError(Reason.OVERLOADED))

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._running < self._most_running)
                queue = self._live or self._background
                if not queue:
                    self._idle_workers += 1
                    return
                self._running += 1
                thread = Thread(target=self._run, args=queue.popitem(), daemon=True)
            thread.start()
            thread.join(PATIENCE)

    def _run(self, key: Hashable, job: Callable[[], Made]) -> None:
        try:
            settle = partial(Future.set_result, result=job())
        except Exception as error:
            settle = partial(Future.set_exception, exception=error)
        with self._changed:
            settle(self._futures.pop(key))
            self._running -= 1
            self._changed.notify_all()
