"""One update of the solver, worked out again so that it can be explained.

Every update moves β = αy by t along a direction whose entries sum to zero: (1, −1) for a pair.
"""

import math
from dataclasses import dataclass

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats, Indices, Mask, Work
from svmstudio.core.model import Model
from svmstudio.core.problem import gram
from svmstudio.core.trace import Trace

SAME = 1e-9  # relative; the solver's running sums and these fresh ones agree no better


@dataclass(frozen=True, eq=False)
class Step:
    position: int
    rows: Indices  # i and j, or the members of a joint step
    before: Model
    after: Model
    scope: int  # how many points the solver was choosing among
    limits: Floats  # y − Σ αyK of each of the rows: the floor or ceiling that KKT puts on b
    tied: int  # other points whose floor is as high as the first row's
    higher: int  # and those whose floor is higher, which only a working set can have passed over
    direction: Floats  # of α, for each unit of t
    taken: float  # t
    reach: float  # the t at which the box ends
    slope: float
    curvature: float  # exactly 0 where only rounding is left

    @property
    def joint(self) -> bool:
        return len(self.rows) > 2

    @property
    def caps(self) -> Floats:
        return self.after.problem.caps[self.rows]

    @property
    def top(self) -> float:
        """The t at which the dual is highest; infinite unless the parabola opens downward."""
        return self.slope / self.curvature if self.curvature > 0 else math.inf

    @property
    def landed(self) -> Indices:
        """The rows that the update left on a bound."""
        alpha = self.after.alpha[self.rows]
        return self.rows[(alpha == 0) | (alpha == self.caps)]

    @property
    def clipped(self) -> bool:
        return len(self.landed) > 0 and self.top > self.reach * (1 + SAME)

    @property
    def gain(self) -> float:
        return float(self.rise(np.array(self.taken)))

    def rise(self, t: Floats) -> Floats:
        """How much the dual gains by a move of t."""
        return t * (self.slope - t * self.curvature / 2)

    def alpha(self, t: float) -> Floats:
        return self.before.alpha[self.rows] + t * self.direction


def room(alpha: Floats, direction: Floats, caps: Floats) -> float:
    """How far α can go along a direction before it leaves the box."""
    moving = direction != 0
    return float(
        (np.where(direction > 0, caps - alpha, alpha)[moving] / np.abs(direction[moving])).min(initial=math.inf)
    )


def explain(trace: Trace, position: int, after: Model) -> Work[Step]:
    """The update that led to `position`, where the multipliers are those of `after`."""
    problem, y = after.problem, after.y
    before = Model(problem, trace.alpha_at(position - 1))
    yield from before.prepare()
    number, place = trace.locate(position - 1)
    batch = trace.batches[number]
    rows = batch.indices[batch.ends[place] : batch.ends[place + 1]]
    moved = (after.alpha - before.alpha)[rows] * y[rows]
    taken = float(np.abs(moved).max())
    along = np.array([1.0, -1.0]) if len(rows) == 2 else moved / (taken or 1)

    limits = y - before.sums
    blur = max(SAME * float(np.abs(limits[rows]).max()), 8 * before.review.rounding)
    lead = limits[_sets_a_floor(before)] - limits[rows[0]]
    points = problem.points[:, rows].T
    K = gram(problem.kernel, points, points)
    curvature = float(along @ K @ along)
    return Step(
        position,
        rows,
        before,
        after,
        batch.scope,
        limits=limits[rows] + (before.b - before.review.b),  # from the solver's centred points to the given ones
        tied=max(int(np.count_nonzero(np.abs(lead) <= blur)) - 1, 0),
        higher=int(np.count_nonzero(lead > blur)),
        direction=along * y[rows],
        taken=taken,
        reach=room(before.alpha[rows], along * y[rows], problem.caps[rows]),
        slope=float(along @ (limits[rows] - limits[rows[0]])),
        curvature=curvature if abs(curvature) > EPSILON * (along**2 @ np.abs(K.diagonal())) else 0.0,
    )


def _sets_a_floor(model: Model) -> Mask:
    """The points whose αy may still rise."""
    return np.where(model.y > 0, model.alpha < model.problem.caps, model.alpha > 0)
