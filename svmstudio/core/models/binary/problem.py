"""Define the problem of one machine, and the dual that it poses."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Indices, Mask
from svmstudio.core.compiled.dual import Dual
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.data.weights import EVEN
from svmstudio.core.kernels.gram import as_columns
from svmstudio.core.kernels.mercer import Verdict, examine
from svmstudio.core.models.specification import Specification
from svmstudio.core.solver.rules import Pair
from svmstudio.language import tr


class Problem:
    def __init__(self, data: Dataset, specification: Specification, pairs: tuple[Pair, ...] = ()) -> None:
        """The labels are ±1, and the specification is `for_data` already. `pairs` of rows are to be updated first."""
        self.data = data
        self.specification = specification
        self.pairs = pairs
        self.X, self.y, self.weights = data.points, data.y, data.weights
        self.task, self.kernel, self.tol = specification.task, specification.kernel_function, specification.tol
        self.C = self.task.upper_bound(specification.C)
        self.class_weights = specification.class_weights or EVEN

    def varied(self, data: Dataset | None = None, **changes: Any) -> Problem:
        """Return the problem with other data or settings, to be solved in the fastest way."""
        specification = self.specification.fastest()
        return type(self)(data or self.data, replace(specification, **changes) if changes else specification)

    @property
    def by_multiplier(self) -> Problem:
        """Return the problem with a row for each multiplier, which is what the solver and its trace know."""
        return self

    def points_of[Rows: (int, Indices)](self, multipliers: Rows) -> Rows:
        return multipliers

    def by_point[Fitted](self, model: Fitted) -> Fitted:
        """Return a model of `by_multiplier` with a row for each point."""
        return model

    @property
    def level(self) -> float:
        """Return y·f on a margin. In regression that is y·(f − t) on an edge of the tube."""
        return -self.specification.epsilon if self.task.has_targets else self.task.level

    @cached_property
    def target(self) -> Floats:
        """Return f on each point's own margin."""
        return self.level * self.y if self.data.targets is None else self.data.targets + self.level * self.y

    @cached_property
    def total(self) -> float:
        """Return Σ αy."""
        return self.task.total(self.specification.nu, self.upper_bounds)

    @property
    def start(self) -> Floats:
        return self.task.start(self.upper_bounds, self.total)

    @cached_property
    def verdict(self) -> Verdict:
        """An absent point takes no part in Mercer's test, but it too needs a value."""
        whole = examine(self.kernel, self.X)
        if whole.passes or not self.kernel.family.typed or self.present.all():
            return whole
        return examine(self.kernel, self.X[self.present])

    @property
    def mercer(self) -> bool:
        """Say whether the dual is concave, as far as these points can tell."""
        return self.verdict.passes and not self.verdict.fault if self.kernel.family.typed else self.kernel.family.mercer

    @property
    def fault(self) -> str:
        """Say why a typed kernel cannot be solved with, or return "" if it can."""
        if not self.kernel.family.typed:
            return ""
        if self.hard and not self.verdict.passes:
            return tr("the kernel fails Mercer's test, so it has no hard margin: give a finite C")
        return self.verdict.fault

    @property
    def hard(self) -> bool:
        return math.inf == self.C

    @property
    def weighted(self) -> bool:
        """Say whether any upper bound may differ from C."""
        return not self.hard and (self.class_weights != EVEN or self.weights is not None)

    @cached_property
    def present(self) -> Mask:
        """Return the points whose weight is not 0."""
        return self.upper_bounds > 0

    @cached_property
    def centre(self) -> Floats:
        """Return the new origin, if the model allows one, since far-off data would cancel its own digits."""
        if not self.task.can_centre(self.kernel):
            return np.zeros(self.X.shape[1])
        X = self.data.of_present(self.X)
        return np.ones(len(X)) @ X / len(X)

    @cached_property
    def points(self) -> Floats:
        return self.internal(self.X)

    @cached_property
    def upper_bounds(self) -> Floats:
        """Return each α's upper bound, which is also the price of that point's slack."""
        if self.class_weights == EVEN and self.weights is None:
            return np.full(len(self.y), float(self.C))
        weights = np.where(self.y > 0, self.class_weights[1], self.class_weights[0])
        if self.weights is not None:
            weights *= self.weights
        return np.where(weights > 0, math.inf, 0.0) if self.hard else self.C * weights

    def shares(self, alpha: Floats) -> Floats:
        """Return each multiplier as a share of its upper bound."""
        return np.divide(alpha, self.upper_bounds, out=np.zeros(len(alpha)), where=self.present)

    def bound_of_new(self, sign: float) -> float:
        return self.C * self.class_weights[int(sign > 0)]

    @cached_property
    def dual(self) -> Dual:
        """With β = αy, a point's label is both its target and the side of 0 that its β stays on."""
        signed_bounds = self.upper_bounds * self.y
        diagonal = compiled.rows.diagonal(self.kernel.spec, self.points)
        if self.weights is not None:
            diagonal[~self.present] = 0.0  # or an absent point far out would count towards the rounding
        low, high = np.minimum(signed_bounds, 0.0), np.maximum(signed_bounds, 0.0)
        return Dual(self.points, diagonal, self.target, low, high, self.total)

    def internal(self, X: Floats) -> Floats:
        """Convert any points to the form that the compiled loops take: centred, and (d, n)."""
        return as_columns(X, self.centre)
