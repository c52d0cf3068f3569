"""Compute kernel sums, Σⱼ βⱼ K(xⱼ, z), for the solver's gradient and the decision function, without an n×n matrix.

In the plane, w can often be written down, and then a sum costs the same however many support vectors there are:
a polynomial kernel's w is its table of coefficients, and the RBF kernel's is a lattice of narrower Gaussians.
With more columns only a straight boundary has such a w, and its polynomial is a constant and then a weight for each.
"""

import math

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.compiled.records import LATTICE_STEP, LATTICE_WINDOW
from svmstudio.core.compiled.threads import CORES, in_threads
from svmstudio.core.compiled.vector import decay
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.kernels.wide import wide_sums

GATHER_COST, SPREAD_COST = 110, 200  # of one point, in kernel evaluations
MAX_LATTICE_NODES = 2_000_000  # 16 MB
SLICE_COST = 1_000_000  # kernel evaluations between chances to cancel
TILE_WIDTH = 5_120  # targets; plain Python is slow on short rows, so the sources are cut up instead
MOST_ON_GRID = 700  # terms of `gaussians_on_grid`, past which a lattice is quicker
NOWHERE = np.empty((2, 0))


class KernelSum:
    """Sum over some of `points`, to be read at about `reads` targets. The sum starts empty. Points are (d, n)."""

    def __init__(self, kernel: Kernel, points: Floats, reads: int) -> None:
        self.kernel = kernel
        self.points = points
        self.reads = reads
        self.terms = kernel.terms_in(len(points))
        self.polynomial = None if self.terms is None else np.zeros(self.terms.shape)
        self.lattice: Floats | None = None
        self.sources, self.beta = NOWHERE, NOWHERE[0]  # the terms that are in neither

    def add(self, sources: Floats, beta: Floats) -> None:
        if self.terms is not None and self.polynomial is not None:
            if self.terms.ndim == 1:
                self.polynomial += self.terms * np.append(beta.sum(), sources @ beta)
            else:
                compiled.sums.add_moments(self.terms, sources, beta, self.polynomial)
        elif len(self.beta):
            self.sources, self.beta = np.concatenate((self.sources, sources), axis=1), np.concatenate((self.beta, beta))
        else:
            self.sources, self.beta = sources, beta

    def at(self, targets: Floats) -> Work[Floats]:
        if len(targets) > 2:
            if self.polynomial is not None:
                return polynomial_at(self.polynomial, targets)
            return (yield from wide_sums(self.kernel, self.sources, self.beta, targets))
        if self.lattice is None:
            self.lattice = self._lattice_if_cheaper()
        while self.lattice is not None and len(self.beta):
            size = SLICE_COST // SPREAD_COST
            compiled.sums.spread(self.kernel.spec.gamma, self.sources[:, :size].copy(), self.beta[:size], self.lattice)
            self.sources, self.beta = self.sources[:, size:], self.beta[size:]
            if len(self.beta):
                yield None
        count, beta = targets.shape[1], self.beta
        if count * max(len(beta), GATHER_COST) <= SLICE_COST:
            return self._at(targets, self.sources, beta)
        width = TILE_WIDTH if len(beta) else SLICE_COST // GATHER_COST
        sums, firsts, height = np.zeros(count), range(0, count, width), SLICE_COST // TILE_WIDTH

        def fill(first: int) -> Work[None]:
            strip = targets[:, first : first + width].copy()
            for top in range(0, max(len(beta), 1), height):
                part = slice(top, top + height)
                sums[first : first + width] += self._at(strip, self.sources[:, part].copy(), beta[part])
                yield None

        yield from in_threads(map(fill, firsts), 1 if self.polynomial is not None else min(CORES, len(firsts)))
        return sums

    def _at(self, targets: Floats, sources: Floats, beta: Floats) -> Floats:
        if self.polynomial is not None:
            return compiled.sums.horner(self.polynomial, targets)
        if self.lattice is not None:
            return compiled.sums.gather(self.kernel.spec.gamma, self.lattice, targets)
        return compiled.sums.term_by_term(self.kernel.spec, sources, beta, targets)

    def _lattice_if_cheaper(self) -> Floats | None:
        saving = (len(self.beta) - GATHER_COST) * self.reads - SPREAD_COST * len(self.beta) - self.points.size
        if saving <= 0 or not self.kernel.family.gaussian or not compiled.switch.is_loaded:
            return None  # as plain Python, a lattice goes point by point and never pays
        reach = np.abs(self.points).max(axis=1) * math.sqrt(self.kernel.gamma) / LATTICE_STEP
        width, height = (2 * int(half) + LATTICE_WINDOW + 4 for half in reach)
        return np.zeros((height, width)) if width * height < min(MAX_LATTICE_NODES, saving) else None


def gaussians_on_grid(gamma: float, sources: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
    """Return a row for each of `ys`. A Gaussian factors along x and y, so the sum is a product of two matrices."""
    across, up = (decay(gamma * np.subtract.outer(*pair) ** 2) for pair in zip((xs, ys), sources, strict=True))
    return (up * beta) @ across.T


def polynomial_at(polynomial: Floats, targets: Floats) -> Floats:
    if polynomial.ndim == 1:
        return polynomial[0] + polynomial[1:] @ targets
    return compiled.sums.horner(polynomial, targets)


def linear_terms(polynomial: Floats) -> slice | tuple[tuple[int, int], ...]:
    """Return where a polynomial has the weight of each column."""
    return slice(1, None) if polynomial.ndim == 1 else ((1, 0), (0, 1))


def overflowing(polynomial: Floats, targets: Floats) -> Floats:
    """Evaluate a polynomial at targets where its terms overflow. Summed degree by degree, it is ±∞ and never NaN."""
    distance = np.abs(targets).max(axis=0)
    directions, total = targets / distance, np.zeros(len(distance))
    degrees = np.add.outer(*(np.arange(len(polynomial)),) * 2)
    with np.errstate(over="ignore"):
        for degree in reversed(range(len(polynomial))):
            total = total * distance + compiled.sums.horner(polynomial * (degrees == degree), directions)
    return total


def reading_cost(kernel: Kernel, sources: int) -> int:
    """Return about how many kernel evaluations one target costs, when there are many targets."""
    if kernel.terms is not None:
        return 0
    return min(sources, GATHER_COST) if kernel.family.gaussian else sources


def kernel_sum(kernel: Kernel, points: Floats, beta: Floats, targets: int) -> KernelSum:
    """Return Σ β K(point, ·), ready to be read at about that many targets."""
    total = KernelSum(kernel, points, targets)
    if len(points) == 2:
        total.add(*compiled.sums.interleave(points, beta))
    elif total.polynomial is None:
        total.add(points.compress(beta != 0, axis=1), beta[beta != 0])
    else:
        total.add(points, beta)
    return total
