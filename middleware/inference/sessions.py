"""Runs a model folder's graphs in ONNX Runtime. What only another graph reads never leaves the device."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from intone.middleware.inference.devices import Device, first_line, onnx_runtime, providers_for
from intone.persona_store.errors import IntoneError

Array = NDArray[Any]
# Takes arrays and `DeviceTensor` tensors, and gives both, as `FIRST_ON_DEVICE` says.
Graph = Callable[..., list[Any]]


class DeviceTensor(Protocol):
    """A tensor on the device."""

    def numpy(self) -> Array: ...


class GraphName(StrEnum):
    STYLE_ENCODER = "style_encoder"
    PERSONA_ENCODER = "persona_encoder"
    STYLED_ENCODER = "styled_encoder"
    DECODER_STEP = "decoder_step"
    SCORER = "scorer"  # the two above in one run, for rewrites that are known beforehand
    READER = "reader"


# A graph's outputs from this one on are held. The decoder's are its last inputs, updated in place.
FIRST_ON_DEVICE: dict[str, int] = {
    GraphName.PERSONA_ENCODER: 1,
    GraphName.STYLED_ENCODER: 0,
    GraphName.DECODER_STEP: 1,
}
_ON_THE_GPU = Lock()


def on_host(tensor: Array | DeviceTensor) -> Array:
    return tensor if isinstance(tensor, np.ndarray) else tensor.numpy()


def open_graph(path: Path, device: Device, threads: int) -> Graph:
    """Open a graph in the session that suits it.

    Only the decoder repeats enough to replay, and TensorRT cannot update its cache in place.
    """
    if path.stem == GraphName.SCORER:
        threads = 1  # a second thread saves one reply little, and takes a core from the next caller
    is_decoder = path.stem == GraphName.DECODER_STEP
    if device == Device.CUDA_GRAPHS:
        session = ReplayedSession(path, device, threads) if is_decoder else Session(path, Device.CUDA, threads)
        return partial(_alone, session)
    return Session(path, device if device == Device.TENSORRT and not is_decoder else device.hardware, threads)


def _alone(graph: Graph, *inputs: Array | DeviceTensor) -> list[Any]:
    """Run a graph by itself, since no other thread may use the GPU while a CUDA graph is recorded."""
    with _ON_THE_GPU:
        return graph(*inputs)


class Session:
    def __init__(self, path: Path, device: Device, threads: int) -> None:
        self._runtime = onnx_runtime()
        self._place = str(device.hardware)
        options = self._runtime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # It would plan and keep a block of memory for each set of shapes, and nearly every reply has its own.
        options.enable_mem_pattern = False
        # The graphs take turns, and one's idle threads must not spin on the cores that the next one needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        providers = providers_for(device, path)
        try:
            # With its fallback on, ONNX Runtime would move to the CPU after a fault, and only print that it had.
            self._session = self._runtime.InferenceSession(path, options, providers=providers, enable_fallback=False)
        except Exception as error:  # its errors share no base class
            raise IntoneError(f"Cannot open {path.name} on {device}: {first_line(error)}") from error
        if device.provider not in self._session.get_providers():
            raise IntoneError(f"{device.provider} did not start for {path.name}. `intone doctor` names the cure.")
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._outputs = [node.name for node in self._session.get_outputs()]
        self._first_on_device = FIRST_ON_DEVICE.get(path.stem, len(self._outputs))
        self._updated = self._outputs[self._first_on_device :] if path.stem == GraphName.DECODER_STEP else []

    def __call__(self, *inputs: Array | DeviceTensor) -> list[Any]:
        values = list(map(self._placed, inputs))
        binding = self._bound(values)
        self._session.run_with_iobinding(binding)
        outputs = binding.get_outputs()
        held = self._caches(values) or outputs[self._first_on_device :]
        return [*(output.numpy() for output in outputs[: self._first_on_device]), *held]

    def _placed(self, tensor: Array | DeviceTensor) -> Any:
        if isinstance(tensor, np.ndarray):
            return self._runtime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(tensor), self._place)
        return tensor

    def _caches(self, values: Sequence[Any]) -> Sequence[Any]:
        return values[len(values) - len(self._updated) :]

    def _bound(self, values: Sequence[Any]) -> Any:
        binding = self._session.io_binding()
        for name, value in zip(self._inputs, values, strict=True):
            binding.bind_ortvalue_input(name, value)
        for name in self._outputs[: len(self._outputs) - len(self._updated)]:
            binding.bind_output(name, self._place)
        for name, cache in zip(self._updated, self._caches(values), strict=True):
            binding.bind_ortvalue_output(name, cache)
        return binding


@dataclass
class _Recording:
    buffers: list[Any]
    filled_from: list[Any]
    binding: Any
    options: Any


class ReplayedSession(Session):
    """The decoder, with one set of buffers for each set of shapes, since a CUDA graph replays fixed addresses.

    So it serves one decoding at a time.
    """

    def __init__(self, path: Path, device: Device, threads: int) -> None:
        super().__init__(path, device, threads)
        self._recordings: dict[tuple[tuple[int, ...], ...], _Recording] = {}

    def __call__(self, *inputs: Any) -> list[Any]:
        shapes = tuple(each.shape if isinstance(each, np.ndarray) else tuple(each.shape()) for each in inputs)
        if shapes not in self._recordings:
            self._recordings[shapes] = self._recording(inputs)
        recording = self._recordings[shapes]
        for buffer, earlier, tensor in zip(recording.buffers, recording.filled_from, inputs, strict=True):
            if tensor is not buffer and (tensor is not earlier or isinstance(tensor, np.ndarray)):
                buffer.update_inplace(tensor)
        recording.filled_from = list(inputs)
        self._session.run_with_iobinding(recording.binding, recording.options)
        return [recording.binding.get_outputs()[0].numpy().copy(), *self._caches(recording.buffers)]

    def _recording(self, inputs: Sequence[Array | DeviceTensor]) -> _Recording:
        """Make the buffers for one set of shapes.

        The logits get their buffer in the first run, and the binding keeps it.
        """
        buffers = [self._placed(on_host(tensor).copy()) for tensor in inputs]
        options = self._runtime.RunOptions()
        options.add_run_config_entry("gpu_graph_id", str(len(self._recordings) + 1))
        return _Recording(buffers, [None] * len(inputs), self._bound(buffers), options)
