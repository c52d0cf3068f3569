import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sklearn.svm import SVC

import svmstudio
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from tests.ui.onlooker import answer, card
from tests.ui.scenes import sample
from tests.ui.user import LEFT, User


def rare():
    rng, y = np.random.default_rng(7), np.repeat([1.0, -1.0], [10, 190])
    return edits.new_scene(
        rng.normal(size=(200, 2)) + (y[:, None] > 0) * 1.1, y, Settings(), classes=("well", "<b>ill")
    )


def test_balance_rescues_a_rare_class_in_one_undo_step(launch):
    user = launch(scene := rare())
    result = user.window.sidebar.result
    user.push("More results")
    assert user.status.startswith("<b>ill is never predicted") and "10 of 10\n0 of 190" in result.values.text()
    QTest.mouseClick(user.window.timeline.way_out, LEFT)
    model, peer = user.settle().model, SVC(kernel="linear", class_weight="balanced", tol=1e-8).fit(scene.X, scene.y)
    assert model.values == pytest.approx(peer.decision_function(scene.X), abs=1e-3) and model.class_errors.positive < 4
    assert user.window.sidebar.model.class_weights.ratio.box.text() == "19" and "Cᵢ" in result.names.text()
    user.key("T")
    assert "<b>ill: " in card(user) and "of 47 wrong" in card(user)
    user.key("Ctrl+Z", "Ctrl+Z")
    assert user.settle().model.flat


def test_the_slider_shifts_the_price_and_is_gone_in_hard_mode(launch):
    user = launch(sample("overlap"))
    user.push("More settings")
    controls, before = user.window.sidebar.model.class_weights, user.session.frame.model.class_errors
    for _ in range(40):
        QTest.keyClick(controls.ratio.slider, Qt.Key.Key_Right)
    after = user.settle().model.class_errors
    assert after.positive < before.positive and after.negative > before.negative
    user.type(controls.ratio.box, "-3")
    assert controls.ratio.box.text() == "100"
    user.push("Hard")
    assert not controls.isVisible()


def test_a_heavier_point_is_larger_and_pulls_as_two(launch):
    user = launch(scene := sample("outlier"))

    def area():
        user.key("Esc")
        user.calm()
        at, image = user.canvas.widget_position(scene.X[0]), user.canvas.grab().toImage()
        near = (image.pixelColor(at.x() + x, at.y() + y).name() for x in range(-12, 13) for y in range(-12, 13))
        return sum(name == user.canvas.picture.theme.positive for name in near)

    before = area()
    user.click(scene.X[0])
    user.key("]")
    twice = svmstudio.fit([*scene.X, scene.X[0]], [*scene.y, 1])
    assert user.settle().model.w == pytest.approx(twice.w, abs=1e-5) and "α = Cᵢ = 2" in card(user)
    assert area() > 1.3 * before
    user.click(scene.X[0])
    user.key("[")
    assert user.session.scene.weights is None


def test_a_script_gives_weights_and_a_rival(qtbot):
    X, y = Recipe("unequal", 40).draw()
    settings = {"class_weight": {"b": 4}, "sample_weight": np.arange(40) % 3}
    window = svmstudio.show(X, labels := np.where(y > 0, "b", "a"), block=False, rival="logistic", **settings)
    User(window).calm()
    rival, truth = answer(User(window)), svmstudio.fit(X, labels, **settings)
    window.close()
    assert window.solution.w == pytest.approx(truth.w) and rival.line.w == pytest.approx(truth.rival("logistic").w)
