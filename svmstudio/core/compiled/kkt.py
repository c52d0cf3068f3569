"""The loops over all the points: how far from optimal they are, and which of them matter next."""

import math

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats, Indices
from svmstudio.core.compiled.jit import entry, inner, larger

NOBODY = -1e300  # stands for "no such point" in a maximum
BANDS = 512


@inner
def box(y: float, C: float) -> tuple[float, float]:
    """The bounds of β = αy."""
    return (0.0, C) if y > 0 else (-C, 0.0)


@entry("vector vector vector vector float")
def review(y: Floats, beta: Floats, sums: Floats, diagonal: Floats, C: float) -> tuple[float, ...]:
    """The fields of `core.review.Review`."""
    rising = falling = NOBODY
    norm2 = total = balance = weighted = reach = free = largest = 0.0
    for t in range(len(y)):
        low, high = box(y[t], C)
        rising = larger(rising, y[t] - sums[t] if beta[t] < high else NOBODY)
        falling = larger(falling, sums[t] - y[t] if beta[t] > low else NOBODY)
        length = math.sqrt(abs(diagonal[t]))  # |K(x, z)| ≤ ‖φ(x)‖‖φ(z)‖ bounds the floor without a second sum
        reach = larger(reach, length)
        weighted += abs(beta[t]) * length
        norm2 += beta[t] * sums[t]
        total, largest = total + abs(beta[t]), larger(largest, abs(beta[t]))
        balance += beta[t]
        free += 1.0 if (beta[t] > low) & (beta[t] < high) else 0.0
    floor, b = EPSILON * reach * weighted, (rising - falling) / 2
    worst, nearest, slack = NOBODY, NOBODY, 0.0
    for t in range(len(y)):
        shortfall = 1 - y[t] * (sums[t] + b)
        worst, nearest = larger(worst, shortfall), larger(nearest, -abs(sums[t] + b))
        slack += larger(shortfall, 0.0)
    dual = total - norm2 / 2
    return C, rising, -falling, norm2, dual, balance, slack, -nearest, 1 - worst, floor, free, largest, reach


@inner
def _band(distance: float) -> int:
    """Eight bands to each doubling, from 2⁻⁴⁰ up."""
    return min(max((np.float64(distance).view(np.int64) >> 49) - 8 * (1023 - 40), 1), BANDS - 1)  # type: ignore[return-value]


@entry("vector vector vector float float float int int")
def candidates(
    y: Floats, beta: Floats, sums: Floats, C: float, b: float, widen: float, extra: int, max_free: int
) -> tuple[Indices, Indices]:
    """Who starts the first working set: the free points and the worst pair. And who queues for a place.

    Those are the violators, and the points nearest to violating: `widen` times as many, and `extra` more.
    """
    n = len(y)
    bands, sizes = np.empty(n, np.int64), np.zeros(BANDS, np.int64)
    i, j, rising, falling = 0, 0, NOBODY, NOBODY
    for t in range(n):
        low, high = box(y[t], C)
        excess = y[t] - sums[t] - b
        up, down = excess if beta[t] < high else NOBODY, -excess if beta[t] > low else NOBODY
        if up > rising:
            i, rising = t, up
        if down > falling:
            j, falling = t, down
        bands[t] = 0 if larger(up, down) >= 0 else _band(-larger(up, down))
        sizes[bands[t]] += 1
    last, places = 0, int((1 + widen) * sizes[0]) + extra
    while last < BANDS - 1 and places > sizes[last]:
        last, places = last + 1, places - sizes[last]

    # Striding by the golden ratio makes each stretch of the queue a fair sample, however the rows were sorted.
    stride, t = int(0.618034 * n), 0
    while math.gcd(stride, n) != 1:
        stride += 1
    leading, queue, leaders, queued = np.empty(max_free + 2, np.int64), np.empty(n, np.int64), 0, 0
    for _ in range(n):
        t += stride if t + stride < n else stride - n
        if t == i or t == j or (bands[t] == 0 and leaders < max_free and 0 < abs(beta[t]) < C):  # noqa: SIM109
            leading[leaders], leaders = t, leaders + 1
        else:
            places -= bands[t] == last
            queue[queued] = t
            queued += (bands[t] < last) | ((bands[t] == last) & (places >= 0))
    return leading[:leaders], queue[:queued]


@entry("indices matrix vector vector float int")
def retire(
    members: Indices, points: Floats, beta: Floats, base: Floats, C: float, max_free: int
) -> tuple[Indices, Floats, Floats]:
    """Break up a working set: the free points that go on, and where and by how much the others left `base`."""
    staying, moved, stay, count = np.empty(len(members), np.int64), np.empty(len(members), np.int64), 0, 0
    for t in members[::-1]:
        if 0 < abs(beta[t]) < C and stay < max_free:
            staying[stay], stay = t, stay + 1
        elif beta[t] != base[t]:
            moved[count], count = t, count + 1
    sources, changes = np.empty((2, count)), np.empty(count)
    for s in range(count):
        t = moved[s]
        sources[0, s], sources[1, s], changes[s] = points[0, t], points[1, t], beta[t] - base[t]
    return staying[:stay], sources, changes
