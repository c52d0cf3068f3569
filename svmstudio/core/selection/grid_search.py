"""Cross-validate a grid of C and γ."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike
lazy from threadpoolctl import threadpool_limits

from svmstudio.core.arrays import Floats, Indices, Work, finish
from svmstudio.core.compiled.threads import CORES, in_threads
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.data.labels import LABELS, classes_of
from svmstudio.core.data.weights import EVEN, for_each_class
from svmstudio.core.kernels.families import MAX_PARAMETER, default_gamma
from svmstudio.core.kernels.mercer import examine
from svmstudio.core.limits import DEFAULT_TOL
from svmstudio.core.models.fitting import subproblem
from svmstudio.core.models.options import as_number
from svmstudio.core.models.specification import MAX_C, Specification
from svmstudio.core.selection.folds import USUAL_FOLDS, Fold, given_folds, plain_folds, stratified_folds
from svmstudio.core.selection.path import RegularisationPath
from svmstudio.core.selection.scorers import ACCURACY, BALANCED, R2, Outputs, scorings_of
from svmstudio.core.selection.variations import SHARED_ROWS_SIZE
from svmstudio.core.tasks.regression import r_squared
from svmstudio.language import marked, tr

C_FACTORS = GAMMA_FACTORS = np.logspace(-3, 3, 13)  # times the default
LARGE_TOL = 1e-3  # scikit-learn's. A narrow γ on many points takes ten times as long to reach the default
MAX_CELLS = 10_000
SAME_SCORE = 1e-12


NO_BEST = marked("no C and gamma of the grid gave an answer in every fold: standardise, or lower C")


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Each fold is standardised and balanced by itself, if the data and the specification ask for that."""

    specification: Specification  # with the default γ of all the data
    data: Dataset
    folds: list[Fold]

    @classmethod
    def of(cls, specification: Specification, data: Dataset, folds: int | Iterable[Any]) -> CrossValidation:
        """`folds` is how many to make, or pairs of (train, test) rows."""
        if not specification.task.has_score:
            raise ValueError(tr("one class has no labels to score against"))
        specification = replace(specification.fastest(), gamma=None)
        specification.check_size(len(data.y))
        specification.kernel_function.check_columns(data.X.shape[1])
        present = np.ones(len(data.y), bool) if data.weights is None else data.weights > 0
        if isinstance(folds, Integral) and specification.task.has_targets:
            parts = plain_folds(np.flatnonzero(present), int(folds), specification.seed)
        elif isinstance(folds, Integral):
            parts = stratified_folds(classes_of(data.y), np.flatnonzero(present), int(folds), specification.seed)
        else:
            parts = given_folds(cast(Iterable[Any], folds), present)
        is_loosened = np.count_nonzero(present) > SHARED_ROWS_SIZE and specification.tol == DEFAULT_TOL
        tol = LARGE_TOL if is_loosened else specification.tol
        return cls(replace(specification, gamma=specification.for_data(data).gamma, tol=tol), data, parts)

    @property
    def gamma(self) -> float:
        return self.specification.kernel_function.gamma

    @property
    def usual_gammas(self) -> Floats:
        """Return values around the default γ, or only that one for a kernel that does not use it."""
        if not self.specification.has_gamma:
            return np.array([self.gamma])
        return np.unique([float(f"{each:.3g}") for each in (self.gamma * GAMMA_FACTORS).clip(1e-300, MAX_PARAMETER)])

    @property
    def scorings(self) -> list[str]:
        return scorings_of(self.specification.task)

    @property
    def usual_scoring(self) -> str:
        """Choose balanced accuracy where the classes' weights differ, since accuracy would undo what they are for."""
        if self.specification.task.has_targets:
            return R2
        weights = self.specification.for_data(self.data).class_weights or EVEN
        return BALANCED if np.ptp(for_each_class(weights, len(LABELS))[self.data.classes]) else ACCURACY

    def baseline(self, scoring: str) -> float:
        """Score the constant answer that does best on each fold's training points."""
        if (targets := self.data.targets) is not None:
            return float(
                np.mean([r_squared(targets[test], np.array(targets[train].mean())) for train, test in self.folds])
            )
        y, pairs = self.data.y, self.specification.task.class_pairs(self.data, self.specification.multiclass)
        signs = np.array([pair.signs(np.array(self.data.classes)) for pair in pairs])  # of f, to choose each class

        def scores(rows: Indices) -> Floats:
            return Outputs(pairs, np.broadcast_to(signs[..., None], (*signs.shape, len(rows)))).score(scoring, y[rows])

        return float(np.mean([scores(test)[scores(train).argmax()] for train, test in self.folds]))

    def thinned(self, step: int) -> CrossValidation:
        """Keep every `step`-th point of each class, for an estimate. Each weighs as many, so C means the same."""
        data = self.data

        def thin(rows: Indices) -> Indices:
            return np.concatenate([rows[data.y[rows] == label][::step] for label in np.unique(data.y[rows])])

        weights = step * (np.ones(len(data.y)) if data.weights is None else data.weights)
        return replace(self, data=replace(data, weights=weights), folds=[Fold(*map(thin, fold)) for fold in self.folds])

    def of_degree(self, degree: int) -> CrossValidation:
        return replace(self, specification=replace(self.specification, degree=degree))

    def outputs(self, rows: Indices, places: Floats, gamma: float, Cs: Floats) -> Work[Outputs]:
        """Train on these rows, and return each machine's f for each C at each place."""
        training = _training_set(self.data, np.sort(rows))
        specification = replace(self.specification, gamma=gamma).for_data(training)
        pairs = specification.task.class_pairs(training, specification.multiclass)
        if not pairs or not len(places):
            return Outputs([], np.empty((0, len(Cs), len(places))))
        values = []
        for pair in pairs:
            path = RegularisationPath(subproblem(specification, training, pair), Cs)
            yield from path.prepare()
            values.append((yield from path.values_at(training.scaled(places))))
        return Outputs(pairs, np.array(values))

    def score_with_selection(
        self, select: Callable[[Indices], Floats], C: float, gamma: float
    ) -> Work[dict[str, float]]:
        """Score one cell with the columns chosen inside each fold. `select` gives every point's, from these ids.

        γ keeps its ratio to the default, and a point that lacks a value is left out.
        """
        scores: dict[str, list[Floats]] = {name: [] for name in self.scorings}
        for fold in self.folds:
            X = select(self.data.ids[fold.train])
            known = np.isfinite(X).all(axis=1)
            fold, data = Fold(*(rows[known[rows]] for rows in fold)), replace(self.data, X=X)
            training = _training_set(data, fold.train)
            own_gamma = default_gamma(training.points, self.specification.kernel) * gamma / self.gamma
            outputs = yield from replace(self, data=data).outputs(
                fold.train, X[fold.test], min(own_gamma, MAX_PARAMETER), np.array([C])
            )
            for name, found in scores.items():
                found.append(outputs.score(name, data.y[fold.test]))
        return {name: float(np.mean(found)) for name, found in scores.items()}


def _training_set(data: Dataset, rows: Indices) -> Dataset:
    """Standardised data is scaled again by these rows alone, so that the test rows tell it nothing."""
    training = data.subset(rows)
    return training if data.scaling is None else training.standardised()


class Cell(NamedTuple):
    """It holds one C and γ of a grid, with its score over the folds."""

    C: float
    gamma: float
    score: float
    spread: float
    on_edge: bool  # of the grid, so that a better one may lie beyond
    degree: int


class GridSearch:
    """A fold's score in a cell is NaN until `measure` has reached it, and where there is no answer."""

    def __init__(self, validation: CrossValidation, Cs: Floats, gammas: Floats, scorings: Iterable[str] = ()) -> None:
        if len(Cs) * len(gammas) > MAX_CELLS:
            raise ValueError(tr("the grid has more cells than the limit of {limit:,}", limit=MAX_CELLS))
        self.validation, scorings = validation, scorings or validation.scorings
        self.Cs = Cs
        self.gammas = gammas
        self.by_fold = {name: np.full((len(validation.folds), len(Cs), len(gammas)), np.nan) for name in scorings}
        self.reached = np.zeros((len(validation.folds), len(gammas)), bool)

    @classmethod
    def checked(
        cls, validation: CrossValidation, C: ArrayLike | None, gamma: ArrayLike | None, scoring: str | None
    ) -> GridSearch:
        """Take the values and the one scoring that a user gives, or the usual ones for None."""
        if scoring not in (None, *(known := validation.scorings)):
            raise ValueError(tr("scoring is one of {names}, not {name!r}", names=", ".join(known), name=scoring))
        usual = np.array([float(f"{each:.3g}") for each in C_FACTORS * 10.0**validation.data.decade])
        Cs = usual if C is None else _as_values("C", C)
        gammas = validation.usual_gammas if gamma is None else _as_values("gamma", gamma)
        search = cls(validation, Cs, gammas, [scoring or validation.usual_scoring])
        for each in Cs.tolist():
            replace(validation.specification, C=each)  # which checks it
        kernels = [replace(validation.specification, gamma=each).kernel_function for each in search.gammas.tolist()]
        if all(fault := examine(kernel, validation.data.points).fault for kernel in kernels):
            raise ValueError(fault)
        return search

    @property
    def jobs(self) -> list[tuple[int, int]]:
        """List every (fold, column), coarse to fine. On many points the narrowest γ take longest, and come last."""
        count = len(self.gammas)
        first_slow = count - count // 4 if len(self.validation.data.y) > SHARED_ROWS_SIZE else count
        columns = sorted(range(first_slow), key=lambda column: -(column & -column or count))
        columns += range(first_slow, count)
        return [(fold, column) for column in columns for fold in range(len(self.validation.folds))]

    def measure(self, threads: int = 1) -> Work[None]:
        """Measure the jobs that have not been reached."""
        return in_threads((self._measure_one(*job) for job in self.jobs if not self.reached[job]), threads)

    def _measure_one(self, number: int, column: int) -> Work[None]:
        fold, order = self.validation.folds[number], np.argsort(self.Cs)
        places, gamma = self.validation.data.X[fold.test], float(self.gammas[column])
        outputs = yield from self.validation.outputs(fold.train, places, gamma, self.Cs[order])
        for scoring, table in self.by_fold.items():
            table[number, order, column] = outputs.score(scoring, self.validation.data.truth[fold.test])
        self.reached[number, column] = True

    def mean(self, scoring: str) -> Floats:
        return self.by_fold[scoring].mean(axis=0)

    def spread(self, scoring: str) -> Floats:
        """Return the standard deviation over the folds."""
        return self.by_fold[scoring].std(axis=0)

    def best(self, scoring: str) -> Cell | None:
        """Among equal scores, the cell nearest to C = 1 and the default γ wins, on logarithmic scales."""
        means = self.mean(scoring)
        if np.isnan(means).all():
            return None
        rows, columns = np.nonzero(means >= np.nanmax(means) - SAME_SCORE)
        Cs, gammas = self.Cs[rows], self.gammas[columns]
        distances = np.hypot(
            np.log10(Cs) - self.validation.data.decade, np.log10(gammas) - np.log10(self.validation.gamma)
        ).round(2)
        first = np.lexsort((gammas, Cs, distances))[0]
        cell, axes = (rows[first], columns[first]), ((Cs[first], self.Cs), (gammas[first], self.gammas))
        on_edge = any(
            np.ptp(axis.clip(max=MAX_C)) and value in (axis.min(), axis.max()) and value < np.inf
            for value, axis in axes
        )
        spread, degree = float(self.spread(scoring)[cell]), self.validation.specification.degree
        return Cell(float(Cs[first]), float(gammas[first]), float(means[cell]), spread, on_edge, degree)

    def measure_on_all_cores(self) -> None:
        with threadpool_limits(1, "blas"):  # its spinning threads would take the cores
            finish(self.measure(CORES))


def cross_validated(specification: Specification, data: Dataset) -> Work[float]:
    """Return the usual score of one setting."""
    validation = CrossValidation.of(specification, data, USUAL_FOLDS)
    scoring, cell = validation.usual_scoring, np.array([[specification.C], [specification.kernel_function.gamma]])
    yield from (search := GridSearch(validation, cell[0], cell[1], [scoring])).measure()
    return search.mean(scoring).item()


def _as_values(name: str, given: Any) -> Floats:
    values = np.array([as_number(name, each) for each in np.ravel(np.array(given, object))])
    if not len(values):
        raise ValueError(tr("{name} needs at least one value", name=name))
    return values
