"""A finished run, as scripts see it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.core.arrays import Floats, finish
from svmstudio.core.model import Model
from svmstudio.core.outcome import Outcome, Status
from svmstudio.core.problem import Problem, as_points, column_names
from svmstudio.core.trace import Trace
from svmstudio.language import tr


class Solution(Model):
    """The multipliers that a run ended with, all that follows from them, and every update on the way.

    `X`, `y`, `classes`: the points, their labels as ±1, and the (negative, positive) values as given.
    `alpha`, `b`, `w`: the multipliers; the bias; the weights, or None without an explicit map.
    `support`, `slack`, `margin`: the indices with α > 0; ξ for every point; 2/‖w‖ in feature space.
    `primal`, `dual`, `converged`: the two objectives; whether `tol` was met.
    `start`, `updates`: the multipliers that the run began from; a lazy sequence of every `Update`.
    `mean`, `scale`: None, unless the points were standardised. Then `w`, `b` and `margin` are in those units.
    """

    def __init__(
        self,
        problem: Problem,
        outcome: Outcome,
        updates: Trace,
        classes: tuple[Any, Any],
        columns: tuple[str, ...] | None = None,
    ) -> None:
        assert outcome.alpha is not None
        super().__init__(problem, outcome.alpha, outcome.sums, outcome.status is Status.CONVERGED, outcome.exact)
        self.X = problem.X
        self.classes = classes
        self.columns = columns
        self.updates = updates
        self.start = updates.start
        self.mean: Floats | None = None
        self.scale: Floats | None = None

    def set_units(self, X: Floats, mean: ArrayLike, scale: ArrayLike) -> None:
        """Say that the problem's points are these, standardised."""
        self.X, self.mean, self.scale = X, np.array(mean), np.array(scale)

    def decision_function(self, X: ArrayLike) -> Floats:
        """f at each row of an (n, 2) array, in the data's own units."""
        points = as_points(X)
        if self.columns and (given := column_names(X)) and given != self.columns:
            raise ValueError(
                tr(
                    "X has the columns {given}, but the fit had {fitted}, in that order",
                    given=list(given),
                    fitted=list(self.columns),
                )
            )
        if self.mean is not None and self.scale is not None:
            points = (points - self.mean) / self.scale
        return finish(self.values_at(points))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row, as given; the positive one where f is exactly 0."""
        same_type = type(self.classes[0]) is type(self.classes[1])
        return np.array(self.classes, None if same_type else object)[(self.decision_function(X) >= 0).astype(int)]

    def __repr__(self) -> str:
        return (
            f"<Solution: {len(self.y)} points, {self.problem.kernel.name}, C = {self.problem.C:g}, "
            f"{len(self.support)} support vectors, {'converged' if self.converged else 'stopped early'}>"
        )
