"""A data set holds the points that a model is fitted to."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.core.arrays import Floats, Indices, maximum_of
from svmstudio.core.data.labels import class_sizes, classes_of
from svmstudio.core.data.scaling import Scaling
from svmstudio.core.limits import MAX_COORDINATE, check_table_size
from svmstudio.language import marked, tr


@dataclass(frozen=True, eq=False)
class Dataset:
    """A point of weight 0 is absent: it keeps its row, and counts towards nothing."""

    X: Floats  # in the data's own units
    y: Floats  # `LABELS`
    ids: Indices  # ascending; they tell which points two data sets share
    weights: Floats | None = None  # None when all are 1
    scaling: Scaling | None = None
    targets: Floats | None = None  # of a regression

    @classmethod
    def of(cls, X: Floats, y: Floats, weights: Floats | None = None) -> Dataset:
        return cls(X, y, np.arange(len(y)), weights)

    def scaled(self, X: Floats) -> Floats:
        """Take any points from the data's own units to those that are solved."""
        return X if self.scaling is None else self.scaling.apply(X)

    @cached_property
    def points(self) -> Floats:
        return self.scaled(self.X)

    def of_present[Values: (Floats, Indices)](self, values: Values) -> Values:
        """Leave out the rows of the absent points."""
        return values if self.weights is None else values[self.weights > 0]

    @property
    def truth(self) -> Floats:
        """Return what predictions are scored against."""
        return self.y if self.targets is None else self.targets

    @property
    def decade(self) -> int:
        """Return the power of ten of the targets' spread, which is the unit of C in a regression."""
        targets = np.empty(0) if self.targets is None else self.of_present(self.targets)
        return int(np.clip(np.log10(targets.std() or 1.0).round(), -50, 50)) if len(targets) else 0

    @property
    def size(self) -> int:
        """Count the points that are present."""
        return len(self.of_present(self.y))

    @cached_property
    def classes(self) -> list[int]:
        """Return the classes that have a point present, counted from 0."""
        return [each for each, size in enumerate(class_sizes(self.of_present(self.y))) if size]

    def standardised(self) -> Dataset:
        return replace(self, scaling=Scaling.of(self.of_present(self.X)))

    def subset(self, rows: Indices) -> Dataset:
        weights, targets = (None if each is None else each[rows] for each in (self.weights, self.targets))
        return Dataset(self.X.take(rows, axis=0), self.y[rows], self.ids[rows], weights, self.scaling, targets)

    def with_point(self, point: Floats, label: float) -> Dataset:
        """Add a point, which is given in the units that are solved."""
        X = np.vstack([self.X, point if self.scaling is None else self.scaling.undo(point)])
        weights = None if self.weights is None else np.append(self.weights, 1.0)
        ids = np.append(self.ids, self.ids.max(initial=-1) + 1)
        return Dataset(X, np.append(self.y, label), ids, weights, self.scaling)

    def changed_classes(self, other: Dataset) -> set[int]:
        """Return the classes whose points are not the same in both."""
        here: Indices | slice = slice(None)
        there = here
        if self.ids is not other.ids:
            _, here, there = np.intersect1d(self.ids, other.ids, assume_unique=True, return_indices=True)
        moved = self.points[here] != other.points[there]
        ours, theirs = (
            1.0 if data.weights is None else data.weights[rows] for data, rows in ((self, here), (other, there))
        )
        differs = moved.any(axis=1) | (self.y[here] != other.y[there]) | (ours != theirs)
        changed: set[int] = set()
        for data, rows in ((self, here), (other, there)):
            is_changed = np.ones(len(data.y), bool)
            is_changed[rows] = differs
            changed.update(np.unique(classes_of(data.y[is_changed])).tolist())
        return changed


def as_points(values: ArrayLike, columns: int | None = 2) -> Floats:
    """Return a checked float64 copy, with a row for each point. None allows any number of columns within the limits."""
    if columns is None and len(shape := getattr(values, "shape", ())) == 2:
        check_table_size(*shape)  # before it is copied
    try:
        given = np.asarray(values)
        X = given if given.dtype.kind == "c" else np.array(given, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(tr("X must be an (n, d) array of real numbers: {cause}", cause=error)) from None
    if X.dtype.kind == "c":
        raise ValueError(tr("X must be an (n, d) array of real numbers, and these are complex"))
    if X.ndim != 2 or not X.shape[1] or columns not in (None, X.shape[1]):
        raise ValueError(tr("X must have shape (n, {columns}), not {shape}", columns=columns or "d", shape=X.shape))
    if columns is None:
        check_table_size(*X.shape)
    if not maximum_of(np.abs(X)) <= MAX_COORDINATE:
        row = int(np.argmin((np.abs(X) <= MAX_COORDINATE).all(axis=1)))
        message = marked("point {row} is {point}: coordinates must be finite and within ±{most:g}")
        raise ValueError(tr(message, row=row, point=X[row].tolist(), most=MAX_COORDINATE))
    return X


def column_names(values: ArrayLike) -> tuple[str, ...] | None:
    """Return a data frame's column names if they are all text."""
    names = tuple(getattr(values, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def as_inputs(values: ArrayLike) -> Floats:
    """Return checked points, of which a plain list of numbers is one column."""
    return as_points(np.reshape(values, (-1, 1)) if np.ndim(values) == 1 else values, None)


def as_targets(values: ArrayLike, count: int) -> Floats:
    given = np.asarray(values)
    try:
        if given.dtype.kind in "cSUmM":
            raise TypeError
        targets = np.array(given, dtype=np.float64).ravel()
    except TypeError, ValueError, OverflowError:
        raise ValueError(tr("the targets of a regression must be real numbers")) from None
    if len(targets) != count or not count or count not in given.shape:
        raise ValueError(tr("y must hold one target for each of the {count} points", count=count))
    if not maximum_of(np.abs(targets)) <= MAX_COORDINATE:
        row = int(np.argmin(np.abs(targets) <= MAX_COORDINATE))
        message = marked("target {row} is {value}: targets must be finite and within ±{most:g}")
        raise ValueError(tr(message, row=row, value=targets[row], most=MAX_COORDINATE))
    return targets
