"""Classification separates classes by the widest margin, and is judged by the points that it gets wrong."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats, Mask
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.tasks.multiclass import ONE_AGAINST_REST, ClassPair
from svmstudio.core.tasks.task import Task


class Classification(Task):
    name = "classification"
    parameter = "C"
    level = 1.0
    has_margins = has_labels = True
    usual_kernel = "linear"

    def class_pairs(self, data: Dataset, scheme: str) -> list[ClassPair]:
        if scheme == ONE_AGAINST_REST and len(data.classes) > 2:
            return [ClassPair(None, each) for each in data.classes]
        return [ClassPair(*pair) for pair in combinations(data.classes, 2)]

    def upper_bound(self, C: float) -> float:
        return C

    def total(self, nu: float, upper_bounds: Floats) -> float:
        return 0.0

    def start(self, upper_bounds: Floats, total: float) -> Floats:
        return np.zeros(len(upper_bounds))

    def rebalanced(self, alpha: Floats, y: Floats, excess: float, upper_bounds: Floats) -> Floats:
        heavy, excess = y * excess > 0, abs(excess)
        free = np.flatnonzero((alpha > 0) & (alpha < upper_bounds))
        goal = np.where(heavy[free], 0.0, np.where(np.isfinite(upper_bounds[free]), upper_bounds[free], alpha[free]))
        room = float(np.abs(goal - alpha[free]).sum())
        if excess < room:
            alpha[free] += (goal - alpha[free]) * (excess / room)
            return alpha
        alpha[free] = goal
        bound = np.flatnonzero(heavy & (alpha > 0))
        unit = alpha.max() or 1.0  # in which equal bounds add up with no rounding
        sizes = alpha[bound] / unit
        still_needed = (alpha[~heavy] / unit).sum() - (np.cumsum(sizes) - sizes)
        alpha[bound] = unit * still_needed.clip(0, sizes)
        return alpha

    def can_centre(self, kernel: Kernel) -> bool:
        return kernel.family.radial or kernel.straight

    def variation(self, sums: Floats) -> float:
        return float(np.ptp(sums))


CLASSIFICATION = Classification()


def is_wrong(values: Floats, y: Floats) -> Mask:
    """Mark the points that f does not put in their own class. Where f is 0, it gives the positive one."""
    return ~np.where(y > 0, values >= 0, values < 0)


class Errors(NamedTuple):
    """Count the points of each class that are put in the other."""

    negative: int = 0
    positive: int = 0

    @classmethod
    def of(cls, values: Floats, y: Floats) -> Errors:
        signs = y[is_wrong(values, y)]
        return cls(int(np.count_nonzero(signs < 0)), int(np.count_nonzero(signs > 0)))

    @property
    def total(self) -> int:
        return self.negative + self.positive
