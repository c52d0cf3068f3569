"""Which of two labels is the positive class."""

import math
from collections.abc import Iterable
from typing import Any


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
