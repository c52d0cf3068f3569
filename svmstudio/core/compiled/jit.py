"""How the loops are compiled, and the few operations that LLVM needs spelled out before it vectorises them."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from svmstudio.core.arrays import Floats
from svmstudio.core.compiled import cache_folder

F = TypeVar("F", bound=Callable[..., Any])
Spec = tuple[int, float, int, float]  # Kernel.spec

# Not all of fastmath: that assumes no infinities, and C can be one.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz"}, "no_cfunc_wrapper": True}
_TYPES = {
    "kernel": numba.typeof((0, 0.0, 0, 0.0)),
    "matrix": numba.float64[:, ::1],
    "vector": numba.float64[::1],
    "indices": numba.int64[::1],
    "float": numba.float64,
    "int": numba.int64,
}


def entry(arguments: str) -> Callable[[F], F]:
    """Compile a function that Python calls: at once, for these argument types only, and cached where possible."""
    signature = tuple(_TYPES[name] for name in arguments.split())

    def compile_now(function: F) -> F:
        dispatcher = numba.njit(**_OPTIONS)(function)
        with suppress(Exception):  # the cache may have no folder, or no room
            _compile_cached(dispatcher, signature)
        if not dispatcher.signatures:
            dispatcher = numba.njit(**_OPTIONS)(function)
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return dispatcher

    return compile_now


def _compile_cached(dispatcher: Any, signature: tuple[Any, ...]) -> None:
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
    with suppress(Exception):  # unpickling a damaged file can raise anything
        dispatcher.compile(signature)
    if not dispatcher.signatures:
        dispatcher.recompile()  # with nothing compiled, this only empties the function's cache
        dispatcher.compile(signature)


def inner(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return numba.njit(**_OPTIONS, no_cpython_wrapper=True, forceinline=True)(function)


@inner
def add_scaled(total: Floats, scale: float, values: Floats) -> None:
    for t in range(len(values)):
        total[t] += scale * values[t]


@intrinsic
def larger(_: Any, a: Any, b: Any) -> Any:
    """max(a, b) of finite numbers, in the form that a loop can reduce in vector lanes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        double = ir.DoubleType()
        maximum = builder.module.declare_intrinsic("llvm.maxnum", [double], ir.FunctionType(double, [double] * 2))
        return builder.call(maximum, arguments, fastmath=("fast",))

    return numba.float64(numba.float64, numba.float64), emit


@intrinsic(prefer_literal=True)
def on_stack(_: Any, length: Any) -> Any:
    """Room for a fixed number of floats, which LLVM may keep in registers; `numba.carray` makes it an array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        room = cgutils.alloca_once(builder, ir.VectorType(ir.DoubleType(), length.literal_value))
        return builder.bitcast(room, ir.DoubleType().as_pointer())

    return numba.types.CPointer(numba.float64)(length), emit


def vector_adder(length: int) -> Any:
    """`total.flat[i:i + length] += scale * values.flat[j:j + length]`, with none of a short loop's overhead."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.DoubleType(), length)

        def address(place: int) -> Any:
            data = context.make_array(signature.args[place])(context, builder, arguments[place]).data
            return builder.bitcast(builder.gep(data, [arguments[place + 1]]), vector.as_pointer())

        zero = ir.IntType(32)(0)
        first_lane = builder.insert_element(vector(None), arguments[2], zero)
        scale = builder.shuffle_vector(first_lane, first_lane, ir.VectorType(zero.type, length)(None))
        product = builder.fmul(scale, builder.load(address(3), align=8), flags=["contract"])
        builder.store(builder.fadd(builder.load(address(0), align=8), product, flags=["contract"]), address(0), align=8)

    return intrinsic(lambda _, total, i, scale, values, j: (numba.void(total, i, scale, values, j), emit))


_TAG = 2**12 - 1  # more than any working set's size


@inner
def tagged(value: float, index: int) -> float:
    """Keep `index` in the last bits of `value`, so that a plain maximum also finds where it is."""
    return np.int64((np.float64(value).view(np.int64) | _TAG) - index).view(np.float64)


@inner
def tag_of(value: float) -> int:
    return _TAG - (np.float64(value).view(np.int64) & _TAG)  # type: ignore[return-value]


_SERIES = tuple(math.log(2) ** power / math.factorial(power) for power in range(13, -1, -1))


@numba.njit(fastmath={"contract"}, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)
def decay(x: float) -> float:
    """exp(−x) for x above −700. The C library's would keep a loop from being vectorised."""
    power = larger(x * -math.log2(math.e), -500.0)  # far from the slow subnormal numbers
    shifted = power + (2.0**52 + 1023)  # rounds to a whole number, left in the last bits as an exponent
    fraction = power - (shifted - (2.0**52 + 1023))
    total = 0.0
    for coefficient in _SERIES:
        total = total * fraction + coefficient
    return total * np.int64(np.float64(shifted).view(np.int64) << 52).view(np.float64)
