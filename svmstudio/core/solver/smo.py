"""Solve a `Dual` in rounds of SMO over working sets, each followed by a look at all the points."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Indices, Matrix, Work, maximum_of
from svmstudio.core.compiled.dual import Dual
from svmstudio.core.compiled.optimality import MIDWAY, Optimality
from svmstudio.core.compiled.records import Block, Quota, Tolerances
from svmstudio.core.compiled.working_set import WorkingSet
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.kernels.sums import KernelSum, kernel_sum, reading_cost
from svmstudio.core.solver.outcome import Outcome, Status
from svmstudio.core.solver.row_cache import RowCache
from svmstudio.core.solver.rules import DEFAULT_RULE, RULES, Pair, new_memory
from svmstudio.core.solver.stopping import StoppingRule
from svmstudio.core.solver.trace import Batch

# The sizes are those that did best in the solver's benchmark. Each keeps a working set's kernel rows in the cache.
TEXTBOOK_SIZE = 300  # up to here every pair is chosen among all the points
ONE_SET = 800  # this many candidates share one working set; more are shared among several
NEWCOMERS = 400  # points that join the free ones in each working set
MAX_CARRIED = 1024  # free points that go on from one working set to the next
CROWD = 400  # with more free points than this, a radial kernel's working sets go by neighbourhood
LANDMARKS = 16  # free points from all over, which join every neighbourhood
PATCH = 420  # points in a neighbourhood
OVERLAP = 2.0  # points shared across a cut, in roots of the number that it cuts
MIXING_INTERVAL = 4  # rounds; every so often the sets are fair samples, so that the neighbourhoods agree on b
CROWDED_SHARE = 0.04  # in place of `SET_SHARE` in a crowd, where each round is dear
SET_SHARE = 0.25  # a working set stops at this share of the round's violation, since later ones will move its goal
FIRST_VIOLATION = 2.0  # that of α = 0; a larger one is a passing overshoot
NEAR_MISSES_EACH, NEAR_MISSES_EXTRA = 0.5, 256  # candidates beside the violators: for each of them, and then more
BELOW_ROUNDING = 64  # rounding is only bounded, and is usually this much smaller than its bound

# Beyond the plane.
WIDE_ONE_SET = 1_200  # up to here every point is in the working set
WIDE_CARRIED, WIDE_MEMBERS = 5_600, 6_400  # at most; the set's kernel rows then take 330 MB
WIDE_CROWDED_SHARE = 0.1  # with more than `MAX_CARRIED` free points, whose set is dear to open
MEMBERS_PER_CALL = 128  # a set gets one more call for so many, between two looks at all the points
DETOUR = 8  # sums count as fresh while the multipliers have moved at most this many times as far as they are from 0

# How many zigzagging updates come before a joint step.
PATIENCE = 32
TEXTBOOK_PATIENCE = 300  # so that a run that a lecture would step through is textbook SMO to its end
NEVER = 2**62
RULE_UPDATES = 4_000  # in one call of another rule, which the smallest log has room for

MAX_DIAGONAL = 1e200  # the product of two kernel values would overflow soon after
CHECKPOINT_WRITES, CHECKPOINT_SPACING = 50_000, 8  # and writes for each point: checkpoints add an eighth at most


class Route(NamedTuple):
    """A route says how the solver may move."""

    pairs_only: bool = False
    rule: str = DEFAULT_RULE
    seed: int = 0
    concave: bool = True
    last_pair: Pair | None = None  # of the update before this run, which set the textbook's b


def solve(kernel: Kernel, dual: Dual, start: Floats | None, tol: float, route: Route) -> Work[Outcome]:
    """Yield every update, in `Batch`es, and None while there is nothing to report.

    `start` is a feasible β, or None for zeros. The dual must have a maximum.
    """
    if not maximum_of(dual.diagonal) < MAX_DIAGONAL:
        return Outcome(Status.TOO_LARGE)
    solver = _Solver if len(dual.points) == 2 else _WideSolver
    return (yield from solver(kernel, dual, start, tol, route).to_the_end())


class _Solver:
    def __init__(self, kernel: Kernel, dual: Dual, start: Floats | None, tol: float, route: Route) -> None:
        self.kernel = kernel
        self.size = len(dual.target)
        self.beta = np.zeros(self.size) if start is None else start.copy()
        self.sums = np.zeros(self.size)
        self.warm = start is not None
        # Without convexity the route decides the answer, so it must not depend on the order of the rows.
        self.order = None if route.concave else np.lexsort((dual.target, *dual.points[::-1]))
        self.dual = dual if self.order is None else dual.reordered(self.order)
        if self.order is not None:
            self.beta = self.beta[self.order]
        self.stopping = StoppingRule(tol, has_primal=route.concave, has_sides=not dual.total)
        self.writes = 0  # of one multiplier, in all updates so far
        self.writes_at_checkpoint = self.rounds = 0
        self.patience = TEXTBOOK_PATIENCE if self.size <= TEXTBOOK_SIZE else PATIENCE
        self.route = route
        if route.rule != DEFAULT_RULE:
            last = route.last_pair
            if last is not None and self.order is not None:
                last = tuple(np.argsort(self.order)[list(last)].tolist())
            self.memory = new_memory(route.seed, last)
        if route.pairs_only or not route.concave:
            self.patience = NEVER

    def to_the_end(self) -> Work[Outcome]:
        fresh = (yield from self._refresh()) if self.warm else True
        moved = True
        while True:
            optimality = compiled.optimality.measure(self.dual, self.beta, self.sums, MIDWAY)
            status = self.stopping.judge(optimality, moved, self.writes // 2)
            if status is Status.TOO_LARGE:
                return Outcome(status)
            if status is None:
                before, writes_before = self.beta.copy(), self.writes
                yield from self._round(optimality, before)
                moved = self.writes > writes_before
                fresh = yield from self._refresh(before)
            elif fresh:
                alpha, sums = self._in_input_order(np.abs(self.beta)), self._in_input_order(self.sums)
                return Outcome(status, alpha, sums, updates=self.writes // 2, optimality=optimality)
            else:  # only sums computed afresh may end a run
                fresh = yield from self._refresh()

    def _in_input_order(self, values: Floats) -> Floats:
        if self.order is None:
            return values
        result = np.empty(self.size)
        result[self.order] = values
        return result

    def _refresh(self, before: Floats | None = None) -> Work[bool]:
        """Bring the sums up to date, from the changes alone if that is much cheaper; return whether afresh."""
        points = self.dual.points
        if before is not None and self.size > ONE_SET:
            changes = self.beta - before
            if 2 * np.count_nonzero(changes) < reading_cost(self.kernel, int(np.count_nonzero(self.beta))):
                self.sums += yield from kernel_sum(self.kernel, points, changes, self.size).at(points)
                return False
        self.sums = yield from kernel_sum(self.kernel, points, self.beta, self.size).at(points)
        return True

    def _begin_round(self, optimality: Optimality) -> float:
        """Return the violation to aim at."""
        self.rounds += 1
        self.objective = optimality.dual
        self.largest_alpha = optimality.largest_alpha
        return max(self.stopping.aim, optimality.rounding / BELOW_ROUNDING)

    def _round(self, optimality: Optimality, base: Floats) -> Work[None]:
        """Offer every point that violates its KKT condition, or nearly does, to one working set."""
        aim = self._begin_round(optimality)
        if self.size <= TEXTBOOK_SIZE or self.route.rule != DEFAULT_RULE:
            yield self._optimise_set(np.arange(self.size), self.sums, base, aim)
            return
        aim /= 2  # or each look at all the points would find a few just past it
        is_crowded = self.kernel.family.radial and optimality.free_count > CROWD
        quota = Quota(LANDMARKS if is_crowded else MAX_CARRIED, NEAR_MISSES_EACH, NEAR_MISSES_EXTRA)
        carried, queue = compiled.candidates.line_up(self.dual, base, self.sums, optimality.b, quota)
        if len(queue) <= max(ONE_SET - len(carried), 0):
            members = np.concatenate((queue, carried))
            yield self._optimise_set(members, self.sums[members], base, aim)
            return
        points, base = self.dual.points, base.copy()
        retired = KernelSum(self.kernel, points, len(queue))
        aim = max(aim, (CROWDED_SHARE if is_crowded else SET_SHARE) * min(optimality.violation, FIRST_VIOLATION))
        by_neighbourhood = is_crowded and self.rounds % MIXING_INTERVAL
        for joining in (
            self._neighbourhoods(np.append(queue, carried), optimality.b, aim)
            if by_neighbourhood
            else _stretches(queue)
        ):
            members = np.concatenate((np.setdiff1d(joining, carried, True) if by_neighbourhood else joining, carried))
            sums = self.sums[members] + (yield from retired.at(points.take(members, axis=1)))
            yield self._optimise_set(members, sums, base, aim)
            carried, sources, changes = compiled.candidates.retire(self.dual, members, self.beta, base, quota.free)
            retired.add(sources, changes)

    def _neighbourhoods(self, queue: Indices, b: float, aim: float) -> list[Indices]:
        """List those that hold a violator. The angle changes from round to round, so that no seam stays put."""
        excess, dual = self.dual.target - self.sums - b, self.dual
        violates = np.where(excess > 0, self.beta < dual.high, self.beta > dual.low) & (np.abs(excess) > aim / 2)
        cos, sin = math.cos(self.rounds), math.sin(self.rounds)
        return [
            each for each in _patches(np.array([[cos, sin], [-sin, cos]]) @ dual.points, queue) if violates[each].any()
        ]

    def _optimise_set(
        self, members: Indices, sums: Floats, base: Floats, aim: float, work: WorkingSet | None = None
    ) -> Batch | None:
        checkpoint = None
        if self.writes - self.writes_at_checkpoint > CHECKPOINT_SPACING * self.size + CHECKPOINT_WRITES:
            checkpoint = self._in_input_order(np.abs(self.beta))
        block = Block(members, sums, base, self.objective, self.largest_alpha)
        tolerances = Tolerances(aim, self.stopping.snap, self.patience)
        reasons = None
        if work is not None:
            log = compiled.smo.resume(work, self.beta, block, tolerances)
        elif self.route.rule == DEFAULT_RULE:
            log = compiled.smo.optimise(self.kernel.spec, self.dual, self.beta, block, tolerances)
        else:
            rule, room = list(RULES).index(self.route.rule), np.empty(RULE_UPDATES, np.int64)
            log = compiled.textbook.follow_rule(
                self.kernel.spec, self.dual, self.beta, block, tolerances, rule, self.memory, room
            )
            reasons = room[: len(log.duals)].astype(np.int8)
        if not len(log.duals):
            return None
        if len(log.indices) > 2 * len(log.duals):  # after one joint step the run is no textbook's any more
            self.patience = min(self.patience, PATIENCE)
        if checkpoint is not None:
            self.writes_at_checkpoint = self.writes
        self.objective = log.duals[-1]
        self.writes += len(log.indices)
        indices = log.indices if self.order is None else self.order[log.indices]
        return Batch(indices, log.after, log.ends, log.duals, len(members), checkpoint, reasons=reasons)


class _WideSolver(_Solver):
    """Beyond the plane a kernel row is dear. Rows are kept, and a round is one working set, which may be large."""

    def to_the_end(self) -> Work[Outcome]:
        self.cache = RowCache(self.kernel, self.dual, self.size <= WIDE_ONE_SET)
        self.lengths = np.sqrt(np.abs(self.dual.diagonal))
        self.travelled = 0.0  # Σ |Δβ| ‖φ‖ since the sums began, to which their rounding is proportional
        self.last_turn = np.zeros(self.size, np.int64)  # the round in which each point was last a member
        return (yield from super().to_the_end())

    def _refresh(self, before: Floats | None = None) -> Work[bool]:
        if before is None or self.kernel.straight:
            changes, self.sums, self.travelled = self.beta, np.zeros(self.size), 0.0
        else:
            changes = self.beta - before
        self.sums += yield from self.cache.sums(changes, self.beta)
        self.travelled += float(np.abs(changes) @ self.lengths)
        return not self.travelled > DETOUR * float(np.abs(self.beta) @ self.lengths)

    def _round(self, optimality: Optimality, base: Floats) -> Work[None]:
        if self.route.rule != DEFAULT_RULE:
            return (yield from super()._round(optimality, base))
        aim = self._begin_round(optimality)
        if self.cache.is_one_set:
            return (yield from self._finish_set(np.arange(self.size), aim))
        quota = Quota(WIDE_CARRIED, NEAR_MISSES_EACH, NEAR_MISSES_EXTRA)
        carried, queue = compiled.candidates.line_up(self.dual, base, self.sums, optimality.b, quota)
        places, share = min(max(NEWCOMERS, len(carried)), WIDE_MEMBERS - len(carried)), 0.0
        if len(queue) > places:  # those that have waited longest go first
            queue = queue[np.argsort(self.last_turn[queue], kind="stable")[:places]]
            share = SET_SHARE if len(carried) <= MAX_CARRIED else WIDE_CROWDED_SHARE
        members = np.sort(np.concatenate((queue, carried)))
        self.last_turn[members] = self.rounds
        yield from self._finish_set(members, max(aim / 2, share * min(optimality.violation, FIRST_VIOLATION)))

    def _finish_set(self, members: Indices, aim: float) -> Work[None]:
        sums = self.sums[members]
        work = yield from self.cache.open_set(self.beta, Block(members, sums, self.beta, 0.0, 0.0))
        for _ in range(1 + len(members) // MEMBERS_PER_CALL):
            if (batch := self._optimise_set(members, sums, self.beta, aim, work)) is None:
                return
            self.largest_alpha = max(self.largest_alpha, maximum_of(batch.after))
            yield batch


def _stretches(queue: Indices) -> list[Indices]:
    return [queue[first : first + NEWCOMERS] for first in range(0, len(queue), NEWCOMERS)]


def _patches(points: Matrix, queue: Indices) -> list[Indices]:
    """Cut the queue across its longer side, again and again. The parts overlap, or their seams would settle slowly."""
    if (count := round(len(queue) / PATCH)) < 2:
        return [queue]
    sides = points.take(queue, axis=1)
    cut, shared = len(queue) * (count // 2) // count, int(OVERLAP * math.sqrt(len(queue)))
    queue = queue[sides[np.ptp(sides, axis=1).argmax()].argpartition([cut - shared, cut + shared])]
    return _patches(points, queue[: cut + shared]) + _patches(points, queue[cut - shared :])
