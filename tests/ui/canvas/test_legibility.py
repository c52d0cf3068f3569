from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QColor
from sklearn.svm import SVC

from svmstudio.core.data.labels import LABELS
from svmstudio.playground.scenes import edits, held_out
from svmstudio.playground.scenes.settings import Settings
from svmstudio.ui.canvas.layers import errors
from tests.ui.canvas.test_layers import colour_at
from tests.ui.scenes import sample, three_points


def three_clouds():
    classes = np.arange(90) % 3
    X = np.array([(0, 0), (3, 0), (1.5, 2.6)])[classes] + np.random.default_rng(0).normal(0, 0.9, (90, 2))
    return edits.new_scene(X, np.take(LABELS, classes), Settings("kernel"), classes=("ash", "elm", "oak"))


@pytest.mark.parametrize(
    "scene", [sample("moons", 60, 3, mode="kernel"), sample("moons", 600, 3, mode="kernel", gamma=7), three_clouds()]
)
def test_the_crosses_are_on_the_points_that_scikit_learn_gets_wrong(launch, monkeypatch, scene):
    user, crossed = launch(scene := held_out.with_test_points(scene)), []
    user.calm()
    monkeypatch.setattr(errors, "draw_marks", lambda _, picture, pixels, mark: crossed.append(pixels))
    user.canvas.grab()
    peer = SVC(gamma=scene.settings.gamma, tol=1e-9, break_ties=True).fit(scene.X, scene.y)
    wrong = peer.predict(scene.all_X) != scene.all_y
    assert wrong[: len(scene.y)].any() and wrong[len(scene.y) :].any()
    assert user.canvas.picture.from_pixels(crossed[-1]) == pytest.approx(scene.all_X[wrong])
    user.key("H")
    user.canvas.grab()
    assert not len(crossed[-1])


@pytest.mark.parametrize("settings", [{"mode": "kernel", "gamma": 30, "C": 1e-4}, {"C": 1e-4}])
def test_a_region_is_tinted_however_small_f_is(launch, settings):
    scene = edits.remove(three_points(**settings), [1])
    user = launch(edits.add(edits.add(scene, scene.X[:1] + 0.1, 1), scene.X[1:] - 0.1, -1))
    user.window.commands["theme_light"].trigger()
    user.session.set_look(layers=frozenset({"shading"}))
    user.calm()
    model = user.session.frame.model
    assert np.abs(model.values).max() < 0.01
    blue, orange = (QColor(colour_at(user, place)) for place in ((2.85, 3.15), (1.15, 0.85)))
    assert blue.blue() - blue.red() > 12 and orange.red() - orange.blue() > 12


def test_the_whole_classifier_is_drawn_with_no_machine_in_focus(launch):
    user = launch(scene := three_clouds())
    user.calm()
    frame = user.session.frame
    user.canvas.show_picture(frame=replace(frame, scene=scene, model=None, field=None))
    hues = [QColor(colour_at(user, place)).hue() for place in ((-1.5, -1.5), (4.5, -1.5), (1.5, 4.5))]
    assert hues == pytest.approx([QColor(ink).hue() for ink in user.canvas.picture.theme.classes[:3]], abs=12)
