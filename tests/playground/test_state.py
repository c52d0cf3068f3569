import math

import numpy as np
import pytest

from svmstudio.playground import edits, history, words
from svmstudio.playground.history import History
from svmstudio.playground.playback import Playback
from svmstudio.playground.samples import SAMPLES, Recipe
from tests.ui.scenes import sample, scene_of, three_points


@pytest.mark.parametrize("name", [name for name, each in SAMPLES.items() if each.random])
def test_a_recipe_always_draws_the_same_points(name):
    X, y = Recipe(name, 50, seed=3).draw()
    assert X.shape == (50, 2) and set(y) == {-1, 1}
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


@pytest.mark.parametrize(("total", "ticks"), [(4, 32), (1_000_000, 128)])
def test_auto_speed_shows_few_updates_and_hurries_through_many(total, ticks):
    playback = Playback()
    for _ in range(ticks):
        assert playback.position < total
        playback.advance(1 / 64, total)
    assert playback.position == total


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (-0.25, "−0.25"), (999.7, "1,000"), (2e-6, "2e−6"), (3e12, "3e12"), (math.inf, "∞")],
)
def test_numbers(value, text):
    assert words.number(value) == text
