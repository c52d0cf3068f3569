import gc
import math
import sys
import time

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QThread
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QTabWidget

import svmstudio
from svmstudio.core.kernels.families import FAMILIES
from svmstudio.core.models.binary.run import Run
from svmstudio.playground.solving import conductor
from tests.ui.scenes import sample, scene_of, three_points
from tests.ui.user import LEFT, User, wait_until


def endless():
    return sample("overlap", 300, C=1e6, pairs_only=True)


def test_every_update_can_be_revisited_exactly(launch):
    scene = sample("overlap", 20)
    user, alpha = launch(scene), np.zeros(20)
    history = [alpha.copy()]
    for update in svmstudio.fit(scene.X, scene.y).updates:
        alpha[list(update.indices)] = update.after
        history.append(alpha.copy())
    for expected in history[-2::-1]:
        user.key(",")
        assert np.array_equal(user.settle().model.alpha, expected)
    assert user.status == "Paused, from α = 0."
    user.push("Step")
    frame = user.settle()
    assert frame.lit == tuple(sorted(frame.lit, key=lambda row: -scene.y[row])) and not frame.model.converged
    assert set(frame.lit) == set(np.flatnonzero(history[1]))
    user.key("End")
    assert user.settle().model.converged and user.status.startswith("Converged")


def test_auto_speed_plays_the_updates_in_order(launch):
    user, positions = launch(sample("clouds", 10)), []
    user.window.commands["speed_auto"].trigger()
    user.session.frame_changed.connect(lambda: positions.append(user.session.frame.position))
    user.key("R")
    total = user.settle().total
    assert positions == sorted(positions) and positions[0] == 0 and positions[-1] == total > 0


def test_a_point_outside_the_margin_needs_no_update(launch):
    user = launch(three_points(mode="hard"))
    user.click((4, 4))
    assert user.settle().total == 0 and user.status.startswith("No update needed")


def test_deleting_a_support_vector_is_repaired(launch):
    user = launch(three_points(mode="hard"))
    user.click((3, 3))
    user.key("Del")
    assert user.settle().model.margin == pytest.approx(math.hypot(3, 2)) and "warm start" in user.status


def test_not_separable_marks_its_witness_and_offers_soft(launch):
    user = launch(scene_of([(1, 0), (0, 1), (5, -4)], [(1, 1), (0, 0)], mode="hard"))
    assert user.status.startswith("Not separable") and user.window.solution is None
    assert {3, 4} < set(user.session.frame.witness)
    QTest.mouseClick(user.window.timeline.way_out, LEFT)
    assert user.settle().model.problem.C == 1


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (scene_of([(1, 0), (0, 1)], [(1, 1), (0, 0)]), "w = 0"),
        (scene_of([(1, 0)], [(1, 0), (2, 2)], mode="kernel", C=math.inf), "both labels"),
        (
            scene_of([(1e6, 1e6), (1e6 + 2, 1e6)], [(1e6 + 1, 1e6)], mode="kernel", kernel="poly", degree=10),
            "too large",
        ),
        (sample("moons", 30, mode="kernel", kernel="sigmoid"), "Stationary"),
        (sample("moons", 30, mode="kernel", kernel="poly", degree=10, gamma=1e25), "at this γ"),
    ],
)
def test_each_awkward_state_has_its_sentence(launch, scene, words):
    user = launch(scene)
    user.window.grab()
    assert words in user.status


@pytest.mark.parametrize("kernel", [name for name, family in FAMILIES.items() if family.mercer])
def test_the_drawn_margins_pass_through_the_free_support_vectors(launch, kernel):
    user = launch(sample("moons", 60, mode="kernel", kernel=kernel, C=10.0))
    picture, model = user.canvas.picture, user.session.frame.model
    assert model.free.any()
    for row in np.flatnonzero(model.free):
        curves = [picture.to_pixels(curve) for curve in picture.frame.field.curves(model.y[row] * (1 - 1e-5))]
        starts, ends = np.vstack([c[:-1] for c in curves]), np.vstack([c[1:] for c in curves])
        along, offset = ends - starts, picture.pixels[row] - starts
        share = np.clip((along * offset).sum(1) / np.maximum((along**2).sum(1), 1e-12), 0, 1)
        assert np.hypot(*(offset - share[:, None] * along).T).min() < 1


def test_the_sides_are_painted_in_their_class_colours(launch):
    user = launch(three_points(mode="hard"))
    image = user.canvas.grab().toImage()
    positive, negative, line = (image.pixelColor(user.canvas.widget_position(at)) for at in [(4, 4), (0.5, 0), (3, 1)])
    assert positive.blue() > positive.red() + 15 and negative.red() > negative.blue() + 15
    assert line.lightness() < 150


def test_cancel_ends_a_run_as_stopped_early(user):
    user.session.load(endless())
    wait_until(lambda: user.session.frame.total > 1000)
    user.key("Ctrl+.")
    assert not user.settle().model.converged and user.status.startswith("Stopped early")


def test_closing_in_the_middle_of_a_run_stops_the_thread(user):
    user.session.load(endless())
    run = user.session.conductor.run
    wait_until(lambda: len(run.trace) > 1000)
    assert user.window.close()
    assert not user.session.runs.solver.isRunning() and run.outcome is None


def test_an_error_in_the_worker_is_shown_and_costs_nothing(user, monkeypatch):
    def broken(_):
        yield 1 / 0

    with monkeypatch.context() as patch:
        patch.setattr(Run, "perform", broken)
        user.click((0, 2))
        wait_until(lambda: user.window.findChild(QMessageBox))
    assert "ZeroDivisionError" in user.window.findChild(QMessageBox).text()
    assert user.settle().model is None and len(user.session.scene.y) == 31
    user.window.findChild(QMessageBox).accept()
    user.key("R")
    assert user.settle().model.converged


def test_show_hands_solutions_back_to_its_script(qtbot):
    window = svmstudio.show([(3, 3), (4, 3), (1, 1)], [7, 7, 2], block=False, C=math.inf)
    threads = []
    window.solved.connect(lambda _: threads.append(QThread.currentThread()))
    try:
        assert window.solution is None
        User(window).settle()
        assert threads == [QApplication.instance().thread()]
        assert window.solution.b == pytest.approx(-2) and window.solution.predict([(0, 0), (9, 9)]).tolist() == [2, 7]
        assert window.findChild(pg.PlotWidget, "canvas") and window.findChild(QTabWidget, "inspector")
    finally:
        assert window.close()
    assert gc.isenabled() and sys.getswitchinterval() == pytest.approx(0.005)


def test_an_old_answer_is_taken_down_while_a_slow_frame_is_derived(user, monkeypatch):
    def never(*_, **__):
        while True:
            yield time.sleep(0.001)

    monkeypatch.setattr(conductor, "derive", never)
    user.click((0, 2))
    wait_until(lambda: user.session.frame.scene is user.session.scene)
    assert user.session.frame.model is None and user.status == "Running."
