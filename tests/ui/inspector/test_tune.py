import math

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import svmstudio
from svmstudio.core.data.labels import LABELS
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.text.numbers import number
from tests.ui.onlooker import click_chart, read_chart
from tests.ui.scenes import sample
from tests.ui.user import LEFT, wait_until


def test_dragging_the_path_sets_C_in_one_undo_step_without_solving_it_again(launch):
    user = launch(sample("overlap", mode="hard"))
    panel = user.chart("Tune", "path_margin")
    path, charts = panel.points, panel.chart
    assert np.allclose([path[0].C, path[-1].C], [1e-3, 1e3])
    QTest.mousePress(charts, LEFT, pos=charts.rect().center())
    QTest.mouseMove(charts, QPoint(2, 90))
    QTest.mouseRelease(charts, LEFT, pos=QPoint(2, 90))
    user.calm()
    assert (user.session.scene.settings.mode, user.session.scene.settings.C) == ("soft", 1e-3)
    assert number(user.session.frame.model.margin) in panel.sentence.text()
    QTest.keyClick(charts, Qt.Key.Key_Right)
    assert math.isclose(user.session.scene.settings.C, 10 ** (-3 + 1 / 8), rel_tol=0.01)
    user.key("Ctrl+Z", "Ctrl+Z")
    user.calm()
    assert user.session.scene.settings.mode == "hard" and panel.points is path


def test_the_path_follows_edits_only_while_it_shows(launch):
    user = launch(sample("three"))
    panel = user.chart("Tune", "path_alpha")
    user.click((2, 3.5))
    user.calm()
    assert len(panel.points[0].shares) == 4
    user.tab("Kernel")
    user.click((3, 3.8))
    user.calm()
    assert len(panel.points[0].shares) == 4
    assert len(user.tab("Tune").shown.points[0].shares) == 5


def test_the_map_is_that_of_tune_and_sets_both_parameters(launch):
    user = launch(sample("moons", mode="kernel"))
    panel, scene = user.tab("Tune").shown, user.session.scene
    scores, truth = panel.search, svmstudio.tune(scene.X, scene.y, kernel="rbf")
    assert np.array_equal(scores.mean("accuracy"), truth.scores)
    user.push("Take the best")
    settings = user.session.scene.settings
    assert (settings.C, settings.gamma) == (truth.best["C"], truth.best["gamma"])
    user.calm()
    assert panel.sentence.text().count(f"{number(100 * truth.best_score)}%") == 2  # now, and at best
    assert read_chart(panel.chart, (-3, math.log10(truth.gamma[2]))).startswith(
        f"C = 0.001, γ = {number(truth.gamma[2])}\n{number(100 * truth.scores[0, 2])}%"
    )
    QTest.mousePress(panel.chart, LEFT, pos=panel.chart.widget_position((0, 0)))
    QTest.mouseMove(panel.chart, panel.chart.widget_position((2, 1)))
    QTest.mouseRelease(panel.chart, LEFT, pos=panel.chart.widget_position((2, 1)))
    user.calm()
    now = user.session.scene.settings
    assert np.allclose(np.log10([now.C, now.gamma]), (2, 1), atol=0.06) and panel.search is scores
    user.key("Ctrl+Z")
    assert user.session.scene.settings == settings


def test_balanced_accuracy_is_chosen_and_an_edit_takes_the_old_best_away(launch):
    user = launch(sample("unequal"))
    panel = user.tab("Tune").shown
    QTest.keyClick(panel.scoring, Qt.Key.Key_Down)
    user.calm()
    best = panel.search.best("balanced")
    assert number(100 * (1 - best.score)) in panel.sentence.text()
    assert best.score < panel.search.best("accuracy").score
    user.click((-2, 1.5))
    assert not panel.take.isEnabled()


def test_a_long_map_shows_progress_and_can_be_cancelled(launch):
    user = launch(edits.sample_scene(Recipe("spirals", 20_000, 3), Settings("kernel")))
    user.key("Alt+4")
    wait_until(lambda: "tune" in user.window.inspector.panels)
    panel = user.window.inspector.panels["tune"].shown
    wait_until(lambda: "Cross-validating" in panel.sentence.text())
    QTest.mouseClick(panel.cancel, LEFT)
    user.calm()
    assert "Cancelled" in panel.sentence.text() and panel.cancel.text() == "Go on"


def test_another_machine_gets_its_own_path(launch):
    classes = np.repeat([0, 1, 2], [6, 8, 16])
    X = np.random.default_rng(0).normal(size=(len(classes), 2)) + np.array([[0, 0], [2, 0], [0, 2]])[classes]
    user = launch(edits.new_scene(X, np.take(LABELS, classes), Settings("kernel"), classes=tuple("ABC")))
    panel = user.chart("Tune", "path_alpha")
    user.key("G", "G")
    wait_until(lambda: panel.points and len(panel.points[0].shares) == len(user.session.subproblem.y) == 22)


def test_the_curve_of_degree_sets_it_and_shows_the_test_points_when_they_come(launch):
    user = launch(sample("moons", 30, mode="kernel", kernel="poly"))
    panel = user.chart("Tune", "curve_degree")
    curve = panel.search
    click_chart(panel.chart, (5.2, 1))
    user.calm()
    assert user.session.scene.settings.degree == 5 and panel.search is curve
    assert f"{number(100 * (1 - curve.by_fold['accuracy'][:, 4].mean()))}% now" in panel.sentence.text()
    assert "test" not in read_chart(panel.chart, (5, 1))
    user.window.commands["test_points"].trigger()
    user.calm()
    scene = user.session.scene
    truth = svmstudio.fit(scene.X, scene.y, kernel="poly", degree=5, gamma=scene.settings.gamma)
    assert f"test: {number(100 * (1 - truth.score(scene.test_X, scene.test_y)))}%" in read_chart(panel.chart, (5, 1))
