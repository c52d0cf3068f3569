"""Test points, which a solution is scored on and has never seen."""

from dataclasses import replace

import numpy as np

from svmstudio.core.arrays import Indices, Work
from svmstudio.core.limits import check_point_count
from svmstudio.core.model import Errors, Model
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene

SPLIT_SEED = 0


def can_test(scene: Scene) -> bool:
    """Whether there are test points to be had: a split needs three points of one class."""
    positive = np.count_nonzero(scene.y > 0)
    return scene.random_recipe is not None or bool(max(positive, len(scene.y) - positive) >= 3)


def with_test_points(scene: Scene) -> Scene:
    """Fresh draws for a random sample. Other data gives up a seeded quarter of each class."""
    if len(scene.test_y) or not can_test(scene):
        return scene
    if recipe := scene.random_recipe:
        test_X, test_y = recipe.draw(fresh=True)
        return replace(scene, test_X=test_X, test_y=test_y)
    held = _quarter(scene)
    return replace(edits.remove(scene, held), test_X=scene.X[held], test_y=scene.y[held], test_ids=scene.ids[held])


def _quarter(scene: Scene) -> Indices:
    rng = np.random.default_rng(SPLIT_SEED)
    classes = (np.flatnonzero(scene.y == sign) for sign in (-1, 1))
    return np.sort(np.concatenate([rng.permutation(rows)[: (len(rows) + 1) // 4] for rows in classes]))


def without_test_points(scene: Scene) -> Scene:
    """Fresh draws are dropped. The points of a split come back to their places."""
    bare = replace(scene, test_X=scene.test_X[:0], test_y=scene.test_y[:0], test_ids=scene.test_ids[:0])
    if not len(scene.test_ids):
        return bare
    check_point_count(len(scene.y) + len(scene.test_y))
    X, y = np.vstack([scene.X, scene.test_X]), np.append(scene.y, scene.test_y)
    ids = np.append(scene.ids, scene.test_ids)
    order = np.argsort(ids)
    return replace(bare, X=X[order], y=y[order], ids=ids[order])


def count_test_errors(scene: Scene, model: Model) -> Work[Errors]:
    if not len(scene.test_y):
        return Errors()
    return Errors.of((yield from model.values_at(scene.to_canvas(scene.test_X))), scene.test_y)
