"""Regression finds the flattest f that keeps the targets within ε, and pays for those outside that tube."""

import math

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.data.scaling import Scaling
from svmstudio.core.tasks.classification import Classification
from svmstudio.core.tasks.multiclass import ClassPair


class Regression(Classification):
    """Its dual is that of two classes: the points' α on one side, and their α* on the other."""

    name = "regression"
    level = 0.0
    has_labels = False
    has_targets = True

    def training(self, data: Dataset) -> Dataset:
        """The last column is the target, and labels count for nothing."""
        scaling = data.scaling and Scaling(data.scaling.mean[:-1], data.scaling.scale[:-1])
        return Dataset(data.X[:, :-1], np.ones(len(data.y)), data.ids, data.weights, scaling, data.points[:, -1])

    def class_pairs(self, data: Dataset, scheme: str) -> list[ClassPair]:
        return [ClassPair(0, 1)] if data.size else []


REGRESSION = Regression()


def r_squared(targets: Floats, values: Floats) -> float:
    """Return the share of the targets' variance that f explains. Of equal targets, that is all or nothing."""
    if not len(targets):
        return math.nan
    missed, spread = (float(each @ each) for each in (targets - values, targets - targets.mean()))
    return 1 - missed / spread if np.ptp(targets) and spread else float(not missed)
