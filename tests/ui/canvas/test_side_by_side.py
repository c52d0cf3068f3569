"""Models side by side, their list, and resamples."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import MAIN
from svmstudio.playground.text.numbers import number
from tests.ui.file_actions import export
from tests.ui.onlooker import answer, card, compare
from tests.ui.scenes import sample
from tests.ui.user import LEFT, pause


def panels(user):
    user.calm()
    return user.canvas.panels


def drag_in(user, place, start, end):
    canvas = user.canvas
    shift = (canvas.places[place].topLeft() - canvas.origin).toPoint()
    pixels = [canvas.widget_position(each) + shift for each in np.linspace(start, end, 5)]
    QTest.mousePress(canvas.viewport(), LEFT, pos=pixels[0])
    for pixel in pixels[1:]:
        QTest.mouseMove(canvas.viewport(), pixel)
        pause(1)
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=pixels[-1])


def click_heading(user, place):
    QTest.mouseClick(user.canvas.viewport(), LEFT, pos=user.canvas.places[place].topLeft().toPoint() + QPoint(9, -9))


def test_a_drag_in_any_panel_of_a_grid_moves_every_boundary(launch):
    user = launch(scene := sample("moons", mode="kernel"))
    compare(user, "Side by side: C × γ")
    assert [len({getattr(each, side)() for each in user.canvas.places}) for side in ("top", "left")] == [2, 3]
    drag_in(user, 5, scene.X[0], (-1, -1))
    X, y = user.session.scene.X, scene.y
    assert X[0] == pytest.approx((-1, -1), abs=0.05) and user.session.selection.tolist() == [0]
    gamma = float(f"{scene.settings.gamma:.2g}")
    cells = [(C, each) for each in (gamma, 10 * gamma) for C in (0.1, 1, 10)]
    for panel, (C, gamma) in zip(panels(user), cells, strict=True):
        peer = SVC(C=C, gamma=gamma, tol=1e-8).fit(X, y)
        assert panel.picture.model.values == pytest.approx(peer.decision_function(X), abs=1e-4)
        assert f"C = {number(C)}, γ = {number(gamma)}" in panel.name
        assert panel.facts[1] == f"{len(peer.support_)} support vectors"
        assert panel.facts[2].startswith(f"{(peer.predict(X) != y).sum()} error")


def test_a_click_on_a_heading_makes_it_the_main_model_and_the_panels_stay(launch):
    user = launch(sample("outlier"))
    compare(user, "Side by side: C")
    names = [panel.name for panel in panels(user)]
    click_heading(user, 2)
    assert user.session.scene.settings.C == 100 and user.session.scene.comparison.models.index(MAIN) == 2
    assert [panel.name for panel in panels(user)] == names == [f"Linear, C = {C}" for C in (0.01, 1, 100)]
    user.key("Shift+V")
    assert len(panels(user)) == 1 and "\nC = 0.01 " in card(user) and "\nC = 1 " in card(user)
    user.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert len(panels(user)) == 1 and not user.canvas.picture.others


def test_hard_soft_and_logistic_under_an_outlier(launch):
    user = launch(scene := sample("outlier"))
    compare(user, "Side by side: Hard, soft, logistic")
    drag_in(user, 2, scene.X[0], (-2, -1.3))
    hard, soft, logistic = panels(user)
    X, y = user.session.scene.X, scene.y
    assert hard.picture.frame.field is None and "cannot be separated" in hard.facts[0]
    assert soft.picture.model.w == pytest.approx(SVC(kernel="linear", tol=1e-8).fit(X, y).coef_[0], abs=1e-4)
    assert logistic.picture.frame.field.model.w == pytest.approx(
        LogisticRegression(tol=1e-10).fit(X, y).coef_[0], abs=1e-4
    )
    click_heading(user, 2)
    assert user.session.scene.comparison.models.index(MAIN) == 1
    user.key("H")
    assert all(not panel.facts and panel.picture.frame.field is None for panel in panels(user))


def test_with_and_without_standardise_share_one_view_of_the_data(launch):
    scene = sample("overlap")
    user = launch(scene := replace(scene, X=scene.X * (1, 0.4) + 5))
    compare(user, "Side by side: With and without Standardise")
    for place in (1, 0):
        raw, scaled = panels(user)
        assert raw.name.endswith("not standardised") and scaled.name.endswith(", standardised")
        assert raw.picture.pixels == pytest.approx(scaled.picture.pixels)
        peer = SVC(kernel="linear", tol=1e-8).fit(Z := StandardScaler().fit_transform(scene.X), scene.y)
        assert scaled.picture.model.values == pytest.approx(peer.decision_function(Z), abs=1e-4)
        click_heading(user, place)


def test_a_frozen_model_can_follow_again_or_bring_its_points_back(launch):
    user = launch(scene := sample("clouds"))
    user.key("P")
    user.drag(scene.X[0], (-0.5, 0))
    moved = user.session.scene.X
    assert answer(user).frame.scene.X is scene.X
    compare(user, "Make this the main model: C = 1, frozen")
    assert user.session.scene.X is scene.X and answer(user).frame.scene.X is moved
    compare(user, "Follow the edits: C = 1, frozen")
    assert answer(user).frame.scene.X is scene.X
    compare(user, "Remove: C = 1")
    assert not user.session.scene.comparison.others


def test_a_frozen_boundary_stays_in_its_place_when_the_points_are_standardised(launch):
    user = launch(scene := sample("clouds", mode="hard"))
    user.key("P", "Ctrl+T")
    frozen = answer(user)
    curve = user.session.scene.from_canvas(user.canvas.picture.curves_of(frozen)[0])
    peer = SVC(kernel="linear", C=1e6, tol=1e-8).fit(scene.X, scene.y)
    assert np.abs(peer.decision_function(curve)).max() < 1e-3


def test_resamples_spread_more_at_a_larger_gamma_and_all_is_saved_and_exported(launch, tmp_path):
    first, user = launch(sample("moons", mode="kernel")), launch()
    compare(first, "Resample", "Side by side: γ")
    first.key("T")
    (slide,) = decode(encode([first.session.snapshot()]), "a")
    user.session.load(slide.scene, slide.look)
    assert [each[1:3] for each in panels(user)] == [each[1:3] for each in panels(first)]
    assert all("test error" in panel.facts[-1] for panel in panels(user))
    answers, models = user.canvas.picture.comparisons.answers, user.session.scene.comparison.models
    signs = [np.sign([answers[model, n].frame.field.even for n in range(1, 21)]) for model in models]
    assert signs[0].var(axis=0).mean() < signs[2].var(axis=0).mean()
    export(user, "svg", path := tmp_path / "a.svg")
    text = path.read_text("utf-8")
    assert all(panel.name.rpartition(", ")[2] in text for panel in panels(user)) and "boundary of a resample" in text


def test_the_panels_go_with_the_user_to_another_sample(launch):
    user = launch(sample("moons", mode="kernel"))
    user.key("P")
    compare(user, "Side by side: γ")
    user.session.load_sample("rings")
    gammas = [panel.picture.frame.scene.settings.gamma for panel in panels(user)]
    assert gammas == pytest.approx(np.multiply(user.session.scene.default_gamma, (0.1, 1, 10)))


def test_several_classes_open_on_the_whole_classifier(launch):
    user = launch(scene := sample("three_classes"))
    (whole,) = panels(user)
    assert whole.picture.model is None and whole.picture.frame.vote.regions is not None
    user.key("G")
    assert panels(user)[0].picture.model.problem.data.size == 40
    user.key("Shift+G")
    compare(user, "Side by side: C")
    for panel, C in zip(panels(user), (0.01, 1, 100), strict=True):
        peer = SVC(C=C, kernel="linear", tol=1e-8, break_ties=True).fit(scene.X, scene.y)
        assert panel.facts[0] == f"{len(peer.support_)} support vectors" and panel.picture.model is None
        assert panel.facts[1].startswith(f"{(peer.predict(scene.X) != scene.y).sum()} error")


def test_a_model_that_the_settings_rule_out_says_why(launch):
    user = launch(edits.configure(sample("moons", mode="kernel"), kernel="sigmoid"))
    compare(user, "Hard margin")
    assert "has no hard margin" in card(user) and math.isfinite(user.session.scene.settings.C)


def test_a_scripts_own_items_and_ranges_belong_to_the_main_panel(launch):
    user = launch(sample("outlier"))
    compare(user, "Side by side: C")
    user.canvas.setRange(xRange=(0, 2), yRange=(0, 2), padding=0)
    user.calm()
    assert user.canvas.picture.middle == pytest.approx((1, 1)) and min(user.canvas.picture.pixels_per_unit) > 50
    there = user.canvas.getViewBox().mapViewToScene(QPointF(0.5, 1.5))
    assert there.toTuple() == pytest.approx(user.canvas.widget_position((0.5, 1.5)).toTuple(), abs=1.5)
