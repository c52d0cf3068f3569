"""How far from optimal all the points are."""

import math

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats
from svmstudio.core.compiled.loops import entry
from svmstudio.core.compiled.vector import NOBODY, lanes, larger, largest, pick, summed
from svmstudio.core.dual import Dual
from svmstudio.core.review import Review


@entry
def review(dual: Dual, beta: Floats, sums: Floats, given_b: float) -> Review:
    """`sums` is Σ β K at each point. If `given_b` is infinite, b is the middle of its two bounds."""
    target, low, high, diagonal = dual.target, dual.low, dual.high, dual.diagonal
    rising = falling = NOBODY
    norm_squared = gain = alpha_sum = beta_sum = largest_alpha = longest_point = total_length = 0.0
    for t in lanes(len(beta)):
        rising = largest(rising, pick(beta[t] < high[t], target[t] - sums[t], NOBODY))
        falling = largest(falling, pick(beta[t] > low[t], sums[t] - target[t], NOBODY))
        length = np.sqrt(abs(diagonal[t]))  # |K(x, z)| ≤ ‖φ(x)‖‖φ(z)‖ bounds the rounding without a second sum
        longest_point = largest(longest_point, length)
        total_length += summed(abs(beta[t]) * length)
        norm_squared += summed(beta[t] * sums[t])
        gain += summed(beta[t] * target[t])
        alpha_sum += summed(abs(beta[t]))
        beta_sum += summed(beta[t])
        largest_alpha = largest(largest_alpha, abs(beta[t]))

    b = (rising - falling) / 2 if math.isinf(given_b) else given_b
    worst_shortfall = nearest = NOBODY
    penalty = free_count = free_caps = largest_cap = 0.0
    for t in lanes(len(beta)):
        cap, excess = high[t] - low[t], target[t] - sums[t] - b
        shortfall = larger(pick(high[t] > 0, excess, NOBODY), pick(low[t] < 0, -excess, NOBODY))
        worst_shortfall = largest(worst_shortfall, shortfall)
        nearest = largest(nearest, -abs(sums[t] + b))
        penalty += summed(pick(shortfall > 0, cap * shortfall, 0.0))
        free = (beta[t] > low[t]) & (beta[t] < high[t])
        free_count += summed(pick(free, 1.0, 0.0))
        free_caps += summed(pick(free, cap, 0.0))
        largest_cap = largest(largest_cap, pick(cap < -NOBODY, cap, -NOBODY))

    if largest_cap >= -NOBODY:
        largest_cap = math.inf
    return Review(
        b=b,
        b_at_least=rising,
        b_at_most=-falling,
        norm_squared=norm_squared,
        dual=gain - norm_squared / 2,
        penalty=penalty + b * dual.total,
        worst_shortfall=worst_shortfall,
        nearest=-nearest,
        rounding=EPSILON * longest_point * total_length,
        imbalance=beta_sum - dual.total,
        alpha_sum=alpha_sum,
        largest_alpha=largest_alpha,
        free_count=free_count,
        free_caps=free_caps,
        largest_cap=largest_cap,
        longest_point=longest_point,
    )
