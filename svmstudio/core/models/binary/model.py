"""A model holds everything that follows from one set of multipliers, finished or not."""

import math
from functools import cached_property

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import EPSILON, Floats, Indices, Mask, Work, finish, nodes
from svmstudio.core.compiled.optimality import MIDWAY, Optimality
from svmstudio.core.kernels.families import monomials
from svmstudio.core.kernels.gram import typed_features
from svmstudio.core.kernels.sums import (
    MOST_ON_GRID,
    gaussians_on_grid,
    kernel_sum,
    linear_terms,
    overflowing,
    polynomial_at,
)
from svmstudio.core.limits import MAX_COORDINATE
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.solver.outcome import ExactLine
from svmstudio.core.solver.trace import Trace
from svmstudio.core.tasks.classification import Errors, is_wrong

MAX_BLUR = 1e-5  # however loose the tolerance, an f further from 0 keeps its sign


class Model:
    def __init__(
        self,
        problem: Problem,
        alpha: Floats,
        sums: Floats | None = None,
        converged: bool = False,
        exact: ExactLine | None = None,
        moved: Indices | None = None,
    ) -> None:
        """With `exact`, w is that optimum's and is not rebuilt from the rounded multipliers.

        Short of the optimum, the points that have just `moved` set b, as in the textbook.
        """
        self.problem = problem
        self.y = problem.y
        self.alpha = alpha
        self.converged = converged
        self.exact = exact
        self._sums = sums
        self._moved = moved

    @property
    def by_multiplier(self) -> Model:
        return self

    @cached_property
    def polynomial(self) -> Floats | None:
        """Return the coefficients of f − b in the centred coordinates, for a kernel that is a polynomial."""
        problem = self.problem
        if (terms := problem.kernel.terms_in(len(problem.points))) is None:
            return None
        if self.exact is None:
            return kernel_sum(problem.kernel, problem.points, self.alpha * self.y, 0).polynomial
        # Lengthened by its own rounding, which would otherwise leave slack on the margins for C to multiply.
        rounding = 16 * EPSILON * (1 + np.abs(self.exact.gradient) @ np.abs(problem.X).max(axis=0))
        weights, polynomial = np.zeros(len(problem.points)), np.zeros(terms.shape)
        weights[: problem.X.shape[1]] = self.exact.gradient * (
            1 + min(rounding, problem.tol / 8) * problem.task.has_labels
        )
        polynomial[linear_terms(polynomial)] = weights
        return polynomial

    def sums_at(self, X: Floats) -> Work[Floats]:
        """Return f − b at any points."""
        problem, targets = self.problem, self.problem.internal(X)
        if problem.kernel.family.typed_map:
            with np.errstate(over="ignore", invalid="ignore"):
                return _finite_or_nan(typed_features(problem.kernel, X) @ self._typed_w)
        if problem.kernel.family.typed:
            total = kernel_sum(problem.kernel, problem.points, self.alpha * self.y, len(X))
            return _finite_or_nan((yield from total.at(targets)))
        if self.polynomial is None:
            return (yield from kernel_sum(problem.kernel, problem.points, self.alpha * self.y, len(X)).at(targets))
        sums = polynomial_at(self.polynomial, targets)
        if (far := ~np.isfinite(sums)).any() and len(targets) == 2 and np.isfinite(self.polynomial).all():
            sums[far] = overflowing(self.polynomial, targets.compress(far, axis=1))
        yield None
        return sums

    def prepare(self) -> Work[None]:
        """Do the one long calculation now, interruptibly; all the properties are quick afterwards."""
        if self._sums is None:
            self._sums = yield from self.sums_at(self.problem.X)

    @property
    def sums(self) -> Floats:
        finish(self.prepare())
        assert self._sums is not None
        return self._sums

    @cached_property
    def optimality(self) -> Optimality:
        problem = self.problem
        optimality = compiled.optimality.measure(problem.dual, self.alpha * self.y, self.sums, MIDWAY)
        if (moved := self._moved) is not None and optimality.violation > max(problem.tol, optimality.rounding):
            gradients, free = (problem.target - self.sums)[moved], self.free[moved]
            b = float(gradients[free][0] if free.any() else gradients.mean())
            optimality = compiled.optimality.measure(problem.dual, self.alpha * self.y, self.sums, b)
        terms = problem.kernel.terms_in(len(problem.points))
        if self.polynomial is None or terms is None or (optimality.too_large and self.exact is None):
            return optimality
        used = terms > 0
        norm_squared = float(self.polynomial[used] @ (self.polynomial[used] / terms[used]))
        if self.exact is None:
            return optimality._replace(norm_squared=norm_squared)
        size = np.abs(self.polynomial[linear_terms(self.polynomial)]) @ np.abs(problem.points).max(axis=1)
        return optimality._replace(
            norm_squared=norm_squared, dual=self.exact.dual, rounding=4 * EPSILON * (1 + float(size))
        )

    @property
    def b(self) -> float:
        """Return the bias, in the coordinates given."""
        if self.flat and self.problem.mercer:
            return self.optimality.b + float(self.problem.data.of_present(self.sums)[0])
        if not self.problem.kernel.straight:
            return self.optimality.b
        return self.optimality.b - float(self.gradient @ self.problem.centre)

    @property
    def b_range(self) -> tuple[float, float]:
        """At an optimum with no free support vector, any b in an interval is as good."""
        play = max(self.optimality.b_at_most - self.optimality.b_at_least, 0) / 2
        return self.b - play, self.b + play

    @cached_property
    def _typed_w(self) -> Floats:
        return (self.alpha * self.y)[self.support] @ typed_features(self.problem.kernel, self.problem.X[self.support])

    @cached_property
    def w(self) -> Floats | None:
        if self.problem.kernel.family.typed_map:
            return 0 * self._typed_w if self.flat else self._typed_w
        if self.problem.kernel.family.plain:
            return self.gradient
        features = self.problem.kernel.family.features
        if not features or self.polynomial is None:
            return None
        return np.zeros(len(features)) if self.flat else self.polynomial[tuple(np.transpose(features))]

    @cached_property
    def gradient(self) -> Floats:
        """Return ∇f of a straight boundary."""
        assert self.polynomial is not None
        columns = self.problem.X.shape[1]
        return np.zeros(columns) if self.flat else self.polynomial[linear_terms(self.polynomial)][:columns]

    @cached_property
    def precision(self) -> float:
        """An f closer to 0 than this is 0, as far as the run can tell."""
        optimality = self.optimality
        rounding = min(8 * optimality.rounding, max(optimality.rounding, MAX_BLUR))
        if not self.converged:
            return rounding
        # With no margins the free support vectors belong on the boundary, and miss it by up to the violation.
        on_boundary = 0.0 if self.problem.task.has_margins else optimality.violation
        return rounding + max(min(10 * optimality.violation, MAX_BLUR), on_boundary)

    @cached_property
    def shown_w(self) -> Floats | None:
        """Return w, with 0 for each weight that moves f by less than the run's precision."""
        if self.w is None:
            return None
        kernel, points = self.problem.kernel, self.problem.data.of_present(self.problem.points.T)
        family = kernel.family
        if family.typed_map:
            features = typed_features(kernel, points)
        else:
            features = points[:, : len(self.w)] if family.plain else monomials(points, np.array(family.features))
        sizes = np.nanmax(np.abs(features), axis=0)
        return np.where(np.abs(self.w) * sizes > self.precision, self.w, 0.0)

    @property
    def shown_b(self) -> float:
        """Return the b that goes with `shown_w`."""
        b = self.b
        if self.shown_w is not None and self.problem.kernel.straight and not self.flat:
            b = self.optimality.b - float(self.shown_w @ self.problem.centre)
        return b if abs(b) > self.precision else 0.0

    @cached_property
    def flat(self) -> bool:
        """Say whether w = 0, as far as the run can tell."""
        noise = 8 * self.optimality.rounding + (10 * self.optimality.violation if self.converged else 0)
        return self.problem.task.variation(self.problem.data.of_present(self.sums)) <= min(noise, 0.1)

    @property
    def norm(self) -> float | None:
        """Return ‖w‖ in feature space, which a kernel that is not Mercer's does not have."""
        if not self.problem.mercer:
            return None
        return 0.0 if self.flat else math.sqrt(max(self.optimality.norm_squared, 0))

    @property
    def norm_cost(self) -> float | None:
        """Return ½‖w‖²."""
        return None if self.norm is None else self.norm**2 / 2

    @property
    def margin(self) -> float | None:
        return (
            (2 / self.norm if self.norm else math.inf)
            if self.norm is not None and self.problem.task.has_labels
            else None
        )

    @property
    def primal(self) -> float | None:
        return self.optimality.primal if self.problem.mercer else None

    @property
    def dual(self) -> float:
        """Return the dual, but never above the primal, where only its rounding could put it."""
        return self.optimality.dual if self.primal is None else min(self.optimality.dual, self.primal)

    @cached_property
    def values(self) -> Floats:
        """Return f at each point."""
        return self._settled(self._with_bias(self.sums))

    def values_at(self, X: Floats) -> Work[Floats]:
        return self._settled((yield from self.surface_at(X)))

    def surface_on(self, xs: Floats, ys: Floats) -> Work[Floats]:
        """Evaluate `surface_at` the nodes of a grid, with a row for each of `ys`."""
        problem, rows = self.problem, self.support
        if problem.kernel.family.gaussian and len(rows) <= MOST_ON_GRID:
            axes = xs - problem.centre[0], ys - problem.centre[1]
            sums = gaussians_on_grid(problem.kernel.gamma, problem.points[:, rows], (self.alpha * self.y)[rows], *axes)
            values = self._with_bias(sums.ravel())
        else:
            values = yield from self.surface_at(nodes(xs, ys))
        return values.reshape(len(ys), len(xs))

    def surface_at(self, X: Floats) -> Work[Floats]:
        """Return f with its faintest values kept, which contours need."""
        return self._with_bias((yield from self.sums_at(X)))

    def _with_bias(self, sums: Floats) -> Floats:
        if self.flat and self.problem.mercer:
            return np.full(len(sums), self.b)
        return sums + self.optimality.b

    def _settled(self, values: Floats) -> Floats:
        """Rounding and the tolerance must not pick the classes."""
        return values if self.problem.task.has_targets else np.where(np.abs(values) <= self.precision, 0.0, values)

    @cached_property
    def margins(self) -> Floats:
        """Return y·f at each point: its functional margin. In regression, it is y·(f − t)."""
        targets = self.problem.data.targets
        return self.y * (self.values if targets is None else self.values - targets)

    @cached_property
    def slack(self) -> Floats:
        shortfall = self.problem.level - self.margins
        return np.where(shortfall > self.optimality.rounding, shortfall, 0.0)

    @cached_property
    def paid_slack(self) -> Floats:
        """Return ξ as it is shown: without what is only the run's tolerance, and 0 for a point of weight 0."""
        return np.where((self.slack > self.resolution) & self.problem.present, self.slack, 0.0)

    @property
    def slack_cost(self) -> float:
        """Return C·Σξ as it is shown."""
        return 0.0 if self.problem.hard else float(self.problem.upper_bounds @ self.paid_slack)

    @cached_property
    def support(self) -> Indices:
        return np.flatnonzero(self.alpha > 0)

    @cached_property
    def bound(self) -> Mask:
        return (self.alpha == self.problem.upper_bounds) & self.problem.present

    @cached_property
    def free(self) -> Mask:
        return (self.alpha > 0) & ~self.bound

    @cached_property
    def misclassified(self) -> Mask:
        return is_wrong(self.values, self.y) & self.problem.present

    @property
    def errors(self) -> int:
        return int(np.count_nonzero(self.misclassified))

    @cached_property
    def class_errors(self) -> Errors:
        return Errors.of(*map(self.problem.data.of_present, (self.values, self.y)))

    @property
    def never_predicted(self) -> float | None:
        """Return the sign of the class that f gives to none of the points, if there is one."""
        if not self.problem.task.has_labels:
            return None
        values = self.problem.data.of_present(self.values)
        return 1.0 if values.max() < 0 else -1.0 if values.min() >= 0 else None

    @property
    def nu(self) -> float | None:
        """Return Σα over the sum of the upper bounds.

        At most this share pays slack, and at least this share are support vectors.
        """
        return None if self.problem.hard else float(self.alpha.sum() / self.problem.upper_bounds.sum())

    @property
    def resolution(self) -> float:
        """Differences in y·f below this mean nothing."""
        return max(self.problem.tol, self.optimality.rounding)


def _finite_or_nan(sums: Floats) -> Floats:
    """A typed formula need only be finite on the points."""
    return np.where(np.abs(sums) < MAX_COORDINATE**2, sums, np.nan)


def model_at(problem: Problem, trace: Trace, position: int) -> Model:
    """Return the model after `position` updates."""
    moved = trace.rows_of(position) if position and not trace.is_direct(position) else None
    return problem.by_point(Model(problem.by_multiplier, trace.alpha_at(position), moved=moved))
