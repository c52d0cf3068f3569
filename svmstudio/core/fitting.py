"""Solve a problem to its end, and keep the record."""

import math
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.core import direct
from svmstudio.core.arrays import Floats, Work, finish
from svmstudio.core.kernels import FAMILIES, Kernel, default_gamma
from svmstudio.core.labels import encode
from svmstudio.core.limits import MAX_UPDATES, check_point_count
from svmstudio.core.problem import Problem, as_points, column_names
from svmstudio.core.separability import NotSeparableError
from svmstudio.core.solution import Solution
from svmstudio.core.solver import Outcome, Status, solve
from svmstudio.core.trace import Trace

TOO_LARGE = "the numbers are too large for this kernel in float64: standardise the columns, or lower C or the degree"
STOPPED_EARLY = f"stopped early: no step helps any more, or the run reached its cap of {MAX_UPDATES:,} updates"


def record(problem: Problem, trace: Trace, warm: bool = False) -> Work[Outcome]:
    """Solve into `trace`, passing each batch on."""
    has_fallback = direct.applies(problem)
    ceiling = direct.highest_dual(problem) if has_fallback else math.inf
    outcome = yield from _record_up_to(ceiling, solve(problem, trace.start if warm else None), trace)
    if has_fallback and outcome.witness is None and direct.is_needed(problem, outcome):
        return (yield from direct.step_to_optimum(problem, trace))
    return outcome


def _record_up_to(ceiling: float, run: Work[Outcome], trace: Trace) -> Work[Outcome]:
    try:
        while True:
            batch = next(run)
            if batch is not None and not batch.duals[-1] <= ceiling:
                if kept := int(np.argmin(batch.duals <= ceiling)):
                    trace.append(batch.head(kept))
                return Outcome(Status.TOO_LARGE)
            if batch is not None:
                trace.append(batch)
            yield batch
    except StopIteration as stop:
        return stop.value


def as_number(name: str, value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must be a number, not {value!r}") from None


def make_kernel(X: Floats, name: str, gamma: float | None, degree: int, coef0: float) -> Kernel:
    """A kernel from a script's arguments."""
    if gamma is None:
        gamma = default_gamma(X, str(name)) if str(name) in FAMILIES and FAMILIES[name].parameters else 1.0
    if not as_number("degree", degree).is_integer():
        raise ValueError(f"degree must be a whole number, not {degree!r}")
    return Kernel(str(name), as_number("gamma", gamma), int(degree), as_number("coef0", coef0))


def fit(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    kernel: str = "linear",
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    tol: float = 1e-6,
    pairs_only: bool = False,
) -> Solution:
    """Train a support vector machine on (n, 2) points with two distinct labels, from α = 0. Nothing is rescaled.

    The positive class is the label that means plus or yes, or else the one that sorts last.
    `C=math.inf` is the hard margin. `gamma` defaults to
    1/(var x₁ + var x₂), and to its square root for the Laplacian. `tol` bounds the largest KKT violation and the
    relative duality gap. `pairs_only` forbids joint steps.

    Raises `ValueError` for bad input or numbers too large for float64, and `NotSeparableError` when
    no hard margin exists. Warns if the run stops early.
    """
    points = as_points(X)
    check_point_count(len(points))
    signs, classes = encode(y, len(points))
    if len(classes) != 2:
        raise ValueError(f"y must have two distinct values, not {len(classes)}")
    chosen = make_kernel(points, kernel, gamma, degree, coef0)
    problem = Problem(points, signs, chosen, as_number("C", C), as_number("tol", tol), bool(pairs_only))
    trace = Trace(np.zeros(len(points)))
    outcome = finish(record(problem, trace))
    if outcome.witness is not None:
        raise NotSeparableError(outcome.witness)
    if outcome.status is Status.TOO_LARGE:
        raise ValueError(TOO_LARGE)
    if outcome.status is Status.STOPPED_EARLY:
        warnings.warn(STOPPED_EARLY, RuntimeWarning, stacklevel=2)
    return Solution(problem, outcome, trace, (classes[0], classes[1]), columns=column_names(X))
