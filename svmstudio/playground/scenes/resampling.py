"""Draw other data that could as well have been the scene's. The seeds are fixed, so a drag changes little."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.scene import MAX_RESAMPLES, PointWeights, Scene

USUAL_RESAMPLES = 20
FIRST_DRAW = 1_000_000  # of a recipe, far past those of the test points

_drawn = lru_cache(maxsize=MAX_RESAMPLES + 1)(Recipe.draw)


def resample(scene: Scene, number: int) -> Scene:
    """Draw a random sample afresh, but for the points that the user has placed. Bootstrap any other data."""
    recipe = scene.random_recipe
    if recipe is None or 2 * len(rows := _as_drawn(scene, recipe)) < len(scene.y):
        return _bootstrap(scene, number)
    X, y = scene.X.copy(), scene.y.copy()
    X[rows], y[rows] = (each[scene.ids[rows]] for each in _drawn(recipe, FIRST_DRAW + number))
    return replace(scene, X=X, y=y)


@lru_cache(maxsize=1)  # each of a scene's resamples asks
def _as_drawn(scene: Scene, recipe: Recipe) -> Indices:
    """Return the rows that still hold what the recipe gave."""
    X, y = _drawn(recipe, 0)
    ids = scene.ids[scene.ids < len(y)]
    return np.flatnonzero((scene.X[: len(ids)] == X[ids]).all(axis=1) & (scene.y[: len(ids)] == y[ids]))


def _bootstrap(scene: Scene, number: int) -> Scene:
    """Draw with replacement within each class. A point's weight is multiplied by the times that it is drawn."""
    weights = scene.weights_of(scene.ids)
    counts: Floats = np.zeros(len(weights))
    for place, label in enumerate(np.unique(scene.training.y)):
        rows = np.flatnonzero((scene.training.y == label) & (weights > 0))
        picks = np.random.default_rng([number, place]).random(len(rows)) * len(rows)
        counts[rows] = np.bincount(picks.astype(int), minlength=len(rows))
    return replace(scene, point_weights=PointWeights(scene.ids, weights * counts)) if len(counts) else scene
