"""Work out one update of the solver again, so that it can be explained.

Every update moves β = αy by t along a direction whose entries sum to zero: ±(1, −1) for a pair.
"""

import math
from dataclasses import dataclass

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats, Indices, Work
from svmstudio.core.compiled.records import Reason
from svmstudio.core.kernels.gram import gram
from svmstudio.core.models.binary.model import Model, model_at
from svmstudio.core.solver.trace import Trace

SAME = 1e-9  # relative; the solver's running sums and these fresh ones agree no better


@dataclass(frozen=True, eq=False)
class Step:
    position: int
    rows: Indices  # i and j, or the members of a joint step
    before: Model
    after: Model
    scope: int  # how many points the solver was choosing among
    reason: Reason
    direction: Floats  # of α, for each unit of t
    taken: float  # t
    reach: float  # the t at which the box ends
    slope: float
    curvature: float  # exactly 0 where only rounding is left

    @property
    def joint(self) -> bool:
        return len(self.rows) > 2

    @property
    def upper_bounds(self) -> Floats:
        return self.after.problem.upper_bounds[self.rows]

    @property
    def top(self) -> float:
        """Return the t at which the dual is highest. It is infinite unless the parabola opens downward."""
        return self.slope / self.curvature if self.curvature > 0 else math.inf

    @property
    def landed(self) -> Indices:
        """Return the rows that the update left on a bound."""
        alpha = self.after.alpha[self.rows]
        return self.rows[(alpha == 0) | (alpha == self.upper_bounds)]

    @property
    def clipped(self) -> bool:
        return len(self.landed) > 0 and self.top > self.reach * (1 + SAME)

    @property
    def gain(self) -> float:
        return float(self.rise(np.array(self.taken)))

    def rise(self, t: Floats) -> Floats:
        """Return how much the dual gains by a move of t."""
        return t * (self.slope - t * self.curvature / 2)

    def alpha(self, t: float) -> Floats:
        return self.before.alpha[self.rows] + t * self.direction


def room(alpha: Floats, direction: Floats, upper_bounds: Floats) -> float:
    """Return how far α can go along a direction before it leaves the box."""
    moving = direction != 0
    return float(
        (np.where(direction > 0, upper_bounds - alpha, alpha)[moving] / np.abs(direction[moving])).min(initial=math.inf)
    )


def explain(trace: Trace, position: int, after: Model) -> Work[Step]:
    """Explain the update that led to `position`, where the multipliers are those of `after`."""
    after = after.by_multiplier
    problem, y = after.problem, after.y
    before = model_at(problem, trace, position - 1)
    yield from before.prepare()
    rows = trace.rows_of(position)
    moved = (after.alpha - before.alpha)[rows] * y[rows]
    taken = float(np.abs(moved).max())
    along = np.array([1.0, -1.0]) * (np.sign(moved[0] - moved[1]) or 1) if len(rows) == 2 else moved / (taken or 1)
    limits = problem.target - before.sums
    points = problem.points[:, rows].T
    K = gram(problem.kernel, points, points)
    curvature = float(along @ K @ along)
    return Step(
        position,
        rows,
        before,
        after,
        trace.batches[trace.locate(position - 1)[0]].scope,
        trace.reason_for(position),
        direction=along * y[rows],
        taken=taken,
        reach=room(before.alpha[rows], along * y[rows], problem.upper_bounds[rows]),
        slope=float(along @ (limits[rows] - limits[rows[0]])),
        curvature=curvature if abs(curvature) > EPSILON * (along**2 @ np.abs(K.diagonal())) else 0.0,
    )
