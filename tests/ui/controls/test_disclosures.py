import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox
from sklearn.svm import SVC

from svmstudio.playground.scenes import edits
from svmstudio.ui.controls.mode import c_stops
from tests.ui.scenes import sample
from tests.ui.user import pause

FEW = {"Shading", "Slack", "Margins", "Test points"}


def switches(user):
    return {box.text() for box in user.window.sidebar.findChildren(QCheckBox) if box.isVisible()}


def test_the_first_screen_is_short_and_a_disclosure_stays_as_it_was_left(launch):
    user = launch()
    panel = user.window.sidebar
    assert switches(user) == FEW and not panel.model.class_weights.isVisible()
    assert panel.result.names.text().splitlines() == ["Margin width, 2/‖w‖", "Support vectors", "Misclassified"]
    user.push("More to show")
    user.push("More results")
    later = launch()
    assert "Influence" in switches(later) and "Standardise" not in switches(later)
    assert "ν" in later.window.sidebar.result.names.text()


def test_what_is_in_use_shows_and_does_not_go_from_under_the_hand(user):
    user.key("W", "Ctrl+T")
    user.session.configure(class_weights=(1.0, 3.0))
    assert switches(user) == FEW | {"What if", "Standardise"} and user.window.sidebar.model.class_weights.isVisible()
    user.calm()
    user.push("What if")
    assert not user.session.look.what_if and "What if" in switches(user)
    user.session.load_sample("moons")
    assert switches(user) == FEW and not user.window.sidebar.model.class_weights.isVisible()


@pytest.mark.parametrize("unit", [1, 300])
def test_most_steps_of_the_C_slider_change_the_margin(unit):
    scene = sample("outlier")
    scene = edits.new_scene(unit * scene.X, scene.y, scene.settings)
    stops = c_stops(scene)
    assert stops[0] <= 1e-4 and stops[-1] == 1e6
    some = [C * unit**2 for C in stops[::4]]  # the same problems, in units that LIBSVM can solve
    norms = [(SVC(kernel="linear", C=min(C, 1e4)).fit(scene.X / unit, scene.y).coef_ ** 2).sum() for C in some]
    changing = [place for place in range(1, len(norms)) if 1e-3 < norms[place] > 1.01 * norms[place - 1]]
    assert changing[-1] - changing[0] > 0.5 * len(norms)


def test_the_lists_work_from_the_keyboard_alone(launch):
    user = launch(sample("moons", mode="kernel"))
    window, panel = user.window, user.window.sidebar

    def press(key):
        QTest.keyClick((QApplication.activePopupWidget() or window).focusWidget(), key)
        pause(0)

    user.key()
    for box in (panel.data.sample, panel.model.kernel, window.timeline.speed):
        before = box.currentIndex()
        for _ in range(60):
            if window.focusWidget() is not box:
                press(Qt.Key.Key_Tab)
        press(Qt.Key.Key_Space)
        assert box.view().isVisible()
        press(Qt.Key.Key_Up)
        press(Qt.Key.Key_Return)
        assert box.currentIndex() == before - 1
    assert user.session.scene.recipe.name != "moons" and user.session.scene.settings.kernel != "rbf"
    assert user.session.conductor.playback.speed == "200"
