"""Turns a matrix of weights into 8 bits. The torch exporter and the numpy filler both use this."""

from functools import reduce

import numpy as np

from intone.middleware.inference.sessions import Array

# Without VNNI, x86 adds two u8 by s8 products in 16 bits. Weights up to this size cannot overflow that.
LARGEST_WEIGHT = 64
# An orthogonal mix of each 32 inputs spreads an outlier over them all. The weights undo it.
HADAMARD = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 5) / 32**0.5).astype(np.float32)


def narrows(matrix: Array) -> bool:
    """Whether a matrix [inputs, outputs] is the last of a feed-forward layer, whose inputs have outliers."""
    return bool(matrix.shape[0] > matrix.shape[1])


def is_mixed(matrix: Array) -> bool:
    """Whether the inputs of this matrix must go through `HADAMARD` first."""
    return narrows(matrix) and len(matrix) % len(HADAMARD) == 0


def quantised(matrix: Array) -> tuple[Array, Array]:
    """Return a matrix [inputs, outputs] as integers, and the scale of each output."""
    if is_mixed(matrix):
        matrix = (HADAMARD @ matrix.reshape(-1, len(HADAMARD), matrix.shape[1])).reshape(matrix.shape)
    scales = np.abs(matrix).max(0).clip(min=1e-12) / LARGEST_WEIGHT
    return np.rint(matrix / scales).astype(np.int8), scales
