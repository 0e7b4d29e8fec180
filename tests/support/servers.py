"""Starts servers for tests, always on loopback."""

import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import httpx
import pytest
import uvicorn
from prometheus_client.parser import text_string_to_metric_families

from intone.middleware.rasa.domain import Domain
from intone.middleware.web.server import create_app

PATIENCE = int(os.getenv("TEST_PATIENCE", "180"))  # only so that a broken test ends
TIME_TO_STOP = 20  # seconds; rasa-sdk's server at times ignores a signal that comes soon after its start


def needed(found, what):
    """CI installs every program, so there a missing one is a failure."""
    if not found:
        (pytest.fail if os.getenv("REQUIRE_PROGRAMS") else pytest.skip)(f"needs {what}")
    return found


def program(name):
    return needed(shutil.which(name), f"{name} on the PATH")


def rasa_python():
    return needed(os.getenv("RASA_PYTHON"), "RASA_PYTHON, a Python 3.10 with Rasa 3.6")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition):
    until = time.monotonic() + PATIENCE
    while time.monotonic() < until:
        with suppress(httpx.TransportError, OSError):
            if found := condition():
                return found
        time.sleep(0.1)
    raise AssertionError("it never happened")


def client_of(port):
    return httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)


@contextmanager
def running(command, port, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            eventually(lambda: process.poll() is not None or not socket.create_connection(("127.0.0.1", port)).close())
            assert process.poll() is None
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(TIME_TO_STOP)
            process.kill()


@contextmanager
def serving(service):
    """The client has the service as `.service`."""
    port = free_port()
    service.start()
    app = create_app(service, Domain(service.settings.domain))
    server = uvicorn.Server(uvicorn.Config(app, host="127.0.0.1", port=port, log_config=None, access_log=False))
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    eventually(lambda: server.started)
    try:
        with client_of(port) as client:
            client.service = service
            yield client
    finally:
        server.should_exit = True
        thread.join()


def metric(client, name, **labels):
    families = text_string_to_metric_families(client.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples if sample.name == name)
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())
