"""When pair updates zigzag, a joint step moves all the free multipliers together.

With the others held, the dual is a quadratic in the free multipliers. One of them, the anchor, keeps Σ β fixed;
Newton's direction for the rest comes from a Cholesky factor. The step goes along it to the top or to the first
bound, and whoever meets a bound leaves the factor before the next step.
"""

import math

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats, Indices
from svmstudio.core.compiled.loops import allocating, inner
from svmstudio.core.compiled.records import Log
from svmstudio.core.compiled.rows import add_scaled
from svmstudio.core.compiled.vector import lanes, summed
from svmstudio.core.compiled.working_set import TINY, WorkingSet, is_free, place, record, row

MAX_MEMBERS = 512  # factorising more would take longer than a run may go without a chance to cancel
FLOPS_PER_VISIT = 32  # factorising k members takes about as long as k³ over this many visits of a pair update


@inner
def free_count(work: WorkingSet) -> int:
    free = 0
    for t in lanes(len(work.beta)):
        free += int(summed(work.cannot_rise[t] + work.cannot_fall[t] == 0))
    return free


@inner
def joint_cost(free: int) -> int:
    """Estimate how many points pair updates would visit in the time that a sequence of joint steps takes."""
    return min(free, MAX_MEMBERS) ** 3 // FLOPS_PER_VISIT


@allocating
def take_joint_steps(work: WorkingSet, log: Log, count: int, max_writes: int, snap: float, largest: float) -> int:
    """Step until the free multipliers are at their top, or the log is full; return the new count of updates."""
    members, size = _free_members(work)
    gram, slopes, moved = np.empty((size, size)), np.empty(size), np.zeros(size)
    for a in range(size):
        row_a = row(work, members[a])
        slopes[a] = work.gradient[members[a]]
        for b in lanes(size):
            gram[a, b] = row_a[members[b]]
    factor, direction, bend = np.empty((size, size)), np.empty(size), np.empty(size)
    active, chosen = np.arange(size), np.empty(size, np.int64)
    left = size
    factored = False
    while left > 2 and log.ends[count] < max_writes:
        if not factored:
            _factorise(gram, active[:left], factor)
        _newton(factor, slopes, active[:left], direction)
        slope = curvature = noise = 0.0
        reach, blocker = math.inf, 0
        bend.fill(0.0)
        for a in range(left):
            t, rate, gram_a = members[active[a]], direction[a], gram[active[a]]
            add_scaled(bend, rate, gram_a)
            slope += rate * (slopes[active[a]] - slopes[active[left - 1]])
            noise += EPSILON * rate * rate * work.diagonal[t]
            room = ((work.high[t] if rate > 0 else work.low[t]) - work.beta[t]) / rate
            if rate != 0 and room < reach:
                reach, blocker = room, a
        for a in range(left):
            curvature += direction[a] * bend[active[a]]
        step = min(slope / max(curvature, noise), reach)
        if not 0 < step < math.inf:
            break
        for a in range(left):
            chosen[a] = t = members[active[a]]
            target = work.beta[t] + step * direction[a]
            largest = max(largest, abs(target))  # one step can make it a thousand times as large
            moved[active[a]] += place(work, t, target, snap * largest)
        add_scaled(slopes, -step, bend)
        count = record(log, count, work, chosen[:left], step * (slope - step * curvature / 2))
        if step < reach:
            break
        factored = blocker < left - 1
        if factored:
            _drop(factor, left - 1, blocker)
        left -= 1
        for a in range(blocker, left):
            active[a] = active[a + 1]
    for a in range(size):
        add_scaled(work.gradient, -moved[a], row(work, members[a]))
    return count


@allocating
def _free_members(work: WorkingSet) -> tuple[Indices, int]:
    """Return the free points with the shortest in feature space last, since as the anchor it cancels fewest digits."""
    members = np.empty(MAX_MEMBERS, np.int64)
    size = 0
    for t in range(len(work.beta)):
        if size < MAX_MEMBERS and is_free(work, t):
            members[size] = t
            if size and work.diagonal[members[size - 1]] < work.diagonal[t]:
                members[size - 1], members[size] = t, members[size - 1]
            size += 1
    return members, size


@inner
def _dot(first: Floats, second: Floats, size: int) -> float:
    total = 0.0
    for t in lanes(size):
        total += summed(first[t] * second[t])
    return total


@inner
def _factorise(gram: Floats, active: Indices, factor: Floats) -> None:
    """Compute the lower Cholesky factor of the Gram matrix of φ(x) − φ(anchor).

    A ridge at rounding level keeps it regular. Where w does not depend on some mix of the multipliers, that mix
    then dominates the direction, and the step follows it to a bound.
    """
    anchor = gram[active[-1]]
    own = anchor[active[-1]]
    for a in range(len(active) - 1):
        gram_a, factor_a = gram[active[a]], factor[a]
        ridge = EPSILON * (len(active) + 8) * (gram_a[active[a]] + own) + TINY
        for b in range(a + 1):
            rest = gram_a[active[b]] - anchor[active[a]] - anchor[active[b]] + own - _dot(factor_a, factor[b], b)
            factor_a[b] = rest / factor[b, b] if b < a else np.sqrt(max(rest, 0.0) + ridge)


@inner
def _newton(factor: Floats, slopes: Floats, active: Indices, direction: Floats) -> None:
    last = len(active) - 1
    for a in range(last):
        direction[a] = (slopes[active[a]] - slopes[active[last]] - _dot(factor[a], direction, a)) / factor[a, a]
    direction[last] = 0.0
    for a in range(last - 1, -1, -1):
        direction[a] /= factor[a, a]
        direction[last] -= direction[a]
        add_scaled(direction, -direction[a], factor[a][:a])


@inner
def _drop(factor: Floats, size: int, gone: int) -> None:
    """Take one row and column out of the factored matrix, with Givens rotations."""
    for a in range(gone, size - 1):
        for b in lanes(a + 2):
            factor[a, b] = factor[a + 1, b]
    for b in range(gone, size - 1):
        length = math.sqrt(factor[b, b] ** 2 + factor[b, b + 1] ** 2)
        cos, sin = factor[b, b] / length, factor[b, b + 1] / length
        for a in lanes(b, size - 1):
            first, second = factor[a, b], factor[a, b + 1]
            factor[a, b], factor[a, b + 1] = cos * first + sin * second, cos * second - sin * first
