"""What is typed in a field stays in the field, and is read as it was meant."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.file_actions import open_export
from tests.ui.onlooker import open_lesson
from tests.ui.user import pause, pick

# The text keys of Windows, macOS and Linux, as Qt names them.
TEXT_KEYS = [
    f"{modifier}{key}"
    for modifier in ("", "Shift+", "Ctrl+", "Ctrl+Shift+", "Alt+", "Meta+")
    for key in ("Backspace", "Del", "Left", "Right", "Up", "Down", "Home", "End")
] + ["Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z", "Space", "0", "Shift+N"]


def in_editor(name):
    return lambda user: (user.key("F2"), getattr(user.window.caption_bar.editor, name))[1]


def formula_box(user):
    user.session.choose_kernel("custom")
    return user.tab("Kernel").editor.box


FIELDS = {
    **{name: in_editor(name) for name in ("title", "caption", "task")},
    "C": lambda user: user.window.sidebar.model.sliders["C"].box,
    "formula": formula_box,
    "line": lambda user: (user.key("L"), user.drag((-2, 1.5), (3, -1)), user.canvas.tool.scale.box)[2],
    "class name": lambda user: (user.key("Ctrl+R"), QApplication.activePopupWidget())[1],
}


def watch_commands(user):
    fired = []
    for action in user.window.commands:
        action.triggered.connect(lambda _=False, each=action: fired.append(each.objectName()))
    return fired


def press(user, key):
    QTest.keySequence(user.window.windowHandle(), QKeySequence(key))


@pytest.mark.parametrize("name", FIELDS)
def test_no_text_key_reaches_the_scene(user, name):
    user.key("Ctrl+D", "Ctrl+D", "PgUp", "A", "A", "Ctrl+Z", "N")
    field = FIELDS[name](user)
    field.setFocus()
    pause(0)
    scene, guess, fired = user.session.scene, user.session.guess, watch_commands(user)
    for key in TEXT_KEYS:
        QTest.keySequence(field, QKeySequence(key))
        assert (fired, user.session.scene, user.session.guess) == ([], scene, guess), key


def test_a_word_is_deleted_and_saving_still_works(user, answers, tmp_path):
    user.key("F2")
    title = user.window.caption_bar.editor.title
    QTest.keyClicks(title, "two words")
    press(user, QKeySequence.StandardKey.DeleteStartOfWord)
    assert (title.text(), len(user.session.scene.y)) == ("two ", 30)
    answers.append(path := tmp_path / "mine.svmstudio")
    press(user, "Ctrl+S")
    assert path.exists()


def test_a_macs_option_key_types_its_character(user):
    user.key("F2")
    title, fired = user.window.caption_bar.editor.title, watch_commands(user)
    QTest.sendKeyEvent(QTest.KeyAction.Click, title, Qt.Key.Key_3, "#", Qt.KeyboardModifier.AltModifier)
    assert (title.text(), fired) == ("#", [])
    QTest.sendKeyEvent(QTest.KeyAction.Click, title, Qt.Key.Key_3, "3", Qt.KeyboardModifier.AltModifier)
    assert fired == ["tab_objective"]


def compose(box, text):
    """As an input method hands it over."""
    box.setFocus()
    box.selectAll()
    event = QInputMethodEvent()
    event.setCommitString(text)
    QApplication.sendEvent(box, event)
    QTest.keyClick(box, Qt.Key.Key_Return)
    pause(0)


@pytest.mark.parametrize(("typed", "C"), [("0。5", 0.5), ("０．５", 0.5), ("２ｅ－１", 0.2), ("0，5", 0.5), ("10²", 1)])
def test_a_chinese_keyboards_number_in_a_box(user, typed, C):
    compose(user.window.sidebar.model.sliders["C"].box, typed)
    assert user.session.scene.settings.C == C


@pytest.mark.parametrize(("turns", "typed"), [(0, "－1"), (0, "－１。０"), (2, "0。154"), (2, "２、１３")])
def test_a_chinese_keyboards_number_as_an_answer(user, turns, typed):
    bar = open_lesson(user, 6)
    user.key(*["PgDown"] * turns)
    user.settle()
    compose(bar.answer.box, typed)
    assert bar.task.toPlainText().startswith("Right.")


def test_a_chinese_keyboards_size_of_a_picture(user):
    dialog = open_export(user, "figure")
    size = dialog.controls.controls["size"]
    pick(user, size.list, "Another size")
    size.typed.selectAll()
    compose(size.typed, "１２。５ｘ９")
    assert dialog.controls.options.centimetres == (12.5, 9)
