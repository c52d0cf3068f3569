"""A whole run: rounds of SMO over working sets, each followed by a look at all the points."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.exact import Optimum
from svmstudio.core.limits import MAX_UPDATES
from svmstudio.core.problem import Problem
from svmstudio.core.review import DRIFT, FINE_SNAP, SNAP, Review
from svmstudio.core.separability import find_witness
from svmstudio.core.sums import KernelSum, kernel_sum, reading_cost
from svmstudio.core.trace import Batch

TEXTBOOK_SIZE = 300  # up to here every pair is chosen among all the points
ALONE = 800  # this many candidates share one working set; more are taken in turns
NEWCOMERS = 400  # points that join the free ones in each turn
MAX_CARRIED = 1024  # free points that go on from one turn to the next
CROWD = 400  # with more free points than this, a radial kernel's turns go by neighbourhood
LANDMARKS = 100  # free points from all over, which join every neighbourhood and carry the long-range changes
INNER = 0.25  # a turn stops at this share of the round's violation, since later turns will move its goal
WIDEN, EXTRA = 0.5, 256  # near-violators among the candidates: so many for each violator, and so many more
TEXTBOOK_PATIENCE, PATIENCE, NEVER = 304, 32, 2**62  # zigzagging updates before a joint step
POLISH_ROUNDS = 4  # tries at beating the rounding floor, which is only a bound
DOUBT = 100  # f is rarely further from the optimum's than this many times the KKT violation
MAX_IDLE_ROUNDS = 200  # with no rise of the dual


class Status(StrEnum):
    CONVERGED = "converged"
    STOPPED_EARLY = "stopped_early"
    NOT_SEPARABLE = "not_separable"
    TOO_LARGE = "too_large"


class Outcome(NamedTuple):
    status: Status
    alpha: Floats | None = None
    sums: Floats | None = None  # Σ β K at each point, freshly computed
    witness: Indices | None = None
    updates: int = 0  # as the cap counts them
    review: Review | None = None
    exact: Optimum | None = None  # when the multipliers alone do not give w


def solve(problem: Problem, start: Floats | None = None) -> Work[Outcome]:
    """Yield every update, in `Batch`es, and None while there is nothing to report. `start` must be feasible."""
    if problem.hard and (witness := (yield from find_witness(problem))) is not None:
        return Outcome(Status.NOT_SEPARABLE, witness=witness)
    if not problem.diagonal.max() < 1e200:
        return Outcome(Status.TOO_LARGE)
    run = _Run(problem, start)
    status = yield from run.to_the_end()
    if status is Status.TOO_LARGE:
        return Outcome(status)
    alpha, sums = run.in_input_order(np.abs(run.beta)), run.in_input_order(run.sums)
    return Outcome(status, alpha, sums, updates=run.written // 2, review=run.review)


class _Run:
    def __init__(self, problem: Problem, start: Floats | None) -> None:
        self.problem, self.kernel, self.n = problem, problem.kernel, len(problem.y)
        self.points, self.y, self.diagonal = problem.points, problem.y, problem.diagonal
        self.beta = np.zeros(self.n) if start is None else start * self.y
        # Without convexity the route decides the answer, so it must not depend on the order of the rows.
        self.order = None if self.kernel.family.mercer else np.lexsort((self.y, *self.points[::-1]))
        if self.order is not None:
            self.points = self.points.take(self.order, axis=1)
            self.y, self.diagonal, self.beta = self.y[self.order], self.diagonal[self.order], self.beta[self.order]
        self.sums = np.zeros(self.n)
        self.warm, self.snap = start is not None, SNAP
        self.written = self.checkpointed = 0
        joint = self.kernel.family.mercer and not problem.pairs_only
        self.patience = NEVER if not joint else TEXTBOOK_PATIENCE if self.n <= TEXTBOOK_SIZE else PATIENCE

    def in_input_order(self, values: Floats) -> Floats:
        if self.order is None:
            return values
        result = np.empty(self.n)
        result[self.order] = values
        return result

    def to_the_end(self) -> Work[Status]:
        tol = aim = self.problem.tol
        polished, idle, best, moved = 0, 0, -math.inf, True
        fresh = (yield from self._refresh()) if self.warm else True
        while True:
            self.review = review = Review(
                *compiled.kkt.review(self.y, self.beta, self.sums, self.diagonal, self.problem.C)
            )
            if review.too_large:
                return Status.TOO_LARGE
            idle, best = (0, review.dual) if review.dual > best else (idle + 1, best)
            stalled = not moved or idle > MAX_IDLE_ROUNDS
            if self.snap == SNAP and (stalled or abs(review.balance) > 2 * DRIFT * review.largest):
                self.snap, stalled, idle = FINE_SNAP, False, 0  # snapping to the bounds is swallowing the steps
            exhausted = stalled or self.written >= 2 * MAX_UPDATES
            status = Status.STOPPED_EARLY if exhausted else None
            if review.violation <= max(tol, review.floor):
                if not self.kernel.family.mercer or (gap := review.strict_gap) <= tol:
                    if exhausted or not _sign_in_doubt(review, tol):
                        status = Status.CONVERGED
                    aim = review.violation / DOUBT
                else:
                    # The gap is about proportional to the violation, so aim as much lower as it is too wide.
                    aim = min(aim, review.violation * min(tol / gap, 0.5) / 2)
                    polished += review.violation <= review.floor
                    if (exhausted or polished > POLISH_ROUNDS) and review.gap <= max(tol, review.gap_floor):
                        status = Status.CONVERGED
            elif exhausted and review.too_coarse:
                status = Status.TOO_LARGE
            if status is None:
                before, written = self.beta.copy(), self.written
                yield from self._round(review, before, max(aim, review.floor / 64))
                moved = self.written > written
                fresh = yield from self._refresh(before)
            elif fresh:
                return status
            else:
                fresh = yield from self._refresh()

    def _refresh(self, before: Floats | None = None) -> Work[bool]:
        """Bring the sums up to date, from the changes alone if that is much cheaper; return whether afresh."""
        if before is not None and self.n > ALONE:
            changes = self.beta - before
            if 2 * np.count_nonzero(changes) < reading_cost(self.kernel, int(np.count_nonzero(self.beta))):
                self.sums += yield from kernel_sum(self.kernel, self.points, changes, self.n).at(self.points)
                return False
        self.sums = yield from kernel_sum(self.kernel, self.points, self.beta, self.n).at(self.points)
        return True

    def _round(self, review: Review, base: Floats, aim: float) -> Work[None]:
        """Offer every point that violates its KKT condition, or nearly does, to one working set."""
        self.dual, self.largest, C = review.dual, review.largest, self.problem.C
        if self.n <= TEXTBOOK_SIZE:
            yield self._optimise(np.arange(self.n), self.sums, base, aim)
            return
        aim /= 2  # or each look at all the points would find a few just past it
        local = self.kernel.family.radial and review.free > CROWD
        room = LANDMARKS if local else MAX_CARRIED
        carried, queue = compiled.kkt.candidates(self.y, base, self.sums, C, review.b, WIDEN, EXTRA, room)
        if len(queue) <= max(ALONE - len(carried), 0):
            members = np.concatenate((queue, carried))
            yield self._optimise(members, self.sums[members], base, aim)
            return
        turns = _patches(self.points, queue, self.written) if local else _stretches(queue)
        retired, tol = KernelSum(self.kernel, self.points, len(queue)), max(aim, INNER * min(review.violation, 2))
        for joining in turns:
            members = np.concatenate((joining, carried))
            sums = self.sums[members] + (yield from retired.at(self.points.take(members, axis=1)))
            yield self._optimise(members, sums, base, tol)
            carried, sources, changes = compiled.kkt.retire(members, self.points, self.beta, base, C, room)
            retired.add(sources, changes)

    def _optimise(self, members: Indices, sums: Floats, base: Floats, tol: float) -> Batch | None:
        checkpoint = None
        if self.written - self.checkpointed > 8 * self.n + 50_000:
            checkpoint = self.in_input_order(np.abs(self.beta))
        problem = self.kernel.spec, self.points, self.y, self.diagonal, self.problem.C
        indices, after, ends, duals = compiled.smo.optimise(
            *problem, self.beta, base, members, sums, self.dual, self.largest, self.snap, tol, self.patience
        )
        if not len(duals):
            return None
        if len(indices) > 2 * len(duals):
            self.patience = min(self.patience, PATIENCE)
        if checkpoint is not None:
            self.checkpointed = self.written
        self.dual, self.written = duals[-1], self.written + len(indices)
        return Batch(
            indices if self.order is None else self.order[indices], after, ends, duals, len(members), checkpoint
        )


def _sign_in_doubt(review: Review, tol: float) -> bool:
    """Whether a point lies so near the boundary that the tolerance, and so the order of the rows, picks its class."""
    return tol <= Problem.tol and review.floor < review.violation and review.nearest < DOUBT * review.violation


def _stretches(queue: Indices) -> list[Indices]:
    return [queue[first : first + NEWCOMERS] for first in range(0, len(queue), NEWCOMERS)]


def _patches(points: Floats, queue: Indices, angle: float) -> list[Indices]:
    """Cut the queue into neighbourhoods. The angle changes from round to round, so that no seam stays put."""
    if len(queue) <= ALONE:
        return [queue]
    (x1, x2), cos, sin = points.take(queue, axis=1), math.cos(angle), math.sin(angle)
    along = max(cos * x1 + sin * x2, cos * x2 - sin * x1, key=np.std)
    count = math.ceil(len(queue) / ALONE)
    cut = len(queue) * (count // 2) // count
    halves = np.split(queue[along.argpartition(cut)], [cut])
    return [patch for half in halves for patch in _patches(points, half, angle)]
