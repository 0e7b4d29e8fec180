import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from intone import Restyler
from intone.cli import main
from intone.middleware.bootstrap import Model
from intone.middleware.inference.devices import Device
from intone.middleware.inference.styler import Styler
from intone.middleware.service.service import Service
from intone.persona_store.store import PersonaStore
from intone.settings import Settings
from postgres import running_postgres
from scripted import Polite, with_engine_and_pivot
from servers import serving

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    """No test sees the user's store or settings. Only the prepared models are shared: they are slow to make."""
    for name in os.environ:
        if name.startswith("INTONE_") and name != "INTONE_MODELS":
            monkeypatch.delenv(name)
    monkeypatch.setenv("INTONE_STORE", str(tmp_path / "store.db"))
    monkeypatch.setenv("INTONE_THREADS", "1")
    monkeypatch.setenv("RASA_TELEMETRY_ENABLED", "false")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the evaluation data in ../shared, which is not part of the repository")
    return SHARED


@pytest.fixture(scope="session")
def model_folder():
    return Settings.load(model="builtin", device="cpu").model_folder()


@pytest.fixture(scope="session")
def graphs(model_folder):
    return model_folder.graphs(Device.CPU, threads=1)


@pytest.fixture(scope="session")
def model(model_folder, graphs):
    return Model(model_folder, graphs)


@pytest.fixture(scope="session")
def styler(model_folder, graphs):
    return Styler(model_folder.path, graphs)


@pytest.fixture(scope="session")
def restyler(model_folder, tmp_path_factory):
    store = tmp_path_factory.mktemp("store") / "store.db"
    with Restyler(store=store, model=model_folder.path, device="cpu", threads=1) as made:
        yield made


@pytest.fixture
def store(tmp_path):
    opened = PersonaStore(tmp_path / "store.db")
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def serve(model, tmp_path):
    """Starts the real service on loopback. Unless told otherwise, a quick scripted engine writes for it."""
    with ExitStack() as running:

        def start(engine=None, *, load_model=None, store=tmp_path / "store.db", **given):
            settings = Settings.load(**{"persona": "concierge", "deadline": 60, "store": store} | given)
            scripted = with_engine_and_pivot(model, settings, engine or Polite())
            service = Service(settings, settings.open_store, load_model or (lambda: scripted))
            return running.enter_context(serving(service))

        yield start


@pytest.fixture
def intone(monkeypatch, capsys):
    """Runs a command, and gives its exit code or message, and its lines of output."""
    monkeypatch.setattr("gc.freeze", lambda: None)  # or each command would keep the garbage of those before it

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["intone", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().out.splitlines()

    return run


@pytest.fixture
def quick_model(model, monkeypatch):
    """Commands get the loaded reader and the scripted engine."""
    engine = Polite()
    monkeypatch.setattr(Settings, "load_model", lambda settings, **_: with_engine_and_pivot(model, settings, engine))
    monkeypatch.setattr(Settings, "load_reader", lambda _: model.reader)
    return engine


@pytest.fixture(scope="session")
def dialogues():
    return lambda *replies: [{"turns": [{"speaker": "agent", "text": reply}]} for reply in replies]


@pytest.fixture
def jsonl(tmp_path):
    def write(*records):
        path = tmp_path / "lines.jsonl"
        path.write_text("".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records), "utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def tiny_bases(model_folder, tmp_path_factory):
    """A random T5 and DeBERTa, as Transformers saves them, with the real tokenizers."""
    import torch
    import transformers

    torch.manual_seed(0)
    t5 = transformers.T5Config(
        d_model=32,
        d_kv=8,
        d_ff=64,
        num_heads=4,
        num_layers=2,
        feed_forward_proj="gated-gelu",
        tie_word_embeddings=False,
        decoder_start_token_id=0,
    )
    deberta = transformers.DebertaV2Config(
        hidden_size=32, intermediate_size=64, num_attention_heads=4, num_hidden_layers=2, num_labels=3,
        pooler_hidden_size=32, relative_attention=True, position_buckets=256, pos_att_type=["p2c", "c2p"],
        share_att_key=True, norm_rel_ebd="layer_norm", position_biased_input=False, initializer_range=0.2,
    )  # fmt: skip
    models = {
        "styler": transformers.T5ForConditionalGeneration(t5),
        "reader": transformers.DebertaV2ForSequenceClassification(deberta),
    }
    bases = {}
    for name, tiny in models.items():
        folder = tmp_path_factory.mktemp(name)
        tiny.eval().save_pretrained(folder)
        (folder / "tokenizer.json").write_bytes((model_folder.path / f"{name}_tokenizer.json").read_bytes())
        bases[name] = folder, tiny
    return bases


@pytest.fixture(scope="session")
def tiny_style_encoder(model_folder, tmp_path_factory):
    """A random RoBERTa of width 16, as sentence-transformers saves it."""
    import torch
    import transformers
    from sentence_transformers import SentenceTransformer

    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("style")
    shape = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2, "num_hidden_layers": 1}
    transformers.RobertaModel(transformers.RobertaConfig(vocab_size=30522, **shape)).save_pretrained(folder / "bare")
    tokenizer = str(model_folder.path / "embedder_tokenizer.json")
    transformers.PreTrainedTokenizerFast(tokenizer_file=tokenizer, pad_token="[PAD]").save_pretrained(folder / "bare")
    SentenceTransformer(str(folder / "bare"), device="cpu").save(str(folder / "encoder"), create_model_card=False)
    return folder / "encoder"
