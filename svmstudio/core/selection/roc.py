"""Count what each threshold on f gets right and wrong. A point is called positive where f ≥ the threshold."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats, Indices


class Counts(NamedTuple):
    """They are the confusion counts of one threshold, or of many. A share of nothing is NaN."""

    true_positives: Indices
    false_negatives: Indices
    false_positives: Indices
    true_negatives: Indices

    @property
    def recall(self) -> Floats:
        return _share(self.true_positives, self.false_negatives)

    @property
    def precision(self) -> Floats:
        return _share(self.true_positives, self.false_positives)

    @property
    def false_positive_rate(self) -> Floats:
        return _share(self.false_positives, self.true_negatives)

    @property
    def f1(self) -> Floats:
        return _share(2 * self.true_positives, self.false_positives + self.false_negatives)


def _share(part: Indices, rest: Indices) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.divide(part, part + rest)


@dataclass(frozen=True, eq=False)
class Ranking:
    """A ranking holds each class's values of f in ascending order."""

    negative: Floats
    positive: Floats

    @classmethod
    def of(cls, values: Floats, signs: Floats) -> Ranking:
        """Points of sign 0 take no part."""
        return cls(np.sort(values[signs < 0]), np.sort(values[signs > 0]))

    @cached_property
    def thresholds(self) -> Floats:
        """List one for each point of the ROC curve, from that which calls all positive to that which calls none."""
        return np.append(np.union1d(self.negative, self.positive), np.inf)

    def counts(self, threshold: Floats | float) -> Counts:
        missed, rejected = (np.searchsorted(each, np.asarray(threshold)) for each in (self.positive, self.negative))
        return Counts(len(self.positive) - missed, missed, len(self.negative) - rejected, rejected)

    @property
    def auc(self) -> float:
        """Return the chance that a positive point has a larger f than a negative one. A tie counts half."""
        if not (len(self.negative) and len(self.positive)) or np.isnan(self.negative[-1] + self.positive[-1]):
            return np.nan
        below, up_to = self.negative.searchsorted(self.positive), self.negative.searchsorted(self.positive, "right")
        return float((below + up_to).mean() / (2 * len(self.negative)))

    @property
    def average_precision(self) -> float:
        """Return the area under the steps of the precision-recall curve."""
        return float(self.counts(self.positive).precision.mean())
