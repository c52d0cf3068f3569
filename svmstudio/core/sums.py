"""Kernel sums, Σⱼ βⱼ K(xⱼ, z): the solver's gradient and the decision function, without an n×n matrix.

In the plane, w can often be written down, and then a sum costs the same however many support vectors there are:
a polynomial kernel's w is its table of coefficients, and the RBF kernel's is a lattice of narrower Gaussians.
"""

import math
from abc import ABC, abstractmethod

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.kernels import Kernel

# exp(−(x−z)²) ∝ ∫ exp(−2(x−t)²) exp(−2(z−t)²) dt, and with this step and window the trapezoid rule errs by 3e-16.
LATTICE_STEP = 0.26
LATTICE_WINDOW = 32
LATTICE_COST = 150  # one point spread or gathered, in kernel evaluations
MAX_LATTICE_NODES = 2_000_000
SLICE_COST = 3_000_000  # kernel evaluations between chances to cancel


class KernelSum(ABC):
    """A sum that starts empty. Points are (2, n) arrays."""

    cost: int  # of one target, in kernel evaluations

    @abstractmethod
    def add(self, sources: Floats, beta: Floats) -> None: ...

    @abstractmethod
    def _at(self, targets: Floats) -> Floats: ...

    def at(self, targets: Floats) -> Work[Floats]:
        size = max(16, SLICE_COST // max(self.cost, 1))
        if targets.shape[1] <= size:
            return self._at(targets)
        parts = []
        for first in range(0, targets.shape[1], size):
            parts.append(self._at(targets[:, first : first + size].copy()))
            yield None
        return np.concatenate(parts)


class TermByTerm(KernelSum):
    def __init__(self, kernel: Kernel) -> None:
        self.spec, self.sources, self.beta, self.cost = kernel.spec, np.empty((2, 0)), np.empty(0), 0

    def add(self, sources: Floats, beta: Floats) -> None:
        if self.cost:
            kept = self.beta.nonzero()[0]
            sources = np.concatenate((self.sources.take(kept, axis=1), sources), axis=1)
            beta = np.concatenate((self.beta[kept], beta))
        self.sources, self.beta, self.cost = sources, beta, int(np.count_nonzero(beta))

    def _at(self, targets: Floats) -> Floats:
        return compiled.sums.term_by_term(self.spec, self.sources, self.beta, targets)


class Polynomial(KernelSum):
    def __init__(self, terms: Floats) -> None:
        self.terms, self.coefficients, self.cost = terms, np.zeros(terms.shape), terms.size // 4

    def add(self, sources: Floats, beta: Floats) -> None:
        compiled.sums.add_moments(self.terms, sources, beta, self.coefficients)

    def _at(self, targets: Floats) -> Floats:
        return compiled.sums.horner(self.coefficients, targets)


class GaussianLattice(KernelSum):
    cost = LATTICE_COST

    def __init__(self, gamma: float, shape: tuple[int, int]) -> None:
        self.gamma, self.lattice = gamma, np.zeros(shape)

    def add(self, sources: Floats, beta: Floats) -> None:
        compiled.sums.spread(self.gamma, sources, beta, self.lattice)

    def _at(self, targets: Floats) -> Floats:
        return compiled.sums.gather(self.gamma, self.lattice, targets)


def cheapest_sum(kernel: Kernel, points: Floats, sources: int, targets: int) -> KernelSum:
    """An empty sum, suited to that many sources from among `points` and that many targets."""
    if (terms := kernel.terms) is not None:
        return Polynomial(terms)
    saving = sources * targets - LATTICE_COST * (2 * sources + targets)
    if kernel.name == "rbf" and saving > 0:
        reach = np.abs(points).max(axis=1) * math.sqrt(kernel.gamma) / LATTICE_STEP
        width, height = (2 * int(half) + LATTICE_WINDOW + 4 for half in reach)
        if width * height < min(MAX_LATTICE_NODES, saving):
            return GaussianLattice(float(kernel.gamma), (height, width))
    return TermByTerm(kernel)


def kernel_sum(kernel: Kernel, points: Floats, beta: Floats, targets: int) -> KernelSum:
    """Σ β K(point, ·), ready to be read at about that many targets."""
    total = cheapest_sum(kernel, points, int(np.count_nonzero(beta)), targets)
    total.add(points, beta)
    return total
