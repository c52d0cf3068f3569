"""How the loops are compiled and cached. Whatever numba does not document is used here alone."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, get_type_hints

import numba
from numba.core import cgutils

from svmstudio.core.arrays import Floats, Indices, Matrix
from svmstudio.core.compiled.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

# Not all of fastmath: that assumes no infinities, and a bound can be one.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz"}, "no_cfunc_wrapper": True}
INLINED = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
_TYPES: dict[Any, Any] = {
    Matrix: numba.float64[:, ::1],
    Floats: numba.float64[::1],
    Indices: numba.int64[::1],
    float: numba.float64,
    int: numba.int64,
}


def entry(function: F) -> F:
    """Compile a function that Python calls: at once, for its annotated types only, and cached where possible."""
    signature = _types_of(function)
    dispatcher = numba.njit(**_OPTIONS)(function)
    with suppress(Exception):  # the cache may have no folder, or no room
        _compile_cached(dispatcher, signature)
    if not dispatcher.signatures:
        dispatcher = numba.njit(**_OPTIONS)(function)
        dispatcher.compile(signature)
    dispatcher.disable_compile()
    return dispatcher


def inner(function: F) -> F:
    """Compile a function that only other compiled functions call, and that neither makes nor returns an array.

    It counts no references, which would take longer than a small update does.
    """
    return numba.njit(**INLINED, _nrt=False)(function)


def allocating(function: F) -> F:
    """Like `inner`, for a function that makes arrays."""
    return numba.njit(**INLINED, _nrt=True)(function)


def apart(function: F) -> F:
    """Like `allocating`, for a long function that is called and not copied into its callers."""
    return numba.njit(**INLINED | {"forceinline": False}, _nrt=True)(function)


def spliced(function: F) -> F:
    """Like `inner`, for a one-line function that returns part of an array."""
    return numba.njit(inline="always")(function)


def _types_of(annotated: Any) -> tuple[Any, ...]:
    """Of a function's arguments, or a named tuple's fields."""
    hints = get_type_hints(annotated, include_extras=True)
    return tuple(
        _TYPES[hint] if hint in _TYPES else numba.types.BaseTuple.from_types(_types_of(hint), hint)
        for name, hint in hints.items()
        if name != "return"
    )


def _compile_cached(dispatcher: Any, signature: tuple[Any, ...]) -> None:
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder())
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
    with suppress(Exception):  # unpickling a damaged file can raise anything
        dispatcher.compile(signature)
    if not dispatcher.signatures:
        dispatcher.recompile()  # with nothing compiled, this only empties the function's cache
        dispatcher.compile(signature)


def emit_stack_room(builder: Any, kind: Any) -> Any:
    return cgutils.alloca_once(builder, kind)


def emit_array_data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data
