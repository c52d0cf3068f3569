"""This module holds the results that scripts get.

They show what the manual documents, in the data's own units and labels.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.core.arrays import Floats, finish
from svmstudio.core.data.dataset import Dataset, as_inputs, as_points, as_targets, column_names
from svmstudio.core.data.labels import as_labels
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.rational import exact_solution
from svmstudio.core.models.binary.run import Run
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.core.models.fitting import Fit
from svmstudio.core.models.options import as_number
from svmstudio.core.models.rivals import LinearModel, fit_rival
from svmstudio.core.models.specification import Specification
from svmstudio.core.selection import variations
from svmstudio.core.selection.calibration import LOGISTIC, Calibration, calibrate
from svmstudio.core.tasks.multiclass import class_scores
from svmstudio.core.tasks.regression import r_squared
from svmstudio.language import marked, tr
lazy from svmstudio.api.pictures import Png, solution_picture

_OUR_FILES = (str(Path(__file__).parent.parent),)


@dataclass(frozen=True)
class ExactSolution:
    """It meets the KKT conditions exactly. Any b in `b_range` is as good, and `b` is its middle."""

    alpha: tuple[Fraction, ...]
    w: tuple[Fraction, ...] | None
    b: Fraction
    slack: tuple[Fraction, ...]
    primal: Fraction
    b_range: tuple[Fraction, Fraction]
    alpha_is_unique: bool


class _Learner:
    def __init__(self, data: Dataset, columns: tuple[str, ...] | None) -> None:
        self._data = data
        self.columns = columns

    @property
    def mean(self) -> Floats | None:
        return None if self._data.scaling is None else np.array(self._data.scaling.mean)

    @property
    def scale(self) -> Floats | None:
        return None if self._data.scaling is None else np.array(self._data.scaling.scale)

    def _points(self, X: ArrayLike) -> Floats:
        if self.columns and (given := column_names(X)) and given != self.columns:
            message = marked("X has the columns {given}, but the fit had {fitted}, in that order")
            raise ValueError(tr(message, given=list(given), fitted=list(self.columns)))
        return self._data.scaled(as_points(X, self._data.X.shape[1]))


class _Classifier(_Learner):
    def __init__(self, data: Dataset, classes: Sequence[Any], columns: tuple[str, ...] | None) -> None:
        super().__init__(data, columns)
        self.classes = tuple(classes)

    def decision_function(self, X: ArrayLike) -> Floats:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the class of each row, as it was given. Where f is exactly 0, that is the positive one."""
        check_known(values := self.decision_function(X))
        return as_labels(self.classes)[(values >= 0).astype(int) if values.ndim == 1 else values.argmax(axis=1)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the share of the rows whose class is predicted."""
        predicted, given = self.predict(X), np.ravel(y)
        if len(given) != len(predicted) or not len(given):
            raise ValueError(tr("y must hold one label for each of the {count} points", count=len(predicted)))
        if (
            isinstance(label := given.tolist()[0], str) != isinstance(self.classes[0], str)
            and predicted.dtype != object
        ):
            message = marked("the classes are {classes}, not {label!r}")  # such as a document's "1" against the number
            raise ValueError(tr(message, classes=list(self.classes), label=label))
        return float(np.mean(predicted == given))


class _Fitted(_Learner):
    """It says what an SVM was fitted to, and how."""

    _problem: Problem  # of any one machine

    X = property(lambda self: self._data.X)
    kernel = property(lambda self: self._problem.kernel.name)
    gamma = property(lambda self: self._problem.kernel.gamma if self._problem.specification.has_gamma else None)
    C = property(lambda self: self._problem.C if self._problem.task.parameter == "C" else None)

    def _described(self, *details: str) -> str:
        name = self._problem.task.parameter
        parts = f"{len(self.X)} points", self.kernel, f"{name} = {getattr(self._problem.specification, name):g}"
        return f"<{type(self).__name__}: {', '.join([*parts, *details])}>"


class _Machine(_Fitted):
    """It shows one run and its answer."""

    _model: Model

    def _take(self, run: Run) -> None:
        assert run.model is not None
        self._model, self._problem, self.converged = run.model, run.problem, run.model.converged
        self.start, self.updates = run.trace.start, run.trace

    b = property(lambda self: self._model.b)
    w = property(lambda self: self._model.w)
    support = property(lambda self: self._model.support)
    slack = property(lambda self: self._model.slack)
    primal = property(lambda self: self._model.primal)
    dual = property(lambda self: self._model.dual)

    def __repr__(self) -> str:
        return self._described(
            f"{len(self.support)} support vectors", "converged" if self.converged else "stopped early"
        )

    def _repr_png_(self) -> Png | None:
        classes, alpha = getattr(self, "classes", (-1, 1)), self._model.by_multiplier.alpha
        return solution_picture(self._problem.specification, self._data, classes, self.columns, alpha)


class Solution(_Machine, _Classifier):
    """A solution holds a run's final multipliers, all that follows from them, and every update on the way.

    `X` holds the points, `y` their labels as ±1, and `classes` the (negative, positive) values as given.
    `alpha` holds the multipliers, `b` is the bias, and `w` holds the weights, or is None without an explicit map.
    `support` holds the indices with α > 0, `slack` holds ξ for every point, and `margin` is 2/‖w‖ in feature space.
    `primal` and `dual` are the two objectives, and `converged` says whether `tol` was met.
    `start` holds the multipliers that the run began from, and `updates` is a lazy sequence of every `Update`.
    `mean` and `scale` are None unless the points were standardised. Then `w`, `b` and `margin` are in those units.
    """

    def __init__(self, run: Run, classes: Sequence[Any], columns: tuple[str, ...] | None) -> None:
        super().__init__(run.problem.data, classes, columns)
        self._take(run)
        self.y, self.alpha = self._model.y, self._model.alpha

    margin = property(lambda self: self._model.margin)
    nu = property(lambda self: self._model.nu)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return f at each row of an (n, d) array, which is in the data's own units."""
        return finish(self._model.values_at(self._points(X)))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each row's probability of each of `classes`. The first call calibrates, which takes five more fits."""
        check_known(values := self.decision_function(X))
        return self._calibration.probabilities([values])

    @cached_property
    def _calibration(self) -> Calibration:
        return finish(calibrate(self._problem.specification, self._data, [self._model]))

    def exact(self) -> ExactSolution:
        """Return the optimum in fractions, with each number read as it was typed, or raise a `ValueError`."""
        model = finish(exact_solution(self._model))
        w = None if model.w is None else tuple(model.w)
        return ExactSolution(
            tuple(model.alpha), w, model.b, tuple(model.slack), model.primal, model.b_range, model.is_only_optimum
        )

    def leave_one_out(self) -> Floats:
        """Return f at each point from the optimum without it, and NaN where there is none."""
        values = np.full(len(self.y), np.nan)
        finish(variations.left_out(self._optimum(), values))
        return values

    def influence(self, points: ArrayLike, label: Any) -> Floats:
        """Return for each place the root mean square change of f over `X`, were a point of this class added there.

        It is infinite where that would leave no hard margin.
        """
        if label not in self.classes:
            raise ValueError(tr("the classes are {classes}, not {label!r}", classes=list(self.classes), label=label))
        sign = 1.0 if label == self.classes[1] else -1.0
        return finish(variations.influence(self._optimum(), self._points(points), sign))

    def rival(self, name: str, C: float | None = None) -> Solution | LinearSolution:
        """Return another learner's answer for the same points and weights.

        `name` is "hard", or for a straight boundary "logistic", "squared_hinge", "least_squares" or "perceptron".
        `C` is this fit's, or 1 after a hard margin. With no answer, a `ValueError` gives the reason.
        """
        usual = Specification.C if self._problem.hard else self._problem.C
        answer = finish(fit_rival(name, self._problem, usual if C is None else as_number("C", C)))
        if isinstance(answer, LinearModel):
            kind = LogisticSolution if name == "logistic" else LinearSolution
            return kind(answer, self._data, self.classes, self.columns)
        check_ending(answer)
        return Solution(answer, self.classes, self.columns)

    def _optimum(self) -> Model:
        if not self._problem.task.has_labels:
            raise ValueError(tr("this needs two classes"))
        if not self.converged:
            raise ValueError(tr("this needs the optimum, and the run stopped early"))
        return self._model


class RegressionSolution(_Machine):
    """It holds the f of a regression. `alpha` holds each point's α − α*, and `slack` how far it is outside the tube.

    `y` holds the targets. In `start` and `updates`, point i has its α at index 2i and its α* at 2i + 1.
    """

    _model: TubeModel

    def __init__(self, run: Run, columns: tuple[str, ...] | None) -> None:
        super().__init__(run.problem.data, columns)
        self._take(run)
        self.y, self.alpha = self._model.problem.targets, self._model.coefficients
        self.epsilon = run.problem.specification.epsilon

    def predict(self, X: ArrayLike) -> Floats:
        return finish(self._model.values_at(self._points(X if np.ndim(X) != 1 else as_inputs(X))))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return R², the share of the variance of these targets that f explains."""
        return r_squared(as_targets(y, len(predicted := self.predict(X))), predicted)


class MulticlassSolution(_Fitted, _Classifier):
    """Its `machines` vote. Each is the `Solution` of two classes, or of one class against the rest."""

    def __init__(self, fitted: Fit, classes: Sequence[Any], columns: tuple[str, ...] | None) -> None:
        super().__init__(fitted.data, [classes[each] for each in fitted.data.classes], columns)
        self._fit, self._problem = fitted, fitted.models[0].problem
        self.machines = [Solution(run, pair.names(classes), columns) for pair, run in fitted.runs.items()]
        self.converged, self._every_class = fitted.converged, classes  # a scene's may have no points

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return a column for each class, as scikit-learn does. The largest of a row is that of its class."""
        return class_scores(self._fit.pairs, finish(self._fit.values_at(self._points(X))))[self._data.classes].T

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each row's probability of each of `classes`, from those that the calibrated machines give."""
        check_known(np.transpose(values := finish(self._fit.values_at(self._points(X)))))
        return self._calibration.probabilities(values)

    @cached_property
    def _calibration(self) -> Calibration:
        return finish(calibrate(self._fit.specification, self._data, self._fit.models))

    def __repr__(self) -> str:
        return self._described(f"{len(self.classes)} classes", "converged" if self.converged else "stopped early")

    def _repr_png_(self) -> Png | None:
        return solution_picture(self._fit.specification, self._data, self._every_class, self.columns)


class LinearSolution(_Classifier):
    """It is another learner's f(x) = w·x + b. `margin` is 2/‖w‖, and `mistakes` counts the perceptron's updates."""

    def __init__(
        self, line: LinearModel, data: Dataset, classes: Sequence[Any], columns: tuple[str, ...] | None
    ) -> None:
        super().__init__(data, classes, columns)
        self._line = line
        self.w, self.b, self.margin, self.mistakes = line.w, line.b, line.margin, line.mistakes

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return f at each row of an (n, d) array, which is in the data's own units."""
        return finish(self._line.values_at(self._points(X)))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self._data.y)} points, ‖w‖ = {np.linalg.norm(self.w):g}, b = {self.b:g}>"


class LogisticSolution(LinearSolution):
    """Logistic regression's f is its log-odds, and so needs no calibration."""

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each row's probability of each of `classes`."""
        return LOGISTIC(np.outer(self.decision_function(X), (-1, 1)))


type AnySolution = Solution | MulticlassSolution | RegressionSolution


def solution_of(fitted: Fit, classes: Sequence[Any], columns: tuple[str, ...] | None) -> AnySolution:
    """Wrap a fit in which every machine has a model."""
    if len(fitted.runs) > 1:
        return MulticlassSolution(fitted, classes, columns)
    ((pair, run),) = fitted.runs.items()
    if run.problem.task.has_targets:
        return RegressionSolution(run, columns)
    return Solution(run, pair.names(classes) if run.problem.task.has_labels else (-1, 1), columns)


def check_ending(run: Run) -> None:
    """Raise an error for a run that has no answer, and warn of one that stopped early."""
    if refusal := run.refusal:
        raise refusal
    if run.model is None:
        raise ValueError(run.reason)
    if not run.model.converged:
        warnings.warn(run.reason, RuntimeWarning, skip_file_prefixes=_OUR_FILES)


def check_known(values: Floats) -> None:
    """Refuse values of f, with a row for each point, that give no class."""
    if (unknown := np.isnan(values)).any():
        raise ValueError(tr("the formula is not finite at row {row} of X", row=int(np.nonzero(unknown)[0][0])))
