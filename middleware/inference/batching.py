"""Puts different callers' jobs into one run of a graph."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from threading import Condition
from typing import Generic, TypeVar

Job = TypeVar("Job")
Made = TypeVar("Made")


class Batcher(Generic[Job, Made]):
    """No job waits for company: a batch is whatever has arrived while the one before it ran."""

    def __init__(self, run: Callable[[Sequence[Job]], Sequence[Made]], most: int) -> None:
        self._run = run
        self._most = most
        self._waiting: dict[Future[Made], tuple[Hashable, Job]] = {}
        self._is_running = False
        self._changed = Condition()

    def __call__(self, group: Hashable, job: Job) -> Made:
        """Only jobs of one group share a run."""
        future = Future[Made]()
        with self._changed:
            self._waiting[future] = (group, job)
            try:
                self._changed.wait_for(lambda: future.done() or self._is_turn_of(future))
            except KeyboardInterrupt:  # a job that nobody will run must not hold up the queue
                self._waiting.pop(future, None)
                self._changed.notify_all()
                raise
            if future.done():
                return future.result()
            alike = [each for each, (its_group, _) in self._waiting.items() if its_group == group]
            batch = {each: self._waiting.pop(each)[1] for each in alike[: self._most]}
            self._is_running = True
        self._settle(batch)
        return future.result()

    def _is_turn_of(self, future: Future[Made]) -> bool:
        return not self._is_running and next(iter(self._waiting)) is future

    def _settle(self, batch: dict[Future[Made], Job]) -> None:
        try:
            for future, made in zip(batch, self._run(list(batch.values())), strict=True):
                future.set_result(made)
        except BaseException as error:  # whatever it is, the other callers must not wait for ever
            for future in batch:
                if not future.done():
                    future.set_exception(error)
        with self._changed:
            self._is_running = False
            self._changed.notify_all()
