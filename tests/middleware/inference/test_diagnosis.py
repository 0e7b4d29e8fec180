import logging
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import onnxruntime
import pytest
from onnxruntime.datasets import get_example

from intone.middleware.inference import devices
from intone.middleware.inference.devices import CPU_PROVIDER, CUDA_PROVIDER, Device
from intone.middleware.inference.diagnosis import Machine, diagnosis
from intone.middleware.inference.sessions import Session
from intone.persona_store.errors import IntoneError

SOUND = Machine({"onnxruntime-gpu": "1.32.0"}, None, None, driver=13, cuda=[13], cudnn=[9])
FAILING = replace(SOUND, cuda_fault="it did not start")


@pytest.mark.parametrize(
    ("machine", "cause", "cure"),
    [
        (replace(SOUND, builds={}), "not installed", "intone[cpu]"),
        (replace(SOUND, builds={"onnxruntime": "1.32.0", **SOUND.builds}), "Both", "uninstall"),
        (replace(FAILING, driver=None), "No NVIDIA driver", "--gpus all"),
        (replace(FAILING, driver=12), "runs CUDA 12 at most", "Upgrade the driver"),
        (replace(FAILING, cuda=[12]), "CUDA 13; found: 12", "[cuda,cudnn]"),
        (replace(FAILING, builds={"onnxruntime-gpu": "1.26.1"}), "CUDA 12; found: 13", "[cuda,cudnn]"),
        (replace(FAILING, cudnn=[8]), "cuDNN 9; found: 8", "[cuda,cudnn]"),
        (FAILING, "it did not start", "uninstall"),
    ],
)
def test_each_fault_has_its_cause_and_cure(machine, cause, cure):
    [finding] = diagnosis(machine)
    assert cause in finding.found
    assert cure in finding.cure


def test_doctor_passes_on_a_machine_that_runs_these_tests(intone):
    code, lines = intone("doctor")
    assert (code, "`auto` chooses" in lines[0]) == (0, True)


@pytest.fixture
def listed_but_dead(monkeypatch):
    """ONNX Runtime then falls back to the CPU by itself, as it does when a CUDA library is missing."""
    if devices.fault_of(CUDA_PROVIDER) is None:
        pytest.skip("needs a machine on which CUDA does not start")
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CUDA_PROVIDER, "CPUExecutionProvider"])
    monkeypatch.setattr(devices, "fault_of", devices.fault_of.__wrapped__)
    monkeypatch.setattr(devices, "_best_device", devices._best_device.__wrapped__)


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_provider_that_is_listed_but_does_not_start_is_not_used(listed_but_dead, caplog):
    with pytest.raises(IntoneError, match=r"did not start.*intone doctor"):
        Device.CUDA.resolved()
    with caplog.at_level(logging.INFO):
        assert Device.AUTO.resolved() == Device.CPU
    assert "on the CPU, because" in caplog.text


@pytest.mark.parametrize(
    ("run", "fault"),
    [
        (Mock(side_effect=RuntimeError("no kernel image\nat line 9")), "cannot compute (no kernel image)"),
        (Mock(return_value=[np.zeros(3)]), "computes wrong numbers"),
    ],
)
def test_a_provider_that_starts_must_also_compute(monkeypatch, run, fault):
    assert devices.fault_of.__wrapped__(CPU_PROVIDER) is None
    monkeypatch.setattr(onnxruntime.InferenceSession, "run", run)
    assert devices.fault_of.__wrapped__(CPU_PROVIDER).endswith(fault)


def test_tensorrt_without_its_libraries_names_the_extra(monkeypatch):
    monkeypatch.setattr(devices, "fault_of", lambda provider: None if provider == CUDA_PROVIDER else "it did not start")
    with pytest.raises(IntoneError, match=r"did not start.*intone\[tensorrt\]"):
        Device.TENSORRT.resolved()


def test_a_graph_that_fails_on_its_device_is_not_moved_to_the_cpu(monkeypatch):
    create = Mock(side_effect=RuntimeError("out of memory"))
    monkeypatch.setattr(onnxruntime.InferenceSession, "_create_inference_session", create)
    with pytest.raises(IntoneError, match="on cuda: out of memory"):
        Session(Path(get_example("sigmoid.onnx")), Device.CUDA, threads=1)
    assert create.call_count == 1
