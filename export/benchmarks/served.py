"""A real `intone serve` on a throw-away store, and a client too light to hide its time."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil

from intone.middleware.inference.folder import ModelFolder
from intone.persona_store.errors import IntoneError

PERSONA = "concierge"


@dataclass(frozen=True)
class Served:
    port: int
    process: psutil.Process

    def connection(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port)


def timed(connection: HTTPConnection, path: str, body: object = None, **headers: str) -> tuple[float, Any]:
    """Return the milliseconds and the answer. A body makes it a POST, and goes as JSON unless it is bytes."""
    sent = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Content-Type": "application/json"} | headers
    started = time.perf_counter()
    connection.request("GET" if sent is None else "POST", path, sent, headers)
    response = connection.getresponse()
    answer = response.read()
    ms = (time.perf_counter() - started) * 1000
    if response.status >= 300:
        raise IntoneError(f"The benchmark's service answered {path} with {response.status}.")
    return ms, json.loads(answer) if answer and response.headers.get_content_subtype() == "json" else answer


@contextmanager
def served(folder: ModelFolder, scratch: Path, *options: str) -> Iterator[Served]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["serve", "--port", str(port), "--persona", PERSONA, "--store", "store.db", *options]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("INTONE_")}
    environment |= {"INTONE_MODEL": str(folder.path.resolve()), "INTONE_DEVICE": "cpu"}
    with (scratch / "serve.log").open("wb") as log:
        process = subprocess.Popen([sys.executable, "-m", "intone", *command], cwd=scratch, env=environment, stderr=log)
    try:
        while process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        else:
            raise IntoneError(f"The benchmark's service did not start: {(scratch / 'serve.log').read_text()}")
        yield Served(port, psutil.Process(process.pid))
    finally:
        process.terminate()
        process.wait()
