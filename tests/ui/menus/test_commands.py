from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from svmstudio.ui.menus.help import PAGES, Manual


def test_no_two_commands_that_work_together_share_a_key(user):
    user.key("N")
    keys = Counter(
        key.toString() for action in user.window.commands if action.isEnabled() for key in action.shortcuts()
    )
    assert [key for key, uses in keys.items() if uses > 1] == []


def test_the_theme_reaches_the_canvas(user):
    lightness = []
    for choice in ("dark", "light", "system"):
        user.window.commands[f"theme_{choice}"].trigger()
        lightness.append(user.canvas.grab().toImage().pixelColor(2, 2).lightness())
    assert lightness[0] < 60 and lightness[1] == 255


def test_the_manual_opens_from_help(user):
    user.key("F1")
    manual = user.window.findChild(Manual)
    assert manual.page.toPlainText().startswith("Place points and solve")
    manual.contents.setCurrentRow(len(PAGES))
    lines = manual.page.toPlainText().splitlines()
    order = ["Edit", "Undo", "Model", "Draw again", "Run", "Restart from α = 0", "View", "Zoom in", "Scenes"]
    assert [line for line in lines if line in order] == order


def test_space_presses_a_button_reached_by_keyboard_but_still_plays_after_a_click(user):
    user.key("End")
    user.push("Shading")
    QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Space)
    assert "shading" not in user.session.look.layers
    (box,) = (each for each in user.window.findChildren(QAbstractButton) if each.accessibleName() == "Shading")
    box.setFocus(Qt.FocusReason.TabFocusReason)
    QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Space)
    assert "shading" in user.session.look.layers
