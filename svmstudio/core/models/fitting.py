"""Fit a specification to data with any number of classes. Every way in comes here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmstudio.core.arrays import Floats, Indices, Work, maximum_of
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.data.labels import LABELS, classes_of
from svmstudio.core.data.weights import EVEN, for_each_class
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.run import Run, train, warm_start
from svmstudio.core.models.binary.tube import TubeProblem
from svmstudio.core.models.specification import Specification
from svmstudio.core.solver.rules import Pair
from svmstudio.core.tasks.multiclass import ClassPair, winners_at


def subproblem(specification: Specification, data: Dataset, pair: ClassPair) -> Problem:
    """Pose the problem of one machine. The specification is `for_data` already."""
    class_weights = specification.class_weights or EVEN
    if specification.task.has_targets:
        return TubeProblem(data, specification if class_weights == EVEN else replace(specification, class_weights=EVEN))
    if pair == (0, 1) and len(class_weights) == 2 and maximum_of(data.y) <= 1:  # it is the whole problem
        return Problem(data, specification)
    signs = pair.signs(classes := classes_of(data.y))
    own, weights = replace(data, y=signs), for_each_class(class_weights, len(LABELS))
    if pair.negative is not None:
        own = own.subset(np.flatnonzero(signs))
        sides = float(weights[pair.negative]), float(weights[pair.positive])
    else:  # the rest is of several classes, so their weights go to the points
        sides = EVEN[0], EVEN[1]
        if specification.task.has_labels and (weights != 1).any():
            own = replace(own, weights=weights[classes] * (1.0 if data.weights is None else data.weights))
    return Problem(own, specification if sides == class_weights else replace(specification, class_weights=sides))


@dataclass(frozen=True, eq=False)
class Fit:
    specification: Specification
    data: Dataset
    runs: dict[ClassPair, Run]  # none if the data does not suit the task

    @property
    def pairs(self) -> list[ClassPair]:
        return list(self.runs)

    @cached_property
    def models(self) -> list[Model]:
        """List each machine's model, or none if any lacks one."""
        models = [run.model for run in self.runs.values() if run.model]
        return models if len(models) == len(self.runs) else []

    @property
    def converged(self) -> bool:
        return bool(self.runs) and all(run.optimum for run in self.runs.values())

    def values_at(self, points: Floats) -> Work[list[Floats]]:
        """Return each machine's f at points in the units that are solved."""
        values = []
        for model in self.models:
            values.append((yield from model.values_at(points)))
        return values

    def predict(self, points: Floats) -> Work[Indices]:
        """Return the class of each point, and −1 where a typed formula is not finite."""
        return winners_at(self.pairs, (yield from self.values_at(points)))


def fit_model(
    specification: Specification,
    data: Dataset,
    earlier: Fit | None = None,
    given: Mapping[ClassPair, Run] = frozendict(),
    first_pairs: tuple[Pair, ...] = (),
) -> Work[Fit]:
    """Train every machine but those `given`, and yield each `Batch` of updates.

    A machine starts from its answer in the `earlier` fit, and keeps that if its problem has not changed.
    `first_pairs` of rows are updated before the rule chooses any.
    """
    specification.check_size(len(data.y))
    specification.kernel_function.check_columns(data.X.shape[1])
    specification, runs = specification.for_data(data), dict(given)
    is_alike = earlier and earlier.specification == specification and data.targets is None
    changed = data.changed_classes(earlier.data) if earlier and is_alike else None
    pairs = specification.task.class_pairs(data, specification.multiclass)
    for pair in (each for each in pairs if each not in given):
        last = earlier.runs.get(pair) if earlier else None
        if last and last.optimum and changed is not None and not any(map(pair.includes, changed)):
            runs[pair] = last
        else:
            problem = subproblem(specification, data, pair)
            problem.pairs = first_pairs
            runs[pair] = yield from train(problem, warm_start(problem, last))
    return Fit(specification, data, {pair: runs[pair] for pair in pairs})
