"""Finds why ONNX Runtime does not load, or does not use the GPU."""

import ctypes
import sys
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version

from intone.middleware.inference.devices import CUDA_PROVIDER, fault_of, version_of
from intone.persona_store.errors import IntoneError
from intone.persona_store.extras import how_to_install

CPU_BUILD = "onnxruntime"
GPU_BUILD = "onnxruntime-gpu"
CUDNN = 9
FIRST_ON_CUDA_13 = (1, 27)
if sys.platform == "win32":
    _DRIVER = "nvcuda.dll"
    _CUDA = "cudart64_{}.dll"
    _CUDNN = "cudnn64_{}.dll"
else:
    _DRIVER = "libcuda.so.1"
    _CUDA = "libcudart.so.{}"
    _CUDNN = "libcudnn.so.{}"


@dataclass(frozen=True)
class Machine:
    builds: dict[str, str]  # the installed ones' versions
    load_fault: str | None
    cuda_fault: str | None
    # Major versions: the newest CUDA that the driver runs, and the libraries that load.
    driver: int | None
    cuda: list[int]
    cudnn: list[int]

    @classmethod
    def probed(cls) -> "Machine":
        builds = {}
        for name in (CPU_BUILD, GPU_BUILD):
            with suppress(PackageNotFoundError):
                builds[name] = version(name)
        try:
            load_fault = None
            cuda_fault = fault_of(CUDA_PROVIDER)
        except IntoneError as error:
            load_fault = cuda_fault = str(error.__cause__)
        cuda = [major for major in range(11, 15) if _library(_CUDA.format(major))]
        cudnn = [major for major in range(8, 11) if _library(_CUDNN.format(major))]
        return cls(builds, load_fault, cuda_fault, _driver(), cuda, cudnn)


@dataclass(frozen=True)
class Finding:
    found: str
    cure: str | None = None

    def __str__(self) -> str:
        return f"FAULT  {self.found}\n       {self.cure}" if self.cure else f"ok     {self.found}"


def diagnosis(machine: Machine) -> list[Finding]:
    reinstall = f"Run `pip uninstall -y {CPU_BUILD} {GPU_BUILD}`, then install only one of intone[cpu] and intone[gpu]."
    if not machine.builds:
        cure = f"For the CPU, {how_to_install('cpu')}. For an NVIDIA card, the extra is gpu."
        return [Finding("ONNX Runtime is not installed.", cure)]
    if len(machine.builds) > 1:
        return [Finding(f"Both {CPU_BUILD} and {GPU_BUILD} are installed, and they overwrite each other.", reinstall)]
    [(build, number)] = machine.builds.items()
    if build == GPU_BUILD and machine.cuda_fault:
        return _gpu_faults(machine, number) or [Finding(f"CUDA does not work: {machine.cuda_fault}.", reinstall)]
    if machine.load_fault:
        return [Finding(f"{build} {number} does not load: {machine.load_fault}.", reinstall)]
    if build == GPU_BUILD:
        return [Finding(f"{build} {number} computes on CUDA, so `auto` chooses the GPU.")]
    unused = [Finding(f"There is an NVIDIA driver. To use it, replace {CPU_BUILD} with intone[gpu].")]
    return [Finding(f"{build} {number} loads, and `auto` chooses the CPU."), *(unused if machine.driver else ())]


def _gpu_faults(machine: Machine, number: str) -> list[Finding]:
    wanted = 13 if version_of(number) >= FIRST_ON_CUDA_13 else 12
    needs = f"{GPU_BUILD} {number} needs"
    libraries = f"Run `pip install '{GPU_BUILD}[cuda,cudnn]'`."
    faults = []
    if machine.driver is None:
        cure = "Install NVIDIA's driver; in Docker, add `--gpus all`. Without a card, use intone[cpu]."
        faults.append(Finding("No NVIDIA driver with a GPU was found.", cure))
    elif machine.driver < wanted:
        cure = f"Upgrade the driver, or install a {GPU_BUILD} for CUDA {machine.driver} (before 1.27, that is CUDA 12)."
        faults.append(Finding(f"{needs} CUDA {wanted}, and the driver runs CUDA {machine.driver} at most.", cure))
    for name, major, found in (("CUDA", wanted, machine.cuda), ("cuDNN", CUDNN, machine.cudnn)):
        if major not in found:
            faults.append(Finding(f"{needs} {name} {major}; found: {', '.join(map(str, found)) or 'none'}.", libraries))
    return faults


def _driver() -> int | None:
    driver = _library(_DRIVER)
    number = ctypes.c_int()
    if driver is None or driver.cuInit(0) or driver.cuDriverGetVersion(ctypes.byref(number)):
        return None
    return number.value // 1000


def _library(name: str) -> ctypes.CDLL | None:
    with suppress(OSError):
        return ctypes.CDLL(name)
    return None
