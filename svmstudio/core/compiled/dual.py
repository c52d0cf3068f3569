"""The solver knows only this one problem. Each kind of machine is a way to fill it in."""

from typing import NamedTuple

from svmstudio.core.arrays import Floats, Indices, Matrix


class Dual(NamedTuple):
    """Maximise Σ βᵢ targetᵢ − ½ ΣΣ βᵢβⱼ K(xᵢ, xⱼ), with lowᵢ ≤ βᵢ ≤ highᵢ and Σ βᵢ = total.

    One of each multiplier's bounds is 0, and α is |β|.
    """

    points: Matrix  # (d, n), so that each column is contiguous
    diagonal: Floats  # K(x, x)
    target: Floats  # the value of f on the point's own margin
    low: Floats
    high: Floats
    total: float = 0.0

    def reordered(self, order: Indices) -> Dual:
        columns = self.diagonal, self.target, self.low, self.high
        diagonal, target, low, high = (each[order] for each in columns)
        return Dual(self.points.take(order, axis=1), diagonal, target, low, high, self.total)
