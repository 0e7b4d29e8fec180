"""Where the graphs run, and which of ONNX Runtime's providers that takes."""

import logging
from enum import StrEnum
from functools import cache
from types import ModuleType
from typing import Any

from persona_store.errors import IntoneError

log = logging.getLogger(__name__)

CPU_PROVIDER, CUDA_PROVIDER, TENSORRT_PROVIDER = (f"{name}ExecutionProvider" for name in ("CPU", "CUDA", "Tensorrt"))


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
        return self


@cache
def _best_device() -> Device:
    fault = fault_of(CUDA_PROVIDER)
    log.info("Running on the GPU" if fault is None else f"Running on the CPU, because {fault}")
    return Device.CPU if fault else Device.CUDA


@cache
def fault_of(provider: str) -> str | None:
    """A provider that is listed may still fail to start, and ONNX Runtime then uses the CPU without raising."""
    runtime = onnx_runtime()
    if provider not in runtime.get_available_providers():
        return f"this ONNX Runtime has no {provider}"
    runtime.preload_dlls()
    from onnxruntime.datasets import get_example

    try:
        probe = runtime.InferenceSession(get_example("sigmoid.onnx"), providers=[provider], enable_fallback=False)
    except Exception as error:  # its errors share no base class
        return f"{provider} did not start ({str(error).strip().splitlines()[0]})"
    return None if provider in probe.get_providers() else f"{provider} did not start"


def providers_for(device: Device) -> list[tuple[str, dict[str, Any]]]:
    match device:
        case Device.CUDA_GRAPHS:
            return [(CUDA_PROVIDER, {"enable_cuda_graph": True})]
        case Device.TENSORRT:
            return [(TENSORRT_PROVIDER, {}), (CUDA_PROVIDER, {})]
    return [(device.provider, {})]


def onnx_runtime() -> ModuleType:
    try:
        import onnxruntime
    except ImportError as error:
        cure = "Install intone[cpu] or intone[gpu]; `intone doctor` tells more."
        raise IntoneError(f"ONNX Runtime cannot be loaded: {error}. {cure}") from error
    runtime: ModuleType = onnxruntime
    return runtime
