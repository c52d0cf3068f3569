"""Find the optimum of a straight boundary on more than two columns, where fractions would grow too long.

This is the method of `active_set.py` in float64. It keeps w beside the multipliers, which cannot carry it.
Its steps come from a QR factorisation of the points, which loses no digits to the columns' units.
"""

import math

import numpy as np
lazy from scipy.linalg import qr, solve_triangular

from svmstudio.core.arrays import EPSILON, Floats, Indices, Work
from svmstudio.core.compiled.optimality import SNAP
from svmstudio.core.models.binary.exact import exact_outcome
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.warm import repair
from svmstudio.core.solver.outcome import Outcome, Status

DEPENDENT = 1e-12  # a point this near to the flat through the other free ones, in each column's own units, is on it
REFINEMENTS = 3  # Newton steps to one top; the later ones take up the rounding of the first
SHRINKAGE = 100  # if the multipliers were once this much larger, their rounding is still in w, so it starts again
STEPS_EACH = 50  # for each point, after which it gives up


def hyperplane_optimum(problem: Problem, alpha: Floats) -> Work[Outcome]:
    """Start from feasible multipliers."""
    active = _OfHyperplane(problem, alpha)
    tops = 0
    for _ in range(STEPS_EACH * len(alpha)):
        yield None
        if len(active.free) > 1 and tops < REFINEMENTS and not active.is_at_top():
            before = len(active.free)
            if not active.step():
                return Outcome(Status.NOT_SEPARABLE, witness=np.sort(active.free))
            tops = tops + 1 if len(active.free) == before else 0
        elif active.release_worst_violator():
            tops = 0
        elif active.peak > SHRINKAGE * np.abs(active.beta).max():
            active, tops = _OfHyperplane(problem, repair(problem, np.abs(active.beta), problem.C).alpha), 0
        else:
            return active.optimum()
    return Outcome(Status.TOO_LARGE)


class _OfHyperplane:
    def __init__(self, problem: Problem, alpha: Floats) -> None:
        self.target, self.low, self.high = problem.dual.target, problem.dual.low, problem.dual.high
        self.root = math.sqrt(problem.kernel.slope)
        sizes = self.root * np.abs(problem.points[:, problem.present]).max(axis=1)
        self.order = np.argsort(-sizes)  # Householder's QR keeps the digits of short rows if the long ones come first
        self.units = np.where(sizes > 0, sizes, 1.0)[self.order]
        self.points = self.root * problem.points[self.order]
        self.beta = alpha * problem.y
        self.w, self.peak = self.points @ self.beta, float(alpha.max())
        self.free = np.flatnonzero((self.low < self.beta) & (self.beta < self.high))
        if not len(self.free):
            self.free = np.array([np.argmax(alpha + problem.present)])
        self.released: set[int] = set()
        self.doubt = 4 * EPSILON

    def _excess(self, rows: Indices | slice) -> tuple[Floats, Floats]:
        """Return how far f is below each point's target, with the first free one on its margin; and the rounding."""
        anchor, points = self.free[0], self.points[:, rows]
        b = self.target[anchor] - self.w @ self.points[:, anchor]
        sizes = np.abs(self.w) @ np.abs(points) + np.abs(self.w) @ np.abs(self.points[:, anchor])
        return self.target[rows] - b - self.w @ points, self.doubt * (1 + sizes)

    def is_at_top(self) -> bool:
        excess, rounding = self._excess(self.free)
        return bool((np.abs(excess) <= rounding).all())

    def release_worst_violator(self) -> bool:
        excess, rounding = self._excess(slice(None))
        movable = np.where(excess > 0, self.beta < self.high, self.beta > self.low)
        violations = np.where(movable & (np.abs(excess) > rounding), np.abs(excess), 0.0)
        violations[self.free] = 0.0
        if not violations[worst := int(violations.argmax())]:
            return False
        if worst in self.released and violations[worst] < SNAP / EPSILON * rounding[worst]:
            self.doubt *= 2  # or rounding could send it in circles
        self.released.add(worst)
        self.free = np.append(self.free, worst)
        return True

    def step(self) -> bool:
        """Take the free multipliers to their top, or until one meets a bound. Return False if neither comes."""
        free = self.free
        offsets = self.points[:, free[1:]] - self.points[:, free[:1]]
        rates, turn, step = _newton(offsets, self._excess(free[1:])[0], self.units)
        rates = np.append(-rates.sum(), rates)
        walls = np.where(rates > 0, self.high[free], self.low[free])
        room = np.divide(walls - self.beta[free], rates, out=np.full(len(free), math.inf), where=rates != 0)
        blocker = int(room.argmin())
        if (step := min(step, room[blocker])) == math.inf:
            self.free = free[rates != 0]
            return False
        self.beta[free] = (self.beta[free] + step * rates).clip(self.low[free], self.high[free])
        self.w += step * turn
        self.peak = max(self.peak, float(np.abs(self.beta[free]).max()))
        if step == room[blocker]:
            self.beta[free[blocker]] = walls[blocker]
            self.free = np.delete(free, blocker)
        return True

    def optimum(self) -> Outcome:
        dual = math.fsum((self.beta * self.target).tolist()) - float(self.w @ self.w) / 2
        return exact_outcome(self.beta, self.high - self.low, self.root * self.w[np.argsort(self.order)], dual)


def _newton(offsets: Floats, slopes: Floats, units: Floats) -> tuple[Floats, Floats, float]:
    """Return a rising direction for the multipliers at these offsets, that of w, and the step to the top.

    If the offsets depend on each other, the direction leaves w as it is and has no top.
    """
    rates = np.zeros(len(slopes))
    factor, order = qr(offsets / units[:, None], mode="r", pivoting=True)
    rank = int(np.count_nonzero(np.abs(factor.diagonal()) > DEPENDENT))
    if rank < len(slopes):
        rates[order[: rank + 1]] = np.append(-solve_triangular(factor[:rank, :rank], factor[:rank, rank]), 1.0)
        rates[np.abs(rates) < EPSILON] = 0.0
        return (rates if rates @ slopes >= 0 else -rates), np.zeros(len(units)), math.inf
    basis, factor, order = qr(offsets, mode="economic", pivoting=True)
    along = solve_triangular(factor, slopes[order], trans="T")
    rates[order] = solve_triangular(factor, along)
    return rates, basis @ along, 1.0
