import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import svmstudio
from svmstudio.playground.scenes import edits
from tests.ui.scenes import sample, scene_of, three_points
from tests.ui.user import LEFT, PLAIN, RIGHT, SHIFT, pause, wait_until

PIXEL = 0.03


def test_two_clicks_give_the_perpendicular_bisector(launch):
    user = launch(scene_of([], [], mode="hard"))
    assert user.status.startswith("No points")
    user.click((1, 1))
    assert user.settle().model is None and user.status.startswith("One class")
    user.click((-1, -1), RIGHT)
    model = user.settle().model
    assert model.w == pytest.approx([0.5, 0.5], abs=PIXEL)
    assert model.b == pytest.approx(0, abs=PIXEL)


def test_the_keys_choose_the_class(launch):
    user = launch(three_points())
    user.key("2")
    user.click((1, 3))
    user.click((3, 1), RIGHT)
    assert user.session.scene.y[3:].tolist() == [-1, 1]


def test_the_optimum_follows_a_drag_which_is_one_undo_step(launch):
    user = launch(three_points(mode="hard"))
    first, shown = user.session.scene, []
    user.session.frame_changed.connect(lambda: shown.append(user.session.frame))
    user.press((1, 1))
    for x in np.linspace(1.2, 2, 5):
        user.move((x, x))
        assert user.settle().model.margin == pytest.approx((3 - x) * 2**0.5, abs=2 * PIXEL)
    user.release((2, 2))
    assert shown and all(frame.model.converged for frame in shown)
    user.key("Ctrl+Z")
    assert user.session.scene is first and not user.session.history.can_undo
    user.key("Ctrl+Y")
    assert user.session.scene.X[2] == pytest.approx([2, 2], abs=PIXEL)


def test_a_drag_gets_answers_even_when_moves_outpace_the_solver(launch):
    user = launch(sample("spirals", 3000, 2.0, mode="kernel", kernel="laplacian"))
    answers, start = [], user.session.scene.X[0]
    user.window.solved.connect(answers.append)
    user.press(start)
    for step in range(100_000):
        user.move(start + 0.3 + 0.02 * (step % 20))
        pause(0)
        if len(answers) >= 3:
            break
    user.release(start)
    assert len(answers) >= 3
    assert np.array_equal(user.settle().model.problem.X, user.session.scene.X)


def test_select_flip_nudge_and_delete(launch):
    user = launch(three_points())
    user.click((3, 3), RIGHT)
    user.click((1, 1), LEFT, SHIFT)
    assert user.session.selection.tolist() == [0, 2]
    user.key("F")
    assert user.session.scene.y.tolist() == [-1, 1, 1]
    user.key("Right")
    assert (user.session.scene.X[:, 0] > [3, 4, 1]).tolist() == [True, False, True]
    user.key("Esc")
    user.drag((2.5, 2.5), (4.5, 3.5), modifier=SHIFT)
    assert user.session.selection.tolist() == [0, 1]
    user.key("Del")
    assert user.session.scene.y.tolist() == [1]


def test_spray_and_erase_are_one_step_each(launch):
    user = launch(three_points())
    user.push("Spray")
    user.drag((1, 3), (2, 2))
    sprayed = user.session.scene
    assert len(sprayed.y) > 8 and (sprayed.y[3:] == 1).all()
    user.push("Erase")
    user.drag((3, 3), (4, 3))
    assert np.array_equal(user.session.scene.X, sprayed.X[2:])
    user.key("Ctrl+Z", "Ctrl+Z")
    assert len(user.session.scene.y) == 3


def test_only_the_user_moves_the_view_and_both_axes_keep_one_scale(launch):
    user = launch(three_points())
    view = user.canvas.picture.view
    user.click((2, 3))
    user.key("Ctrl+3")
    user.settle()
    assert user.canvas.picture.view == view
    user.drag((2, 1), (3, 1))
    assert user.canvas.picture.view.bounds[0] == pytest.approx(view.bounds[0] - 1, abs=PIXEL)
    at = QPointF(user.canvas.widget_position((3, 3)))
    buttons, keys, phase = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        user.canvas.viewport(), QWheelEvent(at, at, QPoint(), QPoint(0, 480), buttons, keys, phase, False)
    )
    (left, right, bottom, top), width, height = user.canvas.picture.view
    assert right - left < 0.6 * (view.bounds[1] - view.bounds[0])
    assert (right - left) / width == pytest.approx((top - bottom) / height)
    assert (user.canvas.widget_position((3, 3)) - at.toPoint()).manhattanLength() <= 2
    user.key("Home")
    assert user.canvas.picture.view.bounds == pytest.approx(view.bounds)


def test_hover_tells_the_story_unless_the_solution_is_hidden(launch):
    user = launch(three_points(C=0.1))
    user.move((1, 1))
    wait_until(user.canvas.bubble.isVisible)
    assert "α = C = 1/10" in user.canvas.bubble.text() and "pays slack 11/10" in user.canvas.bubble.text()
    user.push("More results")
    assert "Any b from −2/5 to −1/5" in user.window.sidebar.result.formula.text()
    user.key("H")
    assert "α" not in user.canvas.bubble.text() and not user.window.sidebar.result.values.text()


def test_a_point_can_be_hovered_before_its_answer_has_come(launch):
    user = launch(sample("moons", 3_000, mode="kernel", C=100))
    place = np.array([0, 0.9 * user.canvas.picture.view.bounds[3]])
    user.session.edit(edits.add(user.session.scene, place[None], 1))
    assert len(user.session.scene.y) == 3_001 and len(user.session.frame.scene.y) == 3_000
    at, none = QPointF(user.canvas.widget_position(place)), Qt.MouseButton.NoButton  # QTest would let the answer in
    QApplication.sendEvent(user.canvas.viewport(), QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, PLAIN))
    assert not user.canvas.bubble.isVisible()
    wait_until(user.canvas.bubble.isVisible)
    assert user.canvas.bubble.text().startswith("#3001")


@pytest.mark.parametrize(("text", "C"), [("1e3", 1000), ("0,5", 0.5), ("-2", 1), ("many", 1), ("1,000", 1), ("nan", 1)])
def test_typed_values(launch, text, C):
    user = launch(three_points())
    user.type(user.window.sidebar.model.sliders["C"].box, text)
    assert user.settle().model.problem.C == C


def test_a_slider_acts_while_it_moves_and_ends_in_the_hard_margin(launch):
    user = launch(sample("moons", 40, mode="kernel"))
    slider, seen = user.window.sidebar.model.sliders["C"].slider, []
    QTest.mousePress(slider, LEFT, pos=QPoint(20, 9))
    for x in (40, 80, slider.width()):
        QTest.mouseMove(slider, QPoint(x, 9))
        seen.append(user.settle().model.problem.C)
    QTest.mouseRelease(slider, LEFT, pos=QPoint(slider.width(), 9))
    assert seen[0] < seen[1] < seen[2] == np.inf
    user.key("Ctrl+Z")
    assert user.session.scene.settings.C == 1


def test_standardise_is_offered_for_a_sliver_and_keeps_the_original_values(launch):
    X = np.random.default_rng(0).normal(size=(30, 2)) * (10, 30_000) + (40, 70_000)
    user = launch(scene_of(X[X[:, 0] > 40], X[X[:, 0] <= 40]))
    scene = user.session.scene
    assert "drowns" in user.status
    QTest.mouseClick(user.window.timeline.way_out, LEFT)
    expected = svmstudio.fit((scene.X - X.mean(axis=0)) / X.std(axis=0), scene.y)
    assert user.settle().model.w == pytest.approx(expected.w, abs=1e-4)
    assert user.session.scene.X is scene.X


def test_zooming_out_stops_while_the_picture_is_still_true(user):
    user.key(*["-"] * 80)
    left, right, _, _ = user.canvas.picture.view.bounds
    assert 1e4 < right - left < 2e5


@pytest.mark.parametrize("keys", [[], ["S"]])
def test_a_point_past_the_limit_is_refused_in_plain_words(user, answers, monkeypatch, keys):
    monkeypatch.setattr("svmstudio.core.limits.MAX_POINTS", 30)
    said = []
    answers.append(lambda box: said.append(box.text()))
    user.key(*keys)
    user.click((0, -2))
    wait_until(lambda: said)
    assert said == [f"{35 if keys else 31} points are more than the limit of 30"] and len(user.session.scene.y) == 30
