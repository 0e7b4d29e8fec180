"""Opens the store and loads the model, and keeps trying while either is out of reach."""

import logging
from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from intone.middleware.errors import FallbackError
from intone.middleware.types import Reason
from intone.persona_store.errors import IntoneError

log = logging.getLogger(__name__)

Opened = TypeVar("Opened")


class Resource(Generic[Opened]):
    def __init__(self, opener: Callable[[], Opened], reason: Reason) -> None:
        self._opener = opener
        self._reason = reason
        self._opening = Lock()
        self.opened: Opened | None = None
        self.fault: str | None = "It is still starting."

    def get(self) -> Opened:
        """This never opens it: that can take minutes, and must not happen inside a request."""
        if self.opened is None:
            raise FallbackError(self._reason, self.fault)
        return self.opened

    def try_to_open(self) -> None:
        with self._opening:
            if self.opened is None:
                self._open()

    def _open(self) -> None:
        try:
            self.opened = self._opener()
            self.fault = None
        except Exception as error:
            fault = str(error) if isinstance(error, IntoneError) else repr(error)
            if fault != self.fault:
                log.error("Replies go out plain: %s", self._reason, extra={"fields": {"detail": fault}})
            self.fault = fault
