"""Starts Rasa 3.6, its action server and Intone, and lets you talk to the bot: `python examples/rasa_bot/chat.py`.

The first run installs Rasa (2.5 GB) beside this file, with `python3.10`. RASA_PYTHON names one that has it already.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx

HERE = Path(__file__).resolve().parent
INTONE = [sys.executable, "-m", "intone"]


def rasa_python() -> str:
    if os.getenv("RASA_PYTHON"):
        return os.environ["RASA_PYTHON"]
    python = str(HERE / ".venv/bin/python")
    if not (HERE / ".venv/bin/rasa").exists():
        if not shutil.which("python3.10"):
            sys.exit("Rasa 3.6 needs python3.10 on the PATH.")
        print("Installing Rasa", file=sys.stderr)
        subprocess.run(["python3.10", "-m", "venv", HERE / ".venv"], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "uv"], check=True)
        subprocess.run([python, "-m", "uv", "pip", "install", "--quiet", "rasa==3.6.21"], check=True)
    return python


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


def start_bot(bot: Path, running: ExitStack) -> str:
    """Returns Rasa's URL, once all three servers answer."""
    python = rasa_python()
    log = running.enter_context((bot / "servers.log").open("w"))
    ports = {name: free_port() for name in ("intone", "actions", "rasa")}
    urls = {name: f"http://127.0.0.1:{port}" for name, port in ports.items()}
    os.environ.update(RASA_TELEMETRY_ENABLED="false", SANIC_HOST="127.0.0.1")
    os.environ.update(INTONE_URL=urls["intone"], ACTIONS_URL=f"{urls['actions']}/webhook")
    servers: list[subprocess.Popen[bytes]] = []

    def start(*command: str) -> None:
        server = subprocess.Popen(command, cwd=bot, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        running.callback(server.wait)
        running.callback(server.terminate)
        servers.append(server)

    subprocess.run([*INTONE, "rasa", "init"], cwd=bot, check=True, capture_output=True)
    start(*INTONE, "serve", "--port", ports["intone"])
    start(python, "-m", "rasa_sdk", "--actions", "actions", "--port", ports["actions"])
    print("Training and starting the bot", file=sys.stderr)
    subprocess.run([python, "-m", "rasa", "train"], cwd=bot, stdout=log, stderr=log, check=True)
    start(python, "-m", "rasa", "run", "-i", "127.0.0.1", "-p", ports["rasa"])
    for url in urls.values():
        while not answers(url):
            if any(server.poll() is not None for server in servers):
                sys.exit((bot / "servers.log").read_text())
            time.sleep(0.5)
    print(f"Try hello, book, status or /restart; Ctrl-D ends. The console is at {urls['intone']}", file=sys.stderr)
    return urls["rasa"]


def answers(url: str) -> bool:
    with suppress(httpx.HTTPError):
        return bool(httpx.get(url, trust_env=False).status_code)
    return False


def main() -> None:
    with ExitStack() as running, suppress(EOFError, KeyboardInterrupt):
        bot = Path(running.enter_context(tempfile.TemporaryDirectory()), "bot")
        shutil.copytree(HERE, bot, ignore=shutil.ignore_patterns(".venv"))
        rasa = httpx.Client(base_url=start_bot(bot, running), timeout=120, trust_env=False)
        while True:
            for message in rasa.post("/webhooks/rest/webhook", json={"sender": "you", "message": input("> ")}).json():
                buttons = (f"  [{button['title']}] {button['payload']}" for button in message.get("buttons", []))
                print(message.get("text", ""), *buttons, sep="\n")


if __name__ == "__main__":
    main()
