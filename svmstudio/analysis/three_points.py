"""With three points Σ αy = 0 leaves two multipliers, so that the whole dual is a function on a plane."""

import numpy as np

from svmstudio.analysis.polygons import cut, square
from svmstudio.core.arrays import Floats
from svmstudio.core.kernels.gram import gram
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.rational import ExactProblem, Fractions

DIFFERENCES = np.array([[1, 0, -1], [0, 1, -1]])
FLAT = 1e-12  # the least curvature over the greatest, below which there is a ridge and no top


class FlatDual:
    """It is 2(αᵢ + αⱼ) − ½ αᵀQα for the `pair` of one class. The `lone` point's multiplier is their sum."""

    def __init__(self, problem: Problem) -> None:
        rows = np.flatnonzero(problem.present)
        is_paired = problem.y[rows] == problem.y[rows].sum()
        self.pair, self.lone = rows[is_paired], int(rows[~is_paired][0])
        self._order = order = np.append(self.pair, self.lone)
        points = problem.points.T[order]
        self.Q = DIFFERENCES @ gram(problem.kernel, points, points) @ DIFFERENCES.T
        self._upper_bounds = problem.upper_bounds[order]

    def values(self, alphas: Floats) -> Floats:
        return 2 * alphas.sum(axis=-1) - (alphas @ self.Q * alphas).sum(axis=-1) / 2

    @property
    def top(self) -> Floats | None:
        """Return the maximum without the bounds on α, if there is a single one."""
        least, greatest = np.linalg.eigvalsh(self.Q)
        return np.linalg.solve(self.Q, np.full(2, 2.0)) if least > FLAT * abs(greatest) else None

    def in_fractions(self, problem: ExactProblem) -> tuple[Fractions, Fractions | None]:
        """Return Q and the top of the same problem, exactly."""
        (a, b), (_, d) = Q = DIFFERENCES @ problem.gram[np.ix_(self._order, self._order)] @ DIFFERENCES.T
        return Q, np.array([d - b, a - b]) * 2 / (a * d - b * b) if a * d > b * b else None

    def allows(self, alphas: Floats) -> bool:
        three, rounding = np.append(alphas, alphas.sum()), FLAT * np.abs(alphas).max()
        return bool(((three >= -rounding) & (three <= self._upper_bounds + rounding)).all())

    def feasible(self, reach: float) -> Floats:
        """Return the corners of the region where all three multipliers are within their bounds, as far as `reach`."""
        corners = square(reach)
        for multiplier, bound in zip(np.array([[1.0, 0], [0, 1], [1, 1]]), self._upper_bounds, strict=True):
            corners = cut(cut(corners, multiplier, 0), -multiplier, -bound)
        return corners
