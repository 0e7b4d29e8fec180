"""Work that a service repeats in the background."""

import logging
from collections.abc import Callable
from threading import Event, Thread

log = logging.getLogger(__name__)


class PeriodicTasks:
    """Each has a thread of its own, so that a slow one holds up no other."""

    def __init__(self) -> None:
        self._stopped = Event()

    def every(self, seconds: float, task: Callable[[], object]) -> None:
        def repeat() -> None:
            last_fault = None
            while not self._stopped.wait(seconds):
                try:
                    task()
                    last_fault = None
                except Exception as error:
                    if str(error) != last_fault:
                        log.warning("%s", error)
                    last_fault = str(error)

        Thread(target=repeat, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
