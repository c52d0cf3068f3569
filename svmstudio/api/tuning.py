"""`tune` lets scripts choose C and γ by cross-validation."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from svmstudio.api.fitting import checked_request
from svmstudio.api.pictures import Png, drawn
from svmstudio.core.arrays import Floats
from svmstudio.core.data.dataset import as_points
from svmstudio.core.data.labels import encode
from svmstudio.core.models.binary.by_hand import as_pairs
from svmstudio.core.selection.folds import USUAL_FOLDS, Fold
from svmstudio.core.selection.grid_search import NO_BEST, SCORINGS, CrossValidation, GridSearch
from svmstudio.language import tr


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
    baseline: float  # the score of always answering with the largest class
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
    **settings: Any,
) -> Tuning:
    """Score each C and γ on points that the fit has not seen. `settings` are those of `fit`.

    `C` defaults to 13 values from 0.001 to 1,000, and `gamma` to as many around its own default. `folds` is how many
    seeded, stratified folds to make, or a list of (train, test) indices. `scoring` is "accuracy" or "balanced"; None
    means "balanced" where the classes' weights differ, and "accuracy" elsewhere.
    It raises `ValueError` for bad input, and if no cell has an answer.
    """
    if scoring is not None and scoring not in SCORINGS:
        raise ValueError(tr("scoring is one of {names}, not {name!r}", names=", ".join(SCORINGS), name=scoring))
    points = as_points(X, None)
    as_pairs(settings.pop("pairs", ()), len(points))  # they change the route alone, and so no score
    specification, data = checked_request(points, *encode(y, len(points)), settings | {"seed": seed})
    search = GridSearch.checked(CrossValidation.of(specification, data, folds), C, gamma)
    search.measure_on_all_cores()
    if not (tuning := tuning_of(search, scoring, has_gamma=gamma is not None)).best:
        raise ValueError(tr(NO_BEST))
    return tuning


def tuning_of(search: GridSearch, scoring: str | None, has_gamma: bool) -> Tuning:
    """Sum up a finished search. `best` is empty if no cell has an answer."""
    validation = search.validation
    scoring, has_gamma = scoring or validation.usual_scoring, has_gamma or validation.specification.has_gamma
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
