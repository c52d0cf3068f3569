"""Pose regression as a problem of two classes, and read its answer point by point.

Each point has two multipliers in neighbouring rows: α, with y = +1 and the target t − ε, and α*, with y = −1 and t + ε.
"""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats, Indices, Mask, Work, maximum_of
from svmstudio.core.compiled.optimality import Optimality
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.tasks.regression import r_squared

LOOSEST = 0.5  # tolerance


class TubeProblem(Problem):
    @property
    def targets(self) -> Floats:
        assert self.data.targets is not None
        return self.data.targets

    @cached_property
    def by_multiplier(self) -> Problem:
        data, rows = self.data.subset(np.arange(len(self.y)).repeat(2)), np.arange(2 * len(self.y)) & 1
        twice = Dataset(data.X, 1.0 - 2 * rows, 2 * data.ids + rows, data.weights, data.scaling, data.targets)
        last_digits = min(64 * EPSILON * maximum_of(np.abs(self.data.of_present(self.targets))), LOOSEST)
        specification = self.specification if last_digits < self.tol else replace(self.specification, tol=last_digits)
        return Problem(twice, specification, self.pairs)

    def points_of[Rows: (int, Indices)](self, multipliers: Rows) -> Rows:
        return multipliers // 2

    def by_point(self, model: Any) -> Any:
        return TubeModel(self, model)


class TubeModel(Model):
    """A point's α is the size of its coefficient α − α*, and its y is the side of f that it is held to."""

    problem: TubeProblem

    def __init__(self, problem: TubeProblem, by_multiplier: Model) -> None:
        self.problem, self._by_multiplier = problem, by_multiplier
        self.coefficients = by_multiplier.alpha[::2] - by_multiplier.alpha[1::2]
        self.alpha = np.abs(self.coefficients)
        self.converged, self.exact = by_multiplier.converged, by_multiplier.exact

    @property
    def by_multiplier(self) -> Model:
        return self._by_multiplier

    @cached_property
    def y(self) -> Floats:  # type: ignore[override]
        return np.where(np.where(self.alpha > 0, self.coefficients, self.residuals) < 0, -1.0, 1.0)

    @cached_property
    def residuals(self) -> Floats:
        return self.problem.targets - self.values

    @cached_property
    def polynomial(self) -> Floats | None:
        return self.by_multiplier.polynomial

    def sums_at(self, X: Floats) -> Work[Floats]:
        return self.by_multiplier.sums_at(X)

    def prepare(self) -> Work[None]:
        return self.by_multiplier.prepare()

    @property
    def sums(self) -> Floats:
        return self.by_multiplier.sums[::2]

    @cached_property
    def optimality(self) -> Optimality:
        """No rescaling brings a point into the tube, so until all are in, a hard tube's primal is infinite."""
        found = self.by_multiplier.optimality
        is_outside = not self.converged and found.worst_shortfall > self.resolution
        return found._replace(worst_shortfall=float(is_outside)) if self.problem.hard else found

    @cached_property
    def resolution(self) -> float:
        """Targets may be in any unit, however small."""
        found, spread = self.by_multiplier.optimality, float(np.ptp(self.problem.targets))
        usual = max(self.by_multiplier.problem.tol * min(spread, 1.0), found.rounding, 8 * EPSILON * abs(found.b))
        return max(usual, found.violation) if self.converged else usual

    @cached_property
    def misclassified(self) -> Mask:
        return np.zeros(len(self.alpha), bool)

    @property
    def errors(self) -> int:
        """Count the points outside the tube."""
        return int(np.count_nonzero(self.paid_slack))

    @property
    def r_squared(self) -> float:
        return r_squared(*map(self.problem.data.of_present, (self.problem.targets, self.values)))
