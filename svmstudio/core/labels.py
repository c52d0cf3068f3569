"""Which of two labels is the positive class."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.core.arrays import Floats


def sort_classes(values: Iterable[Any]) -> list[Any]:
    """Sort distinct labels; the last is the positive class. Labels that all read as numbers sort as numbers."""
    by_text = sorted(values, key=str)
    try:
        numbers = [float(value.replace("−", "-") if isinstance(value, str) else value) for value in by_text]
    except (TypeError, ValueError):
        return by_text
    if any(map(math.isnan, numbers)):
        return by_text
    return [by_text[index] for index in sorted(range(len(numbers)), key=numbers.__getitem__)]


def encode(labels: ArrayLike, count: int) -> tuple[Floats, list[Any]]:
    """Labels as ±1, and their one or two distinct values in order."""
    y = np.asarray(labels)
    if y.shape not in ((count,), (count, 1)):
        raise ValueError(f"y must hold one label for each of the {count} points, not shape {y.shape}")
    y = y.reshape(count)
    if not count:
        return np.empty(0), []
    try:
        like_first = y == y[0]
        other = like_first.argmin()
        classes = y[[0, other]].tolist()[: 2 if other else 1]
        only_these = np.count_nonzero(like_first | (y == y[other])) == count and None not in classes
    except TypeError:  # pandas' NA refuses to be compared
        raise ValueError("y has a missing label") from None
    if not only_these:
        if any(label is None or label != label for label in y.tolist()):
            raise ValueError("y has a missing label")
        raise ValueError(f"y must have two distinct values, not {len(set(map(repr, y.tolist())))}")
    ordered = sort_classes(classes)
    sign = 1.0 if classes[0] == ordered[-1] else -1.0
    return np.where(like_first, sign, -sign), ordered
