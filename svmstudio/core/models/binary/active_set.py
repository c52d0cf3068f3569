"""An active-set method finds a dual's top in exact arithmetic.

The free multipliers go to their joint top, and then a violator of the KKT conditions joins them.
"""

import math
from abc import ABC, abstractmethod
from fractions import Fraction

import numpy as np


class ActiveSet(ABC):
    """Multipliers are signed here: β = αy, between `low` and `high`."""

    free: dict[int, Fraction]  # by row
    low: np.ndarray
    high: np.ndarray

    @abstractmethod
    def _move(self, row: int, amount: Fraction) -> None:
        """Add to a free multiplier."""

    @abstractmethod
    def _dual_gradient(self, row: int) -> Fraction:
        """Return the dual's gradient at a point, which is the b that would put it on its margin."""

    @abstractmethod
    def _curvature(self, anchor: int, others: list[int]) -> np.ndarray:
        """Return the Gram matrix of the others' offsets from the anchor, in feature space."""

    def climb(self) -> bool:
        """Take the free multipliers to their top, holding each that meets a bound. Return False if there is no top."""
        while len(self.free) > 1:
            rates, step = self._direction()
            blocker = None
            for row, rate in sorted(rates.items()):
                wall = self.high[row] if rate > 0 else self.low[row]
                if rate and math.isfinite(wall) and (room := (Fraction(wall) - self.free[row]) / rate) < step:
                    step, blocker = room, row
            if step == math.inf:
                self.free = {row: beta for row, beta in self.free.items() if rates[row]}
                return False
            for row, rate in rates.items():
                self._move(row, Fraction(step) * rate)
            if blocker is None:
                break
            del self.free[blocker]
        return True

    def _direction(self) -> tuple[dict[int, Fraction], Fraction | float]:
        """Return a change of the free multipliers that raises the dual and keeps Σ β, and the step to its top."""
        anchor, *others = self.free
        slopes = np.array([self._dual_gradient(row) - self._dual_gradient(anchor) for row in others])
        rates, has_top = _newton(self._curvature(anchor, others), slopes)
        return {anchor: -sum(rates), **dict(zip(others, rates, strict=True))}, Fraction(1) if has_top else math.inf


def _newton(curvature: np.ndarray, slopes: np.ndarray) -> tuple[np.ndarray, bool]:
    """Return the step to a concave quadratic's top and True, or a rising direction with no curvature and False."""
    table = np.column_stack([curvature, slopes])
    for k in range(len(slopes)):
        if not table[k, k]:
            flat = np.array([*-table[:k, k], Fraction(1), *[Fraction(0)] * (len(slopes) - k - 1)])
            return (flat if flat @ slopes >= 0 else -flat), False
        pivot = table[k] / table[k, k]
        table = table - np.outer(table[:, k], pivot)
        table[k] = pivot
    return table[:, -1], True
