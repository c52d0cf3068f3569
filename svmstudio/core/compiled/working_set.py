"""The points that SMO is choosing among, their kernel rows, and the record of what it did to them."""

from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.compiled.jit import Spec, add_scaled, inner
from svmstudio.core.compiled.kkt import NOBODY, box
from svmstudio.core.compiled.rows import fill_row


class WorkingSet(NamedTuple):
    kernel: Spec
    x1: Floats
    x2: Floats
    diagonal: Floats
    low: Floats
    high: Floats
    beta: Floats
    wanted: Floats  # y − Σ β K: the b that would put each point on its margin, and the dual's slope in its β
    cannot_rise: Floats  # 0 or NOBODY; adding a mask is faster than testing one
    cannot_fall: Floats
    rows: Floats  # kernel rows, computed when first needed
    slots: Indices  # where each point's row is; the last entry counts the rows


class Log(NamedTuple):
    """`core.trace.Batch`, while it is being written."""

    indices: Indices
    after: Floats
    ends: Indices
    duals: Floats


@inner
def gather(
    kernel: Spec,
    points: Floats,
    y: Floats,
    diagonal: Floats,
    C: float,
    beta: Floats,
    base: Floats,
    members: Indices,
    sums: Floats,
) -> WorkingSet:
    """Copy the members out of the whole problem. Their `sums` count their own multipliers as they were in `base`."""
    size = len(members)
    v, rows, slots = np.empty((9, size)), np.empty((size, size)), np.empty(size + 1, np.int64)
    work = WorkingSet(kernel, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], rows, slots)
    for t in range(size):
        member = members[t]
        work.x1[t], work.x2[t], work.diagonal[t] = points[0, member], points[1, member], diagonal[member]
        work.low[t], work.high[t] = box(y[member], C)
        work.wanted[t], work.beta[t], slots[t] = y[member] - sums[t], 0.0, -1
        place(work, t, beta[member], 0.0)
    slots[size] = 0
    for t in range(size):
        if work.beta[t] != base[members[t]]:
            add_scaled(work.wanted, base[members[t]] - work.beta[t], row(work, t))
    return work


@inner
def scatter(
    work: WorkingSet, members: Indices, beta: Floats, log: Log, count: int
) -> tuple[Indices, Floats, Indices, Floats]:
    """Write the multipliers back, and cut the log to size, in the whole problem's indices."""
    for t in range(len(members)):
        beta[members[t]] = work.beta[t]
    indices = np.empty(log.ends[count], np.int32)
    for k in range(len(indices)):
        indices[k] = members[log.indices[k]]
    return indices, log.after[: len(indices)].copy(), log.ends[: count + 1].copy(), log.duals[1 : count + 1].copy()


@inner
def row(work: WorkingSet, t: int) -> Floats:
    if work.slots[t] < 0:
        work.slots[t] = work.slots[-1]
        work.slots[-1] += 1
        fill_row(work.kernel, work.x1[t], work.x2[t], work.x1, work.x2, work.rows[work.slots[t]])
    return work.rows[work.slots[t]]


@inner
def place(work: WorkingSet, t: int, value: float, snap: float) -> float:
    """Set a multiplier, exactly on a bound if it is within `snap` of one; return how far it moved."""
    if value <= work.low[t] + snap:
        value = work.low[t]
    elif value >= work.high[t] - snap:
        value = work.high[t]
    moved, work.beta[t] = value - work.beta[t], value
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
        log.indices[end], log.after[end] = t, abs(work.beta[t])
        end += 1
    log.ends[count + 1], log.duals[count + 1] = end, log.duals[count] + gain
    return count + 1
