"""A kernel seen on the points: its Gram matrix, its profile, and a polynomial's explicit map."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.analysis.subsample import subsample
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.kernels import Kernel, monomials
from svmstudio.core.problem import gram

MOST_POINTS = 150  # about one for each pixel of the matrix, and a few milliseconds of eigenvalues
LARGEST = 1e150  # of an entry, so that the eigenvalues stay finite


class Gram(NamedTuple):
    rows: Indices  # the points in it: the positive class first, and each class from left to right
    matrix: Floats
    eigenvalues: Floats  # from the largest down, with what rounding explains set to 0


def sorted_gram(kernel: Kernel, X: Floats, y: Floats) -> Work[Gram | None]:
    """None when the numbers are too large."""
    rows = subsample(len(y), MOST_POINTS)
    rows = rows[np.lexsort((X[rows, 0], -y[rows]))]
    matrix = gram(kernel, X[rows], X[rows])
    if not np.abs(matrix).max() < LARGEST:
        return None
    yield None
    eigenvalues = np.linalg.eigvalsh(matrix)[::-1]
    rounding = 16 * len(rows) * np.finfo(float).eps * np.abs(eigenvalues).max()
    return Gram(rows, matrix, np.where(np.abs(eigenvalues) > rounding, eigenvalues, 0.0))


def arguments(kernel: Kernel, X: Floats) -> Floats:
    """For every two points, their distance if the kernel is radial, or else their dot product."""
    return np.linalg.norm(X[:, None] - X, axis=2) if kernel.family.radial else X @ X.T


def profile(kernel: Kernel, along: Floats) -> Floats | None:
    """K at these distances or dot products; None for a kernel that is a function of neither."""
    if kernel.family.features and not kernel.straight:
        return None
    anchor = np.array([[0.0 if kernel.family.radial else 1.0, 0.0]])
    return gram(kernel, anchor, np.column_stack([along, np.zeros(len(along))]))[0]


def feature_map(kernel: Kernel, X: Floats) -> Floats:
    """φ of each point, highest powers first, for a kernel that is a polynomial."""
    terms = kernel.terms
    assert terms is not None
    powers = np.array(kernel.family.features or sorted(np.argwhere(terms).tolist(), key=sum)[::-1])
    return np.sqrt(terms[tuple(powers.T)]) * monomials(X, powers)


def feature_count(kernel: Kernel, columns: int) -> int:
    """How long the polynomial kernel's φ is for data with that many columns."""
    return math.comb(columns + kernel.degree - (kernel.coef0 == 0), kernel.degree)
