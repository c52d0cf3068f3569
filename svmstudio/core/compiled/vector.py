"""Define in plain Python the tricks that make a loop vectorise. Compiled code gets those of `intrinsics.py`.

Compiled, a loop over `lanes` takes one index at a time. As plain Python its body runs once, on whole NumPy arrays.
"""

import math
from typing import Any, Self

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.compiled.records import LATTICE_WINDOW

type Lanes = Any  # one number in compiled code, and in plain Python those of all the lanes

NOBODY = -1e300  # stands for "no such point" in a maximum, which must stay finite
SHORT_TAG = 2**12 - 1  # twelve bits cost a value four of its sixteen digits
MAX_TAG = 2**13 - 1  # for the working sets that need one more
LEAST_POWER = -500.0  # of 2, that `decay` gives: far from the slow subnormal numbers
_TAGS = np.arange(MAX_TAG + 1, dtype=np.int64)


class Size(int):
    """A size tunes a loop, and is best at another value when that loop is compiled."""

    compiled: int

    def __new__(cls, *, compiled: int, plain: int) -> Self:
        size = super().__new__(cls, plain)
        size.compiled = compiled
        return size


def lanes(*limits: int) -> tuple[Lanes]:
    """Replace `range` where the body never branches on its index, and rounds meet only in `largest` or `summed`."""
    return (slice(*limits),)


def pick(condition: Lanes, chosen: Lanes, otherwise: Lanes) -> Lanes:
    return np.where(condition, chosen, otherwise)


def summed(values: Lanes) -> float:
    """Sum the lanes, to add them to a running total."""
    return np.add.reduce(values)


def largest(so_far: float, values: Lanes) -> float:
    """Update a running maximum of finite numbers."""
    return np.fmax.reduce(values, axis=None, initial=so_far)


def larger(a: Lanes, b: Lanes) -> Lanes:
    """Return the larger of two finite numbers."""
    return np.fmax(a, b)


def decay(x: Lanes) -> Lanes:
    """Return exp(−x) to within 1e-150, for x above −700."""
    return np.exp(larger(-x, LEAST_POWER * math.log(2)))


def tagged(value: Lanes, index: Lanes, mask: int) -> Lanes:
    """Put `index` in the last bits of `value`, so that a plain maximum also finds where it is."""
    return ((value.view(np.int64) | mask) - _TAGS[index]).view(np.float64)


# A tagged maximum starts here, and so always names some point.
LEAST = float(tagged(np.float64(2 * NOBODY), 0, MAX_TAG))


def tag_of(value: float, mask: int) -> int:
    return mask - (np.float64(value).view(np.int64) & mask)  # type: ignore[return-value]


def add_line(total: Floats, into: int, scale: float, values: Floats, start: int) -> None:
    total.flat[into : into + LATTICE_WINDOW] += scale * values.flat[start : start + LATTICE_WINDOW]


def scratch_line() -> Floats:
    """It must not outlive the function that asks for it."""
    return np.empty(LATTICE_WINDOW)
