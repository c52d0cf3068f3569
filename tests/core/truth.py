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


def assert_optimal(solution, tol: float = 1e-6) -> Certificate:
    """The KKT violation and the duality gap are within `tol`, or down at the level of rounding."""
    problem = solution.problem
    certificate = certify(problem.kernel, problem.X, problem.y, problem.C, solution.alpha)
    rounding = 8 * certificate.floor
    assert solution.converged
    assert certificate.violation <= tol + rounding
    if problem.kernel.name != "sigmoid":
        assert certificate.gap <= tol + rounding * solution.alpha.sum() / certificate.dual
    return certificate


def quadratic_program(kernel: Kernel, X, y, C: float) -> float:
    """The best dual objective, from Clarabel's interior-point method."""
    import clarabel
    from scipy import sparse

    n, identity = len(y), np.eye(len(y))
    rows, limits = [y[None], -identity], [np.zeros(1 + n)]
    if math.isfinite(C):
        rows, limits = [*rows, identity], [*limits, np.full(n, C)]
    constraints, settings = sparse.csc_matrix(np.vstack(rows)), clarabel.DefaultSettings()
    settings.verbose = False
    cones = [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(constraints.shape[0] - 1)]
    Q = sparse.csc_matrix(np.triu(kernel_matrix(kernel, X, X) * np.outer(y, y)))
    answer = clarabel.DefaultSolver(Q, -np.ones(n), constraints, np.concatenate(limits), cones, settings).solve()
    assert str(answer.status) in ("Solved", "AlmostSolved")
    return -answer.obj_val
