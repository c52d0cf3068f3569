"""The `fit` functions check what a script gives, and raise an error where a run finds no answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.api.solutions import MulticlassSolution, RegressionSolution, Solution, check_ending, solution_of
from svmstudio.core.arrays import Floats, finish
from svmstudio.core.data.dataset import Dataset, as_inputs, as_points, as_targets, column_names
from svmstudio.core.data.labels import encode
from svmstudio.core.data.weights import as_weights, check_both_weigh
from svmstudio.core.limits import check_point_count
from svmstudio.core.models.binary.by_hand import as_pairs
from svmstudio.core.models.fitting import fit_model
from svmstudio.core.models.options import as_number, read_options
from svmstudio.core.models.specification import Specification
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.language import tr


def fit(
    X: ArrayLike,
    y: ArrayLike,
    C: float = Specification.C,
    kernel: str = Specification.kernel,
    gamma: float | None = Specification.gamma,
    degree: int = Specification.degree,
    coef0: float = Specification.coef0,
    tol: float = Specification.tol,
    pairs_only: bool = Specification.pairs_only,
    *,
    standardize: bool = False,
    class_weight: str | Mapping[Any, float] | None = None,
    sample_weight: ArrayLike | None = None,
    rule: str = Specification.rule,
    pairs: Iterable[tuple[int, int]] = (),
    seed: int = Specification.seed,
    formula: str | None = None,
    multiclass: str = Specification.multiclass,
) -> Solution | MulticlassSolution:
    """Train a support vector machine on (n, d) points, from α = 0.

    Of two classes, the positive one is the label that means plus or yes, or else the one that sorts last. Up to 100
    vote as `multiclass` says: "ovo" or "ovr". `C=math.inf` is the hard margin. `gamma` defaults to
    1/Σ var xₖ, and to its square root for the Laplacian. `tol` bounds the largest KKT violation and the
    relative duality gap. `pairs_only` forbids joint steps. `class_weight` is "balanced" or maps classes to weights, and
    `sample_weight` has one for each point; both multiply C, and a point of weight 0 is absent. `pairs` of indices
    are updated first, and then `rule` chooses: "second-order", "max-violation", "platt" or "random", with `seed`.
    With `standardize` the columns are solved with mean 0 and spread 1, and `predict` still takes the data's units.
    `kernel="custom"` takes a `formula` in x1, x2, z1, z2 and gamma; `kernel="features"` takes a list in x1 and x2.

    It raises `ValueError` for bad input or numbers too large for float64, and `NotSeparableError` when
    no hard margin exists. It warns if the run stops early.
    """
    options = dict(locals())
    points = as_points(options.pop("X"), None)
    labels, classes = encode(options.pop("y"), len(points))
    return fit_labelled(points, labels, classes, column_names(X), options)


def fit_one_class(
    X: ArrayLike,
    nu: float = Specification.nu,
    kernel: str = ONE_CLASS.usual_kernel,
    gamma: float | None = None,
    **settings: Any,
) -> Solution:
    """Find the outliers among (n, d) points: f is negative on them, and `predict` gives −1 there and +1 elsewhere.

    At most the share `nu` of the points lie outside, and at least that share are support vectors. The multipliers are
    in LIBSVM's scale, from 0 to 1. The other `settings` are those of `fit`, but for `C` and `class_weight`.
    """
    if not len(points := as_points(X, None)):
        raise ValueError(tr("X has no points"))
    options = settings | {"nu": as_number("nu", nu), "kernel": kernel, "gamma": gamma}
    return cast(Solution, fit_labelled(points, np.ones(len(points)), (-1, 1), column_names(X), options))


def fit_regression(
    X: ArrayLike,
    y: ArrayLike,
    C: float = Specification.C,
    epsilon: float = Specification.epsilon,
    kernel: str = Specification.kernel,
    **settings: Any,
) -> RegressionSolution:
    """Find the flattest f that keeps the targets `y` within `epsilon`, and pays C for each unit beyond that.

    `X` may be one-dimensional. With `C=math.inf` every point must be in the tube, or a `NotSeparableError` says which
    cannot. The other `settings` are those of `fit`, but for `class_weight`. `standardize` never scales the targets.
    """
    points = as_inputs(X)
    options = settings | {"C": C, "epsilon": as_number("epsilon", epsilon), "kernel": kernel}
    (run,) = finish(fit_model(*regression_request(points, y, options))).runs.values()
    check_ending(run)
    return RegressionSolution(run, column_names(X))


def regression_request(X: Floats, y: ArrayLike, options: dict[str, Any]) -> tuple[Specification, Dataset]:
    targets = as_targets(y, len(X))
    specification, data = checked_request(X, np.ones(len(X)), (-1, 1), options)
    return specification, replace(data, targets=targets)


def checked_request(
    X: Floats, y: Floats, classes: Sequence[Any], options: dict[str, Any]
) -> tuple[Specification, Dataset]:
    """Check a script's options against its points, whose labels `y` stand for the values in `classes`."""
    check_point_count(len(y))
    if len(classes) < 2:
        raise ValueError(tr("y must have at least two distinct values, not {count}", count=len(classes)))
    if (weights := options.pop("sample_weight", None)) is not None:
        check_both_weigh(weights := as_weights(weights, len(y)), y, classes)
    data = Dataset.of(X, y, weights)
    data = data.standardised() if options.pop("standardize", False) else data
    return Specification(**read_options(options, classes)), data


def fit_labelled(
    X: Floats, y: Floats, classes: Sequence[Any], columns: tuple[str, ...] | None, options: dict[str, Any]
) -> Solution | MulticlassSolution:
    if options.get("epsilon") is not None:
        raise ValueError(tr("epsilon is for regression: use fit_regression"))
    if (first_pairs := as_pairs(options.pop("pairs", ()), len(y))) and len(classes) > 2:
        raise ValueError(tr("pairs are those of one machine, and {count} classes have several", count=len(classes)))
    fitted = finish(fit_model(*checked_request(X, y, classes, options), first_pairs=first_pairs))
    for run in fitted.runs.values():
        check_ending(run)
    return cast(Solution | MulticlassSolution, solution_of(fitted, classes, columns))
