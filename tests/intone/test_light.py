"""What a process loads, seen from a fresh one."""

import json
import subprocess
import sys

import pytest

# Stands in for an installation with only the `cpu` extra, on a machine with no network.
BARE = """
import atexit, json, socket, sys
for name in "torch transformers onnx onnxscript huggingface_hub safetensors sklearn rasa_sdk accelerate".split():
    sys.modules[name] = None
socket.socket.connect = None
atexit.register(lambda: print(json.dumps([name for name, module in sys.modules.items() if module])))
from intone.cli import main
main()
"""


def bare(*words):
    run = subprocess.run([sys.executable, "-c", BARE, *map(str, words)], capture_output=True, text=True)
    *output, loaded = run.stdout.splitlines()
    return "\n".join(output), run.stderr, {name.partition(".")[0] for name in json.loads(loaded)}


def test_help_loads_nothing_heavy():
    output, _, loaded = bare("--help")
    assert "restyle" in output
    assert loaded.isdisjoint({"numpy", "onnxruntime", "sqlalchemy", "pydantic", "fastapi", "httpx", "tokenizers"})


def test_a_prepared_folder_restyles_without_torch_or_a_network(model_folder):
    output, *_ = bare(
        "restyle", "--persona", "concierge", "--json", "--model", model_folder.path, "Do you want a receipt?"
    )
    assert json.loads(output)["status"] == "restyled"


@pytest.mark.parametrize(("command", "extra"), [("prepare", "export"), ("train", "train"), ("actions", "rasa")])
def test_a_missing_extra_names_its_install_command(monkeypatch, tmp_path, command, extra):
    monkeypatch.setenv("INTONE_MODELS", str(tmp_path))
    assert f"pip install 'intone[{extra}]'" in bare(command)[1]
