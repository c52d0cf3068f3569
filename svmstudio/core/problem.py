"""A problem for the solver: labelled points, a kernel and C."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats
from svmstudio.core.kernels import Kernel
from svmstudio.core.limits import MAX_COORDINATE, check_point_count

MIN_C, MAX_C = 1e-100, 1e100


def as_points(values: ArrayLike) -> Floats:
    """A checked (n, 2) float64 copy."""
    try:
        given = np.asarray(values)
        if given.dtype.kind == "c":
            raise TypeError("they are complex")
        X = np.array(given, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"X must be an (n, 2) array of real numbers: {error}") from None
    if X.ndim != 2 or X.shape[1] != 2:
        raise ValueError(f"X must have shape (n, 2), not {X.shape}")
    if len(X) and not np.abs(X).max() <= MAX_COORDINATE:
        row = int(np.argmin((np.abs(X) <= MAX_COORDINATE).all(axis=1)))
        raise ValueError(f"point {row} is {X[row].tolist()}: coordinates must be finite and within ±{MAX_COORDINATE:g}")
    return X


def column_names(values: ArrayLike) -> tuple[str, ...] | None:
    """Those of a data frame, unless they are only numbers."""
    names = tuple(getattr(values, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def check_settings(kernel: Kernel, C: float, tol: float) -> None:
    if not (MIN_C <= C <= MAX_C or math.inf == C):
        raise ValueError(f"C must be positive, from {MIN_C:g} to {MAX_C:g} or inf, not {C:g}")
    if math.inf == C and not kernel.family.mercer:
        raise ValueError(f"the {kernel.name} kernel has no hard margin: give a finite C")
    if not 0 < tol < 1:
        raise ValueError(f"tol must lie between 0 and 1, not {tol:g}")


@dataclass(frozen=True, eq=False)
class Problem:
    X: Floats  # (n, 2)
    y: Floats  # ±1
    kernel: Kernel = field(default_factory=Kernel)
    C: float = 1.0
    tol: float = 1e-6
    pairs_only: bool = False

    def __post_init__(self) -> None:
        check_point_count(len(self.X))
        check_settings(self.kernel, self.C, self.tol)

    @property
    def hard(self) -> bool:
        return math.inf == self.C

    @cached_property
    def centre(self) -> Floats:
        """Where the origin is moved to, if the model allows it, since far-off data would cancel its own digits."""
        if not self.kernel.shift_invariant:
            return np.zeros(2)
        return np.ones(len(self.X)) @ self.X / len(self.X)

    @cached_property
    def points(self) -> Floats:
        return self.internal(self.X)

    @cached_property
    def diagonal(self) -> Floats:
        return compiled.rows.diagonal(self.kernel.spec, self.points)

    def internal(self, X: Floats) -> Floats:
        """Any points as the compiled loops take them: centred, (2, n)."""
        return np.subtract(X.T, self.centre[:, None], order="C")


def gram(kernel: Kernel, first: Floats, second: Floats) -> Floats:
    """K between each of the `first` points (a row) and each of the `second` (a column), as given."""
    x1, x2 = second.T.copy()
    matrix = np.empty((len(first), len(second)))
    for (z1, z2), row in zip(first.tolist(), matrix, strict=True):
        compiled.rows.fill_row(kernel.spec, z1, z2, x1, x2, row)
    return matrix
