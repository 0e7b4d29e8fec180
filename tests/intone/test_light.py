"""What a process loads, seen from a fresh one."""

import json
import subprocess
import sys

import pytest

from intone.export.contents import EMBEDDER
from intone.export.hub import fetch

# Stands in for an installation with only the `cpu` extra, on a machine with no network.
BARE = """
import atexit, json, socket, sys
for name in "torch transformers onnx onnxscript onnx_ir sklearn rasa_sdk accelerate".split():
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
    output, _, loaded = bare(
        "restyle", "--persona", "concierge", "--json", "--model", model_folder.path, "Do you want a receipt?"
    )
    assert json.loads(output)["status"] == "restyled"
    assert "huggingface_hub" not in loaded


def test_the_first_reply_needs_neither_torch_nor_the_reader(monkeypatch, tmp_path):
    fetch("google/flan-t5-base")
    fetch("cross-encoder/nli-deberta-v3-small", ["tokenizer.json"])
    fetch(EMBEDDER, ["onnx/model.onnx", "tokenizer.json"])
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("INTONE_MODELS", str(tmp_path))
    output, *_ = bare("restyle", "--persona", "concierge", "--json", "Do you want a receipt?")
    assert json.loads(output)["status"] == "restyled"
    assert not list(tmp_path.glob("builtin/cpu/reader*"))


@pytest.mark.parametrize(("command", "extra"), [("bench", "export"), ("train", "train"), ("actions", "rasa")])
def test_a_missing_extra_names_its_install_command(monkeypatch, tmp_path, command, extra):
    monkeypatch.setenv("INTONE_MODELS", str(tmp_path))
    assert f"pip install 'intone[{extra}]'" in bare(command)[1]
