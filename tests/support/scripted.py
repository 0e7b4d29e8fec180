"""Engines and an LLM server that do as a test says. What they propose still goes through the real checks."""

import copy
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from intone.middleware.engines.pivot.engine import Pivot
from intone.middleware.engines.protocol import Engine
from intone.middleware.types import Candidate

OPENERS = ["Kindly note that", "Please be advised that", "Just so you know,"]


class Scripted(Engine):
    name, version, concurrency = "tinystyler", "scripted", 1

    def __init__(self, *texts):
        self.texts, self.requests = texts, []

    def propose(self, request, passage):
        self.requests.append(request)
        if not self.texts:
            raise RuntimeError(f"failed on {passage.text}")
        return list(map(Candidate, self.texts))


class Polite(Scripted):
    """It waits while `free` is clear, and raises while `broken` is set."""

    def __init__(self):
        super().__init__()
        self.free, self.broken = threading.Event(), False
        self.free.set()

    def propose(self, request, passage):
        self.requests.append(request)
        self.free.wait()
        if self.broken:
            raise RuntimeError(f"failed on {passage.text}")
        rest = passage.text if passage.text.startswith("I ") else passage.text[0].lower() + passage.text[1:]
        openers = ["May I ask,"] if "?" in rest else OPENERS
        return [Candidate(f"{openers[(at + request.seed) % len(openers)]} {rest}") for at in range(3)]


def with_engine(model, engine):
    changed = copy.copy(model)
    changed.engines = changed.free_engines = {engine.name: engine}
    return changed


def with_engine_and_pivot(model, settings, engine, multilingual=None):
    changed = with_engine(model, engine)
    changed.pivot = Pivot(settings, model.embedder, model.reader, multilingual) if settings.llm_url else None
    changed.engines = {each.name: each for each in (engine, changed.pivot) if each}
    return changed


def says(content, finish_reason="stop", **more):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return lambda call: call.answer(200, {"choices": [choice], **more})


def fails(status, **headers):
    return lambda call: call.answer(status, {"error": f"Bad key {call.headers['Authorization']}"}, headers)


def hangs(call):
    call.rfile.read(1)  # returns when the client hangs up
    call.server.hung_up.set()


def drips(call):
    call.send_response(200)
    call.send_header("Content-Length", "1000000")
    call.end_headers()
    with suppress(OSError):
        while not call.server.hung_up.wait(0.05):
            call.wfile.write(b" ")
    call.server.hung_up.set()


class _Call(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path, self.body, self.headers, self.client_address))
        script = self.server.script
        (script.pop(0) if len(script) > 1 else script[0])(self)

    def answer(self, status, body, headers=None):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def scripted_llm():
    """Each call takes the next step of `.script`, and the last step repeats."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Call)
    server.script, server.calls, server.hung_up = [], [], threading.Event()
    server.url, server.block_on_close = f"http://127.0.0.1:{server.server_port}/v1", False
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    with server:
        yield server
        server.hung_up.set()
        server.shutdown()
