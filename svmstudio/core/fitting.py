"""Solve a problem to its end, and keep the record."""

import math
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.core import direct
from svmstudio.core.arrays import Floats, Work, finish
from svmstudio.core.kernels import FAMILIES, Kernel, default_gamma
from svmstudio.core.labels import encode
from svmstudio.core.limits import MAX_UPDATES, check_point_count
from svmstudio.core.outcome import Outcome, Status
from svmstudio.core.problem import Problem, as_points, column_names
from svmstudio.core.separability import NotSeparableError, find_witness
from svmstudio.core.solution import Solution
from svmstudio.core.solver import solve
from svmstudio.core.trace import Trace
from svmstudio.language import tr


def reason_for(status: Status) -> str:
    """Why a run that did not converge has no optimum."""
    if status is Status.TOO_LARGE:
        return tr(
            "the numbers are too large for this kernel in float64: standardise the columns, or lower C or the degree"
        )
    return tr("stopped early: no step helps any more, or the run reached its cap of {most:,} updates", most=MAX_UPDATES)


def record(problem: Problem, trace: Trace, warm: bool = False) -> Work[Outcome]:
    """Solve into `trace`, passing each batch on."""
    if problem.hard and (witness := (yield from find_witness(problem))) is not None:
        return Outcome(Status.NOT_SEPARABLE, witness=witness)
    start = trace.start * problem.y if warm else None
    run = solve(problem.kernel, problem.dual, start, problem.tol, problem.pairs_only)
    if not direct.applies(problem):
        return (yield from _record_up_to(math.inf, run, trace))
    outcome = yield from _record_up_to(direct.highest_dual(problem), run, trace)
    return (yield from direct.step_to_optimum(problem, trace)) if direct.is_needed(problem, outcome) else outcome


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


def _as_number(name: str, value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(tr("{name} must be a number, not {value!r}", name=name, value=value)) from None


@dataclass(frozen=True)
class Options:
    """The settings of `fit` and `show`, as a script gives them, with their defaults."""

    C: float = Problem.C
    kernel: str = Kernel.name
    gamma: float | None = None
    degree: int = Kernel.degree
    coef0: float = Kernel.coef0
    tol: float = Problem.tol
    pairs_only: bool = Problem.pairs_only

    def problem(self, X: Floats, y: Floats) -> Problem:
        name, gamma = str(self.kernel), self.gamma
        if gamma is None:
            gamma = default_gamma(X, name) if name in FAMILIES and FAMILIES[name].parameters else Kernel.gamma
        if not _as_number("degree", self.degree).is_integer():
            raise ValueError(tr("degree must be a whole number, not {value!r}", value=self.degree))
        kernel = Kernel(name, _as_number("gamma", gamma), int(self.degree), _as_number("coef0", self.coef0))
        return Problem(X, y, kernel, _as_number("C", self.C), _as_number("tol", self.tol), bool(self.pairs_only))


def fit(
    X: ArrayLike,
    y: ArrayLike,
    C: float = Options.C,
    kernel: str = Options.kernel,
    gamma: float | None = Options.gamma,
    degree: int = Options.degree,
    coef0: float = Options.coef0,
    tol: float = Options.tol,
    pairs_only: bool = Options.pairs_only,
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
        raise ValueError(tr("y must have two distinct values, not {count}", count=len(classes)))
    problem = Options(C, kernel, gamma, degree, coef0, tol, pairs_only).problem(points, signs)
    trace = Trace(np.zeros(len(points)))
    outcome = finish(record(problem, trace))
    if outcome.witness is not None:
        raise NotSeparableError(outcome.witness)
    if outcome.status is Status.TOO_LARGE:
        raise ValueError(reason_for(outcome.status))
    if outcome.status is Status.STOPPED_EARLY:
        warnings.warn(reason_for(outcome.status), RuntimeWarning, stacklevel=2)
    return Solution(problem, outcome, trace, (classes[0], classes[1]), columns=column_names(X))
