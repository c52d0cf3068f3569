"""Everything that follows from one set of multipliers, finished or not."""

import math
from functools import cached_property

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Indices, Mask, Work, finish
from svmstudio.core.kernels import monomials
from svmstudio.core.problem import Problem
from svmstudio.core.review import Review
from svmstudio.core.sums import kernel_sum


class Model:
    def __init__(self, problem: Problem, alpha: Floats, sums: Floats | None = None, converged: bool = False) -> None:
        self.problem, self.alpha, self.converged = problem, alpha, converged
        self.X, self.y, self._sums = problem.X, problem.y, sums

    def sums_at(self, X: Floats) -> Work[Floats]:
        """f − b at any points."""
        problem = self.problem
        return kernel_sum(problem.kernel, problem.points, self.alpha * self.y, len(X)).at(problem.internal(X))

    def prepare(self) -> Work[None]:
        """Do the one long calculation now, interruptibly; all the properties are quick afterwards."""
        if self._sums is None:
            self._sums = yield from self.sums_at(self.X)

    @property
    def sums(self) -> Floats:
        finish(self.prepare())
        assert self._sums is not None
        return self._sums

    @cached_property
    def review(self) -> Review:
        problem = self.problem
        return Review(*compiled.kkt.review(self.y, self.alpha * self.y, self.sums, problem.diagonal, problem.C))

    @property
    def b(self) -> float:
        """The bias, in the coordinates given."""
        if self.problem.kernel.order != 1:
            return self.review.b
        return self.review.b - float(self.gradient @ self.problem.centre)

    @cached_property
    def w(self) -> Floats | None:
        features = self.problem.kernel.family.features
        if not features:
            return None
        if self.flat:
            return np.zeros(len(features))
        return (self.alpha * self.y) @ monomials(self.problem.points.T, np.array(features))

    @cached_property
    def gradient(self) -> Floats:
        """∇f of a straight boundary."""
        terms = self.problem.kernel.terms
        assert terms is not None
        return np.zeros(2) if self.flat else terms[1, 0] * (self.problem.points @ (self.alpha * self.y))

    @cached_property
    def flat(self) -> bool:
        """Whether w = 0, as far as the run can tell."""
        noise = 8 * self.review.floor + (10 * self.review.violation if self.converged else 0)
        return bool(np.ptp(self.sums) <= min(noise, 0.1))

    @property
    def norm(self) -> float | None:
        """‖w‖ in feature space, which a kernel that is not Mercer's does not have."""
        if not self.problem.kernel.family.mercer:
            return None
        return 0.0 if self.flat else math.sqrt(max(self.review.norm2, 0))

    @property
    def margin(self) -> float | None:
        return None if self.norm is None else 2 / self.norm if self.norm else math.inf

    @property
    def primal(self) -> float | None:
        return self.review.primal if self.problem.kernel.family.mercer else None

    @property
    def dual(self) -> float:
        return self.review.dual

    @cached_property
    def values(self) -> Floats:
        """f at each point."""
        return self._with_bias(self.sums)

    def values_at(self, X: Floats) -> Work[Floats]:
        return self._with_bias((yield from self.sums_at(X)))

    def _with_bias(self, sums: Floats) -> Floats:
        if self.flat and self.problem.kernel.family.mercer:  # rounding must not pick the classes
            level = self.review.b + float(self.sums[0])
            return np.full(len(sums), level if abs(level) > 8 * self.review.floor else 0.0)
        return sums + self.review.b

    @cached_property
    def slack(self) -> Floats:
        shortfall = 1 - self.y * self.values
        return np.where(shortfall > self.review.floor, shortfall, 0.0)

    @cached_property
    def paid_slack(self) -> Floats:
        """ξ as it is shown: without what is only the run's tolerance."""
        return np.where(self.slack > self.resolution, self.slack, 0.0)

    @cached_property
    def support(self) -> Indices:
        return np.flatnonzero(self.alpha > 0)

    @cached_property
    def bound(self) -> Mask:
        return self.alpha == self.problem.C

    @cached_property
    def free(self) -> Mask:
        return (self.alpha > 0) & ~self.bound

    @cached_property
    def misclassified(self) -> Mask:
        return (self.values >= 0) != (self.y > 0)

    @property
    def resolution(self) -> float:
        """Differences in y·f below this mean nothing."""
        return max(self.problem.tol, self.review.floor)
