"""Sequential minimal optimisation, with the second-order pair selection of Fan, Chen and Lin (2005).

With β = αy, the dual is

    maximise Σ βᵢyᵢ − ½ ΣΣ βᵢβⱼ K(xᵢ, xⱼ)   with   Σ βᵢ = 0   and   0 ≤ βᵢyᵢ ≤ C.

The sum must stay zero, so the smallest possible move raises one β and lowers another by as much.
"""

import math

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats, Indices
from svmstudio.core.compiled.jit import Spec, entry, inner, larger, tag_of, tagged
from svmstudio.core.compiled.joint import MAX_MEMBERS, joint_cost, take_joint_steps
from svmstudio.core.compiled.kkt import NOBODY
from svmstudio.core.compiled.working_set import Log, WorkingSet, gather, is_free, place, record, row, scatter

BUDGET = 4_000_000  # points visited in one call: a few milliseconds, after which the run can be cancelled
UNBOUNDED = 1e100  # where a hard-margin step with no top ends; the run then reports that its numbers are too large


@inner
def flatness(own_i: float, own_j: float) -> float:
    """The curvature below which only rounding is left."""
    return EPSILON * (abs(own_i) + abs(own_j)) + 1e-290


@inner
def worst_violator(work: WorkingSet, level: float) -> tuple[int, float]:
    """The point that may rise and wants the largest b, and by how much that exceeds what one that may fall wants."""
    rising = falling = NOBODY
    for t in range(len(work.wanted)):
        excess = work.wanted[t] - level  # near zero where it matters, so the tag costs no precision
        rising = larger(rising, tagged(excess + work.cannot_rise[t], t))
        falling = larger(falling, work.cannot_fall[t] - excess)
    return tag_of(rising), rising + falling


@inner
def best_partner(work: WorkingSet, i: int, row_i: Floats) -> int:
    """The point that may fall and gives the highest parabola with i."""
    best, wanted_i, own_i = NOBODY, work.wanted[i], work.diagonal[i]
    for t in range(len(row_i)):
        slope = wanted_i - work.wanted[t]
        curvature = larger(own_i + work.diagonal[t] - 2 * row_i[t], flatness(own_i, work.diagonal[t]))
        best = larger(best, tagged(larger(slope, 0.0) * slope / curvature + work.cannot_fall[t], t))
    return tag_of(best)


@entry("kernel matrix vector vector float vector vector indices vector float float float float int")
def optimise(
    kernel: Spec,
    points: Floats,
    y: Floats,
    diagonal: Floats,
    C: float,
    multipliers: Floats,
    base: Floats,
    members: Indices,
    sums: Floats,
    dual: float,
    largest: float,
    fineness: float,
    tol: float,
    patience: int,
) -> tuple[Indices, Floats, Indices, Floats]:
    """Update the `members`' β in place until no pair of them violates by more than `tol`; return the log.

    A multiplier within `fineness` times the `largest` of a bound is put on it.
    After `patience` updates that zigzag, joint steps take a turn.
    """
    work = gather(kernel, points, y, diagonal, C, multipliers, base, members, sums)
    beta, own, size = work.beta, work.diagonal, len(members)
    log_size = 80 * max(size, 100)  # multipliers written in one call; a larger log is slow to allocate
    room = log_size + 2 * MAX_MEMBERS
    log = Log(np.empty(room, np.int32), np.empty(room), np.empty(room // 2, np.int32), np.empty(room // 2))
    log.ends[0], log.duals[0] = 0, dual
    pair, count, spent, zigzags, milestone = np.empty(2, np.int64), 0, 0, 0, math.inf
    i, _ = worst_violator(work, 0.0)  # a rough level first, or violations below 1e-12 would go unseen
    i, violation = worst_violator(work, work.wanted[i])
    while violation > tol and spent < BUDGET and log.ends[count] < log_size:
        # 1. Choose: the point that most wants to rise, and the partner that promises the largest gain.
        row_i = row(work, i)
        j = best_partner(work, i, row_i)
        row_j = row(work, j)
        # 2. Constrain: βᵢ + t and βⱼ − t is a line, and the box cuts it off at t = reach.
        reach = min(work.high[i] - beta[i], beta[j] - work.low[j])
        # 3. Solve: along the line the dual is a parabola. If that is flat or opens upward, it has no top.
        slope, curvature = work.wanted[i] - work.wanted[j], own[i] + own[j] - 2 * row_i[j]
        top = slope / curvature if curvature > flatness(own[i], own[j]) else math.inf
        # 4. Clip.
        step = min(top, reach, UNBOUNDED)
        largest = max(largest, abs(beta[i] + step), abs(beta[j] - step))
        snap = fineness * largest
        moved_i, moved_j = place(work, i, beta[i] + step, snap), place(work, j, beta[j] - step, snap)
        if moved_i == 0 and moved_j == 0:
            break
        pair[0], pair[1] = i, j
        count = record(log, count, work, pair, step * (slope - step * curvature / 2))
        if step == UNBOUNDED:
            break
        for t in range(size):
            work.wanted[t] -= moved_i * row_i[t] + moved_j * row_j[t]
        spent += size

        if violation < milestone:
            zigzags, milestone = 0, violation / 4
        zigzags += is_free(work, i) and is_free(work, j)
        if zigzags >= patience and zigzags % 8 == 0 and zigzags * size >= min(joint_cost(work), BUDGET // 8):
            spent += joint_cost(work)
            count = take_joint_steps(work, log, count, log_size, snap)
            zigzags, patience = 0, 8
        i, violation = worst_violator(work, work.wanted[i])
    return scatter(work, members, multipliers, log, count)
