"""Choose which points of a large problem a round works on, and which stay from one working set to the next."""

import math

import numpy as np

from svmstudio.core.arrays import Floats, Indices, Matrix
from svmstudio.core.compiled.dual import Dual
from svmstudio.core.compiled.loops import entry, inner
from svmstudio.core.compiled.records import Quota
from svmstudio.core.compiled.vector import NOBODY, larger

BANDS = 512  # of distance from violating, which spare a sort; band 0 holds the violators
GOLDEN_RATIO = 0.618034


@inner
def _band(distance: float) -> int:
    """Give eight bands to each doubling from 2⁻⁴⁰ up, by the exponent and first three bits of a float64."""
    return min(max((np.float64(distance).view(np.int64) >> 49) - 8 * (1023 - 40), 1), BANDS - 1)  # type: ignore[return-value]


@entry
def line_up(dual: Dual, beta: Floats, sums: Floats, b: float, quota: Quota) -> tuple[Indices, Indices]:
    """Return the points that start the first working set, and those that queue for a place.

    The free points and the worst pair start it. The queue holds the violators and the points nearest to violating.
    """
    target, low, high, size = dual.target, dual.low, dual.high, len(beta)
    bands, band_sizes = np.empty(size, np.int64), np.zeros(BANDS, np.int64)
    i = j = 0
    rising = falling = NOBODY
    for t in range(size):
        excess = target[t] - sums[t] - b
        up = excess if beta[t] < high[t] else NOBODY
        down = -excess if beta[t] > low[t] else NOBODY
        if up > rising:
            i, rising = t, up
        if down > falling:
            j, falling = t, down
        bands[t] = 0 if larger(up, down) >= 0 else _band(-larger(up, down))
        band_sizes[bands[t]] += 1
    last_band = 0
    places = int((1 + quota.near_misses_each) * band_sizes[0]) + quota.near_misses_extra
    while last_band < BANDS - 1 and places > band_sizes[last_band]:
        places -= band_sizes[last_band]
        last_band += 1

    # Striding by the golden ratio makes each stretch of the queue a fair sample, however the rows were sorted.
    stride = int(GOLDEN_RATIO * size)
    while math.gcd(stride, size) != 1:
        stride += 1
    leaders, queue = np.empty(quota.free + 2, np.int64), np.empty(size, np.int64)
    t = leading = queued = 0
    for _ in range(size):
        t += stride if t + stride < size else stride - size
        if t == i or t == j or (bands[t] == 0 and leading < quota.free and low[t] < beta[t] < high[t]):  # noqa: SIM109
            leaders[leading] = t
            leading += 1
        else:
            places -= bands[t] == last_band
            queue[queued] = t
            queued += (bands[t] < last_band) | ((bands[t] == last_band) & (places >= 0))
    return leaders[:leading], queue[:queued]


@entry
def retire(dual: Dual, members: Indices, beta: Floats, base: Floats, max_free: int) -> tuple[Indices, Matrix, Floats]:
    """Break up a working set. Return the free points that stay, and where and by how much the others left `base`.

    Their `base` then follows them, so that they can join another set.
    """
    staying, moved = np.empty(len(members), np.int64), np.empty(len(members), np.int64)
    stay_count = move_count = 0
    for t in members[::-1]:
        if dual.low[t] < beta[t] < dual.high[t] and stay_count < max_free:
            staying[stay_count] = t
            stay_count += 1
        elif beta[t] != base[t]:
            moved[move_count] = t
            move_count += 1
    sources, changes = np.empty((2, move_count)), np.empty(move_count)
    for s in range(move_count):
        t = moved[s]
        sources[0, s], sources[1, s] = dual.points[0, t], dual.points[1, t]
        changes[s], base[t] = beta[t] - base[t], beta[t]
    return staying[:stay_count], sources, changes
