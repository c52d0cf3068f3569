"""Solve many small variations of one solved dual. They share its kernel rows, and each starts from its optimum."""

import math

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats
from svmstudio.core.compiled.dual import Dual
from svmstudio.core.compiled.joint import MAX_MEMBERS
from svmstudio.core.compiled.loops import entry, inner
from svmstudio.core.compiled.optimality import MAX_DRIFT, SNAP
from svmstudio.core.compiled.records import Block, CPath, KernelSpec, Swaps, Tolerances
from svmstudio.core.compiled.rows import add_scaled
from svmstudio.core.compiled.selection import worst_violator
from svmstudio.core.compiled.smo import BUDGET, UPDATE_COST, iterate, log_for
from svmstudio.core.compiled.vector import NOBODY
from svmstudio.core.compiled.working_set import (
    COLUMNS_PER_VISIT,
    WorkingSet,
    compute_row,
    gather,
    is_free,
    new_log,
    place,
    row,
)

WRITES_EACH, MOST_LOGS = 8, 25  # for each member, between two looks at a swap; and looks before it is given up
OVERHEAD = 12  # of one variation, in visits of every member


@inner
def _bias(work: WorkingSet) -> tuple[float, float]:
    """Return b, and by how much its two bounds cross."""
    i, _ = worst_violator(work, 0.0)
    i, violation = worst_violator(work, work.gradient[i])
    return work.gradient[i] - violation / 2, violation


@inner
def _largest(beta: Floats) -> float:
    largest = 0.0
    for value in beta:
        largest = max(largest, abs(value))
    return largest


@inner
def _rounding(work: WorkingSet) -> float:
    longest = total_length = 0.0
    for t in range(len(work.beta)):
        length = np.sqrt(work.diagonal[t])
        longest = max(longest, length)
        total_length += abs(work.beta[t]) * length
    return EPSILON * longest * total_length


@inner
def _is_sound(work: WorkingSet, aim: float) -> bool:
    """Say whether rounding is below the aim, Σ β is still 0, and no lone residue passes for a free multiplier."""
    total, free, room = 0.0, 0, math.inf
    for t in range(len(work.beta)):
        total += work.beta[t]
        if is_free(work, t):
            free += 1
            room = min(work.beta[t] - work.low[t], work.high[t] - work.beta[t])
    residue = MAX_DRIFT * _largest(work.beta)
    return _rounding(work) <= aim and abs(total) <= residue and (free != 1 or room > residue)


@inner
def _swap(work: WorkingSet, t: int, swaps: Swaps, case: int) -> None:
    _hand_over(work, t)
    work.low[t], work.high[t] = swaps.low[case], swaps.high[case]
    place(work, t, 0.0, 0.0)
    own = row(work, t)
    has_moved = False
    for k in range(len(work.points)):
        has_moved |= work.points[k, t] != swaps.points[k, case]
        work.points[k, t] = swaps.points[k, case]
    if has_moved:
        compute_row(work, t, own)
        for s in range(len(own)):
            if work.slots[s] >= 0:
                work.rows[work.slots[s], t] = own[s]
    work.diagonal[t] = own[t]
    total = 0.0
    for s in range(len(own)):
        total += work.beta[s] * own[s]
    work.gradient[t] = swaps.target[case] - total


@inner
def _hand_over(work: WorkingSet, t: int) -> None:
    """Empty a multiplier into those of the others that cost the dual least."""
    own = row(work, t)
    while work.beta[t] != 0:
        amount = work.beta[t]
        best, heir = NOBODY / 2, -1
        for s in range(len(own)):
            curvature = work.diagonal[s] - 2 * own[s]
            blocked = work.cannot_rise[s] if amount > 0 else work.cannot_fall[s]
            gain = amount * (work.gradient[s] - amount * curvature / 2) + blocked
            if gain > best and s != t:
                best, heir = gain, s
        if heir < 0:
            return
        goal = work.beta[heir] + amount
        moved = place(work, heir, goal, SNAP * abs(amount))
        rest = 0.0 if work.low[heir] <= goal <= work.high[heir] else amount - moved
        add_scaled(work.gradient, -moved, row(work, heir))
        add_scaled(work.gradient, -place(work, t, rest, SNAP * abs(amount)), own)


@inner
def _reprice(work: WorkingSet, path: CPath, C: float) -> None:
    """Scale the bounds to this C, and the multipliers with them if any is on one, which keeps the bound ones bound."""
    old_C, any_bound = 0.0, False
    for t in range(len(work.beta)):
        if path.high[t] > path.low[t]:
            old_C = (work.high[t] - work.low[t]) / (path.high[t] - path.low[t])
        any_bound |= work.beta[t] != 0 and not is_free(work, t)
    factor = C / old_C if any_bound else 1.0
    for t in range(len(work.beta)):
        work.low[t], work.high[t] = C * path.low[t], C * path.high[t]
        work.gradient[t] = path.target[t] - factor * (path.target[t] - work.gradient[t])
        place(work, t, factor * work.beta[t], SNAP * abs(work.beta[t]))


@entry
def follow_path(work: WorkingSet, path: CPath, first: int, tolerances: Tolerances) -> int:
    """Follow the path from the `first` C for a few milliseconds, and return where to go on."""
    size, log = len(work.beta), log_for(work, 0.0)
    case, spent = first, 0
    while case < len(path.Cs) and spent < BUDGET // 2:
        _reprice(work, path, path.Cs[case])
        updates = iterate(work, log, tolerances, _largest(work.beta))
        spent += (size + UPDATE_COST) * (OVERHEAD + updates)
        b, violation = _bias(work)
        if violation > tolerances.aim and updates and _rounding(work) <= tolerances.aim:
            continue
        if violation <= tolerances.aim and _is_sound(work, tolerances.aim):
            path.biases[case], path.doubts[case] = b, max(violation, 0.0) + _rounding(work)
            for t in range(size):
                path.betas[case, t] = work.beta[t]
        case += 1
    return case


@entry
def open_set(kernel: KernelSpec, dual: Dual, beta: Floats, block: Block) -> WorkingSet:
    return gather(kernel, dual, beta, block)


@entry
def try_swaps(
    work: WorkingSet, swaps: Swaps, first: int, tolerances: Tolerances, values: Floats, changes: Floats
) -> int:
    """Try the swaps from `first` on for a few milliseconds, and return where to go on.

    `values` gets f at the swapped member, and `changes` the root mean square change of f over the members that are
    present, but the last. Both stay as they are for a variation that needs the whole solver.
    """
    size = len(work.beta)
    log = new_log(WRITES_EACH * size + 2 * MAX_MEMBERS, 0.0)
    beta, gradient = work.beta.copy(), work.gradient.copy()
    old_b, _ = _bias(work)
    case, spent = first, 0
    while case < len(swaps.members) and spent < BUDGET // 2:
        t = swaps.members[case]
        low, high = work.low[t], work.high[t]
        _swap(work, t, swaps, case)
        spent += size * (len(work.points) // COLUMNS_PER_VISIT)
        largest = _largest(beta)
        for _ in range(MOST_LOGS):
            updates = iterate(work, log, tolerances, largest)
            spent += (size + UPDATE_COST) * (OVERHEAD + updates)
            b, violation = _bias(work)
            if violation <= tolerances.aim or not updates or not _rounding(work) <= tolerances.aim or spent > BUDGET:
                break  # with no hard margin left, the multipliers soon outgrow their precision
        if violation <= tolerances.aim and _is_sound(work, tolerances.aim):
            values[case] = swaps.target[case] - work.gradient[t] + b
            squares = present = 0.0
            for s in range(size - 1):
                if work.high[s] > work.low[s]:
                    squares += (gradient[s] - work.gradient[s] + b - old_b) ** 2
                    present += 1
            changes[case] = math.sqrt(squares / present)
        work.low[t], work.high[t] = low, high
        for s in range(size):
            work.gradient[s] = gradient[s]
            if s == t or work.beta[s] != beta[s]:
                place(work, s, beta[s], 0.0)
        case += 1
    return case
