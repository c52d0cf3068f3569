"""A solution is scored on test points, which it has never seen."""

from dataclasses import replace

import numpy as np

from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.data.labels import class_sizes
from svmstudio.core.limits import check_point_count
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.rivals import LinearModel
from svmstudio.core.tasks.classification import Errors
from svmstudio.core.tasks.regression import r_squared
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene


def can_test(scene: Scene) -> bool:
    """Say whether there are test points to be had: a split needs three points of one class."""
    return scene.random_recipe is not None or bool(max(class_sizes(scene.data.of_present(scene.training.y))) >= 3)


def with_test_points(scene: Scene) -> Scene:
    """Draw fresh points for a random sample. Other data gives up a seeded quarter of each class."""
    if len(scene.test_y) or not can_test(scene):
        return scene
    if recipe := scene.random_recipe:
        return edits.with_new_tests(scene, *recipe.draw(fresh=1 + scene.test_seed))
    return holding_out(scene, _quarter(scene))


def holding_out(scene: Scene, rows: Indices) -> Scene:
    return replace(edits.remove(scene, rows), test_X=scene.X[rows], test_y=scene.y[rows], test_ids=scene.ids[rows])


def _quarter(scene: Scene) -> Indices:
    rng = np.random.default_rng(scene.test_seed)
    present = scene.data.of_present(np.arange(len(scene.y)))
    classes = (present[scene.training.y[present] == sign] for sign in np.unique(scene.training.y))
    return np.sort(np.concatenate([rng.permutation(rows)[: (len(rows) + 1) // 4] for rows in classes]))


def without_test_points(scene: Scene) -> Scene:
    """The points of a split come back to their places. Any others are dropped."""
    bare = replace(scene, test_X=scene.test_X[:0], test_y=scene.test_y[:0], test_ids=scene.test_ids[:0], test_source="")
    if not scene.is_split:
        return bare
    check_point_count(len(scene.all_ids))
    order = np.argsort(scene.all_ids)
    return replace(bare, X=scene.all_X[order], y=scene.all_y[order], ids=scene.all_ids[order])


def drawn_again(scene: Scene) -> Scene:
    return with_test_points(replace(without_test_points(scene), test_seed=scene.test_seed + 1))


def values_at_tests(scene: Scene, model: Model | LinearModel) -> Work[Floats]:
    return model.values_at(scene.test_inputs)


def count_test_errors(scene: Scene, model: Model) -> Work[Errors]:
    if not len(scene.test_y):
        return Errors()
    return Errors.of((yield from values_at_tests(scene, model)), scene.test_y)


def score_on_tests(scene: Scene, model: Model | LinearModel) -> Work[float]:
    """Return the R² of a regression."""
    return r_squared(scene.test_X[:, 1], (yield from values_at_tests(scene, model)))


def result_on_tests(scene: Scene, model: Model) -> Work[Errors | float]:
    """Return the errors, or of a regression its R²."""
    return (score_on_tests if scene.task.has_targets else count_test_errors)(scene, model)
