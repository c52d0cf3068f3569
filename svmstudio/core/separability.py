"""Whether a hard margin exists, and the points that prove it when none does."""

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.kernels import monomials
from svmstudio.core.problem import Problem

TOUCHING = 1e-11  # hulls this close, relative to the spread of the points, meet
ROUND = 200  # points added to the search at a time


class NotSeparableError(ValueError):
    """No hard margin exists. `witness` holds the indices of points whose two hulls meet in feature space."""

    def __init__(self, witness: Indices) -> None:
        super().__init__(witness)
        self.witness = witness

    def __str__(self) -> str:
        return f"the classes cannot be separated, as points {self.witness.tolist()} show: give a finite C"


def find_witness(problem: Problem) -> Work[Indices | None]:
    twins = _opposite_twins(problem.X, problem.y)
    terms = problem.kernel.terms
    if twins is not None or terms is None:
        return twins
    yield None
    return (yield from _meeting_hulls(_well_scaled(problem.X, terms), problem.y, np.argwhere(terms)))


def _opposite_twins(X: Floats, y: Floats) -> Indices | None:
    """One location with both labels, which no kernel can part."""
    by_x1 = np.sort(X[:, 0])
    if (by_x1[1:] != by_x1[:-1]).all():
        return None
    order = np.lexsort(X.T)
    clash = (X[order[1:]] == X[order[:-1]]).all(axis=1) & (y[order[1:]] != y[order[:-1]])
    return np.sort(order[clash.argmax() :][:2]) if clash.any() else None


def _well_scaled(X: Floats, terms: Floats) -> Floats:
    """Separability survives scaling each axis, and a shift too if no lower power is missing from the kernel."""
    if len(terms) == 2 or terms[0, 1] > 0:
        X = X - X.mean(axis=0)
    extent = np.abs(X).max(axis=0)
    return X / np.where(extent > 0, extent, 1)


def _meeting_hulls(X: Floats, y: Floats, powers: Indices) -> Work[Indices | None]:
    """Look for weights λ ≥ 0 with Σ λ y (φ, 1) = 0 and Σ λ = 1, among a few points at a time.

    Non-negative least squares uses no more points than it has equations. When it misses, its residual is a
    boundary that separates the points tried, and those that this boundary gets wrong join the search.
    """
    from scipy.optimize import nnls

    powers = np.vstack([[0, 0], powers[powers.any(axis=1)]])
    tried = np.union1d(np.arange(0, len(y), len(y) // ROUND + 1), [y.argmin(), y.argmax()])
    while True:
        signed = monomials(X[tried], powers) * y[tried, None]
        basis, spread, axes = np.linalg.svd(signed, full_matrices=False)
        real = spread > 1e-13 * spread[0]
        system = np.vstack([basis[:, real].T, np.ones(len(tried))])
        goal = np.eye(len(system))[-1]
        weights, miss = nnls(system, goal, maxiter=50 * len(tried))
        if miss < TOUCHING:
            return tried[weights > 1e-13]
        boundary = np.zeros((powers.max() + 1,) * 2)
        boundary[tuple(powers.T)] = (system[:-1] @ weights / spread[real]) @ axes[real]
        yield None
        margins = y * compiled.sums.horner(boundary, X.T.copy())
        margins[tried] = np.inf
        wrong = np.flatnonzero(margins <= miss * miss / 2)
        if not len(wrong):
            return None
        tried = np.union1d(tried, wrong[np.argsort(margins[wrong])[:: len(wrong) // ROUND + 1]])
