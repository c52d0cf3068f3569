"""`tune` lets scripts choose C and γ by cross-validation."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from svmstudio.api.fitting import checked_request, regression_request
from svmstudio.core.arrays import Floats
from svmstudio.core.data.dataset import as_inputs, as_points
from svmstudio.core.data.labels import encode
from svmstudio.core.models.binary.by_hand import as_pairs
from svmstudio.core.selection.folds import USUAL_FOLDS, Fold
from svmstudio.core.selection.grid_search import NO_BEST, CrossValidation, GridSearch
from svmstudio.language import tr
lazy from svmstudio.api.pictures import Png, drawn


@dataclass(frozen=True, eq=False, repr=False)
class Tuning:
    """`scores` and `spread` are the mean and standard deviation over `folds`, with a row for each `C` and a column
    for each `gamma`. They are NaN where there is no answer.

    `best` is ready for `fit(X, y, **settings, **best)`.
    """

    C: list[float]
    gamma: list[float | None]  # [None] for a kernel that has no γ, unless some were given
    scores: Floats
    spread: Floats
    best: dict[str, float | None]
    best_score: float
    scoring: str
    baseline: float  # the score of a constant answer
    folds: list[Fold]

    def __repr__(self) -> str:
        best = "".join(f", {name} = {value:g}" for name, value in self.best.items() if value is not None)
        return f"<Tuning: {len(self.C)} × {len(self.gamma)} cells, best {self.scoring} {self.best_score:.4g}{best}>"

    def _repr_png_(self) -> Png | None:
        return drawn(self)


def tune(
    X: ArrayLike,
    y: ArrayLike,
    C: ArrayLike | None = None,
    gamma: ArrayLike | None = None,
    folds: int | Iterable[Any] = USUAL_FOLDS,
    scoring: str | None = None,
    seed: int = 0,
    epsilon: float | None = None,
    **settings: Any,
) -> Tuning:
    """Score each C and γ on points that the fit has not seen. `settings` are those of `fit`.

    `C` defaults to 13 values from 0.001 to 1,000, and `gamma` to as many around its own default. `folds` is how many
    seeded, stratified folds to make, or a list of (train, test) indices. `scoring` is "accuracy", "balanced", "f1" or
    "auc"; None means "balanced" where the classes' weights differ, and "accuracy" elsewhere.
    With `epsilon`, `y` holds the targets of a regression, the score is R², and the usual C are in the targets' units.
    It raises `ValueError` for bad input, and if no cell has an answer.
    """
    points = as_points(X, None) if epsilon is None else as_inputs(X)
    as_pairs(settings.pop("pairs", ()), len(points))  # they change the route alone, and so no score
    if epsilon is None:
        specification, data = checked_request(points, *encode(y, len(points)), settings | {"seed": seed})
    else:
        specification, data = regression_request(points, y, settings | {"seed": seed, "epsilon": epsilon})
    search = GridSearch.checked(CrossValidation.of(specification, data, folds), C, gamma, scoring)
    search.measure_on_all_cores()
    if not (tuning := tuning_of(search, has_gamma=gamma is not None)).best:
        raise ValueError(tr(NO_BEST))
    return tuning


def tuning_of(search: GridSearch, has_gamma: bool) -> Tuning:
    """Sum up a finished search of one scoring. `best` is empty if no cell has an answer."""
    validation = search.validation
    (scoring,), has_gamma = search.by_fold, has_gamma or validation.specification.has_gamma
    cell = search.best(scoring)
    return Tuning(
        search.Cs.tolist(),
        search.gammas.tolist() if has_gamma else [None],
        search.mean(scoring),
        search.spread(scoring),
        {"C": cell.C, "gamma": cell.gamma if has_gamma else None} if cell else {},
        cell.score if cell else math.nan,
        scoring,
        validation.baseline(scoring),
        validation.folds,
    )
