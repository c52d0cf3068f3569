"""Give compiled code its form of each trick in `vector.py`, spelled out so that LLVM can vectorise a loop."""

import math
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, overload

from svmstudio.core.arrays import Floats
from svmstudio.core.compiled import vector
from svmstudio.core.compiled.numba_internals import INLINED, emit_array_data, emit_stack_room
from svmstudio.core.compiled.records import LATTICE_WINDOW
from svmstudio.core.compiled.vector import LEAST_POWER, larger

_DOUBLE = ir.DoubleType()
_LINE = ir.VectorType(_DOUBLE, LATTICE_WINDOW)


def _compiled_form_of(meaning: Callable[..., Any], **options: Any) -> Callable[[Any], Any]:
    def register(trick: Any) -> Any:
        overload(meaning, jit_options=INLINED | options, strict=False)(lambda *_: trick)
        return trick

    return register


def in_compiled_code(value: Any) -> Any:
    """Return what stands for one of a loop's global names in compiled code."""
    return range if value is vector.lanes else value.compiled if isinstance(value, vector.Size) else value


@_compiled_form_of(vector.pick)
def _pick(condition: bool, chosen: float, otherwise: float) -> float:
    return chosen if condition else otherwise


@_compiled_form_of(vector.summed)
def _summed(value: float) -> float:
    return value


@intrinsic
def _maxnum(_: Any, a: Any, b: Any) -> Any:
    """This is the only maximum that a loop reduces in vector lanes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        maximum = builder.module.declare_intrinsic("llvm.maxnum", [_DOUBLE], ir.FunctionType(_DOUBLE, [_DOUBLE] * 2))
        return builder.call(maximum, arguments, fastmath=("fast",))

    return numba.float64(numba.float64, numba.float64), emit


@_compiled_form_of(larger)
@_compiled_form_of(vector.largest)
def _larger(a: float, b: float) -> float:
    return _maxnum(a, b)


_SERIES = tuple(math.log(2) ** power / math.factorial(power) for power in range(13))  # of 2^f, for |f| ≤ ½
_ROUNDER = 2.0**52 + 1023  # adding it leaves a whole number in the last bits, as the exponent of a float64


@_compiled_form_of(vector.decay, fastmath={"contract"})
def _decay(x: float) -> float:
    """A call to the C library would keep the loop scalar."""
    power = larger(x * -math.log2(math.e), LEAST_POWER)
    shifted = power + _ROUNDER
    fraction = power - (shifted - _ROUNDER)
    square, total = fraction * fraction, 0.0
    for k in (9, 5, 1):  # by Estrin's scheme, whose products do not wait for each other as Horner's do
        low, high = _SERIES[k] + _SERIES[k + 1] * fraction, _SERIES[k + 2] + _SERIES[k + 3] * fraction
        part = low + square * high
        total = part if k == 9 else part + total * (square * square)
    total = 1 + fraction * total
    return total * np.int64(np.float64(shifted).view(np.int64) << 52).view(np.float64)


@_compiled_form_of(vector.tagged)
def _tagged(value: float, index: int, mask: int) -> float:
    return np.int64((np.float64(value).view(np.int64) | mask) - index).view(np.float64)


_compiled_form_of(vector.tag_of)(vector.tag_of)


@intrinsic
def _add_vector(_: Any, total: Any, into: Any, scale: Any, values: Any, start: Any) -> Any:
    """Use one wide instruction, which has none of a short loop's overhead."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(place: int) -> Any:
            data = emit_array_data(context, builder, signature.args[place], arguments[place])
            return builder.bitcast(builder.gep(data, [arguments[place + 1]]), _LINE.as_pointer())

        zero = ir.IntType(32)(0)
        first_lane = builder.insert_element(_LINE(None), arguments[2], zero)
        scales = builder.shuffle_vector(first_lane, first_lane, ir.VectorType(zero.type, LATTICE_WINDOW)(None))
        product = builder.fmul(scales, builder.load(address(3), align=8), flags=["contract"])
        builder.store(builder.fadd(builder.load(address(0), align=8), product, flags=["contract"]), address(0), align=8)

    return numba.void(total, into, scale, values, start), emit


@_compiled_form_of(vector.add_line)
def _add_line(total: Floats, into: int, scale: float, values: Floats, start: int) -> None:
    _add_vector(total, into, scale, values, start)


@intrinsic
def _stack_room(_: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(emit_stack_room(builder, _LINE), _DOUBLE.as_pointer())

    return numba.types.CPointer(numba.float64)(), emit


@overload(vector.scratch_line, inline="always")
def _scratch_line() -> Any:
    """Allocate the line on the caller's stack, from where LLVM moves it into registers."""
    return lambda: numba.carray(_stack_room(), LATTICE_WINDOW)
