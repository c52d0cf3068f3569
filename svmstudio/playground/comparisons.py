"""What a solution is compared with: a pinned boundary, points it has never seen, and the optimum of another scene."""

from dataclasses import replace

import numpy as np

from svmstudio.core.arrays import Indices, Work
from svmstudio.core.limits import check_point_count
from svmstudio.core.model import Model
from svmstudio.playground import edits
from svmstudio.playground.run import Run
from svmstudio.playground.samples import SAMPLES, Recipe
from svmstudio.playground.scene import Pinned, Scene

SPLIT_SEED = 0


def pin(scene: Scene, model: Model) -> Scene:
    """Keep `model`, which is this scene's optimum, while the scene changes."""
    return replace(scene, pinned=Pinned(unpin(scene), model.alpha))


def unpin(scene: Scene) -> Scene:
    return replace(scene, pinned=None)


def random_recipe(scene: Scene) -> Recipe | None:
    """The source of fresh points, if the scene has one."""
    return scene.recipe if scene.recipe and SAMPLES[scene.recipe.name].random else None


def can_test(scene: Scene) -> bool:
    """Whether there are test points to be had: a split needs three points of one class."""
    positive = np.count_nonzero(scene.y > 0)
    return random_recipe(scene) is not None or bool(max(positive, len(scene.y) - positive) >= 3)


def with_test_points(scene: Scene) -> Scene:
    """Fresh draws for a random sample. Other data gives up a seeded quarter of each class."""
    if len(scene.test_y) or not can_test(scene):
        return scene
    if recipe := random_recipe(scene):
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


def count_test_errors(scene: Scene, model: Model) -> Work[int]:
    if not len(scene.test_y):
        return 0
    values = yield from model.values_at(scene.to_canvas(scene.test_X))
    return int(np.count_nonzero((values >= 0) != (scene.test_y > 0)))


def solve_aside(scene: Scene, near: Run | None) -> Work[Run]:
    """Solve a scene that is not the one on show, starting from a run `near` it. Nobody watches, so any step will do."""
    scene = edits.configure(scene, pairs_only=False)
    run = Run(scene, near)
    yield from run.perform()
    if not run.trusted:
        run = Run(scene)
        yield from run.perform()
    return run
