"""Turns Intone on inside a Rasa action server."""

import atexit
import os
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from intone.middleware.rasa import intone_rasa
from intone.middleware.service.json_log import log_as_json
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.service import Service
from intone.middleware.service.streams import open_stream
from intone.persona_store.errors import IntoneError
from intone.settings import Settings

# Sanic gives up on a worker that has not started after 30 seconds.
LOADING_WAIT = 20
_services: dict[int, Service] = {}  # by process, because a forked worker inherits no threads


def restyle_actions(persona: str | None = None, *, url: str | None = None) -> None:
    """Restyle what every action says. Call this once, from any module that the action server imports.

    With `url`, or `INTONE_URL`, it asks that `intone serve`. Otherwise each worker loads the model.
    """
    # An HTTP server's main process serves nothing, and should not hold a model.
    turn_on(Settings.load(persona=persona, url=url), load_now="--grpc" in sys.argv)


def turn_on(settings: Settings, *, load_now: bool) -> None:
    """Install the hook. Unless `load_now` is set, a model is loaded only in the workers."""
    if settings.url:
        token = settings.token and settings.token.get_secret_value()
        timeout = settings.deadline + 1
        persona = None if settings.split else settings.persona  # a request's own persona would outrank the split
        intone_rasa.install(intone_rasa.Client(settings.url, token or None, persona, timeout, settings.shadow))
        return
    with suppress(IntoneError):  # each worker reports it, and keeps trying
        settings.model_folder()
    intone_rasa.install(_started(settings) if load_now else _InProcess(settings))


@dataclass(frozen=True)
class _InProcess:
    """Holds only settings, because it is pickled into each worker. There it starts to load the model."""

    settings: Settings

    def __reduce__(self) -> tuple[Any, ...]:
        return _started, (self.settings,)

    async def __call__(self, ask: dict[str, Any], started: float) -> str:
        result = await _service(self.settings, wait=0).restyle(RestyleRequest.model_validate(ask), started)
        return result.text

    async def stream(self, ask: dict[str, Any], chunks: AsyncIterator[str]) -> AsyncIterator[dict[str, Any]]:
        stream = await open_stream(_service(self.settings, wait=0), RestyleRequest.model_validate(ask))
        async for result in stream.over(chunks):
            yield {"text": result.text, "original": result.original}


def _started(settings: Settings) -> _InProcess:
    _service(settings, LOADING_WAIT)
    return _InProcess(settings)


def _service(settings: Settings, wait: float) -> Service:
    if os.getpid() not in _services:
        log_as_json("intone.middleware")
        service = settings.service()
        _services[os.getpid()] = service
        atexit.register(service.close)
        service.start(wait)
    return _services[os.getpid()]
