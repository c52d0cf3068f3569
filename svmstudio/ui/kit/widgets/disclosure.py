"""A disclosure shows or hides the less usual part of a section, and is as it was left in the next window."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QToolButton, QWidget

from svmstudio.language import tr
from svmstudio.ui.kit.platform.storage import preferences
from svmstudio.ui.kit.widgets import describe, row


class Disclosure(QToolButton):
    changed = Signal()

    def __init__(self, key: str, name: str) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setObjectName("disclosure")
        describe(self, name, name)
        self._key = f"disclosed/{key}"
        self._in_use: set[QWidget] = set()
        self.setChecked(bool(preferences().value(self._key, False, type=bool)))
        self.toggled.connect(self._toggle)
        self._retitle()

    def beside(self, heading: QWidget) -> QBoxLayout:
        return row(heading, None, self)

    def shows(self, control: QWidget, in_use: bool) -> bool:
        """A control in use shows even while this is closed. It then stays, or it would vanish during a drag."""
        if in_use:
            self._in_use.add(control)
        return self.isChecked() or control in self._in_use

    def tidy(self) -> None:
        """Put away the controls that are no longer in use."""
        self._in_use.clear()
        self.changed.emit()

    def _toggle(self, is_open: bool) -> None:
        preferences().setValue(self._key, is_open)
        self._retitle()
        self.tidy()

    def _retitle(self) -> None:
        self.setText(tr("Less") if self.isChecked() else tr("More"))
