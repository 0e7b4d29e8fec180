"""The built-in model, prepared with numpy from the graphs that ship."""

import json
import shutil
import time
from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from intone.export import filling, merging
from intone.export.build import TorchModel
from intone.export.filling import READER, REFERENCES, SKELETONS, STYLER
from intone.export.prepare import prepared
from intone.export.references import deviations_from, styler_outputs
from intone.export.trained import BUILT_IN, Trained
from intone.export.verify import verify
from intone.middleware.bootstrap import Model
from intone.middleware.engines.pivot.settings import LlmSettings
from intone.middleware.errors import FallbackError
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import MANIFEST, ModelFolder
from intone.middleware.inference.integrity import digest_of
from intone.middleware.inference.sessions import GraphName
from intone.persona_store.errors import IntoneError

pytestmark = pytest.mark.xdist_group("filling")  # so that the model is filled once

REGENERATE = "Run `python -m intone.export.skeletons`."


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """A folder as the first reply leaves it."""
    return prepared("builtin", tmp_path_factory.mktemp("models"), Device.CPU)


@pytest.fixture
def folder(first, tmp_path):
    shutil.copytree(first.path, tmp_path / "copy")
    yield prepared(str(tmp_path / "copy"), tmp_path, Device.CPU)
    shutil.rmtree(tmp_path / "copy")


@pytest.mark.parametrize("part", [STYLER, READER], ids=lambda part: part.name)
def test_the_graphs_that_ship_are_of_the_adapters_that_ship(part):
    index = json.loads((SKELETONS / part.index_file).read_bytes())
    assert index["adapter"] == digest_of(BUILT_IN / part.adapter), REGENERATE


def test_a_service_adds_the_reader_in_the_background_and_then_every_graph_matches_torch(folder):
    may_download = Event()

    def add_reader(path):
        may_download.wait()
        return folder.add_reader(path)

    graphs = replace(folder, add_reader=add_reader).graphs(Device.CPU, threads=1, waits=False)
    with pytest.raises(FallbackError, match="being downloaded"):
        graphs[GraphName.READER](np.array([[1, 2]]))
    may_download.set()
    due = time.monotonic() + 300
    while not ModelFolder.open(folder.path).has(GraphName.READER):
        assert time.monotonic() < due
        time.sleep(1)
    deviations = verify(folder.path, graphs, TorchModel.load(Trained()).graphs())
    assert deviations.keys() == {"persona_encoder", "styled_encoder", "decoder_step", "scorer", "reader"}
    assert max(deviations.values()) < 0.06, REGENERATE


def test_a_failed_download_of_the_reader_leaves_a_sound_folder_and_stops_an_llm_from_starting(folder, monkeypatch):
    def refuse(name):
        raise IntoneError(f"Could not download {name}")

    monkeypatch.setattr(merging, "fetch", refuse)
    with pytest.raises(IntoneError, match="Could not download cross-encoder"):
        Model.load(folder, Device.CPU, 1, LlmSettings(llm_url="http://127.0.0.1:9/v1", llm_model="any"), waits=False)
    assert not ModelFolder.open(folder.path).has(GraphName.READER)
    assert not list(folder.path.parent.glob(".*.partial"))


@pytest.mark.parametrize("command", [["prepare"], ["export", "elsewhere"], ["check", "It is late.", "It's late."]])
def test_these_commands_add_the_reader(intone, folder, monkeypatch, command):
    def refuse(*_):
        raise IntoneError("Asked for the reader.")

    monkeypatch.setattr(filling, "add_reader", refuse)
    assert "Asked for the reader." in intone(*command, "--model", folder.path)[0]


def test_a_graph_of_a_model_that_has_replaced_the_opened_one_is_refused(folder):
    graphs = folder.graphs(Device.CPU, threads=1)
    (folder.path / MANIFEST).write_text(folder.manifest.model_copy(update={"trained_digest": "new"}).model_dump_json())
    with pytest.raises(IntoneError, match="holds another model"):
        graphs[GraphName.DECODER_STEP]()


def test_weights_in_the_wrong_place_are_refused(folder):
    weights = folder.path / "cpu" / STYLER.weights_file
    offsets = json.loads((SKELETONS / STYLER.index_file).read_bytes())["offsets"]
    with weights.open("r+b") as file:
        file.seek(offsets["t5.encoder.3.own.v.integers"])
        another = file.read(512 * 384)
        file.seek(offsets["t5.encoder.4.own.v.integers"])
        file.write(another)
    with pytest.raises(IntoneError, match="differs from torch"):
        deviations_from(SKELETONS / REFERENCES, styler_outputs(folder.path, folder.graphs(Device.CPU, threads=1)))
