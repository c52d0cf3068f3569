"""Every tab builds on the same panel class."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from svmstudio.playground.solving.jobs import AT_ONCE, LatestAnswer
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.state.context import Context

REFRESH_MS, GESTURE_REFRESH_MS = 50, 140  # the second leaves a drag's frames to the canvas


class Panel(QWidget):
    """`refresh` is called after the frame, selection, look or theme has changed, and only while the tab shows."""

    light_size = 0  # points, up to which it is so quick that a drag need not slow it

    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__()
        self.context = context
        self.canvas = canvas
        self.session = session = context.session
        self.appearance = context.appearance
        self._answers: list[LatestAnswer[Any]] = []
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.refresh)
        for signal in (session.frame_changed, session.selection_changed, session.look_changed, self.appearance.changed):
            signal.connect(self.schedule)
        session.arrangement_changed.connect(self.schedule)
        session.gesture_ended.connect(self._hurry)

    def refresh(self) -> None:
        raise NotImplementedError

    def in_background[T](self, answered: Callable[[T], object], gradual: bool = False) -> LatestAnswer[T]:
        """Return a holder for background work, which is dropped when the tab is hidden.

        `gradual` work is all done in the background, and the tab is refreshed as it goes.
        """
        worker = self.context.workers.new()
        progress = (lambda _: self.schedule()) if gradual else None
        answer = LatestAnswer(worker, answered, progress, 0.0 if gradual else AT_ONCE)
        self._answers.append(answer)
        return answer

    def rest(self) -> None:
        """Stop the work that is under way, and let go of the run, which can take hundreds of megabytes."""
        for answer in self._answers:
            if answer.busy:
                answer.forget()

    @property
    def chart_ids(self) -> list[str]:
        """List the charts that there are to choose among, for the scene on show."""
        return []

    def exported(self, alone: bool = True) -> QWidget:
        """Return the widget to export: the chart on show, `alone`, if the tab has several, or else the whole tab."""
        return self

    def hold_still(self) -> None:
        """Skip to the end of any animation."""

    def schedule(self) -> None:
        if self.isVisible() and not self._due.isActive():
            is_slowed = self.session.history.in_gesture and len(self.session.scene.y) > self.light_size
            self._due.start(GESTURE_REFRESH_MS if is_slowed else REFRESH_MS)

    def _hurry(self) -> None:
        if self._due.isActive():
            self._due.start(0)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._due.stop()
        self.rest()
