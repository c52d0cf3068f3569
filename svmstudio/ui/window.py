"""The main window: it lays out the parts and lets each feature install itself."""

import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QDialog, QLayout, QMainWindow, QMessageBox

from svmstudio.core.arrays import Floats
from svmstudio.core.solution import Solution
from svmstudio.playground.labelling import Labelling
from svmstudio.playground.scene import Scene
from svmstudio.ui import core_commands, features
from svmstudio.ui.appearance import Appearance
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.canvas.tools.tool import Tool
from svmstudio.ui.commands import Commands
from svmstudio.ui.inspector import Inspector
from svmstudio.ui.session import Session
from svmstudio.ui.sidebar import Sidebar
from svmstudio.ui.timeline import Timeline
from svmstudio.ui.widgets import button, card, column, holder, row
from svmstudio.ui.worker import Worker, stop_all


class Window(QMainWindow):
    """`solution` is the newest finished `Solution`, or None; `solved` carries each one as it arrives."""

    solved = Signal(object)
    abandoned = Signal()  # it is about to close without asking
    closed = Signal()

    def __init__(self, scene: Scene, scripted: bool = False, labelling: Labelling | None = None) -> None:
        """A `scripted` window never asks before closing and offers no recovery."""
        super().__init__()
        self.setWindowTitle("SVM Studio")
        self.scripted = scripted
        self._labelling = labelling or Labelling()
        self._is_closed = False
        self.solution: Solution | None = None
        self.close_guards: list[Callable[[], bool]] = []  # each may refuse
        self._message: QMessageBox | None = None
        self.appearance, self.session = Appearance(self), Session(self, scene)
        self.commands = Commands(self, self.appearance)
        self.canvas = Canvas(self.session, self.appearance)
        self.inspector = Inspector(self)
        self.tool_buttons, self.corner_buttons = row(spacing=4), row(spacing=4)
        core_commands.add_edit_commands(self)
        core_commands.add_tools(self)
        core_commands.add_model_commands(self)
        core_commands.add_run_commands(self)
        core_commands.add_view_commands(self)
        self._lay_out()
        features.install(self)
        self._connect()
        self.setWindowIcon(self.appearance.icon("chart-scatter-plot", self.appearance.theme.accent))
        self.resize(QSize(1400, 820).boundedTo(self.screen().availableSize() - QSize(2, 28)))  # less the title bar
        self.session.show_bounds()
        self.canvas.setFocus()

    @property
    def X(self) -> Floats:
        """The points on the canvas in the data's units, test points last; with or without a solution, open or not."""
        scene = self.session.scene
        return np.vstack([scene.X, scene.test_X])

    @property
    def y(self) -> NDArray[Any]:  # type: ignore[override]
        """The label of each row of `X`, as the script gave them. It hides QWidget's `y()`; use `pos()` for that."""
        return self._labelling.labels(self.session.scene)

    def _lay_out(self) -> None:
        def icons(*names: str) -> Any:
            return row(*(button(self.commands[name], text=False) for name in names), spacing=4)

        self.sidebar, self.timeline = Sidebar(self.session, self.commands), Timeline(self.session, self.commands)
        self.toolbar = holder(
            row(
                self.tool_buttons,
                icons("undo", "redo", "clear"),
                icons("hide", "fit"),
                None,
                self.corner_buttons,
                icons("inspector"),
                spacing=14,
            )
        )
        self.sidebar_card, self.inspector_card = card(row(self.sidebar)), card(column(self.inspector, margin=8))
        self.inspector_card.setFixedWidth(372)
        self.centre = column(card(row(self.canvas, margin=4)))
        self.centre.setStretch(0, 1)
        middle = row(self.sidebar_card, self.centre, self.inspector_card)
        middle.setStretch(1, 1)
        self.bottom = column(self.timeline, margin=5)
        whole = column(self.toolbar, middle, card(self.bottom))
        whole.setStretch(1, 1)
        whole.setContentsMargins(8, 4, 8, 8)
        self.setCentralWidget(holder(whole))

    def _connect(self) -> None:
        session = self.session
        for signal in (
            session.look_changed,
            session.selection_changed,
            session.gesture_ended,
            self.canvas.tool_changed,
        ):
            signal.connect(self.commands.refresh)
        for signal in (session.scene_changed, session.frame_changed):
            signal.connect(self._refresh_between_gestures)
        self.commands.refresh()
        session.runner.answered.connect(self._answered)
        for worker in session.findChildren(Worker):
            worker.failed.connect(self.report)

    def _refresh_between_gestures(self) -> None:
        if not self.session.history.in_gesture:
            self.commands.refresh()

    def add_tool(
        self, name: str, text: str, tool: Tool, key: str, tip: str, icon: str, sign: float | None = None
    ) -> None:
        canvas = self.canvas

        def active() -> bool:
            return canvas.tool is tool and sign in (None, canvas.sign)

        action = self.commands.add(name, "Tools", text, lambda: canvas.use(tool, sign), key, tip, icon, active)
        self.tool_buttons.addWidget(button(action))

    def new_worker(self) -> Worker:
        """A background thread whose errors are shown, and which stops when the window closes."""
        worker = Worker(self)
        worker.failed.connect(self.report)
        return worker

    def _answered(self, solution: Solution | None) -> None:
        self.solution = solution
        if solution is not None:
            if solution.classes == self._labelling.names:
                solution.columns = self._labelling.columns
            solution.classes = self._labelling.values_for(solution.classes)
            self.solved.emit(solution)

    def report(self, error: BaseException) -> None:
        """Show an error without blocking. A ValueError is a refusal meant for the user; anything else is our fault."""
        if self._message is not None and self._message.isVisible():
            return
        self._message = box = QMessageBox(QMessageBox.Icon.Warning, "SVM Studio", str(error), parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        if not isinstance(error, ValueError):
            box.setText(f"Something went wrong inside SVM Studio. Your points are untouched.\n\n{error!r}")
            box.setDetailedText("".join(traceback.format_exception(error)))
        box.finished.connect(self._dismiss)
        box.open()

    def _dismiss(self) -> None:
        if self._message is not None:
            self._message.deleteLater()
        self._message = None

    def event(self, event: QEvent) -> bool:
        """Space presses a button that Tab has reached, rather than playing the run."""
        is_space = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if (
            is_space
            and event.type() == QEvent.Type.ShortcutOverride
            and isinstance(self.focusWidget(), QAbstractButton)
        ):
            event.accept()
            return True
        return super().event(event)

    def abandon(self) -> None:
        """Close without asking, because the process is ending."""
        self.abandoned.emit()
        self.close_guards.clear()
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._is_closed:
            return
        if not all(guard() for guard in self.close_guards):
            event.ignore()
            return
        self._is_closed = True
        stop_all(self.findChildren(Worker))
        self.closed.emit()
        self._dismantle()

    def _dismantle(self) -> None:
        """Qt holds connected functions where Python's collector cannot see them, and they hold the window.

        With its parts and connections gone, the shell lasts as long as a script refers to it.
        """
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        for signal in (self.solved, self.abandoned, self.closed):
            signal.connect(self.update)  # or PySide warns of a signal with nothing to disconnect
            signal.disconnect()
        for child in sorted(self.children(), key=lambda child: not child.isWidgetType()):  # widgets use the others
            if not isinstance(child, QLayout):
                child.deleteLater()
