"""What the answer should be, worked out with none of the solver's code."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from svmstudio.core.kernels.families import FAMILIES, Kernel

EPSILON = np.finfo(np.float64).eps
# Windows and Apple silicon have no extended precision, so there the judge's own sums are off by a few floors.
SLACK_FLOORS = 1 if np.finfo(np.longdouble).eps < EPSILON else 8


BUILT_IN = [name for name, family in FAMILIES.items() if not family.typed]


def kernel_matrix(kernel: Kernel, first, second):
    if kernel.name in ("rbf", "laplacian"):
        if first.shape[1] < 10 or kernel.name == "laplacian":
            squared = sum(np.subtract.outer(*pair) ** 2 for pair in zip(first.T, second.T, strict=True))
        else:  # far quicker, and as good for standardised columns
            squared = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T
        return np.exp(-kernel.gamma * (squared if kernel.name == "rbf" else np.sqrt(squared)))
    if kernel.name == "custom" and not kernel.formula:
        return np.exp(-kernel.gamma * np.abs(first[:, None] - second).sum(axis=2))
    if kernel.name == "features" and not kernel.formula:
        first, second = (np.column_stack([X, X.prod(axis=1)]) for X in (first, second))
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


def certify(kernel: Kernel, X, y, C: float, alpha, b=None) -> Certificate:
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
    margins, norm2 = y * (sums + ((rising + falling) / 2 if b is None else b)), beta @ sums
    if math.isinf(C):
        primal = norm2 / 2 / margins.min() ** 2 if margins.min() > 0 else math.inf
    else:
        primal = norm2 / 2 + C * (1 - margins)[1 - margins > SLACK_FLOORS * floor].sum()
    dual = alpha.sum() - norm2 / 2
    return Certificate(float(dual), float(1 - dual / primal), float(max(rising - falling, 0)), floor)


def certify_tube(kernel: Kernel, X, targets, C: float, epsilon: float, beta) -> Certificate:
    """Judge a regression's feasible coefficients α − α*."""
    assert np.abs(beta).max() <= C and abs(beta.sum()) <= 1e-9 * C * len(beta)
    support = np.flatnonzero(beta)
    blocks = np.array_split(X, 1 + len(X) // 256)
    sums = np.concatenate([kernel_matrix(kernel, block, X[support]) @ beta[support] for block in blocks])
    rest, norm2 = targets - sums, beta @ sums
    rising = (rest - np.where(beta >= 0, epsilon, -epsilon))[beta < C].max()
    falling = (rest - np.where(beta > 0, epsilon, -epsilon))[beta > -C].min()
    primal = norm2 / 2 + C * np.maximum(np.abs(rest - (rising + falling) / 2) - epsilon, 0).sum()
    dual = targets @ beta - epsilon * np.abs(beta).sum() - norm2 / 2
    return Certificate(float(dual), float(1 - dual / primal), float(max(rising - falling, 0)), 0.0)


def assert_optimal(solution, tol: float = 1e-6) -> Certificate:
    """The KKT violation and the duality gap are within `tol`, or down at the level of rounding."""
    problem = solution.problem
    certificate = certify(problem.kernel, problem.X, problem.y, problem.C, solution.alpha)
    rounding = 8 * certificate.floor
    assert solution.converged
    if solution.exact is not None and problem.kernel.name == "linear" and not problem.hard:  # α has lost w's digits
        cost = true_cost(problem.X, problem.y, problem.C, solution.w, solution.b)
        gap = 1 - true_dual(problem.X, problem.y, solution.alpha) / cost
        assert abs(gap) <= tol
        return certificate._replace(gap=gap)
    assert certificate.violation <= tol + rounding
    if problem.kernel.name != "sigmoid":
        assert certificate.gap <= tol + rounding * solution.alpha.sum() / certificate.dual
    return certificate


def quadratic_program(kernel: Kernel, X, y, C) -> float:
    """The best dual objective for one C or a cap for each point, from Clarabel's interior-point method."""
    import clarabel
    from scipy import sparse

    n, identity = len(y), np.eye(len(y))
    rows, limits = [y[None], -identity], [np.zeros(1 + n)]
    if np.isfinite(C).all():
        rows, limits = [*rows, identity], [*limits, np.full(n, C)]
    constraints, settings = sparse.csc_matrix(np.vstack(rows)), clarabel.DefaultSettings()
    settings.verbose = False
    cones = [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(constraints.shape[0] - 1)]
    Q = sparse.csc_matrix(np.triu(kernel_matrix(kernel, X, X) * np.outer(y, y)))
    answer = clarabel.DefaultSolver(Q, -np.ones(n), constraints, np.concatenate(limits), cones, settings).solve()
    assert str(answer.status) in ("Solved", "AlmostSolved")
    return -answer.obj_val


def true_cost(X, y, C: float, w, b: float) -> float:
    """½‖w‖² + C Σξ of a line, in exact arithmetic."""
    *w, b = map(Fraction, (*w, b))
    values = (b + sum(a * Fraction(x) for a, x in zip(w, point, strict=True)) for point in X.tolist())
    slack = sum(max(1 - int(sign) * value, 0) for value, sign in zip(values, y, strict=True))
    return float(sum(a * a for a in w) / 2 + Fraction(C) * slack)


def true_dual(X, y, alpha) -> float:
    """Σα − ½‖Σαyx‖², in exact arithmetic."""
    beta = [Fraction(each) for each in (alpha * y).tolist()]
    w = [sum(b * (Fraction(x) - Fraction(column[0])) for b, x in zip(beta, column, strict=True)) for column in X.T]
    return float(sum(map(abs, beta)) - sum(a * a for a in w) / 2)


def primal_program(X, y, C: float) -> float:
    """The best primal objective of a line, from Clarabel, with each weight in units of its column's spread."""
    import clarabel
    from scipy import sparse

    n, spread, settings = len(y), X.std(axis=0) + (np.ptp(X, axis=0) == 0), clarabel.DefaultSettings()
    settings.verbose = False
    signed = y[:, None] * np.column_stack([(X - X.mean(axis=0)) / spread, np.ones(n)])
    constraints = sparse.bmat([[-signed, -sparse.eye(n)], [None, -sparse.eye(n)]], format="csc")
    P = sparse.diags(np.append(1 / (C * spread**2), np.zeros(n + 1)), format="csc")
    costs, limits = np.repeat([0.0, 1.0], [X.shape[1] + 1, n]), np.repeat([-1.0, 0.0], n)
    answer = clarabel.DefaultSolver(P, costs, constraints, limits, [clarabel.NonnegativeConeT(2 * n)], settings).solve()
    assert str(answer.status) in ("Solved", "AlmostSolved")
    return C * answer.obj_val
