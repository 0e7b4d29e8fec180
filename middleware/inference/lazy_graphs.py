"""Opens a graph when it is first run, since the local engine's live path needs only some of a folder's."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Condition, Lock, Thread
from typing import Any

from cachetools import cached

from intone.middleware.errors import FallbackError
from intone.middleware.inference.sessions import Array, DeviceTensor, Graph
from intone.middleware.types import Reason
from intone.persona_store.errors import IntoneError

log = logging.getLogger(__name__)

_DOWNLOADING = "The model that checks wordings is being downloaded (570 MB, once). Try again in a minute."


class LazyGraph:
    def __init__(self, open_graph: Callable[[], Graph]) -> None:
        self.opened = cached({}, condition=Condition())(open_graph)

    def __call__(self, *inputs: Array | DeviceTensor) -> list[Any]:
        return self.opened()(*inputs)


@contextmanager
def opening(graphs: Iterable[Graph | None]) -> Iterator[None]:
    """Open graphs on another core while the body runs. One that fails to open fails again when it is run."""
    with ThreadPoolExecutor(1) as pool:
        for graph in graphs:
            if isinstance(graph, LazyGraph):
                pool.submit(graph.opened)
        yield


class LazyReaderGraph:
    """`open_graph` also downloads the reader if its `file` is missing.

    Unless it `waits`, that download runs in the background, and callers are refused until it is done.
    """

    def __init__(self, open_graph: Callable[[], Graph], file: Path, *, waits: bool) -> None:
        self._graph = LazyGraph(open_graph)
        self._file = file
        self._waits = waits
        self._downloading = Lock()
        self._fault: IntoneError | None = None

    def __call__(self, tokens: Array) -> list[Any]:
        if self._waits or self._file.exists():
            return self._graph(tokens)
        fault = self._fault
        if self._downloading.acquire(blocking=False):
            Thread(target=self._download, daemon=True).start()
        if fault:
            raise FallbackError(Reason.MODEL, f"{_DOWNLOADING} The last attempt failed: {fault}")
        raise FallbackError(Reason.DEADLINE, _DOWNLOADING)

    def _download(self) -> None:
        try:
            self._graph.opened()
        except IntoneError as error:
            log.warning("%s", error)
            self._fault = error
        finally:
            self._downloading.release()
