"""Which of two labels is the positive class."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.core.arrays import Floats
from svmstudio.language import tr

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
    except (TypeError, ValueError):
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
    """Whether a class that has no other beside it is the negative one."""
    return label in (0, -1, "0") or _sign(_plain(label)) < 0


def _plain(label: Any) -> str:
    text = label.decode("latin-1") if isinstance(label, bytes) else str(label)  # SciPy reads ARFF labels as bytes
    return unicodedata.normalize("NFKC", text).translate(_DASHES).strip().casefold()


def _sign(name: str) -> int:
    word = _WORD_FOR_CLASS.sub("", name)
    return (word in _POSITIVE) - (word in _NEGATIVE)


def encode(labels: ArrayLike, count: int) -> tuple[Floats, list[Any]]:
    """Labels as ±1, and their one or two distinct values in order."""
    y = np.asarray(labels)
    if y.shape not in ((count,), (count, 1)):
        raise ValueError(
            tr("y must hold one label for each of the {count} points, not shape {shape}", count=count, shape=y.shape)
        )
    y = y.reshape(count)
    if not count:
        return np.empty(0), []
    try:
        like_first = y == y[0]
        other = like_first.argmin()
        classes = y[[0, other]].tolist()[: 2 if other else 1]
        only_these = np.count_nonzero(like_first | (y == y[other])) == count and None not in classes
    except TypeError:  # pandas' NA refuses to be compared
        raise ValueError(tr("y has a missing label")) from None
    if not only_these:
        if any(label is None or label != label for label in y.tolist()):
            raise ValueError(tr("y has a missing label"))
        raise ValueError(tr("y must have two distinct values, not {count}", count=len(set(map(repr, y.tolist())))))
    ordered = sorted(classes) if y.dtype.kind in "iuf" else sort_classes(classes)
    sign = 1.0 if classes[0] == ordered[-1] else -1.0
    return np.where(like_first, sign, -sign), ordered
