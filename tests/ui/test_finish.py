from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider, QTabBar

from svmstudio.ui.deck.lessons import Lessons
from svmstudio.ui.help import PAGES, Manual
from svmstudio.ui.prose import Prose, literal
from tests.ui.scenes import sample, scene_of
from tests.ui.user import pause, wait_until


def test_every_tab_fits_a_small_screen_and_names_its_controls(launch):
    window = launch(sample("moons", 40, mode="kernel", kernel="poly")).window
    for number in range(window.inspector.count()):
        window.inspector.setCurrentIndex(number)
        pause(20)
        needed = window.minimumSizeHint()
        assert needed.width() <= 1278 and needed.height() <= 690
        controls = [
            each for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider) for each in window.findChildren(kind)
        ]
        shown = [each for each in controls if each.isVisible() and not isinstance(each.parent(), QTabBar)]
        assert len(shown) > 25
        assert [each for each in shown if not (each.accessibleName() and each.toolTip())] == []


def test_no_two_commands_that_work_together_share_a_key(user):
    user.key("N")
    keys = Counter(
        key.toString() for action in user.window.commands if action.isEnabled() for key in action.shortcuts()
    )
    assert [key for key, uses in keys.items() if uses > 1] == []


def test_the_theme_reaches_the_canvas(user):
    lightness = []
    for choice in ("Dark", "Light", "System"):
        user.window.commands[f"theme_{choice}"].trigger()
        lightness.append(user.canvas.grab().toImage().pixelColor(2, 2).lightness())
    assert lightness[0] < 60 and lightness[1] == 255


def test_the_manual_opens_from_help(user):
    user.key("F1")
    manual = user.window.findChild(Manual)
    assert manual.page.toPlainText().startswith("Using the window")
    manual.contents.setCurrentRow(len(PAGES))
    assert "Restart from α = 0" in manual.page.toPlainText()


@pytest.mark.parametrize("text", ['<img src="/etc/hostname"> <a href="x">y</a>', "**a** $b$ _{c}"])
def test_users_text_stays_text_in_prose(user, text):
    prose = Prose(user.window.appearance)
    prose.set_markup(literal(text))
    assert prose.toPlainText() == text


def test_formulas_are_typeset_but_macros_are_not_expanded(user):
    prose = Prose(user.window.appearance)
    prose.set_markup(r"$\frac{1}{7}$ and $\def\a{\a\a}\a$")
    wait_until(lambda: not prose.typesetter.busy)
    prose.typesetter.stop()
    assert prose.toPlainText() == "\N{OBJECT REPLACEMENT CHARACTER} and " + r"\def\a{\a\a}\a"


def test_ticks_of_small_coordinates_are_not_rescaled(launch):
    user = launch(scene_of([(0.4, 0.3)], [(0.2, 0.1)]))
    user.session.load(replace(user.session.scene, axes=("density", "sugar")))
    user.settle()
    assert [user.canvas.getAxis(side).autoSIPrefixScale for side in ("left", "bottom")] == [1, 1]


def test_space_presses_a_button_reached_by_keyboard_but_still_plays_after_a_click(user):
    user.key("End")
    user.push("Shading")
    QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Space)
    assert "shading" not in user.session.look.layers
    (box,) = (each for each in user.window.findChildren(QAbstractButton) if each.accessibleName() == "Shading")
    box.setFocus(Qt.FocusReason.TabFocusReason)
    QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Space)
    assert "shading" in user.session.look.layers


def test_a_tried_line_keeps_its_place_among_the_points_when_they_are_standardised(launch):
    user = launch(scene_of([(0, 0), (10, 3), (20, 5)], [(4, -3), (16, 0), (30, 4)]))
    user.key("L")
    user.drag((5, -1), (25, 4))
    before = user.canvas.tool.score.margins
    user.key("Ctrl+T")
    user.settle()
    ratios = user.canvas.tool.score.margins / before
    assert ratios == pytest.approx([ratios[0]] * 6)


def test_zooming_out_stops_while_the_picture_is_still_true(user):
    user.key(*["-"] * 80)
    left, right, _, _ = user.canvas.picture.view.bounds
    assert 1e4 < right - left < 2e5


def test_present_brings_the_tab_that_a_scene_speaks_of(user):
    user.window.findChild(Lessons).open(7)
    user.key("F5")
    assert not user.window.inspector.isVisible()
    user.key("PgDown", "PgDown")
    assert user.window.inspector.isVisible() and user.session.look.tab == "Lift"
