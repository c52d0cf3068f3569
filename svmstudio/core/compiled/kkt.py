"""The loops over all the points: how far from optimal they are, and which of them matter next."""

import math

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.compiled.jit import EPSILON, entry, inner, larger

NOBODY = -1e300  # stands for "no such point" in a maximum


@inner
def box(y: float, C: float) -> tuple[float, float]:
    """The bounds of β = αy."""
    return (0.0, C) if y > 0 else (-C, 0.0)


@entry("vector vector vector vector float")
def review(y: Floats, beta: Floats, sums: Floats, diagonal: Floats, C: float) -> tuple[float, ...]:
    """The fields of `core.review.Review`."""
    rising = falling = NOBODY
    norm2 = total = balance = weighted = reach = free = 0.0
    for t in range(len(y)):
        low, high = box(y[t], C)
        rising = larger(rising, y[t] - sums[t] if beta[t] < high else NOBODY)
        falling = larger(falling, sums[t] - y[t] if beta[t] > low else NOBODY)
        length = math.sqrt(abs(diagonal[t]))  # |K(x, z)| ≤ ‖φ(x)‖‖φ(z)‖ bounds the floor without a second sum
        reach = larger(reach, length)
        weighted += abs(beta[t]) * length
        norm2 += beta[t] * sums[t]
        total += abs(beta[t])
        balance += beta[t]
        free += 1.0 if (beta[t] > low) & (beta[t] < high) else 0.0
    floor, b = EPSILON * reach * weighted, (rising - falling) / 2
    worst, slack, rounding = NOBODY, 0.0, 0.0
    for t in range(len(y)):
        shortfall = 1 - y[t] * (sums[t] + b)
        worst = larger(worst, shortfall)
        slack += shortfall if shortfall > floor else 0.0
        rounding += shortfall if (shortfall > 0) & (shortfall <= floor) else 0.0
    return C, rising, -falling, norm2, total, balance, slack, rounding, 1 - worst, floor, free


@entry("vector vector vector float float")
def urgency(y: Floats, beta: Floats, sums: Floats, C: float, b: float) -> Floats:
    """By how much each point breaks its KKT condition; below zero, how far it is from doing so."""
    result = np.empty(len(y))
    for t in range(len(y)):
        low, high = box(y[t], C)
        excess = y[t] - sums[t] - b
        result[t] = larger(excess if beta[t] < high else NOBODY, -excess if beta[t] > low else NOBODY)
    return result


@entry("int")
def shuffled(count: int) -> Indices:
    """The same shuffle every time and on every machine."""
    order, state = np.arange(count), np.uint64(1)
    for t in range(count - 1, 0, -1):
        state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        other = ((state >> np.uint64(32)) * np.uint64(t + 1)) >> np.uint64(32)
        order[t], order[other] = order[other], order[t]
    return order
