"""Compute a kernel's Gram matrix, its profile, and a polynomial's explicit map."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.analysis.subsample import subsample
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.kernels.families import Kernel, monomials
from svmstudio.core.kernels.gram import gram, typed_features
from svmstudio.core.kernels.mercer import eigenvalue_rounding, examine

MOST_POINTS = 150  # about one for each pixel of the matrix, and a few milliseconds of eigenvalues
LARGEST = 1e150  # of an entry, so that the eigenvalues stay finite


class Gram(NamedTuple):
    rows: Indices  # the points in it: the positive class first, and each class from left to right
    matrix: Floats
    eigenvalues: Floats  # from the largest down, with what rounding explains set to 0
    passes_on_all: bool  # Mercer's test, with the points that are not in it


def sorted_gram(kernel: Kernel, X: Floats, y: Floats) -> Work[Gram | None]:
    """Return None when the numbers are too large."""
    rows = subsample(len(y), MOST_POINTS)
    rows = rows[np.lexsort((X[rows, 0], -y[rows]))]
    matrix = gram(kernel, X[rows], X[rows])
    if not np.abs(matrix).max() < LARGEST:
        return None
    yield None
    eigenvalues = np.linalg.eigvalsh(matrix)[::-1]
    rounding = eigenvalue_rounding(len(rows), float(np.linalg.norm(eigenvalues)))
    return Gram(rows, matrix, np.where(np.abs(eigenvalues) > rounding, eigenvalues, 0.0), examine(kernel, X).passes)


def by_distance(kernel: Kernel) -> bool:
    """Say whether K is best seen against the distance, and not the dot product."""
    return kernel.family.radial or (kernel.family.typed and not kernel.family.typed_map)


def arguments(kernel: Kernel, X: Floats) -> Floats:
    """Return the distance or the dot product of every two points."""
    return np.linalg.norm(X[:, None] - X, axis=2) if by_distance(kernel) else X @ X.T


def profile(kernel: Kernel, along: Floats) -> Floats | None:
    """Return K at these distances or dot products, or None for a kernel that is a function of neither."""
    if kernel.family.typed or (kernel.family.features and not kernel.straight):
        return None
    anchor = np.array([[0.0 if kernel.family.radial else 1.0, 0.0]])
    return gram(kernel, anchor, np.column_stack([along, np.zeros(len(along))]))[0]


def feature_map(kernel: Kernel, X: Floats) -> Floats:
    """Return φ in one or two columns, for a typed map or a polynomial kernel, whose highest powers come first."""
    if kernel.family.typed_map:
        return typed_features(kernel, X)
    terms = kernel.terms
    assert terms is not None
    powers = np.array(kernel.family.features or sorted(np.argwhere(terms).tolist(), key=sum)[::-1])
    powers = powers[~powers[:, X.shape[1] :].any(axis=1)]
    return np.sqrt(terms[tuple(powers.T)]) * monomials(X, powers[:, : X.shape[1]])


def feature_count(kernel: Kernel, columns: int) -> int:
    """Return the length of the polynomial kernel's φ for data with that many columns."""
    return math.comb(columns + kernel.degree - (kernel.coef0 == 0), kernel.degree)
