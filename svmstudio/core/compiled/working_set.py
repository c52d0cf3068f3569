"""A working set holds the points that SMO is choosing among and their kernel rows. A log records its updates."""

from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats, Indices, Matrix
from svmstudio.core.compiled.dual import Dual
from svmstudio.core.compiled.loops import allocating, inner, spliced
from svmstudio.core.compiled.records import Block, KernelSpec, Log
from svmstudio.core.compiled.rows import add_scaled, fill_row, fill_wide_row
from svmstudio.core.compiled.vector import MAX_TAG, NOBODY, Lanes, lanes

TINY = 1e-290  # keeps a divisor above 0, and is far from the slow subnormal numbers
COLUMNS_PER_VISIT = 8


class WorkingSet(NamedTuple):
    kernel: KernelSpec
    points: Matrix
    diagonal: Floats
    low: Floats
    high: Floats
    beta: Floats
    gradient: Floats  # target − Σ β K: the b that would put each point on its margin, and the dual's slope in its β
    cannot_rise: Floats  # 0 or NOBODY; adding a mask is faster than testing one
    cannot_fall: Floats
    rows: Matrix  # kernel rows, computed when first needed
    slots: Indices  # where each point's row is; the last entry counts the rows


@allocating
def gather(kernel: KernelSpec, dual: Dual, beta: Floats, block: Block) -> WorkingSet:
    """Copy the members out of the whole problem."""
    members, size = block.members, len(block.members)
    if size > MAX_TAG + 1:
        raise ValueError("a working set has more members than a tag can tell apart")
    table = np.empty((7 + len(dual.points), size))  # one allocation for all the vectors
    work = WorkingSet(
        kernel,
        points=table[7:],
        diagonal=table[0],
        low=table[1],
        high=table[2],
        beta=table[3],
        gradient=table[4],
        cannot_rise=table[5],
        cannot_fall=table[6],
        rows=np.empty((size, size)),
        slots=np.empty(size + 1, np.int64),
    )
    for k in range(len(dual.points)):
        column, own = dual.points[k], work.points[k]
        for t in lanes(size):
            own[t] = column[members[t]]
    for t in range(size):
        member = members[t]
        work.low[t], work.high[t] = dual.low[member], dual.high[member]
        work.diagonal[t] = dual.diagonal[member]
        work.gradient[t] = dual.target[member] - block.sums[t]
        work.slots[t] = -1
        work.beta[t] = 0.0
        place(work, t, beta[member], 0.0)
    work.slots[size] = 0
    for t in range(size):
        if work.beta[t] != block.base[members[t]]:
            add_scaled(work.gradient, block.base[members[t]] - work.beta[t], row(work, t))
    return work


@allocating
def new_log(writes: int, objective: float) -> Log:
    """While it is written, `duals` starts with the objective before the first update."""
    log = Log(np.empty(writes, np.int32), np.empty(writes), np.empty(writes // 2, np.int32), np.empty(writes // 2))
    log.ends[0] = 0
    log.duals[0] = objective
    return log


@allocating
def scatter(work: WorkingSet, members: Indices, beta: Floats, log: Log, count: int) -> Log:
    """Write the multipliers back, and cut the log to size, in the whole problem's indices."""
    for t in range(len(members)):
        beta[members[t]] = work.beta[t]
    indices = np.empty(log.ends[count], np.int32)
    for k in range(len(indices)):
        indices[k] = members[log.indices[k]]
    return Log(indices, log.after[: len(indices)].copy(), log.ends[: count + 1].copy(), log.duals[1 : count + 1].copy())


@inner
def flatness(own_i: Lanes, own_j: Lanes) -> Lanes:
    """Return the curvature below which only rounding is left."""
    return EPSILON * (abs(own_i) + abs(own_j)) + TINY


@inner
def compute_row(work: WorkingSet, t: int, values: Floats) -> None:
    points = work.points
    if len(points) == 2:
        fill_row(work.kernel, points[0, t], points[1, t], points[0], points[1], values)
    else:
        fill_wide_row(work.kernel, points, t, values)


@inner
def cost_of_rows(work: WorkingSet) -> int:
    """Return what the rows so far have cost beyond those of the plane, in visits of a pair update."""
    return work.slots[-1] * len(work.beta) * ((len(work.points) - 2) // COLUMNS_PER_VISIT)


@inner
def _slot(work: WorkingSet, t: int) -> int:
    if work.slots[t] < 0:
        work.slots[t] = work.slots[-1]
        work.slots[-1] += 1
        compute_row(work, t, work.rows[work.slots[t]])
    return work.slots[t]


@spliced
def row(work: WorkingSet, t: int) -> Floats:
    return work.rows[_slot(work, t)]


@inner
def place(work: WorkingSet, t: int, value: float, snap: float) -> float:
    """Set a multiplier, exactly on a bound if it is within `snap` of one; return how far it moved."""
    above, below = value - work.low[t], work.high[t] - value
    if min(above, below) <= snap:
        value = work.low[t] if above <= below else work.high[t]  # a tiny bound leaves it within reach of both
    moved = value - work.beta[t]
    work.beta[t] = value
    work.cannot_rise[t] = 0.0 if value < work.high[t] else NOBODY
    work.cannot_fall[t] = 0.0 if value > work.low[t] else NOBODY
    return moved


@inner
def is_free(work: WorkingSet, t: int) -> bool:
    return work.low[t] < work.beta[t] < work.high[t]


@inner
def record(log: Log, count: int, work: WorkingSet, members: Indices, gain: float) -> int:
    """Log one more update after `count` others, and return the new count."""
    end = log.ends[count]
    for t in members:
        log.indices[end] = t
        log.after[end] = abs(work.beta[t])
        end += 1
    log.ends[count + 1] = end
    log.duals[count + 1] = log.duals[count] + gain
    return count + 1
