"""How far from optimal all the points are."""

import math

from svmstudio.core.arrays import EPSILON, Floats
from svmstudio.core.compiled.jit import entry
from svmstudio.core.compiled.vector import NOBODY, larger
from svmstudio.core.dual import Dual
from svmstudio.core.review import Review


@entry
def review(dual: Dual, beta: Floats, sums: Floats, given_b: float) -> Review:
    """`sums` is Σ β K at each point. If `given_b` is infinite, b is the middle of its two bounds."""
    target, low, high, diagonal = dual.target, dual.low, dual.high, dual.diagonal
    rising = falling = NOBODY
    norm_squared = gain = alpha_sum = beta_sum = largest_alpha = longest_point = total_length = 0.0
    for t in range(len(beta)):
        rising = larger(rising, target[t] - sums[t] if beta[t] < high[t] else NOBODY)
        falling = larger(falling, sums[t] - target[t] if beta[t] > low[t] else NOBODY)
        length = math.sqrt(abs(diagonal[t]))  # |K(x, z)| ≤ ‖φ(x)‖‖φ(z)‖ bounds the rounding without a second sum
        longest_point = larger(longest_point, length)
        total_length += abs(beta[t]) * length
        norm_squared += beta[t] * sums[t]
        gain += beta[t] * target[t]
        alpha_sum += abs(beta[t])
        beta_sum += beta[t]
        largest_alpha = larger(largest_alpha, abs(beta[t]))

    b = (rising - falling) / 2 if math.isinf(given_b) else given_b
    worst_shortfall = nearest = NOBODY
    penalty = free_count = free_caps = largest_cap = 0.0
    for t in range(len(beta)):
        cap, excess = high[t] - low[t], target[t] - sums[t] - b
        shortfall = larger(excess if high[t] > 0 else NOBODY, -excess if low[t] < 0 else NOBODY)
        worst_shortfall = larger(worst_shortfall, shortfall)
        nearest = larger(nearest, -abs(sums[t] + b))
        penalty += cap * shortfall if shortfall > 0 else 0.0
        free = (beta[t] > low[t]) & (beta[t] < high[t])
        free_count += 1.0 if free else 0.0
        free_caps += cap if free else 0.0
        largest_cap = larger(largest_cap, cap if cap < -NOBODY else -NOBODY)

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
