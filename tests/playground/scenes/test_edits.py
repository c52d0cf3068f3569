import math
from dataclasses import replace

import numpy as np
import pytest

from svmstudio.core.arrays import finish
from svmstudio.core.data.weights import in_ratio
from svmstudio.core.models.binary.run import train, warm_start
from svmstudio.playground.scenes import edits, held_out, history
from svmstudio.playground.scenes.history import History
from svmstudio.playground.scenes.samples import SAMPLES, Recipe
from tests.playground.solved import solved
from tests.ui.scenes import sample, scene_of, three_points


@pytest.mark.parametrize("name", [name for name, each in SAMPLES.items() if each.random])
def test_a_recipe_always_draws_the_same_points(name):
    X, y = Recipe(name, 50, seed=3).draw()
    labels = {"three_classes": {-1, 1, 2}, "one_class": {1}}.get(
        name, {1} if SAMPLES[name].task.has_targets else {-1, 1}
    )
    assert X.shape == (50, 2) and set(y) == labels
    assert np.array_equal(X, Recipe(name, 50, seed=3).draw()[0])
    assert not np.array_equal(X, Recipe(name, 50, seed=4).draw()[0])


def test_gamma_and_scaling_do_not_follow_edits():
    scene = edits.standardise(sample("moons", 40, mode="kernel"), True)
    edited = edits.add(scene, np.array([[30.0, 30.0]]), 1)
    assert edited.settings.gamma == scene.settings.gamma == pytest.approx(0.5)
    assert np.array_equal(edited.points[:-1], scene.points) and edited.points[-1] == pytest.approx([30, 30])


def test_standardising_a_constant_column_stays_finite():
    scene = edits.standardise(scene_of([(0.1, 1), (0.1, 2)], [(0.1, 3)]), True)
    assert scene.points == pytest.approx(np.array([[0, -(1.5**0.5)], [0, 0], [0, 1.5**0.5]]))


def test_a_setting_that_the_new_mode_cannot_have_goes_back_to_its_default():
    hard = three_points(mode="kernel", C=math.inf)
    assert edits.configure(hard, mode="soft").settings.C == edits.configure(hard, kernel="sigmoid").settings.C == 1
    assert edits.configure(three_points(kernel="sigmoid", coef0=-2), kernel="poly").settings.coef0 == 1


def test_a_long_history_still_reaches_the_first_scene(monkeypatch):
    monkeypatch.setattr(history, "MAX_STEPS", 5)
    steps, seen = History(three_points(C=1.0)), []
    for C in range(2, 20):
        steps.push(three_points(C=C))
    while steps.can_undo:
        steps.step(-1)
        seen.append(steps.scene.settings.C)
    assert seen == [18, 17, 16, 1]


def test_a_weight_stays_with_its_point():
    scene = edits.scale_weights(replace(sample("overlap", 40), recipe=None), np.arange(0, 40, 2), 2)
    back = held_out.without_test_points(edits.remove(held_out.with_test_points(scene), np.array([0])))
    grown = edits.add(back, np.zeros((1, 2)), 1)
    assert grown.weights.tolist() == [*(2 - back.ids % 2), 1] and len(back.ids) == 39


@pytest.mark.parametrize("size", [40, 700])
def test_a_warm_start_after_any_change_of_weight_finds_what_a_cold_one_does(size):
    rng, scene = np.random.default_rng(0), sample("overlap", size, mode="kernel")
    run = solved(scene)
    for _ in range(30):
        ids = rng.choice(scene.ids, size // 5, replace=False)
        scene = edits.set_weights(scene, ids, rng.choice([0, 0.01, 1, 8], len(ids)))
        scene = edits.configure(
            scene, C=rng.choice([0.1, 1, 1, 10]), class_weights=in_ratio(scene.y, rng.uniform(0.2, 5))
        )
        run = finish(train(scene.problem, warm_start(scene.problem, run)))
        assert run.optimum.values == pytest.approx(solved(scene).optimum.values, abs=1e-3)
