"""Solve a `Dual` by sequential minimal optimisation.

Σ β is fixed, so the smallest possible move raises one multiplier and lowers another by as much.
"""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.compiled.dual import Dual
from svmstudio.core.compiled.joint import MAX_MEMBERS, free_count, joint_cost, take_joint_steps
from svmstudio.core.compiled.loops import allocating, entry, inner
from svmstudio.core.compiled.records import Block, KernelSpec, Log, Tolerances
from svmstudio.core.compiled.rows import LINEAR
from svmstudio.core.compiled.selection import best_partner, worst_violator
from svmstudio.core.compiled.vector import Size, lanes
from svmstudio.core.compiled.working_set import (
    WorkingSet,
    cost_of_rows,
    flatness,
    gather,
    is_free,
    new_log,
    place,
    record,
    row,
    scatter,
)

BUDGET = 4_000_000  # points visited in one call: a few milliseconds, after which the run can be cancelled
UPDATE_COST = Size(compiled=0, plain=4_000)  # in visits, beside its own: plain Python stops at a thousand updates
UNBOUNDED = 1e100  # where a step with no top and no wall ends; the run then reports that its numbers are too large
WRITES_EACH, FEWEST_WRITES = 80, 8_000  # of multipliers in one call, for each member; a larger log is slow to allocate
TIE, LEAD = 1e-6, 2e-14  # shares of a pair's slope: what is left of it at the top, and what breaks that tie
PROGRESS = 4  # updates are not zigzagging if they divide the violation by this much
ENTRY_COST = 8  # in visits, of reading each entry of a joint step's matrix and stepping with it
JOINT_INTERVAL = 8  # zigzags between two looks at whether joint steps would pay, since a look visits every member


class Move(NamedTuple):
    moved: bool
    step: float
    gain: float  # of the dual
    largest_alpha: float


@inner
def update_pair(work: WorkingSet, i: int, j: int, snap: float, largest_alpha: float) -> Move:
    """Do steps 2 to 4 for a pair from any rule: βᵢ rises and βⱼ falls."""
    beta, own, row_i, row_j = work.beta, work.diagonal, row(work, i), row(work, j)
    # 2. Constrain: βᵢ + t and βⱼ − t is a line, and the box cuts it off at t = reach.
    reach = min(work.high[i] - beta[i], beta[j] - work.low[j])
    # 3. Solve: along the line the dual is a parabola. If that is flat or opens upward, it has no top.
    slope = work.gradient[i] - work.gradient[j]
    curvature = own[i] + own[j] - 2 * row_i[j]
    top = slope / curvature if curvature > flatness(own[i], own[j]) else math.inf
    # 4. Clip.
    step = min(top, reach, UNBOUNDED)

    largest_alpha = max(largest_alpha, abs(beta[i] + step), abs(beta[j] - step))
    near = snap * largest_alpha
    if step < reach:  # snapping one of them back to where it was would let Σ β drift
        near = min(near, step / 2)
    moved_i = place(work, i, beta[i] + step, near)
    moved_j = place(work, j, beta[j] - step, near)
    for t in lanes(len(beta)):
        work.gradient[t] -= moved_i * row_i[t] + moved_j * row_j[t]
    # At the top both want the same b. Left to rounding, the next choice between them would differ with the compiler.
    if abs(work.gradient[i] - work.gradient[j]) < TIE * slope:
        work.gradient[j] = work.gradient[i] + LEAD * slope
    return Move(moved_i != 0 or moved_j != 0, step, step * (slope - step * curvature / 2), largest_alpha)


@inner
def _joint_steps_pay(work: WorkingSet, zigzags: int) -> bool:
    """Say whether zigzagging has cost as much as joint steps would, or a good part of a call's budget.

    A curved boundary beyond the plane has room for many free multipliers, and there pair updates do better.
    """
    if zigzags % JOINT_INTERVAL:
        return False
    free, spent = free_count(work), zigzags * len(work.beta)
    if len(work.points) == 2 or work.kernel.code == LINEAR:
        return spent >= min(joint_cost(free), BUDGET // 8)
    return free <= MAX_MEMBERS and spent >= min(joint_cost(free) + ENTRY_COST * free * free, BUDGET // 2)


@allocating
def iterate(work: WorkingSet, log: Log, tolerances: Tolerances, largest_alpha: float) -> int:
    """Update until no pair violates by more than the aim, or the budget is spent; return how many updates that took."""
    size, patience = len(work.beta), tolerances.patience
    max_writes = len(log.indices) - 2 * MAX_MEMBERS
    pair = np.empty(2, np.int64)
    updates = spent = zigzags = 0
    milestone, budget = math.inf, BUDGET + cost_of_rows(work)

    i, _ = worst_violator(work, 0.0)  # a rough level first, or violations below 1e-12 would go unseen
    while spent + cost_of_rows(work) < budget and log.ends[updates] < max_writes:
        # 1. Choose: the point that most wants to rise, and the partner that promises the largest gain.
        i, violation = worst_violator(work, work.gradient[i])
        if not violation > tolerances.aim:
            break
        j = best_partner(work, i)

        move = update_pair(work, i, j, tolerances.snap, largest_alpha)
        if not move.moved:
            break
        pair[0], pair[1] = i, j
        updates = record(log, updates, work, pair, move.gain)
        if move.step == UNBOUNDED:
            break
        largest_alpha = move.largest_alpha
        spent += size + UPDATE_COST

        if violation < milestone:
            zigzags = 0
            milestone = violation / PROGRESS
        zigzags += is_free(work, i) and is_free(work, j)
        if zigzags >= patience and _joint_steps_pay(work, zigzags):
            spent += joint_cost(free_count(work))
            updates = take_joint_steps(work, log, updates, max_writes, tolerances.snap, largest_alpha)
            zigzags = 0
            patience = JOINT_INTERVAL
    return updates


@allocating
def log_for(work: WorkingSet, objective: float) -> Log:
    return new_log(max(WRITES_EACH * len(work.beta), FEWEST_WRITES) + 2 * MAX_MEMBERS, objective)


@allocating
def _optimise(work: WorkingSet, beta: Floats, block: Block, tolerances: Tolerances) -> Log:
    log = log_for(work, block.objective)
    return scatter(work, block.members, beta, log, iterate(work, log, tolerances, block.largest_alpha))


@entry
def optimise(kernel: KernelSpec, dual: Dual, beta: Floats, block: Block, tolerances: Tolerances) -> Log:
    """Optimise one working set, and update its members' β in place."""
    return _optimise(gather(kernel, dual, beta, block), beta, block, tolerances)


@entry
def resume(work: WorkingSet, beta: Floats, block: Block, tolerances: Tolerances) -> Log:
    """Do as `optimise` does in a set that is open already, and so has its kernel rows."""
    return _optimise(work, beta, block, tolerances)
