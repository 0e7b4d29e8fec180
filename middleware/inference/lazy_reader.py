"""Opens the reader's graph when it is first run, since the local engine's live path never needs it."""

import logging
from collections.abc import Callable
from pathlib import Path
from threading import Condition, Lock, Thread
from typing import Any

from cachetools import cached

from intone.middleware.errors import FallbackError
from intone.middleware.inference.sessions import Array, Graph
from intone.middleware.types import Reason
from intone.persona_store.errors import IntoneError

log = logging.getLogger(__name__)

_DOWNLOADING = "The model that checks wordings is being downloaded (570 MB, once). Try again in a minute."


class LazyReaderGraph:
    """`open_graph` also downloads the reader if its `file` is missing.

    Unless it `waits`, that download runs in the background, and callers are refused until it is done.
    """

    def __init__(self, open_graph: Callable[[], Graph], file: Path, *, waits: bool) -> None:
        self._opened = cached({}, condition=Condition())(open_graph)
        self._file = file
        self._waits = waits
        self._downloading = Lock()
        self._fault: IntoneError | None = None

    def __call__(self, tokens: Array) -> list[Any]:
        if self._waits or self._file.exists():
            return self._opened()(tokens)
        fault = self._fault
        if self._downloading.acquire(blocking=False):
            Thread(target=self._download, daemon=True).start()
        if fault:
            raise FallbackError(Reason.MODEL, f"{_DOWNLOADING} The last attempt failed: {fault}")
        raise FallbackError(Reason.DEADLINE, _DOWNLOADING)

    def _download(self) -> None:
        try:
            self._opened()
        except IntoneError as error:
            log.warning("%s", error)
            self._fault = error
        finally:
            self._downloading.release()
