import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import svmstudio
from svmstudio.analysis.hulls import link
from svmstudio.playground import edits
from svmstudio.playground.samples import Recipe
from svmstudio.playground.scene import Scene, Settings
from svmstudio.playground.words import number
from svmstudio.ui.commentary import Commentary
from tests.ui.scenes import sample
from tests.ui.user import LEFT, PLAIN, SHIFT, wait_until


def card(user):
    user.calm()
    widget = user.window.findChild(Commentary).card
    return widget.accessibleDescription() if widget.isVisible() else ""


def colour_at(user, position):
    return user.canvas.grab().toImage().pixelColor(user.canvas.widget_position(position)).name()


def test_a_pin_stays_while_an_outlier_crushes_the_hard_margin(launch):
    user = launch(sample("three", mode="hard"))
    user.key("P")
    user.drag((3, 3), (2, 2))
    assert f"Margin 2.83 → {number(user.settle().model.margin)}" in card(user)
    assert user.session.frame.pinned_field.model.w == pytest.approx([0.5, 0.5])
    user.key("H")
    assert card(user) == ""
    user.key("H")
    user.click((2, 2))
    user.session.edit(edits.add(user.session.scene, np.array([[1.0, 1.0]]), 1))
    assert "Now the classes cannot be separated" in card(user)
    user.push("Pin")
    assert card(user) == "" and user.session.frame.pinned_field is None


def test_an_outliers_slack_grows_while_its_pull_stays_at_C(launch):
    user = launch(sample("outlier", C=0.5))
    user.click(user.session.scene.X[0])
    before = user.settle().model.slack[0]
    assert "#1 pulls with α = C = 0.5" in card(user)
    user.drag(user.session.scene.X[0], (-2.5, -2.5))
    after = user.settle().model.slack[0]
    assert after > before and "α = C = 0.5" in card(user) and f"ξ = {number(after)}" in card(user)


def test_what_if_edits_nothing(launch):
    user = launch(scene := sample("outlier", C=100))
    user.key("W")
    assert "Select one or more" in card(user)
    user.click(scene.X[0])
    truth = svmstudio.fit(scene.X[1:], scene.y[1:], C=100)
    assert f"→ {number(truth.margin)}" in card(user)
    assert user.session.scene is scene and not user.session.history.can_undo
    user.key("-")
    user.calm()
    field = user.window.findChild(Commentary).answer.field
    assert field.view == user.canvas.picture.view
    assert np.abs(truth.decision_function(field.curves(0)[0])).max() < 1e-4
    user.key("W")
    assert "Without" not in card(user)


def test_the_hulls_link_is_drawn_but_not_while_hidden(launch):
    user = launch(sample("clouds", mode="hard"))
    spot, ink = link(user.session.frame.model)[0], user.window.appearance.theme.extra
    assert colour_at(user, spot) != ink
    user.push("Hulls")
    assert colour_at(user, spot) == ink
    user.key("H")
    assert colour_at(user, spot) != ink


def test_test_points_show_overfitting_and_are_never_trained_on(launch):
    scene = edits.sample_scene(Recipe("moons", 100, noise=2), Settings("kernel", C=100))
    user = launch(edits.configure(scene, gamma=100))
    model = user.session.frame.model
    user.key("T")
    wrong = (np.sign(model.decision_function(user.session.scene.test_X)) != user.session.scene.test_y).sum()
    assert wrong > 10 and f"{wrong} of 100 wrong. In training: 100%" in card(user)
    assert user.session.frame.model is model
    user.key("T")
    assert card(user) == ""


def test_standardise_is_offered_for_a_sliver_and_hover_keeps_the_original_values(launch):
    X, y = Recipe("clouds", 30).draw()
    X = (X * (10, 20_000) + (40, 70_000)).round()
    user = launch(edits.new_scene(X, y, Settings(C=0.01)))
    assert "sliver" in user.status
    QTest.mouseClick(user.window.timeline.way_out, LEFT)
    points = user.settle().scene.points
    assert points.std(axis=0) == pytest.approx([1, 1]) and "sliver" not in user.status
    user.move(points[4])
    assert f"({X[4, 0]:g}, {X[4, 1]:g})" in user.canvas.bubble.text()


def test_standardise_leaves_a_constant_column_finite(launch):
    user = launch(edits.new_scene(np.array([[0.0, 0.1], [1, 0.1], [5, 0.1]]), np.array([-1.0, -1, 1]), Settings()))
    user.push("Standardise")
    frame = user.settle()
    assert frame.model.converged and np.abs(frame.scene.points[:, 1]).max() < 1e-12


def test_dragging_the_path_sets_C_in_one_undo_step_without_solving_it_again(launch):
    user = launch(sample("overlap", mode="hard"))
    panel = user.tab("C path")
    readings, charts = panel.readings, panel.charts
    assert np.allclose([readings[0].C, readings[-1].C], [1e-3, 1e3])
    QTest.mousePress(charts, LEFT, pos=charts.rect().center())
    QTest.mouseMove(charts, QPoint(2, 90))
    QTest.mouseRelease(charts, LEFT, pos=QPoint(2, 90))
    user.calm()
    assert (user.session.scene.settings.mode, user.session.scene.settings.C) == ("soft", 1e-3)
    assert number(user.session.frame.model.margin) in charts.values["Margin width"].text()
    QTest.keyClick(charts, Qt.Key.Key_Right)
    assert math.isclose(user.session.scene.settings.C, 10 ** (-3 + 1 / 8), rel_tol=0.01)
    user.key("Ctrl+Z", "Ctrl+Z")
    user.calm()
    assert user.session.scene.settings.mode == "hard" and panel.readings is readings


def test_the_path_follows_edits_only_while_it_shows(launch):
    user = launch(sample("three"))
    panel = user.tab("C path")
    user.click((2, 3.5))
    user.calm()
    assert len(panel.readings[0].shares) == 4
    user.tab("Kernel")
    user.click((3, 3.8))
    user.calm()
    assert len(panel.readings[0].shares) == 4
    assert len(user.tab("C path").readings[0].shares) == 5


def test_the_kernel_tab_works_out_a_pair_and_fails_the_sigmoid(launch):
    user = launch(edits.configure(sample("three", mode="kernel", kernel="poly", degree=2), gamma=1))
    panel = user.tab("Kernel")
    user.click((3, 3))
    user.click((4, 3), modifier=SHIFT)
    user.calm()
    assert "φ(x)·φ(z) = 484" in panel.prose.toPlainText() and "K(x, z) = 484" in panel.prose.toPlainText()
    assert "Passes" in panel.prose.toPlainText() and "γ = 1" in panel.formula.toPlainText()
    QTest.mouseClick(panel.matrix, LEFT, PLAIN, QPoint(20, panel.matrix.height() - 10))
    assert user.session.selection.tolist() == [0, 2]
    user.session.load(sample("rings", mode="kernel", kernel="sigmoid"))
    user.calm()
    assert "Fails" in panel.prose.toPlainText()


def test_lifted_rings_lie_on_either_side_of_a_plane_seen_edge_on(launch):
    scene = sample("rings", mode="kernel", kernel="quadratic")
    user = launch(replace(scene, X=scene.X + np.array([2, 1])))
    panel = user.tab("Lift")
    space, before = panel.space, panel.space.azimuth
    assert "quadratic part" in panel.sentence.text() and "separates the classes" in panel.sentence.text()
    QTest.mousePress(space, LEFT, pos=QPoint(100, 100))
    QTest.mouseMove(space, QPoint(160, 100))
    QTest.mouseRelease(space, LEFT, pos=QPoint(160, 100))
    assert space.azimuth != before
    user.push("Edge on")
    wait_until(lambda: space.rise == 1 and space.elevation == 0)
    cut, points = space.project(np.vstack(space.lift.boundary)), space.project(space.lift.points)
    line = np.polyfit(*cut.T, 1)
    assert np.allclose(np.polyval(line, cut[:, 0]), cut[:, 1])
    assert np.array_equal(points[:, 1] < np.polyval(line, points[:, 0]), scene.y > 0)


def test_every_tab_has_words_for_awkward_scenes(launch):
    rings, twins = sample("rings", mode="kernel", kernel="poly", degree=10), np.zeros((2, 2))
    scenes = {
        "Add some points": Scene(),
        "no boundary, so": edits.new_scene(np.ones((1, 2)), np.ones(1), Settings()),
        "w = 0": edits.new_scene(twins, np.array([1.0, -1]), Settings()),
        "There is no boundary": sample("xor", mode="hard"),
        "so f gives no height": replace(rings, X=rings.X * 1e60),
        "f itself": sample("moons", mode="kernel", kernel="sigmoid"),
        "f/‖w‖": sample("moons", mode="kernel", C=math.inf),
    }
    user = launch()
    user.push("Hulls")
    user.key("W")
    for phrase, scene in scenes.items():
        user.session.load(scene)
        user.key("Ctrl+A")
        assert phrase in user.tab("Lift").sentence.text()
        assert user.tab("C path").sentence.text().endswith(".")
        assert user.tab("Kernel").prose.toPlainText().endswith(".")
