"""The one-class SVM separates unlabelled points from the origin of feature space. Every y is +1."""

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.compiled.optimality import without_residue
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.tasks.multiclass import ClassPair
from svmstudio.core.tasks.task import Task


class OneClass(Task):
    name = "one_class"
    parameter = "nu"
    level = 0.0
    has_margins = has_labels = False
    usual_kernel = "rbf"

    def class_pairs(self, data: Dataset, scheme: str) -> list[ClassPair]:
        return [ClassPair(None, data.classes[0])] if data.classes and data.y.min() == data.y.max() else []

    def upper_bound(self, C: float) -> float:
        return 1.0

    def total(self, nu: float, upper_bounds: Floats) -> float:
        return nu * float(upper_bounds.sum())

    def start(self, upper_bounds: Floats, total: float) -> Floats:
        """Fill the first few multipliers, as LIBSVM does."""
        return without_residue(_filled_in_order(upper_bounds, total), upper_bounds)

    def rebalanced(self, alpha: Floats, y: Floats, excess: float, upper_bounds: Floats) -> Floats:
        order = np.argsort((alpha == 0) | (alpha == upper_bounds), kind="stable")
        room = (alpha if excess > 0 else upper_bounds - alpha)[order]
        alpha[order] -= np.sign(excess) * _filled_in_order(room, abs(excess))
        return alpha

    def can_centre(self, kernel: Kernel) -> bool:
        return kernel.family.radial

    def variation(self, sums: Floats) -> float:
        return float(np.abs(sums).max())  # not their range, since every point can lie on the boundary


ONE_CLASS = OneClass()


def _filled_in_order(room: Floats, amount: float) -> Floats:
    return (amount - (room.cumsum() - room)).clip(0, room)
