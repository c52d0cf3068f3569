"""Split the points into folds for cross-validation."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from svmstudio.core.arrays import Indices, Mask
from svmstudio.language import tr

USUAL_FOLDS = 5
FEWEST_TARGETS = 4


class Fold(NamedTuple):
    train: Indices
    test: Indices


def stratified_folds(classes: Indices, rows: Indices, count: int, seed: int) -> list[Fold]:
    """Deal these rows out class by class. There are fewer folds if a class has fewer points."""
    _, sizes = np.unique(classes[rows], return_counts=True)
    if len(sizes) < 2 or sizes.min() < 2:
        raise ValueError(tr("cross-validation needs two classes or more, with at least two points in each"))
    return _dealt(classes, rows, min(count, int(sizes.min())), seed)


def plain_folds(rows: Indices, count: int, seed: int) -> list[Fold]:
    """Each fold gets two points or more, since R² needs a variance."""
    if len(rows) < FEWEST_TARGETS:
        raise ValueError(tr("cross-validating a regression needs at least {least} points", least=FEWEST_TARGETS))
    return _dealt(np.zeros(rows[-1] + 1, np.int64), rows, min(count, len(rows) // 2), seed)


def _dealt(classes: Indices, rows: Indices, count: int, seed: int) -> list[Fold]:
    if count < 2:
        raise ValueError(tr("cross-validation needs at least 2 folds, not {count}", count=count))
    shuffled = np.random.default_rng(seed).permutation(rows)
    dealt = shuffled[np.argsort(classes[shuffled], kind="stable")]
    tests = (np.sort(dealt[first::count]) for first in range(count))
    return [Fold(np.setdiff1d(rows, test, assume_unique=True), test) for test in tests]


def given_folds(given: Iterable[Any], present: Mask) -> list[Fold]:
    """Check the folds, and leave out the points of weight 0."""
    refusal = tr("folds is a number, or pairs of (train, test) indices from 0 to {last}", last=len(present) - 1)
    try:
        folds = [Fold(np.asarray(train), np.asarray(test)) for train, test in given]
    except TypeError, ValueError:
        raise ValueError(refusal) from None
    parts = [part for fold in folds for part in fold]
    if not parts or not all(_is_rows(part, len(present)) for part in parts):
        raise ValueError(refusal)
    return [Fold(train[present[train]], test[present[test]]) for train, test in folds]


def _is_rows(part: Indices, count: int) -> bool:
    return part.ndim == 1 and part.dtype.kind in "iu" and len(part) > 0 and bool(0 <= part.min() <= part.max() < count)
