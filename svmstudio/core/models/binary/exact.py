"""Find the optimum of a straight boundary in exact arithmetic, for when float64 multipliers cannot carry w.

With salaries or timestamps, w = Σ αyx is the small difference of huge terms, and the last bit of one α moves f by more
than the margin. But in the plane three multipliers at most need to be free at once, so they and w can be fractions.
"""

import math
from fractions import Fraction

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats, Work
from svmstudio.core.compiled.optimality import SNAP
from svmstudio.core.models.binary.active_set import ActiveSet
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.solver.outcome import ExactLine, Outcome, Status

MANTISSA = 53  # bits


def exact_optimum(problem: Problem, alpha: Floats) -> Work[Outcome]:
    """Start from feasible multipliers."""
    active = _OfLine(problem, alpha)
    while True:
        if not active.climb():
            return Outcome(Status.NOT_SEPARABLE, witness=np.sort(list(active.free)))
        yield None
        if (violator := active.worst_violator()) is None:
            return active.optimum()
        active.release(violator)


def exact_outcome(beta: Floats, upper_bounds: Floats, gradient: Floats, dual: float) -> Outcome:
    is_bound = np.abs(beta) >= (1 - SNAP) * upper_bounds  # or the last bit of the data would pin b
    return Outcome(Status.CONVERGED, np.where(is_bound, upper_bounds, np.abs(beta)), exact=ExactLine(gradient, dual))


def exact_dot(first: Floats, second: Floats) -> Fraction:
    (first, first_power), (second, second_power) = np.frexp(first), np.frexp(second)
    powers = first_power + second_power
    lowest = int(powers.min(initial=0))
    products = _whole(first) * _whole(second) << (powers - lowest).astype(object)
    return sum(products) * Fraction(2) ** (lowest - 2 * MANTISSA)


def _whole(mantissas: Floats) -> np.ndarray:
    return np.ldexp(mantissas, MANTISSA).astype(np.int64).astype(object)


def _fractions(values: Floats) -> np.ndarray:
    return np.array([Fraction(value) for value in values.tolist()])


class _OfLine(ActiveSet):
    """Only the free multipliers are fractions, and the others are held as floats."""

    def __init__(self, problem: Problem, alpha: Floats) -> None:
        self.problem = problem
        self.beta = alpha * problem.y
        self.target, self.low, self.high = problem.dual.target, problem.dual.low, problem.dual.high
        self.weight = Fraction(problem.kernel.slope)
        used = np.flatnonzero(alpha)
        self.moment = np.array([exact_dot(self.beta[used], column) for column in problem.X[used].T])  # Σ βx
        self.free = {}
        # Rounding has left Σ β a little off its total. The largest multiplier on the heavy side gives that up.
        excess = exact_dot(self.beta[used], np.ones(len(used))) - Fraction(problem.dual.total)
        first = int(np.argmax(self.beta if excess > 0 else -self.beta))
        self.release(first)
        self._move(first, -excess)

    def release(self, row: int) -> None:
        self.free[row] = Fraction(self.beta[row])

    def _point(self, row: int) -> np.ndarray:
        return _fractions(self.problem.X[row])

    def _move(self, row: int, amount: Fraction) -> None:
        self.free[row] += amount
        self.beta[row] = float(self.free[row])
        self.moment = self.moment + amount * self._point(row)

    def _dual_gradient(self, row: int) -> Fraction:
        return Fraction(self.target[row]) - self.weight * (self.moment @ self._point(row))

    def _curvature(self, anchor: int, others: list[int]) -> np.ndarray:
        offsets = np.array([self._point(row) - self._point(anchor) for row in others])
        return self.weight * (offsets @ offsets.T)

    def worst_violator(self) -> int | None:
        """Return the point that breaks its KKT condition most, by more than the rounding of f explains."""
        problem, gradient = self.problem, self.weight * self.moment
        level = float(self._dual_gradient(next(iter(self.free))) + gradient @ _fractions(problem.centre))
        slope, points = gradient.astype(float), problem.points[: len(gradient)]
        excess = self.target - level - slope @ points
        rounding = 4 * EPSILON * (1 + abs(level) + np.abs(slope) @ np.abs(points))
        movable = np.where(excess > 0, self.beta < self.high, self.beta > self.low)
        violations = np.where(movable & (np.abs(excess) > rounding), np.abs(excess), 0.0)
        violations[list(self.free)] = 0.0
        return int(violations.argmax()) if violations.any() else None

    def optimum(self) -> Outcome:
        gradient = self.weight * self.moment
        dual = math.fsum((self.beta * self.target).tolist()) - float(gradient @ self.moment) / 2
        return exact_outcome(self.beta, self.high - self.low, gradient.astype(float), dual)
