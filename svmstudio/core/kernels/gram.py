"""Compute a kernel's values between any points, and a typed map's features."""

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Work, finish
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.kernels.formulas.program import program_of
from svmstudio.core.kernels.wide import fill_gram


def gram(kernel: Kernel, first: Floats, second: Floats) -> Floats:
    """Return K between each of the `first` points (a row) and each of the `second` (a column), as given."""
    columns = first.shape[1]
    centre = first.mean(axis=0) if columns > 2 and kernel.family.radial and len(first) else np.zeros(columns)
    return finish(gram_of_columns(kernel, as_columns(first, centre), as_columns(second, centre)))


def as_columns(X: Floats, centre: Floats) -> Floats:
    """Convert points to the form that the compiled loops take: (d, n), and in the plane if they have one column."""
    points = np.zeros((max(len(centre), 2), len(X)))
    np.subtract(X.T, centre[:, None], out=points[: len(centre)])
    return points


def gram_of_columns(kernel: Kernel, first: Floats, second: Floats) -> Work[Floats]:
    """Return `gram` of points that are `as_columns` already."""
    if len(first) == 2:
        return compiled.rows.gram(kernel.spec, first, second)
    matrix = np.empty((first.shape[1], second.shape[1]))
    yield from fill_gram(kernel, first, second, matrix)
    return matrix


def typed_features(kernel: Kernel, X: Floats) -> Floats:
    """Return a row for each point."""
    anywhere, points = np.zeros((2, 1)), X.T.copy()
    specs = (kernel.spec._replace(program=program_of(feature)) for feature in kernel.family.typed_map)
    return np.column_stack([compiled.rows.gram(spec, anywhere, points)[0] for spec in specs])
