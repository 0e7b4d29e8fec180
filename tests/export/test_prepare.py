import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

from intone.export import build, hub
from intone.export.adapter import adapted, save_adapter
from intone.export.benchmarks.peers import distinct
from intone.export.prepare import prepared
from intone.export.pretrained import load_deberta, load_t5
from intone.export.reader import ReaderNetwork
from intone.export.styler import Packed, StylerNetwork
from intone.export.trained import READER_ADAPTER, STYLER_ADAPTER, Trained
from intone.export.verify import verify
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import READER_TOKENIZER, ModelFolder
from intone.middleware.inference.probabilities import log_softmax
from intone.middleware.inference.reader import Reader
from intone.middleware.inference.sessions import GraphName, on_host
from intone.middleware.inference.styler import Styler
from intone.middleware.inference.tree import Tree
from intone.middleware.inference.trial import run_once
from intone.middleware.types import Situation
from intone.persona_store.errors import IntoneError

pytestmark = pytest.mark.xdist_group("prepare")  # so that the tiny model is built once


@pytest.fixture(scope="module")
def trained(tiny_bases, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "tiny"
    folder.mkdir()
    t5, deberta = tiny_bases["styler"][0], tiny_bases["reader"][0]
    save_adapter(adapted(StylerNetwork(load_t5(t5)), 2), folder / STYLER_ADAPTER, str(t5))
    save_adapter(adapted(ReaderNetwork(load_deberta(deberta)), 2), folder / READER_ADAPTER, str(deberta))
    return folder


@pytest.fixture(scope="module")
def built(trained, tmp_path_factory):
    return prepared(str(trained), tmp_path_factory.mktemp("models"), Device.CPU).path


@pytest.fixture
def models(built, tmp_path):
    return shutil.copytree(built.parent, tmp_path / "models")


@pytest.fixture
def builds(built, monkeypatch):
    """Counts builds, and makes each a quick copy."""
    calls = []
    monkeypatch.setattr(
        build, "build", lambda *asked: calls.append(shutil.copytree(built, asked[2], dirs_exist_ok=True))
    )
    return calls


def test_a_prepared_model_opens_by_name_or_path_without_building(trained, models, builds):
    assert {prepared(str(name), models, Device.CPU).path for name in (trained, "tiny", models / "tiny")} == {
        models / "tiny"
    }
    assert builds == []


def test_callers_at_once_build_once(trained, tmp_path, builds):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: prepared(str(trained), tmp_path / "new", Device.CPU), range(3)))
    assert len(builds) == 1


def test_a_model_is_rebuilt_when_its_adapters_change(trained, models, builds, monkeypatch):
    monkeypatch.setattr(Trained, "digest", lambda _: "another")
    prepared(str(trained), models, Device.CPU)
    assert len(builds) == 1


@pytest.mark.parametrize("name", ["manifest.json", "cpu/decoder_step.weights", "styler_tokenizer.json"])
@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_damage_is_named_and_prepare_mends_it(trained, models, builds, name, damage):
    damage(models / "tiny" / name)
    with pytest.raises(IntoneError, match=f"damaged: .*{name}"):
        prepared(str(trained), models, Device.CPU)
    assert prepared(str(trained), models, Device.CPU, repair=True).manifest.devices == [Device.CPU]


def test_a_folder_from_a_newer_release_is_left_alone(trained, models, builds):
    (models / "tiny/manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(IntoneError, match="newer"):
        prepared(str(trained), models, Device.CPU, repair=True)
    assert builds == []


def test_a_failed_download_is_named_and_leaves_nothing(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise ConnectionError("no route\nlong advice")

    monkeypatch.setattr(hub, "snapshot_download", refuse)
    with pytest.raises(IntoneError, match=r"Could not download google/flan-t5-small .*: no route$"):
        prepared("builtin", tmp_path / "new", Device.CPU)
    assert [path for path in (tmp_path / "new").iterdir() if path.is_dir()] == []


@pytest.mark.parametrize("name", [GraphName.PERSONA_ENCODER, GraphName.SCORER, GraphName.READER])
def test_a_trial_run_finds_a_graph_that_opens_but_fails(built, name):
    def fail(*_):
        raise RuntimeError("no kernel image")

    def run(graphs):
        run_once(Styler(built, graphs), Reader(built / READER_TOKENIZER, graphs[GraphName.READER]))

    graphs = ModelFolder.open(built).graphs(Device.CPU, threads=1)
    run(graphs)
    with pytest.raises(IntoneError, match="does not run: no kernel image"):
        run(graphs | {name: fail})


def test_verification_refuses_a_wrong_graph(trained, built):
    reference = build.TorchModel.load(Trained(trained)).graphs()
    name = GraphName.STYLED_ENCODER
    with pytest.raises(IntoneError, match="styled_encoder differs"):
        verify(
            built, reference | {name: lambda *inputs: [-on_host(each) for each in reference[name](*inputs)]}, reference
        )


@torch.no_grad()
def test_the_tree_of_cached_steps_matches_the_pass_that_training_takes(trained, built):
    graphs = build.TorchModel.load(Trained(trained)).graphs()
    step, runtime = graphs[GraphName.DECODER_STEP], Styler(built, graphs)
    encoded = runtime.encode("It is here.", runtime.style_of(["Yay!"]), Situation(), 1)
    target, tree = list(range(0, 1100, 10)), Tree(step, encoded)
    for done in range(0, len(target), 10):
        tree.grow([(edit_level, *target[: done + more]) for edit_level in (0, 1) for more in range(1, 11)])
    context = [tuple(each.tensor for each in encoded.context[at : at + 2]) for at in (0, 2)]
    source = Packed.of([[0] * int((encoded.context_bias == 0).sum())])
    whole = step.module.styler.read_targets(
        Packed.of([target]), torch.tensor([1]), source, context, torch.tensor([True])
    )
    expected = log_softmax(whole[-1].numpy() @ encoded.head.numpy().T)
    np.testing.assert_allclose(tree.log_probabilities[(1, *target)], expected, atol=1e-3)


def test_export_writes_a_folder_that_opens_elsewhere(intone, built, tmp_path):
    assert intone("export", "copy", "--model", built) == (0, ["copy"])
    assert prepared("copy", tmp_path / "no models", Device.CPU).manifest.devices == [Device.CPU]
    assert "exists already" in intone("export", "copy", "--model", built)[0]


def test_bench_races_every_peer(intone, built, monkeypatch, tmp_path):
    monkeypatch.setattr("intone.export.benchmarks.model.REPLIES", ["What is your order number?"])
    monkeypatch.setattr("intone.export.benchmarks.model.PAUSE", 0)
    monkeypatch.setattr("intone.export.benchmarks.processes.STARTS", 1)
    monkeypatch.setenv("INTONE_MODELS", str(tmp_path))
    [line] = intone("bench", "--json", "--model", built)[1]
    figures = json.loads(line)
    for peer in ("torch", "transformers", "optimum", "ctranslate2"):
        ratio = figures[f"{peer}_candidates_ms"] / figures["candidates_ms"]
        assert figures[f"speedup_vs_{peer}"] == pytest.approx(ratio, abs=0.02, rel=0.05)
    assert {
        "pipeline_vs_torch",
        "throughput_gain",
        "pipeline_p95_ms",
        "tenfold_reply_cost",
        "startup_s",
        "first_reply_s",
        "scoring_share_of_arithmetic",
    } <= figures.keys()


def test_a_peer_scores_no_candidate_that_begins_another():
    assert distinct([[1, 2], [1, 2, 3], [1, 4], [1, 4], [1]]) == [[1, 2, 3], [1, 4]]


@pytest.mark.parametrize(("more", "cause"), [((), "Give both"), (("--released-model", "."), "not a checkout")])
def test_bench_refuses_a_release_that_it_cannot_run(intone, more, cause):
    assert cause in intone("bench", "--released", ".", *more)[0]
