"""Score the machines' values of f at points that they were not trained on. A larger score is better."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.data.labels import classes_of
from svmstudio.core.selection.roc import Ranking
from svmstudio.core.tasks.multiclass import ClassPair, winners_at
from svmstudio.core.tasks.regression import r_squared
from svmstudio.core.tasks.task import Task
from svmstudio.language import marked

ACCURACY, BALANCED, F1, AUC, R2 = "accuracy", "balanced", "f1", "auc", "r2"


@dataclass(frozen=True, eq=False)
class Outputs:
    """`values` holds f by machine, then by setting, then by point. It is NaN where there is no answer."""

    pairs: list[ClassPair]
    values: Floats

    @cached_property
    def winners(self) -> Indices:
        return winners_at(self.pairs, list(self.values))

    def at(self, points: Indices) -> Outputs:
        return Outputs(self.pairs, self.values[..., points])

    def score(self, scoring: str, y: Floats) -> Floats:
        """Score each setting. The score is NaN where there is no answer, or nothing to score."""
        if not self.values.size:
            return np.full(self.values.shape[1], np.nan)
        return np.where(np.isnan(self.values).any(axis=(0, 2)), np.nan, SCORERS[scoring].score(self, y))


def _accuracy(outputs: Outputs, y: Floats) -> Floats:
    return (outputs.winners == classes_of(y)).mean(axis=1)


def _balanced_accuracy(outputs: Outputs, y: Floats) -> Floats:
    sizes = np.bincount(truth := classes_of(y))
    return (outputs.winners == truth) @ (1 / sizes[truth]) / np.count_nonzero(sizes)


def _f1(outputs: Outputs, y: Floats) -> Floats:
    """Return that of the positive class or, of several, the mean over the classes."""
    truth, scores = classes_of(y), []
    for each in np.unique(truth) if len(outputs.pairs) > 1 else [outputs.pairs[0].positive]:
        called, members = outputs.winners == each, truth == each
        scores.append(2 * called[:, members].sum(axis=1) / np.maximum(called.sum(axis=1) + members.sum(), 1))
    return np.mean(scores, axis=0)


def _auc(outputs: Outputs, y: Floats) -> Floats:
    """Return the mean over the machines, each on the points of its own classes."""
    signs = (pair.signs(classes_of(y)) for pair in outputs.pairs)
    areas = [[Ranking.of(f, own).auc for f in rows] for own, rows in zip(signs, outputs.values, strict=True)]
    return np.mean(areas, axis=0)


def _r_squared(outputs: Outputs, targets: Floats) -> Floats:
    return np.array([r_squared(targets, f) for f in outputs.values[0]])


class Scorer(NamedTuple):
    title: str
    score: Callable[[Outputs, Floats], Floats]  # against the points' y or targets, for each setting


SCORERS = frozendict(
    {
        ACCURACY: Scorer(marked("Accuracy"), _accuracy),
        BALANCED: Scorer(marked("Balanced accuracy"), _balanced_accuracy),
        F1: Scorer(marked("F1 score"), _f1),
        AUC: Scorer(marked("AUC"), _auc),
        R2: Scorer("R²", _r_squared),
    }
)


def scorings_of(task: Task) -> list[str]:
    return [name for name in SCORERS if (name == R2) == task.has_targets]
