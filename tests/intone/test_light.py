"""What a process loads, seen from a fresh one."""

import json
import subprocess
import sys

import pytest

from intone.export.contents import EMBEDDER
from intone.export.hub import fetch
from intone.persona_store.store import PersonaStore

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
NOT_FOR_ONE_REPLY = {
    *("alembic", "chardet", "fastapi", "httpx", "huggingface_hub", "jinja2", "lemminflect", "openai", "openpyxl"),
    *("phonenumbers", "prometheus_client", "py3langid", "rich", "sqlalchemy.dialects.postgresql"),
    "intone.cli.personas",
    "intone.middleware.admin",
    "intone.middleware.engines.pivot.engine",
    "intone.middleware.service.service",
    "intone.persona_store.importing.examples",
}


def bare(*words):
    run = subprocess.run([sys.executable, "-c", BARE, *map(str, words)], capture_output=True, text=True)
    *output, loaded = run.stdout.splitlines()
    return "\n".join(output), run.stderr, set(json.loads(loaded))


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


def test_one_reply_loads_only_what_it_needs(model_folder, tmp_path):
    PersonaStore(tmp_path / "store.db").close()
    places = ("--model", model_folder.path, "--store", tmp_path / "store.db")
    output, _, loaded = bare("restyle", "--persona", "concierge", "--json", *places, "What is your order number?")
    assert json.loads(output)["status"] == "restyled"
    assert not loaded & NOT_FOR_ONE_REPLY


@pytest.mark.parametrize("warm", [True, False])
def test_only_a_warm_model_loads_ahead_what_few_replies_need(model_folder, warm):
    script = f"""
import sys
from intone.middleware.languages.en.licences.inventory import inventory
from intone.middleware.languages.en.patterns import MENU_PATH
from intone.settings import Settings

Settings.load(model=sys.argv[1]).load_model({"" if warm else "warm=False"})
patterns = [MENU_PATH, *(swap.pattern for swap in inventory().swaps)]
print({{"jinja2" in sys.modules, "phonenumbers" in sys.modules, *("compiled" in vars(each) for each in patterns)}})
"""
    run = subprocess.run([sys.executable, "-c", script, model_folder.path], capture_output=True, text=True)
    assert run.stdout.strip() == str({warm}), run.stderr


def test_the_first_reply_needs_neither_torch_nor_the_reader(monkeypatch, tmp_path):
    fetch("google/flan-t5-small")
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
