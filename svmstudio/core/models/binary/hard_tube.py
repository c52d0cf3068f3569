"""Decide whether any f keeps every point in the tube, and find the points that prove it when none does."""

import numpy as np
lazy from scipy.optimize import linprog

from svmstudio.core.arrays import EPSILON, Floats, Indices, Work
from svmstudio.core.kernels.families import monomials
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.separability import ROUND, NotSeparableError, monomial_powers, polynomial_values
from svmstudio.language import tr

DOUBT = 1e-7  # of the targets' range, which is the linear program's own tolerance


class NoTubeError(NotSeparableError):
    """No f keeps every point within ε. `witness` holds the indices of a few points that already rule it out."""

    def __str__(self) -> str:
        points = self.witness.tolist()
        return tr(
            "no tube this narrow holds the points {points} (from 0): give a finite C or a larger epsilon", points=points
        )


def beyond_every_tube(problem: Problem) -> Work[Indices | None]:
    assert problem.data.targets is not None
    rows = np.flatnonzero(problem.present)
    X, targets, epsilon = problem.X[rows], problem.data.targets[rows], problem.specification.epsilon
    witness = _apart_at_one_place(X, targets, epsilon)
    order, can_shift = problem.kernel.order or 0, problem.kernel.straight or problem.kernel.coef0 > 0
    # Where f is no polynomial, or has too many terms, the solver is left to find that it gets nowhere.
    powers = monomial_powers(X.shape[1], range(1 if can_shift else order, order + 1)) if order else None
    if witness is None and powers is not None and (spread := float(np.ptp(targets))) > 2 * epsilon:
        X = X - np.median(X, axis=0) * can_shift
        X = X / np.where(X.any(axis=0), np.abs(X).max(axis=0), 1.0)
        witness = yield from _worst_fitted(X, (targets - targets.min()) / spread, epsilon / spread, powers)
    return None if witness is None else rows[witness]


def _apart_at_one_place(X: Floats, targets: Floats, epsilon: float) -> Indices | None:
    """Return two points with the same input whose targets are more than 2ε apart, which no kernel can help."""
    order = np.lexsort((targets, *X.T))
    ends = np.flatnonzero((X[order[1:]] != X[order[:-1]]).any(axis=1))
    low, high = order[np.append(0, ends + 1)], order[np.append(ends, -1)]
    excess = targets[high] - targets[low] - 2 * epsilon - 4 * EPSILON * np.abs(targets).max()
    return np.sort([low[worst], high[worst]]) if excess[worst := excess.argmax()] > 0 else None


def _worst_fitted(X: Floats, targets: Floats, epsilon: float, powers: Indices) -> Work[Indices | None]:
    """Find the narrowest tube round a few points at a time. Those that it leaves out join the search."""
    count = max(ROUND, 2 * len(powers))
    tried = np.arange(0, len(X), len(X) // count + 1)
    while True:
        features = monomials(X[tried], powers)
        sides = np.column_stack([np.vstack([features, -features]), -np.ones(2 * len(tried))])
        limits = np.append(targets[tried], -targets[tried])
        found = linprog(np.eye(1, len(powers) + 1, len(powers))[0], sides, limits, bounds=(None, None))
        yield None
        if not found.success:
            return None
        if found.fun > epsilon + DOUBT:
            return np.unique(np.tile(tried, 2)[found.ineqlin.marginals < -EPSILON])
        misses = np.abs(targets - (yield from polynomial_values(X, powers, found.x[:-1])))
        misses[tried] = 0.0
        if not len(outside := np.flatnonzero(misses > epsilon + DOUBT)):
            return None
        tried = np.union1d(tried, outside[np.argsort(-misses[outside])[:: len(outside) // count + 1]])
