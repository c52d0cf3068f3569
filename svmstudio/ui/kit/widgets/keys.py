"""Decide how far an arrow key moves things, and which keys belong to the widget that has the focus."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from svmstudio.ui.kit.widgets import ARROWS

Key, Modifier, Standard = Qt.Key, Qt.KeyboardModifier, QKeySequence.StandardKey

TEXT_FIELDS = QLineEdit, QPlainTextEdit, QAbstractSpinBox
_EDITING = {*ARROWS, Key.Key_Home, Key.Key_End, Key.Key_Backspace, Key.Key_Delete, Key.Key_Insert}
_WITH_CTRL = {Key.Key_A, Key.Key_C, Key.Key_V, Key.Key_X, Key.Key_Y, Key.Key_Z}
_ON_LINUX = Standard.Delete, Standard.MoveToEndOfLine, Standard.DeleteEndOfLine, Standard.DeleteCompleteLine


def nudge_pixels(event: QKeyEvent) -> int:
    return 20 if event.modifiers() & Modifier.ShiftModifier else 2


def keeps_key(focus: QWidget | None, event: QKeyEvent) -> bool:
    """Qt's fields claim only some of the keys that they use: not Ctrl+Backspace, for one."""
    key, modifiers = event.key(), event.modifiers()
    if isinstance(focus, QAbstractButton):  # which only Tab reaches
        return key == Key.Key_Space
    if isinstance(focus, QComboBox) and focus.focusPolicy() == Qt.FocusPolicy.TabFocus:
        return key in (Key.Key_Space, Key.Key_Up, Key.Key_Down, Key.Key_Home, Key.Key_End) and (
            not modifiers & Modifier.ControlModifier
        )
    if not isinstance(focus, TEXT_FIELDS):
        return False
    if key in (Key.Key_PageUp, Key.Key_PageDown):  # one line has no use for them, and a remote has
        return not isinstance(focus, QLineEdit)
    if key in _EDITING or any(map(event.matches, _ON_LINUX)) or _types(event):
        return True
    return key in _WITH_CTRL and modifiers == Modifier.ControlModifier


def _types(event: QKeyEvent) -> bool:
    """With AltGr or a Mac's Option key, it types another character than the key's own."""
    text, modifiers = event.text(), event.modifiers()
    if not (text and text.isprintable()):
        return False
    if modifiers & Modifier.AltModifier:
        return text.upper() != QKeySequence(event.key()).toString()
    return not modifiers & (Modifier.ControlModifier | Modifier.MetaModifier)
