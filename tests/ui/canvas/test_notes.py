import numpy as np
import pytest
from PySide6.QtCore import QRect

import svmstudio
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.text.numbers import number
from svmstudio.ui.canvas.note_card import NoteCard
from tests.inside import inside
from tests.ui.onlooker import answer, card, compare
from tests.ui.scenes import sample
from tests.ui.user import SHIFT


def test_a_frozen_boundary_stays_while_an_outlier_crushes_the_hard_margin(launch):
    user = launch(sample("three", mode="hard"))
    user.key("P")
    user.drag((3, 3), (2, 2))
    assert f"Main model {number(user.settle().model.margin)} 2 0\nHard margin, frozen 2.83 2 0" in card(user)
    assert answer(user).frame.model.w == pytest.approx([0.5, 0.5])
    user.key("H")
    assert card(user) == ""
    user.key("H")
    user.click((2, 2))
    user.session.edit(edits.add(user.session.scene, np.array([[1.0, 1.0]]), 1))
    assert "Main model — — —\nHard margin, frozen 2.83" in card(user)
    compare(user, "Remove all")
    assert card(user) == "" and not user.canvas.picture.others


def test_an_outliers_slack_grows_while_its_pull_stays_at_C(launch):
    user = launch(sample("outlier", C=0.5))
    user.click(user.session.scene.X[0])
    before = user.settle().model.slack[0]
    assert "#1 has the multiplier α = C = 0.5" in card(user)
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
    field = user.canvas.picture.comparisons.what_if.field
    assert field.view == user.canvas.picture.view
    assert np.abs(truth.decision_function(field.curves(0)[0])).max() < 1e-4
    user.key("W")
    assert "Without" not in card(user)


def test_test_points_show_overfitting_and_are_never_trained_on(launch):
    scene = edits.sample_scene(Recipe("moons", 100, noise=2), Settings("kernel", C=100))
    user = launch(edits.configure(scene, gamma=100))
    model, solution = user.session.frame.model, inside(user.session.frame.run)
    user.key("T")
    wrong = (np.sign(solution.decision_function(user.session.scene.test_X)) != user.session.scene.test_y).sum()
    assert wrong > 10 and f"{wrong} of 100 wrong. In training: 100%" in card(user)
    assert user.session.frame.model is model
    user.key("T")
    assert card(user) == ""


@pytest.mark.parametrize("company", [[], [0]], ids=["alone", "with another"])
def test_the_note_card_gives_way_to_the_dragged_point(launch, company):
    user = launch(sample("clouds"))
    user.key("P")
    for row in [*company, 20]:
        user.click(user.session.scene.points[row], modifier=SHIFT)
    card, picture = user.canvas.findChild(NoteCard), user.canvas.picture
    user.press(user.session.scene.points[20])
    for x in np.linspace(20, picture.view.width - 20, 15):
        user.move(place := picture.from_pixels(np.array([x, picture.view.height - 30])))
        user.settle()
        point = QRect(0, 0, 16, 16)
        point.moveCenter(user.canvas.widget_position(user.session.scene.points[20]))
        assert card.isVisible() and not card.geometry().intersects(point)
    user.release(place)
