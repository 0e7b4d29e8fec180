"""Where the graphs run, and which of ONNX Runtime's providers that takes."""

import logging
import sys
from contextlib import redirect_stdout
from enum import StrEnum
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from intone.persona_store.errors import IntoneError
from intone.persona_store.extras import how_to_install

log = logging.getLogger(__name__)

CPU_PROVIDER, CUDA_PROVIDER, TENSORRT_PROVIDER = (f"{name}ExecutionProvider" for name in ("CPU", "CUDA", "Tensorrt"))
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
        if self == Device.AUTO:
            return _best_device()
        if self != Device.CPU and (fault := fault_of(self.provider)):
            raise IntoneError(f"Cannot run on {self}: {fault}. `intone doctor` names the cure.")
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
    """A provider that is listed may still fail to start, and ONNX Runtime then uses the CPU without raising."""
    runtime = onnx_runtime()
    if provider not in runtime.get_available_providers():
        return f"this ONNX Runtime has no {provider}"
    with redirect_stdout(sys.stderr):  # it prints what it cannot load
        runtime.preload_dlls()
    from onnxruntime.datasets import get_example

    try:
        probe = runtime.InferenceSession(get_example("sigmoid.onnx"), providers=[provider], enable_fallback=False)
    except Exception as error:  # its errors share no base class
        return f"{provider} did not start ({str(error).strip().splitlines()[0]})"
    return None if provider in probe.get_providers() else f"{provider} did not start"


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
