"""Standardisation gives each column mean 0 and spread 1."""

from dataclasses import dataclass

import numpy as np

from svmstudio.core.arrays import Floats


@dataclass(frozen=True)
class Scaling:
    mean: tuple[float, ...]
    scale: tuple[float, ...]

    @classmethod
    def of(cls, X: Floats) -> Scaling:
        X = X if len(X) else np.zeros((1, X.shape[1]))
        spread = X.std(axis=0)
        scale = np.where((np.ptp(X, axis=0) > 0) & (spread > 0), spread, 1.0)  # a constant column stays finite
        return cls(tuple(X.mean(axis=0).tolist()), tuple(scale.tolist()))

    def apply(self, X: Floats) -> Floats:
        return (X - self.mean) / self.scale

    def undo(self, points: Floats) -> Floats:
        return points * self.scale + self.mean

    def undo_line(self, w: Floats, b: float) -> tuple[Floats, float]:
        """Return the w and b that give the same f in the data's units."""
        return w / self.scale, b - float(w / self.scale @ self.mean)
