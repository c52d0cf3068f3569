"""The right panel: one tab at a time. A tab that cannot be seen computes nothing."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from svmstudio.ui import widgets

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

REFRESH_MS, GESTURE_REFRESH_MS = 50, 140  # the second leaves a drag's frames to the canvas


class Panel(QWidget):
    """A tab. `refresh` is called after the frame, selection, look or theme has changed, and only while it shows."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.session, self.appearance = window.session, window.appearance
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.refresh)
        session = self.session
        for signal in (session.frame_changed, session.selection_changed, session.look_changed, self.appearance.changed):
            signal.connect(self.schedule)
        session.gesture_ended.connect(self._hurry)

    def _hurry(self) -> None:
        if self._due.isActive():
            self._due.start(0)

    def schedule(self) -> None:
        if self.isVisible() and not self._due.isActive():
            self._due.start(GESTURE_REFRESH_MS if self.session.history.in_gesture else REFRESH_MS)

    def refresh(self) -> None:
        raise NotImplementedError

    def rest(self) -> None:
        """The tab has been hidden: stop any background work."""

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._due.stop()
        self.rest()


class Inspector(QTabWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__(usesScrollButtons=False)
        self.setObjectName("inspector")
        self.setAccessibleName("Inspector")
        self._window, self.session = window, window.session
        self._makers: dict[str, Callable[[Window], Panel]] = {}
        self.panels: dict[str, Panel] = {}  # each is built when it is first shown
        self.currentChanged.connect(self._switched)
        self.session.look_changed.connect(self._follow_look)

    def add_panel(self, title: str, tip: str, make: Callable[["Window"], Panel]) -> None:
        self._makers[title] = make
        number = self.addTab(widgets.holder(widgets.column()), title)
        self.setTabToolTip(number, tip)
        self._window.commands.add(
            f"tab_{title}", "View/Inspector tab", title, lambda: self.open(title), f"Alt+{number + 1}", tip
        )

    def open(self, title: str) -> None:
        self._window.inspector_card.show()
        self.session.set_look(tab=title)

    def _follow_look(self) -> None:
        if self.session.look.tab in self._makers:
            self.setCurrentIndex(list(self._makers).index(self.session.look.tab))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, self._switched)

    def _switched(self) -> None:
        title = self.tabText(self.currentIndex())
        if not (self.isVisible() and title):
            return
        self.session.set_look(tab=title)
        if title not in self.panels and (layout := self.currentWidget().layout()):
            self.panels[title] = self._makers[title](self._window)
            layout.addWidget(self.panels[title])
