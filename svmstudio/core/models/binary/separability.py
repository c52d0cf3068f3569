"""Decide whether a hard margin exists, and find the points that prove it when none does."""

import math
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import combinations_with_replacement

import numpy as np
lazy from scipy.optimize import nnls

from svmstudio.core import compiled
from svmstudio.core.arrays import EPSILON, Floats, Indices, Work
from svmstudio.core.kernels.families import Kernel, monomials
from svmstudio.core.kernels.mercer import features_on
from svmstudio.core.limits import MAX_COLUMNS, MAX_TYPED_POINTS
from svmstudio.core.models.binary.problem import Problem
from svmstudio.language import tr

TOUCHING = 1e-11  # hulls this close, relative to the spread of the points, meet
ROUND = 200  # points added to the search at a time
NEGLIGIBLE = 1e-13  # relative to the largest, a strength or a weight that is only rounding
CLOSER_LOOKS = 3  # each in the units of the points that the last one wrongly suspected
SLICE_FEATURES = 500_000  # between chances to cancel
FARTHEST = 1e25  # its tenth power is still finite


class NotSeparableError(ValueError):
    """No hard margin exists. `witness` holds the indices of points whose two hulls meet in feature space."""

    def __init__(self, witness: Indices) -> None:
        super().__init__(witness)
        self.witness = witness

    def __str__(self) -> str:
        points = self.witness.tolist()
        return tr("the classes cannot be separated, as points {points} (from 0) show: give a finite C", points=points)


def find_witness(problem: Problem) -> Work[Indices | None]:
    """Return points that have been checked to prove that no hard margin exists, or None."""
    if problem.weights is not None:
        rows = np.flatnonzero(problem.present)
        witness = yield from find_witness(problem.varied(replace(problem.data.subset(rows), weights=None)))
        return None if witness is None else rows[witness]
    twins = _opposite_twins(problem.X, problem.y)
    terms = problem.kernel.terms
    if twins is None and problem.kernel.family.typed:
        yield None
        return _witness_among(features_on(problem.kernel, problem.X), problem.y, bool(problem.kernel.family.typed_map))
    if twins is not None or terms is None:
        return twins
    can_shift = len(terms) == 2 or terms[0, 1] > 0  # unless a lower power is missing from the kernel
    X, y, order = problem.X, problem.y, len(terms) - 1
    focus = X[:: len(X) // ROUND + 1]
    if (powers := monomial_powers(X.shape[1], range(1 if can_shift else order, order + 1))) is None:
        yield None
        rows = np.arange(0, len(y), -(-len(y) // MAX_TYPED_POINTS))
        kernel = Kernel("poly", 1 / X.shape[1], order, float(can_shift))  # which has the same features
        witness = _witness_among(features_on(kernel, _rescaled(X[rows], focus, can_shift)), y[rows], are_exact=False)
        return None if witness is None else rows[witness]
    for _ in range(CLOSER_LOOKS):
        yield None
        suspects = yield from _meeting_hulls(_rescaled(X, focus, can_shift), y, powers)
        if suspects is None:
            return None
        focus = X[suspects]
        proof = _proof(_signed_features(_rescaled(focus, focus, can_shift), y[suspects], powers))
        if proof is not None:
            return suspects[proof]
    return None


@lru_cache(maxsize=4)
def monomial_powers(columns: int, degrees: range) -> Indices | None:
    """Return each column's power in the constant and in every monomial of these degrees, or None for too many."""
    if sum(math.comb(columns + degree - 1, degree) for degree in degrees) > MAX_COLUMNS:
        return None
    factors = (each for degree in (0, *degrees) for each in combinations_with_replacement(range(columns), degree))
    return np.array([np.bincount(np.array(each, int), minlength=columns) for each in factors])


def _witness_among(features: Floats, y: Floats, are_exact: bool) -> Indices | None:
    """A map's features are exact, so its suspects are judged on their own, where no far point drowns them."""
    if features.shape[1] >= len(y):
        return None
    signed = np.column_stack([y, features * y[:, None]])
    sizes = np.abs(signed).max(axis=0)
    weights, miss, _ = _nearest_mix(signed / np.where(sizes > 0, sizes, 1))
    if miss >= TOUCHING:
        return None
    suspects = np.flatnonzero(weights > NEGLIGIBLE)
    if not are_exact:
        return suspects
    return None if (proof := _proof(signed[suspects])) is None else suspects[proof]


def _nearest_mix(signed: Floats) -> tuple[Floats, float, Floats]:
    """Return the convex weights whose mix of the rows is nearest to 0, how near it is, and in which direction."""
    basis, spread, axes = np.linalg.svd(signed, full_matrices=False)
    real = spread > NEGLIGIBLE * spread[0]
    system = np.vstack([basis[:, real].T, np.ones(len(signed))])
    goal = np.eye(len(system))[-1]
    weights, _ = nnls(system, goal, maxiter=50 * len(signed))
    miss = float(np.linalg.norm(system @ weights - goal))
    return weights, miss, (system[:-1] @ weights / spread[real]) @ axes[real]


def _opposite_twins(X: Floats, y: Floats) -> Indices | None:
    """Return one location with both labels, which no kernel can part."""
    by_x1 = np.sort(X[:, 0])
    if (by_x1[1:] != by_x1[:-1]).all():
        return None
    order = np.lexsort(X.T)
    clash = (X[order[1:]] == X[order[:-1]]).all(axis=1) & (y[order[1:]] != y[order[:-1]])
    return np.sort(order[clash.argmax() :][:2]) if clash.any() else None


def _rescaled(X: Floats, focus: Floats, can_shift: bool) -> Floats:
    """Return X in units that suit most of the points in `focus`. Separability survives scaling each axis."""
    centre = np.sort(focus, axis=0)[len(focus) // 2] if can_shift else np.zeros(X.shape[1])
    distances = (np.sort(column[column > 0]) for column in np.abs(focus - centre).T)
    units = [each[(len(each) - 1) * 3 // 4] if len(each) else 1.0 for each in distances]
    with np.errstate(over="ignore"):
        return ((X - centre) / units).clip(-FARTHEST, FARTHEST)


def _sizes(X: Floats, powers: Indices) -> Floats:
    return reduce(np.maximum, np.abs(X.T), np.ones(len(X))) ** powers.sum(axis=1).max()


def _signed_features(X: Floats, y: Floats, powers: Indices) -> Floats:
    """Return y (1, φ) for each point, shortened so that a far one does not drown the rest. Hulls still meet."""
    return monomials(X, powers) * (y / _sizes(X, powers))[:, None]


def _proof(signed: Floats) -> Indices | None:
    """Return the rows of which a mix with positive weights cancels whatever their rounding, or else None."""
    rows = np.arange(len(signed))
    while len(rows) > 1:
        heights = np.abs(signed[rows]).max(axis=0)
        mixes, strengths, _ = np.linalg.svd(signed[rows] / np.where(heights > 0, heights, 1))
        *_, next_weakest, weakest = np.append(strengths, np.zeros(len(rows) - len(strengths))) / strengths[0]
        weights = mixes[:, -1] * np.sign(mixes[:, -1].sum())
        noise = 4 * max(weakest, EPSILON)  # over `next_weakest`, it bounds the error of each weight
        if weakest > TOUCHING or (weights * next_weakest < -noise).any():
            return None
        if (clear := weights * next_weakest > noise).all():
            return rows
        rows = rows[clear]
    return None


def _meeting_hulls(X: Floats, y: Floats, powers: Indices) -> Work[Indices | None]:
    """Look for weights λ ≥ 0 with Σ λ y (1, φ) = 0 and Σ λ = 1, among a few points at a time.

    Non-negative least squares uses no more points than it has equations. When it misses, its residual is a
    boundary that separates the points tried, and those that this boundary gets wrong join the search.
    """
    count = max(ROUND, 2 * len(powers))  # fewer could nearly always be separated
    tried = np.union1d(np.arange(0, len(y), len(y) // count + 1), [y.argmin(), y.argmax()])
    while True:
        weights, miss, direction = _nearest_mix(_signed_features(X[tried], y[tried], powers))
        if miss < TOUCHING:
            return tried[weights > NEGLIGIBLE]
        yield None
        margins = y * (yield from polynomial_values(X, powers, direction)) / _sizes(X, powers)
        margins[tried] = np.inf
        wrong = np.flatnonzero(margins <= miss * miss / 2)
        if not len(wrong):
            return None
        tried = np.union1d(tried, wrong[np.argsort(margins[wrong])[:: len(wrong) // count + 1]])


def polynomial_values(X: Floats, powers: Indices, coefficients: Floats) -> Work[Floats]:
    if X.shape[1] == 2:
        table = np.zeros((powers.max() + 1,) * 2)
        table[tuple(powers.T)] = coefficients
        return compiled.sums.horner(table, X.T.copy())
    parts = []
    for part in np.array_split(X, len(X) * len(powers) // SLICE_FEATURES + 1):
        parts.append(monomials(part, powers) @ coefficients)
        yield None
    return np.concatenate(parts)
