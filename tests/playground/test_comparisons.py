import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

import svmstudio
from svmstudio.analysis.field import View
from svmstudio.core.arrays import finish
from svmstudio.playground import c_path, comparisons, edits, notes
from svmstudio.playground.frame import Frame
from svmstudio.playground.samples import Recipe
from svmstudio.playground.scene import Settings
from svmstudio.playground.what_if import without
from tests.formats.documents import plain


def sample(name="overlap", size=60, **settings):
    return edits.sample_scene(Recipe(name, size), Settings(**settings))


def solved(scene):
    return finish(comparisons.solve_aside(scene, None))


def fresh_fit(scene):
    kernel = scene.settings.active_kernel
    return svmstudio.fit(scene.points, scene.y, scene.settings.active_C, kernel.name, kernel.gamma)


def test_a_sample_gets_fresh_test_points_and_keeps_its_own():
    scene = sample()
    tested = comparisons.with_test_points(scene)
    assert tested.poses_same_problem(scene) and len(tested.test_y) == 60
    assert not np.isin(tested.test_X, scene.X).any()
    assert comparisons.without_test_points(tested).X is scene.X


def test_a_split_is_seeded_takes_a_quarter_of_each_class_and_gives_it_back():
    scene = edits.standardise(replace(sample("unequal", 96), recipe=None), True)
    split = comparisons.with_test_points(scene)
    assert ((split.test_y > 0).sum(), (split.test_y < 0).sum(), len(split.y)) == (3, 21, 72)
    assert not np.isin(split.test_X, split.X).any()
    assert np.array_equal(split.test_X, comparisons.with_test_points(scene).test_X)
    back = comparisons.without_test_points(split)
    assert plain(back) == plain(scene)


def test_too_few_points_are_not_split():
    assert not comparisons.can_test(sample("xor", 4))


def test_a_pin_never_holds_an_older_pin():
    scene = sample()
    model = solved(scene).solution
    pinned = comparisons.pin(comparisons.pin(scene, model), model).pinned
    assert pinned.scene.pinned is None and np.allclose(pinned.model.values, model.values)


@pytest.mark.parametrize("settings", [{}, {"mode": "kernel"}, {"mode": "kernel", "kernel": "sigmoid"}])
def test_what_if_is_a_fresh_fit_without_the_points(settings):
    run = solved(sample(**settings))
    rows = run.solution.support[[0, 3, -1]]
    model = finish(without(run, rows, View())).field.model
    assert np.allclose(model.values, fresh_fit(edits.remove(run.scene, rows)).values, atol=1e-4)
    assert not np.allclose(model.values, np.delete(run.solution.values, rows), atol=1e-3)


def test_what_if_has_a_sentence_for_each_ending():
    def sentence(scene, rows):
        run, rows = solved(scene), np.array(rows)
        return notes.what_if(Frame(scene, run), rows, finish(without(run, rows, View()))).text

    three, xor = sample("three", 3, mode="hard"), sample("xor", 4, mode="hard")
    assert "only support vectors matter" in sentence(three, [1])
    assert sentence(three, [0]).startswith("Margin 2.83 → 3.61, turned 11.3°")  # √8 to √13; atan(3/2) − 45°
    assert "both classes" in sentence(three, [2])
    assert "with margin 0.707" in sentence(xor, [3])
    assert "cannot be separated" in sentence(edits.add(xor, np.array([[5.0, 5.0]]), -1), [4])


@pytest.mark.parametrize("settings", [{"mode": "hard"}, {"mode": "kernel"}, {"mode": "kernel", "kernel": "sigmoid"}])
def test_each_point_of_the_path_is_a_fresh_fit(settings):
    scene, readings = comparisons.with_test_points(sample(**settings)), []
    values = c_path.stops(*c_path.decades(1))
    finish(c_path.follow(scene, values, readings))
    assert [reading.C for reading in readings] == values
    for reading in readings:
        truth = fresh_fit(c_path.at_C(scene, reading.C))
        assert reading.margin == pytest.approx(truth.margin or math.nan, rel=1e-3, nan_ok=True)
        assert reading.slack == pytest.approx(truth.slack.sum(), rel=1e-3, abs=1e-4)
        assert (reading.free, reading.bound) == (truth.free.sum(), truth.bound.sum())
        assert reading.shares == pytest.approx(truth.alpha / reading.C, abs=1e-2)
        assert reading.training_error == pytest.approx(100 * np.mean(truth.predict(scene.X) != scene.y))
        assert reading.test_error == pytest.approx(100 * np.mean(truth.predict(scene.test_X) != scene.test_y))


def test_test_errors_under_standardise_match_scikit_learn():
    scene = sample()
    scene = edits.standardise(comparisons.with_test_points(replace(scene, X=scene.X * (1, 1e4), recipe=None)), True)
    peer = SVC(kernel="linear", tol=1e-8).fit(scene.points, scene.y)
    errors = finish(comparisons.count_test_errors(scene, solved(scene).solution))
    assert errors == (peer.predict(scene.to_canvas(scene.test_X)) != scene.test_y).sum() < 7


def test_the_path_widens_to_take_in_C():
    assert [c_path.decades(C) for C in (1, math.inf, 2e4, 1e-5, 1e99)] == [(-3, 3), (-3, 3), (-3, 5), (-5, 3), (-3, 8)]
