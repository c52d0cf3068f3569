"""What the answer should be, worked out with none of the solver's code."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.core.kernels import Kernel

EPSILON = np.finfo(np.float64).eps


def kernel_matrix(kernel: Kernel, first, second):
    if kernel.name in ("rbf", "laplacian"):
        squared = (first[:, :1] - second[:, 0]) ** 2 + (first[:, 1:] - second[:, 1]) ** 2
        return np.exp(-kernel.gamma * (squared if kernel.name == "rbf" else np.sqrt(squared)))
    if kernel.name == "quadratic":
        first, second = (np.column_stack([X**2, X, X.prod(axis=1)]) for X in (first, second))
    dots = first @ second.T
    if kernel.name == "poly":
        return (kernel.gamma * dots + kernel.coef0) ** kernel.degree
    return np.tanh(kernel.gamma * dots + kernel.coef0) if kernel.name == "sigmoid" else dots


class Certificate(NamedTuple):
    dual: float
    gap: float  # relative; no feasible α has a dual above any primal, so a small gap proves the optimum
    violation: float
    floor: float  # what float64 rounding alone can put into f


def certify(kernel: Kernel, X, y, C: float, alpha) -> Certificate:
    """Judge feasible multipliers. Small problems are judged in extended precision, where the platform has it."""
    assert alpha.min() >= 0 and alpha.max() <= C and abs(alpha @ y) <= 1e-9 * alpha.max()
    X = np.asarray(X, np.longdouble if len(y) <= 300 else float)
    if kernel.name == "linear":
        X = X - X.mean(axis=0)
    beta, support = (alpha * y).astype(X.dtype), np.random.default_rng(0).permutation(np.flatnonzero(alpha))
    sums, floor = np.empty(len(y), X.dtype), 0.0
    for first in range(0, len(y), 256):
        block = kernel_matrix(kernel, X[first : first + 256], X[support])
        sums[first : first + 256] = (block * beta[support]).sum(axis=1)
        floor = max(floor, EPSILON * float((np.abs(block) @ alpha[support]).max()))
    rising = (y - sums)[np.where(y > 0, alpha < C, alpha > 0)].max()
    falling = (y - sums)[np.where(y > 0, alpha > 0, alpha < C)].min()
    margins, norm2 = y * (sums + (rising + falling) / 2), beta @ sums
    if math.isinf(C):
        primal = norm2 / 2 / margins.min() ** 2 if margins.min() > 0 else math.inf
    else:
        primal = norm2 / 2 + C * (1 - margins)[1 - margins > floor].sum()
    dual = alpha.sum() - norm2 / 2
    return Certificate(float(dual), float(1 - dual / primal), float(max(rising - falling, 0)), floor)
