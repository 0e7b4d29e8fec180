"""Lets two replies share the CPU.

ONNX Runtime's threads spin between products, so a second caller beside a full set of them slows both and gains
nothing. While there are two, the graphs therefore run in twin sessions that have half the threads.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from threading import get_ident
from typing import Any

from intone.middleware.inference.sessions import Array, DeviceTensor, Graph, GraphName

# Nearly all of a reply's time goes to these.
TWINNED = (GraphName.STYLED_ENCODER, GraphName.DECODER_STEP, GraphName.READER)


class Cores:
    def __init__(self, wide: Mapping[GraphName, Graph], narrow: Mapping[GraphName, Graph]) -> None:
        self._wide, self._narrow = wide, narrow
        self._writers: set[int] = set()
        self.graphs: dict[GraphName, Graph] = {name: partial(self._run, name) for name in wide}
        self.replies_at_once = 2 if narrow else 1

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._writers.add(get_ident())
        try:
            yield
        finally:
            self._writers.remove(get_ident())

    def _run(self, name: GraphName, *inputs: Array | DeviceTensor) -> list[Any]:
        is_shared = name in self._narrow and self._writers - {get_ident()}
        return (self._narrow if is_shared else self._wide)[name](*inputs)
