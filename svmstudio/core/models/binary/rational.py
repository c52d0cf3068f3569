"""Pose a small problem in fractions, as it was typed, and solve it or follow SMO through it with no rounding.

No fraction is guessed from the solver's floats. They only say where to start, or which pairs to update.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from svmstudio.core.arrays import Floats, Work, finish
from svmstudio.core.data.weights import balanced
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.models.binary.active_set import ActiveSet
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.solver.trace import Trace
from svmstudio.language import marked, tr

type Fractions = np.ndarray  # of objects; a bound may also be `math.inf`

MAX_WRITTEN = 12  # points
LARGEST_DENOMINATOR = 200  # of a typed fraction
MAX_TYPED_DIGITS = 10  # more come from a click or a calculation
MAX_REPLAYED, LONGEST_REPLAYED = 40, 10**9  # updates, and a denominator; each update may double its digits
ZERO: Any = Fraction(0)  # NumPy's types know of no fractions


class NotExactError(ValueError):
    """It says why a problem has no answer in fractions."""


def as_typed(value: float) -> Fraction:
    """Return the decimal or the short fraction that reads as exactly this float, so that 0.1 is 1/10."""
    if float(short := Fraction(value).limit_denominator(LARGEST_DENOMINATOR)) == value:
        return short
    typed = Fraction(repr(float(value)))
    if (
        float(f"{value:.{MAX_TYPED_DIGITS}g}") != value
        or max(map(abs, typed.as_integer_ratio())) > 10**MAX_TYPED_DIGITS
    ):
        message = marked("{value:.6g} was not typed as a decimal of at most {most} digits")
        raise NotExactError(tr(message, value=value, most=MAX_TYPED_DIGITS))
    return typed


def _all_as_typed(values: Floats) -> Fractions:
    return np.array([as_typed(each) for each in values.ravel().tolist()], object).reshape(values.shape)


def check_small(problem: Problem) -> None:
    """Refuse what a textbook would not work by hand."""
    if not problem.task.has_labels:
        raise NotExactError(tr("only a problem of two classes is written out"))
    if len(problem.y) > MAX_WRITTEN:
        message = marked("a problem is written out for up to {most} points, and this has {count:,}")
        raise NotExactError(tr(message, most=MAX_WRITTEN, count=len(problem.y)))


@dataclass(frozen=True, eq=False)
class ExactProblem:
    X: Fractions
    y: Fractions
    upper_bounds: Fractions
    kernel: Kernel

    @classmethod
    def of(cls, problem: Problem) -> ExactProblem:
        check_small(problem)
        if problem.kernel.terms is None:
            raise NotExactError(tr("only the linear, polynomial and quadratic kernels are worked in fractions"))
        if problem.data.scaling is not None:
            raise NotExactError(tr("standardised coordinates are not fractions"))
        _all_as_typed(np.array([getattr(problem.kernel, name) for name in problem.kernel.family.parameters]))
        return cls(_all_as_typed(problem.X), _all_as_typed(problem.y), _upper_bounds(problem), problem.kernel)

    @cached_property
    def features(self) -> Fractions | None:
        """Return φ(x) for each point, if the kernel has an explicit map."""
        return self._mapped(self.X) if self.kernel.family.features else None

    def _mapped(self, X: Fractions) -> Fractions:
        if self.kernel.family.plain:
            return X
        return np.array([[first**a * second**b for a, b in self.kernel.family.features] for first, second in X])

    def kernel_at(self, X: Fractions) -> Fractions:
        """Return K between some places (the rows) and the points."""
        if self.features is not None:
            return self._mapped(X) @ self.features.T
        return (as_typed(self.kernel.gamma) * (X @ self.X.T) + as_typed(self.kernel.coef0)) ** self.kernel.degree

    @cached_property
    def gram(self) -> Fractions:
        return self.kernel_at(self.X)

    @cached_property
    def box(self) -> tuple[Fractions, Fractions]:
        """Return the lower and upper bounds of β = αy."""
        signed = self.upper_bounds * self.y
        return np.minimum(signed, ZERO), np.maximum(signed, ZERO)


def _upper_bounds(problem: Problem) -> Fractions:
    if problem.hard:
        return np.where(problem.present, math.inf, ZERO)
    y = problem.data.of_present(problem.y)
    if problem.class_weights == balanced(y):  # which are known as fractions
        negative, positive = (Fraction(len(y), 2 * int(np.count_nonzero(y == sign))) for sign in (-1, 1))
    else:
        negative, positive = map(as_typed, problem.class_weights)
    bounds = np.array([as_typed(problem.C) * (positive if sign > 0 else negative) for sign in problem.y])
    return bounds if problem.weights is None else bounds * _all_as_typed(problem.weights)


class ExactModel:
    """It holds what follows from one set of multipliers, under the names that a `Model` has."""

    def __init__(self, problem: ExactProblem, alpha: Fractions, moved: tuple[int, ...] = ()) -> None:
        """Short of the optimum, the points that have just `moved` set b, as in the textbook."""
        self.problem, self.alpha = problem, alpha
        self.beta = beta = alpha * problem.y
        self.support = np.flatnonzero(alpha)
        self.free = (alpha > 0) & (alpha < problem.upper_bounds)
        sums = problem.gram[:, self.support] @ beta[self.support]
        wanted, (low, high) = problem.y - sums, problem.box  # the b that would put each point on its margin
        self.b_range: tuple[Fraction, Fraction] = max(wanted[beta < high]), min(wanted[beta > low])
        self.is_optimal = self.b_range[0] <= self.b_range[1] and not sum(beta) and all((low <= beta) & (beta <= high))
        setters = [wanted[row] for row in moved if self.free[row]][:1] or [wanted[row] for row in moved]
        ends = self.b_range if self.is_optimal or not moved else setters
        self.b: Fraction = sum(ends, ZERO) / len(ends)
        self.values = sums + self.b
        self.norm_cost: Fraction = beta @ sums / 2
        self.dual: Fraction = sum(alpha) - self.norm_cost

    @cached_property
    def w(self) -> Fractions | None:
        return None if self.problem.features is None else self.beta @ self.problem.features

    @cached_property
    def margins(self) -> Fractions:
        return self.problem.y * self.values

    @cached_property
    def slack(self) -> Fractions:
        return np.where(self.problem.upper_bounds > 0, np.maximum(1 - self.margins, ZERO), ZERO)

    @property
    def paid_slack(self) -> Fractions:
        return self.slack

    @cached_property
    def errors(self) -> Fractions:
        """Return E = f(x) − y at each point."""
        return self.values - self.problem.y

    @property
    def primal(self) -> Fraction:
        paying = self.slack > 0
        return self.norm_cost + self.problem.upper_bounds[paying] @ self.slack[paying]

    @cached_property
    def is_only_optimum(self) -> bool:
        """Say whether no other α gives this f. The free points must be affinely independent, as `solve` leaves them.

        Another would lie along a direction with no curvature that takes some point on a margin off its bound. So reward
        such moves, remove the far walls, and see whether the top has gone.
        """
        (low, high), on_margin = self.problem.box, self.margins == 1
        rises, falls = on_margin & (self.beta < high), on_margin & (self.beta > low)
        if not (rises ^ falls).any():
            return True
        reward, walls = rises.astype(int) - falls, (np.where(falls, -math.inf, 0.0), np.where(rises, math.inf, 0.0))
        return finish(_OfGram(self.problem.gram, reward.astype(object), *walls, 0 * self.beta).top()) is not None

    def pair(self, i: int, j: int) -> dict[str, Any]:
        """Apply the textbook's formulas to a pair: αⱼ must stay from `low` to `high`, and goes to `clipped`."""
        y, K, (cap_i, cap_j) = self.problem.y, self.problem.gram, self.problem.upper_bounds[[i, j]]
        first, second = self.alpha[[i, j]]
        ends = (second - first, cap_i + second - first) if y[i] != y[j] else (first + second - cap_i, first + second)
        low, high = max(ZERO, ends[0]), min(cap_j, ends[1])
        eta, slope = K[i, i] + K[j, j] - 2 * K[i, j], y[j] * (self.errors[i] - self.errors[j])
        top = second + (slope / eta if eta else slope and slope * math.inf)
        clipped = min(high, max(low, top))
        gain = math.inf if clipped == math.inf else (clipped - second) * (slope - (clipped - second) * eta / 2)
        return {"low": low, "high": high, "eta": eta, "top": top, "clipped": clipped, "gain": gain}

    def updated(self, i: int, j: int) -> ExactModel:
        alpha, y = self.alpha.copy(), self.problem.y
        alpha[j] = self.pair(i, j)["clipped"]
        alpha[i] -= y[i] * y[j] * (alpha[j] - self.alpha[j])
        return ExactModel(self.problem, alpha, (i, j))

    def agrees_with(self, model: Model) -> bool:
        """Say whether the solver's floats are these numbers, rounded."""
        near = 100 * model.resolution
        is_near = np.abs(self.alpha.astype(float) - model.alpha).max() <= near * model.alpha.max()
        return bool(is_near) and math.isclose(self.b, model.b, rel_tol=near, abs_tol=near)


class _OfGram(ActiveSet):
    def __init__(self, gram: Fractions, target: Fractions, low: Fractions, high: Fractions, beta: Fractions) -> None:
        self.gram, self.low, self.high, self.beta = gram, low, high, beta.copy()
        used = np.flatnonzero(beta)
        self.gradients = target - gram[:, used] @ beta[used]
        rows = np.flatnonzero((low < beta) & (beta < high)).tolist() or [int(np.argmax(low < high))]
        self.free = {row: beta[row] for row in rows}

    def _move(self, row: int, amount: Fraction) -> None:
        if amount:
            self.beta[row] = self.free[row] = self.free[row] + amount
            self.gradients -= amount * self.gram[row]

    def _dual_gradient(self, row: int) -> Fraction:
        return self.gradients[row]

    def _curvature(self, anchor: int, others: list[int]) -> np.ndarray:
        K, across = self.gram, self.gram[anchor, others]
        return K[np.ix_(others, others)] - across - (across - K[anchor, anchor])[:, None]

    def top(self) -> Work[Fractions | None]:
        """Return None if there is none. The first violator and the first blocker are taken, by Bland's rule."""
        while self.climb():
            level = self.gradients[next(iter(self.free))]
            for row, (gradient, beta) in enumerate(zip(self.gradients, self.beta, strict=True)):
                if (gradient > level and beta < self.high[row]) or (gradient < level and beta > self.low[row]):
                    self.free[row] = beta
                    break
            else:
                return self.beta
            yield None
        return None


def solve(problem: ExactProblem, near: Floats | None = None) -> Work[ExactModel]:
    """Return the optimum, for which the KKT conditions hold exactly. Multipliers `near` it only shorten the way."""
    y, bounds = problem.y, problem.upper_bounds
    alpha = np.full(len(y), ZERO)
    if near is not None:
        for row, (value, bound) in enumerate(zip(near.tolist(), bounds, strict=True)):
            alpha[row] = bound if value >= (1 - 1e-12) * bound else Fraction(value)
        for row in np.argsort(alpha == bounds, kind="stable"):  # the free ones first give up what rounding added to Σαy
            alpha[row] -= min(max(y[row] * (alpha @ y), ZERO), alpha[row])
    beta = yield from _OfGram(problem.gram, y, *problem.box, alpha * y).top()
    if beta is None or not (optimum := ExactModel(problem, beta * y)).is_optimal:
        raise NotExactError(tr("in exact arithmetic the classes cannot be separated"))
    return optimum


def exact_solution(model: Model) -> Work[ExactModel]:
    """Return the optimum of the model's problem. If there are several, it may not be the model's own."""
    return (yield from solve(ExactProblem.of(model.problem), model.alpha))


def replayed(trace: Trace, position: int, model: Model) -> ExactModel | None:
    """Return the model at a position of a run in fractions, if a few pair updates lead there from a typed start."""
    if position > MAX_REPLAYED:
        return None
    try:
        exact = ExactModel(ExactProblem.of(model.problem), _all_as_typed(trace.start))
    except NotExactError:
        return None
    for place in range(1, position + 1):
        rows, is_long = trace.rows_of(place).tolist(), max(each.denominator for each in exact.alpha) > LONGEST_REPLAYED
        if is_long or len(rows) != 2 or trace.is_direct(place) or exact.pair(*rows)["gain"] == math.inf:
            return None
        exact = exact.updated(*rows)
    return exact if not sum(exact.beta) and exact.agrees_with(model) else None
