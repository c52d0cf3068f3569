"""Turn f into probabilities, with Platt's sigmoid fitted to each machine's out-of-fold values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.data.labels import class_sizes, classes_of
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.specification import Specification
from svmstudio.core.selection.folds import USUAL_FOLDS
from svmstudio.core.selection.grid_search import CrossValidation
from svmstudio.core.tasks.multiclass import ClassPair
from svmstudio.language import marked, tr

MAX_STEPS, SETTLED = 100, 1e-14  # of Newton's method, and the gain per point at which it stops
LEAST_PAIRWISE = 1e-7  # as in LIBSVM; a pairwise probability of 0 could leave the coupling with no one answer
BLOCK = 1_000_000  # numbers in the coupling's equations at a time
BINS = 10


class CalibrationError(ValueError):
    """There are no probabilities to be had. The message says why, in a sentence."""


class Sigmoid(NamedTuple):
    """The probability of the positive class is 1/(1 + exp(A f + B))."""

    A: float
    B: float

    def __call__(self, values: Floats | float) -> Floats:
        with np.errstate(over="ignore"):
            return 1 / (1 + np.exp(self.A * np.asarray(values) + self.B))

    def level(self, probability: float) -> float:
        """Return the f that has this probability, which is infinite for 0 and 1. A must not be 0."""
        with np.errstate(divide="ignore"):
            return float(np.log1p(-probability) - np.log(probability) - self.B) / self.A


LOGISTIC = Sigmoid(-1.0, 0.0)  # logistic regression's f is its log-odds


class OutOfFold(NamedTuple):
    """It holds one machine's points, each with its f from the fold that left it out."""

    values: Floats
    signs: Floats
    weights: Floats

    def fit_sigmoid(self) -> Sigmoid:
        """Minimise the cross-entropy to Platt's smoothed targets, which keep A finite where f parts the classes."""
        positive, negative = (self.weights[self.signs == sign].sum() for sign in (1, -1))
        targets = np.where(self.signs > 0, (positive + 1) / (positive + 2), 1 / (negative + 2))
        shares = self.weights / self.weights.sum()
        low, spread = self.values.min(), np.ptp(self.values) or 1.0
        inputs = np.array([(self.values - low) / spread, np.ones(len(shares))])

        def cost(line: Floats) -> float:
            return shares @ (np.logaddexp(0, line @ inputs) - (1 - targets) * (line @ inputs))

        line = np.array([0.0, math.log((negative + 1) / (positive + 1))])
        for _ in range(MAX_STEPS):
            fitted = Sigmoid(*line)(inputs[0])
            gradient = inputs @ (shares * (targets - fitted))
            step = np.linalg.lstsq((inputs * shares * fitted * (1 - fitted)) @ inputs.T, -gradient)[0]
            while -gradient @ step > SETTLED and cost(line + step) >= cost(line):
                step /= 2
            line += step
            if -gradient @ step <= SETTLED:
                break
        return Sigmoid(float(line[0] / spread), float(line[1] - line[0] * low / spread))

    def reliability(self, sigmoid: Sigmoid) -> Reliability:
        predicted = sigmoid(self.values)
        bins = np.searchsorted(np.linspace(0, 1, BINS + 1)[1:-1], predicted)
        used, bins, sizes = np.unique(bins, return_inverse=True, return_counts=True)
        totals = np.bincount(bins, self.weights, len(used))
        means = (np.bincount(bins, self.weights * each) / totals for each in (self.values, predicted, self.signs > 0))
        return Reliability(sizes, *means)


class Reliability(NamedTuple):
    """The points are binned by their predicted probability. Each bin that has any gives their number and means."""

    sizes: Indices
    values: Floats
    predicted: Floats
    observed: Floats  # the share that is positive


@dataclass(frozen=True, eq=False)
class Calibration:
    out_of_fold: dict[ClassPair, OutOfFold]
    sigmoids: dict[ClassPair, Sigmoid]

    def probabilities(self, values: Sequence[Floats]) -> Floats:
        """`values` holds each machine's f. Return a row for each place, and a column for each class that has points."""
        pairs = list(self.sigmoids)
        chances = np.column_stack([sigmoid(f) for sigmoid, f in zip(self.sigmoids.values(), values, strict=True)])
        if len(pairs) == 1:
            return np.hstack([1 - chances, chances])
        if pairs[0].negative is None:
            chances += np.finfo(float).tiny  # far from all classes, every one may have rounded to 0
            return chances / chances.sum(axis=1, keepdims=True)
        sides = np.unique(np.array(pairs), return_inverse=True)[1].reshape(-1, 2)
        return np.vstack([couple(sides, part) for part in np.array_split(chances, chances.size // BLOCK + 1)])


def couple(sides: Indices, chances: Floats) -> Floats:
    """Find the p that sums to 1 and minimises Σ (rⱼᵢ pᵢ − rᵢⱼ pⱼ)², which is Wu, Lin and Weng's second method.

    `sides` has a row (j, i) for each machine, and `chances` a column: rᵢⱼ, the probability of i given i or j.
    """
    count, (negative, positive) = int(sides.max()) + 1, sides.T
    r = np.zeros((len(chances), count, count))
    r[:, positive, negative] = chances.clip(LEAST_PAIRWISE, 1 - LEAST_PAIRWISE)
    r[:, negative, positive] = 1 - r[:, positive, negative]
    Q = np.eye(count) * (r**2).sum(axis=1)[:, None] - r * r.mT
    # At the minimum Qp is constant, and so is (Q + 1)p, whose matrix is positive definite.
    p = np.linalg.solve(Q + 1, np.ones(count)).clip(0)
    return p / p.sum(axis=1, keepdims=True)


def _fewest(data: Dataset) -> int:
    return min(filter(None, class_sizes(data.of_present(data.y))), default=0)


def has_enough(data: Dataset) -> bool:
    """With fewer, some fold would lack a class, and the sigmoid would follow chance."""
    return _fewest(data) >= USUAL_FOLDS


def calibrate(specification: Specification, data: Dataset, models: Sequence[Model]) -> Work[Calibration]:
    """`models` are the machines that the specification gave for the data."""
    if not specification.task.has_labels:
        raise CalibrationError(tr("Probabilities need two classes or more."))
    if not all(model.converged for model in models):
        raise CalibrationError(tr("Probabilities need the optimum, and the run stopped early."))
    if not has_enough(data):
        text = marked("Cross-validating f needs at least {least} points of each class, and one class has {count}.")
        raise CalibrationError(tr(text, least=USUAL_FOLDS, count=_fewest(data)))
    present = data.of_present(np.arange(len(data.y)))
    classes = classes_of(data.y[present])
    validation, gamma = CrossValidation.of(specification, data, USUAL_FOLDS), models[0].problem.kernel.gamma
    values = np.zeros((len(models), len(data.y)))
    for train, test in validation.folds:
        outputs = yield from validation.outputs(train, data.X[test], gamma, np.array([specification.C]))
        values[:, test] = outputs.values[:, 0]
    if np.isnan(values).any():
        raise CalibrationError(tr("One of the folds has no optimum. Standardise the data, or lower C."))
    weights, machines = np.ones(len(present)) if data.weights is None else data.weights[present], {}
    for pair, model, f in zip(outputs.pairs, models, values[:, present], strict=True):
        own = (signs := pair.signs(classes)) != 0
        # Where w = 0, f tells no point from another, whatever the folds' f did.
        machines[pair] = OutOfFold(np.where(model.flat, model.b, f[own]), signs[own], weights[own])
    return Calibration(machines, {pair: each.fit_sigmoid() for pair, each in machines.items()})
