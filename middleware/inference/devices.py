"""Where the graphs run, and which of ONNX Runtime's providers that takes."""

import logging
import sys
from contextlib import redirect_stdout, suppress
from enum import StrEnum
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from intone.persona_store.errors import IntoneError
from intone.persona_store.extras import how_to_install

log = logging.getLogger(__name__)

CPU_PROVIDER = "CPUExecutionProvider"
CUDA_PROVIDER = "CUDAExecutionProvider"
TENSORRT_PROVIDER = "TensorrtExecutionProvider"
# Earlier releases may record a freed buffer for GatherND and ScatterND, and cannot copy between device tensors.
FIRST_TO_REPLAY = (1, 32)


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"
    CUDA_GRAPHS = "cuda-graphs"  # CUDA, with the decoder's steps recorded once and replayed
    TENSORRT = "tensorrt"  # CUDA, with TensorRT for all but the decoder

    @property
    def hardware(self) -> "Device":
        """Which of a model folder's sets of graphs this runs."""
        return self if self in (Device.AUTO, Device.CPU) else Device.CUDA

    @property
    def provider(self) -> str:
        return {Device.CPU: CPU_PROVIDER, Device.TENSORRT: TENSORRT_PROVIDER}.get(self, CUDA_PROVIDER)

    def resolved(self) -> "Device":
        """Choose a device for `auto`, and refuse one that does not work here."""
        if self == Device.AUTO:
            return _best_device()
        if self == Device.CPU:
            return self
        fault = fault_of(CUDA_PROVIDER)
        if fault:
            raise IntoneError(f"Cannot run on {self}: {fault}. `intone doctor` names the cure.")
        fault = fault_of(self.provider)
        if fault:
            raise IntoneError(f"Cannot run on {self}: {fault}. For TensorRT's libraries, {how_to_install('tensorrt')}.")
        if self == Device.CUDA_GRAPHS and version_of(onnx_runtime().__version__) < FIRST_TO_REPLAY:
            raise IntoneError(f"{self} needs onnxruntime-gpu {'.'.join(map(str, FIRST_TO_REPLAY))} or later.")
        return self


def version_of(number: str) -> tuple[int, ...]:
    return tuple(map(int, number.split(".")[:2]))


@cache
def _best_device() -> Device:
    fault = fault_of(CUDA_PROVIDER)
    if fault and CUDA_PROVIDER in onnx_runtime().get_available_providers():
        log.warning("Running on the CPU, because %s. `intone doctor` names the cure.", fault)
    else:
        log.info("Running on the %s", "CPU" if fault else "GPU")
    return Device.CPU if fault else Device.CUDA


@cache
def fault_of(provider: str) -> str | None:
    """Run a small graph on the provider, and return what went wrong, if anything.

    A provider that is listed may fail to start, and one that starts may have no kernels for the card.
    """
    runtime = onnx_runtime()
    if provider not in runtime.get_available_providers():
        return f"this ONNX Runtime has no {provider}"
    with redirect_stdout(sys.stderr):  # it prints what it cannot load
        runtime.preload_dlls()
    if provider == TENSORRT_PROVIDER:
        # Importing pip's TensorRT loads its libraries, which are on no search path. A system's own needs no help.
        with suppress(ImportError):
            import_module("tensorrt_libs")
    from onnxruntime.datasets import get_example

    try:
        probe = runtime.InferenceSession(get_example("sigmoid.onnx"), providers=[provider], enable_fallback=False)
    except Exception as error:  # its errors share no base class
        return f"{provider} did not start ({first_line(error)})"
    if provider not in probe.get_providers():
        return f"{provider} did not start"
    [given] = probe.get_inputs()
    try:
        [sigmoids] = probe.run(None, {given.name: np.zeros(given.shape, np.float32)})
    except Exception as error:
        return f"{provider} started but cannot compute ({first_line(error)})"
    return None if np.allclose(sigmoids, 0.5, atol=0.01) else f"{provider} computes wrong numbers"


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def providers_for(device: Device, graph: Path) -> list[tuple[str, dict[str, Any]]]:
    match device:
        case Device.CUDA_GRAPHS:
            return [(CUDA_PROVIDER, {"enable_cuda_graph": True})]
        case Device.TENSORRT:
            engines = {"trt_engine_cache_enable": True, "trt_engine_cache_path": str(graph.with_name("tensorrt"))}
            return [(TENSORRT_PROVIDER, engines), (CUDA_PROVIDER, {})]
    return [(device.provider, {})]


def onnx_runtime() -> ModuleType:
    try:
        import onnxruntime
    except ImportError as error:
        cure = f"For the CPU, {how_to_install('cpu')}. `intone doctor` tells more."
        raise IntoneError(f"ONNX Runtime cannot be loaded: {error}. {cure}") from error
    runtime: ModuleType = onnxruntime
    return runtime
