"""Decide which of two labels is the positive class."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.core.arrays import Floats, Indices, Mask, maximum_of
from svmstudio.language import tr

MAX_CLASSES = 6  # in the window, where more cannot be told apart by colour and shape
MAX_FITTED_CLASSES = 100  # one against one, they need 4,950 machines

# The y of each class, so that a third leaves the first two as they were.
LABELS = -1.0, *map(float, range(1, MAX_FITTED_CLASSES))

_POSITIVE = {"+", "+1", "+ve", "plus", "pos", "positive", "yes", "true", *"正是真对對有阳陽", "是的"}
_NEGATIVE = {
    "-",
    "-1",
    "-ve",
    "minus",
    "neg",
    "negative",
    "no",
    "false",
    *"负負反否假错錯无無阴陰",
    "不是",
    "没有",
    "沒有",
}
_WORD_FOR_CLASS = re.compile(r"^(?:class|类别|類別)[ _]*|[ _]*(?:class|[类類例性面向]|样本|樣本)$")
_NEGATION = re.compile(r"^(?:(?:not|non|no)[ _-]?|[非不未无無])")
_DASHES = str.maketrans("−–—", "---")


def sort_classes(values: Iterable[Any]) -> list[Any]:
    """Sort distinct labels; the last is the positive class. Labels that all read as numbers sort as numbers."""
    by_text = sorted(values, key=lambda value: (_plain(value), str(value)))
    try:
        numbers = [float(_plain(value) if isinstance(value, str) else value) for value in by_text]
    except TypeError, ValueError:
        return sort_by_meaning(by_text)
    if any(map(math.isnan, numbers)):
        return sort_by_meaning(by_text)
    return [by_text[index] for index in sorted(range(len(numbers)), key=numbers.__getitem__)]


def sort_by_meaning(labels: list[Any]) -> list[Any]:
    """Those that mean minus or no come first, and those that mean plus or yes last. The rest keep their order."""
    names = set(map(_plain, labels))

    def rank(label: Any) -> int:
        name = _plain(label)
        opposites = {_NEGATION.sub("", name), re.sub("-$", "+", name)} - {name}  # "not oak" and "oak", "Rh-" and "Rh+"
        return -1 if opposites & names else _sign(name)

    return sorted(labels, key=rank)


def is_negative(label: Any) -> bool:
    """Say whether a class that has no other beside it is the negative one."""
    return label in (0, -1, "0") or _sign(_plain(label)) < 0


def _plain(label: Any) -> str:
    text = label.decode("latin-1") if isinstance(label, bytes) else str(label)  # SciPy reads ARFF labels as bytes
    return unicodedata.normalize("NFKC", text).translate(_DASHES).strip().casefold()


def _sign(name: str) -> int:
    word = _WORD_FOR_CLASS.sub("", name)
    return (word in _POSITIVE) - (word in _NEGATIVE)


def index_classes(labels: ArrayLike, count: int, most: int = MAX_CLASSES) -> tuple[Indices, list[Any]]:
    """Return each label's place among the distinct ones, and those in order."""
    y = np.asarray(labels)
    if y.shape not in ((count,), (count, 1)):
        raise ValueError(
            tr("y must hold one label for each of the {count} points, not shape {shape}", count=count, shape=y.shape)
        )
    y = y.reshape(count)
    members: dict[Any, Mask] = {}
    left = np.ones(count, bool)
    while np.count_nonzero(left):
        first = left.argmax()
        (label,) = y[first : first + 1].tolist()
        try:
            if label is None or label != label:
                raise TypeError
            members[label] = np.asarray(y == y[first])
        except TypeError:  # pandas' NA refuses to be compared
            raise ValueError(tr("y has a missing label")) from None
        left &= ~members[label]
        if len(members) > most:
            check_class_count(len(set(map(repr, y.tolist()))), most)
    ordered = sorted(members) if y.dtype.kind in "iuf" else sort_classes(members)
    places = np.zeros(count, np.int64)
    for place, label in enumerate(ordered[1:], 1):
        places[members[label]] = place
    return places, ordered


def encode(labels: ArrayLike, count: int) -> tuple[Floats, list[Any]]:
    """Return the labels as `LABELS`, and their distinct values in order."""
    y = np.asarray(labels)
    if count and y.shape == (count,) and y.dtype.kind in "iuf":  # two numbers, the usual case, need no search
        low, high = y[y.argmin()], y[y.argmax()]
        is_high = y == high
        if np.count_nonzero(is_high) + np.count_nonzero(y == low) == count and low < high:
            return np.where(is_high, 1.0, -1.0), [low.item(), high.item()]
    places, classes = index_classes(y, count, MAX_FITTED_CLASSES)
    return np.take(LABELS, places), classes


def classes_of(y: Floats) -> Indices:
    return np.maximum(y, 0).astype(np.int64)


def class_sizes(y: Floats) -> list[int]:
    """Count each class's points, up to the last class that has one, and for two classes at least."""
    return [int(np.count_nonzero(y == label)) for label in LABELS[: int(max(maximum_of(y), 1)) + 1]]


def check_class_count(count: int, most: int = MAX_CLASSES) -> None:
    if count > most:
        raise ValueError(tr("{count:,} classes are more than the limit of {most}", count=count, most=most))


def as_labels(classes: Sequence[Any]) -> NDArray[Any]:
    """Put the classes' values in an array that changes the type of none."""
    return np.array(classes, None if len(set(map(type, classes))) == 1 else object)
