"""Starts rasa-sdk's own server, on the address that was asked for."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

from rasa_sdk import grpc_server
from rasa_sdk.__main__ import main_from_args
from rasa_sdk.endpoint import create_argument_parser

from intone.persona_store.errors import IntoneError


class _OnHost:
    """The SDK's gRPC server always asks for every address, as "[::]:port"."""

    def __init__(self, server: Any, host: str) -> None:
        self._server = server
        self._host = f"[{host}]" if ":" in host else host

    def add_insecure_port(self, address: str) -> None:
        self._server.add_insecure_port(address.replace("[::]", self._host))

    def add_secure_port(self, address: str, **credentials: Any) -> None:
        self._server.add_secure_port(address.replace("[::]", self._host), **credentials)


def run(options: Sequence[str], host: str, workers: int | None) -> None:
    arguments = create_argument_parser().parse_args(options)
    if find_spec(arguments.actions.partition(".")[0]) is None:
        raise IntoneError(f"There is no module {arguments.actions!r}. Run this in the bot's folder, or use --actions.")
    os.environ["SANIC_HOST"] = host
    if workers:
        os.environ["ACTION_SERVER_SANIC_WORKERS"] = str(workers)
    sdk: Any = grpc_server
    bind = sdk._initialise_port
    sdk._initialise_port = lambda server, *rest: bind(_OnHost(server, host), *rest)
    main_from_args(arguments)
