"""Offer SVM Studio's solver as scikit-learn estimators, with scikit-learn's parameter names and defaults."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.api.fitting import fit_labelled, fit_one_class, fit_regression
from svmstudio.api.solutions import MulticlassSolution, RegressionSolution, Solution, check_known
from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.data.dataset import Dataset, as_points
from svmstudio.core.data.labels import LABELS, MAX_FITTED_CLASSES, check_class_count
from svmstudio.core.data.weights import as_weights
from svmstudio.core.models.options import OPTIONS
from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.multiclass import ONE_AGAINST_ONE, class_scores, count_votes, decide
from svmstudio.language import tr

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, OutlierMixin, RegressorMixin
    from sklearn.utils.class_weight import compute_class_weight
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError("svmstudio.estimator needs scikit-learn 1.10 or newer: pip install scikit-learn") from error

__all__ = ["SVC", "SVR", "OneClassSVM"]


@dataclass(kw_only=True, eq=False, repr=False)
class _SVM(BaseEstimator):
    """The three estimators share these parameters, and describe their machines in the same way."""

    kernel: str = "rbf"
    degree: int = 3
    gamma: str | float = "scale"
    coef0: float = 0.0
    tol: float = 1e-3
    formula: str | None = None
    # These are LIBSVM's, and change nothing.
    shrinking: bool = True
    cache_size: float = 200
    verbose: bool = False
    max_iter: int = -1

    def _options(self, X: Floats, sample_weight: ArrayLike | None) -> dict[str, Any]:
        """Return the parameters that `fit` has, with scikit-learn's names for γ worked out."""
        options = {name: value for name, value in self.get_params().items() if name in OPTIONS}
        if isinstance(self.gamma, str):
            auto, variance = 1 / X.shape[1], X.var()
            options["gamma"] = {"scale": auto / variance if variance else 1.0, "auto": auto}.get(self.gamma, self.gamma)
        if sample_weight is not None:
            weights = as_weights(np.asarray(sample_weight, float).clip(min=0), len(X))  # as LIBSVM takes a negative one
            if not weights.any():
                raise ValueError(tr("every point has a weight of zero or less"))
            options["sample_weight"] = weights
        return options

    def _describe(
        self, X: Floats, machines: Sequence[Solution | RegressionSolution], support: Indices, sign: float = 1.0
    ) -> None:
        self.shape_fit_ = X.shape
        self.support_, self.support_vectors_ = support.astype(np.int32), X[support]
        self.intercept_ = sign * np.array([each.b for each in machines])
        self.fit_status_ = int(not all(each.converged for each in machines))
        self._w = None if machines[0].w is None else sign * np.array([each.w for each in machines])

    @property
    def coef_(self) -> Floats:
        """Return each machine's w. It is read-only, since writing to it would change no prediction."""
        check_is_fitted(self)
        if self._w is None:
            raise AttributeError(tr("coef_ needs a kernel with an explicit map, such as the linear one"))
        return np.broadcast_to(self._w, self._w.shape)

    def _rows(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, reset=False)


@dataclass(kw_only=True, eq=False, repr=False)
class SVC(ClassifierMixin, _SVM):
    """Classify points into up to 100 classes. `solutions_` holds each two-class machine's `Solution`.

    `shrinking`, `cache_size`, `verbose`, `max_iter` and `random_state` are accepted, and change nothing.
    `multiclass="ovr"` trains each class against the rest, as `OneVsRestClassifier` would. `formula` is as in `fit`.
    """

    C: float = 1.0
    class_weight: str | Mapping[Any, float] | None = None
    decision_function_shape: str = "ovr"
    break_ties: bool = False
    random_state: Any = None
    multiclass: str = ONE_AGAINST_ONE

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise ValueError(tr('decision_function_shape is "ovr" or "ovo"'))
        given, labels = validate_data(self, X, y)
        check_classification_targets(labels)
        points, (names, classes) = as_points(given, None), np.unique(labels, return_inverse=True)
        if len(names) < 2:
            raise ValueError(tr("y has only one class"))
        check_class_count(len(names), MAX_FITTED_CLASSES)
        data, options = Dataset.of(points, np.take(LABELS, classes)), self._options(points, sample_weight)
        class_weights = compute_class_weight(self.class_weight, classes=names, y=labels)
        options["class_weight"] = dict(zip(names.tolist(), class_weights, strict=True))
        solution = fit_labelled(points, data.y, names.tolist(), None, options)
        self.classes_, self.class_weight_ = names, class_weights
        self.solutions_ = solution.machines if isinstance(solution, MulticlassSolution) else [solution]
        self.n_iter_ = np.array([len(each.updates) for each in self.solutions_])
        self._pairs = CLASSIFICATION.class_pairs(data, self.multiclass)
        coefficients = self._coefficients(classes)
        support = np.flatnonzero(coefficients.any(axis=0))
        support = support[np.argsort(classes[support], kind="stable")]
        self.dual_coef_ = coefficients[:, support]
        self.n_support_ = np.bincount(classes[support], minlength=len(names)).astype(np.int32)
        self._describe(points, self.solutions_, support, -1.0 if self._votes_in_pairs else 1.0)
        return self

    @property
    def _votes_in_pairs(self) -> bool:
        """In such a vote, scikit-learn's f is positive for the earlier class of a pair, and ours for the later."""
        return len(self.classes_) > 2 and self._pairs[0].negative is not None

    def _coefficients(self, classes: Indices) -> Floats:
        """Return αy with a column for each point.

        There is a row for each machine, but in a vote of pairs for each class other than the point's, as in LIBSVM.
        """
        in_pairs = self._votes_in_pairs
        table = np.zeros((len(self.classes_) - 1 if in_pairs else len(self._pairs), len(classes)))
        for row, (pair, machine) in enumerate(zip(self._pairs, self.solutions_, strict=True)):
            rows = np.where(machine.y > 0, pair.negative or 0, pair.positive - 1) if in_pairs else row
            table[rows, np.flatnonzero(pair.signs(classes))] = machine.alpha * (-machine.y if in_pairs else machine.y)
        return table

    def _values(self, X: ArrayLike) -> list[Floats]:
        points = self._rows(X)
        return [solution.decision_function(points) for solution in self.solutions_]

    def decision_function(self, X: ArrayLike) -> Floats:
        values = self._values(X)
        if len(values) == 1:
            return values[0]
        if self._votes_in_pairs and self.decision_function_shape == ONE_AGAINST_ONE:
            return -np.column_stack(values)
        return class_scores(self._pairs, values).T

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """As in scikit-learn, a tied vote goes to the first class unless `break_ties`."""
        if self.break_ties and self.decision_function_shape == ONE_AGAINST_ONE:
            raise ValueError(tr('break_ties must be False with decision_function_shape="ovo"'))
        check_known(np.column_stack(values := self._values(X)))
        if self._votes_in_pairs and not self.break_ties:
            return self.classes_[count_votes(self._pairs, values)[0].argmax(axis=0)]
        return self.classes_[decide(self._pairs, values).winners]


class _OneMachine(_SVM):
    def _keep(self, solution: Solution | RegressionSolution) -> None:
        self.solution_, self.n_iter_ = solution, len(solution.updates)
        self.dual_coef_ = solution.alpha[None, solution.support]
        self.n_support_ = np.array([len(solution.support)], np.int32)
        self._describe(solution.X, [solution], solution.support)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        points = self._rows(X)
        return self.solution_.predict(points)


@dataclass(kw_only=True, eq=False, repr=False)
class SVR(RegressorMixin, _OneMachine):
    """Fit a tube of half-width `epsilon` to targets. `solution_` holds the result of `fit_regression`."""

    C: float = 1.0
    epsilon: float = 0.1

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        given, targets = validate_data(self, X, y, y_numeric=True)
        points = as_points(given, None)
        self._keep(fit_regression(points, targets, **self._options(points, sample_weight)))
        return self


@dataclass(kw_only=True, eq=False, repr=False)
class OneClassSVM(OutlierMixin, _OneMachine):
    """Find the outliers among points. `solution_` holds the result of `fit_one_class`."""

    solution_: Solution = field(init=False)
    nu: float = 0.5

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        points = as_points(validate_data(self, X), None)
        self._keep(fit_one_class(points, **self._options(points, sample_weight)))
        self.offset_ = -self.intercept_
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        points = self._rows(X)
        return self.solution_.decision_function(points)

    def score_samples(self, X: ArrayLike) -> Floats:
        return self.decision_function(X) + self.offset_
