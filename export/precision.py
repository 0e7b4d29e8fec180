"""Rewrites a graph's products with fixed weights: in 8 bits for the CPU, and in fp16 for CUDA.

All else stays in fp32. In T5 the input of each feed-forward layer's last product has outliers that overflow fp16
and drown the other numbers in 8 bits, so both rewrites treat that product apart.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnx_ir as ir
from onnx_ir.passes import common
from onnxscript import rewriter

from intone.export.quantising import HADAMARD, is_mixed, narrows, quantised
from intone.middleware.inference.sessions import Array

LARGEST_INPUT = 127
INPUT_ZERO = 128


def in_int8(model: ir.Model) -> None:
    """Quantise to 8 bits. Each token has its own scale, so that its result does not depend on the tokens beside it."""
    _rewrite(model, _int8_product, lambda weights: True)


def in_fp16(model: ir.Model) -> None:
    _rewrite(model, _fp16_product, lambda weights: not narrows(weights))


def _int8_product(op: Any, states: ir.Value, weights: ir.Value) -> Any:
    matrix = _array(weights)
    name = f"{states.name}_{weights.name}"
    if is_mixed(matrix):
        blocks = op.Reshape(states, _constant(op, [-1, len(HADAMARD)], np.int64))
        states = op.Reshape(op.Gemm(blocks, _constant(op, HADAMARD)), op.Shape(states))
    integers, scales = quantised(matrix)
    peaks = op.Max(op.ReduceMax(op.Abs(states), _constant(op, [-1], np.int64)), _constant(op, 1e-12))
    step = _constant(op, 1 / LARGEST_INPUT)
    zero = _constant(op, INPUT_ZERO, np.uint8)
    product = op.MatMulIntegerToFloat(
        op.QuantizeLinear(op.Div(states, peaks), step, zero),
        op.initializer(ir.tensor(integers, name=f"{name}_int8")),
        step,
        op.initializer(ir.tensor(scales, name=f"{name}_scales")),
        zero,
        _domain="com.microsoft",
    )
    return op.Mul(product, peaks)


def _fp16_product(op: Any, states: ir.Value, weights: ir.Value) -> Any:
    halved = op.initializer(ir.tensor(_array(weights).astype(np.float16), name=f"{states.name}_{weights.name}_fp16"))
    return op.Cast(op.MatMul(op.Cast(states, to=ir.DataType.FLOAT16), halved), to=ir.DataType.FLOAT)


def _rewrite(model: ir.Model, replacement: Callable[..., Any], applies: Callable[[Array], bool]) -> None:
    def has_fixed_weights(context: Any, states: ir.Value, weights: ir.Value) -> bool:
        tensor = weights.const_value
        return tensor is not None and len(tensor.shape) == 2 and tensor.dtype.bitwidth == 32 and applies(tensor.numpy())

    rule = rewriter.RewriteRule(lambda op, states, weights: op.MatMul(states, weights), replacement, has_fixed_weights)
    rule.apply_to_model(model)
    model.opset_imports["com.microsoft"] = 1
    # So that queries, keys and values share one conversion of their input.
    common.LiftConstantsToInitializersPass(lift_all_constants=True, size_limit=0)(model)
    common.DeduplicateInitializersPass()(model)
    common.CommonSubexpressionEliminationPass()(model)
    common.RemoveUnusedNodesPass()(model)


def _array(weights: ir.Value) -> Array:
    assert weights.const_value is not None
    return weights.const_value.numpy()


def _constant(op: Any, value: Any, dtype: type = np.float32) -> Any:
    return op.Constant(value=ir.tensor(np.array(value, dtype)))
