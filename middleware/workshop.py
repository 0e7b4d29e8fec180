"""Does the model's work in the background, a few jobs at a time, so that a caller can stop waiting for it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from threading import Condition, Thread
from typing import Generic, TypeVar

from intone.middleware.result import FallbackError, Reason

Made = TypeVar("Made")

LONGEST_QUEUE = 256
# No thread can be killed. So after this many seconds a job is left to itself, and the next one starts.
PATIENCE, MOST_RUNNING = 10, 8


class Workshop(Generic[Made]):
    """The newest job goes first, because its caller is the likeliest to be waiting still. Equal jobs are done once."""

    def __init__(self, at_once: int = 1) -> None:
        self._queue: dict[Hashable, Callable[[], Made]] = {}
        self._futures: dict[Hashable, Future[Made]] = {}
        self._changed, self._running = Condition(), 0
        self._idle_foremen, self._is_closed = at_once, False

    def submit(self, key: Hashable, job: Callable[[], Made]) -> Future[Made]:
        with self._changed:
            if self._is_closed:
                raise FallbackError(Reason.OVERLOADED)
            if key in self._queue or key not in self._futures:
                self._queue.pop(key, None)
                self._queue[key] = job
            if len(self._queue) > LONGEST_QUEUE:
                self._drop(next(iter(self._queue)))
            if self._idle_foremen:
                self._idle_foremen -= 1
                Thread(target=self._work_through, daemon=True).start()
            return self._futures.setdefault(key, Future())

    def close(self) -> None:
        """Waits for the jobs in hand, because ONNX Runtime aborts a process that exits in mid-run."""
        with self._changed:
            self._is_closed = True
            for key in list(self._queue):
                self._drop(key)
            self._changed.wait_for(lambda: not self._running, PATIENCE)

    def _drop(self, key: Hashable) -> None:
        del self._queue[key]
        self._futures.pop(key).set_exception(FallbackError(Reason.OVERLOADED))

    def _work_through(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: not self._queue or self._running < MOST_RUNNING)
                if not self._queue:
                    self._idle_foremen += 1
                    return
                self._running += 1
                worker = Thread(target=self._settle, args=self._queue.popitem(), daemon=True)
            worker.start()
            worker.join(PATIENCE)

    def _settle(self, key: Hashable, job: Callable[[], Made]) -> None:
        try:
            settle = partial(Future.set_result, result=job())
        except Exception as error:
            settle = partial(Future.set_exception, exception=error)
        with self._changed:
            settle(self._futures.pop(key))
            self._running -= 1
            self._changed.notify_all()
