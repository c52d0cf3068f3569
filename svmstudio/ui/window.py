"""The main window builds the parts, gives each the context, and is what a script holds."""

from dataclasses import replace
from typing import Any, cast

from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QDialog, QLayout, QMainWindow, QMessageBox
from shiboken6 import isValid

from svmstudio.api.solutions import AnySolution, solution_of
from svmstudio.core.arrays import Floats
from svmstudio.core.models.fitting import Fit
from svmstudio.formats.resources import ICON
from svmstudio.playground.scenes.labelling import Labelling
from svmstudio.playground.scenes.scene import Scene
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.controls.sidebar import Sidebar
from svmstudio.ui.controls.timeline import Timeline
from svmstudio.ui.deck.caption_bar import CaptionBar
from svmstudio.ui.deck.commands import add_deck_commands, add_lesson_commands
from svmstudio.ui.deck.lessons import Lessons
from svmstudio.ui.deck.present import add_present_commands
from svmstudio.ui.deck.progress import Progress
from svmstudio.ui.deck.welcome import Welcome
from svmstudio.ui.files.commands import Files
from svmstudio.ui.files.exercise_sheet import add_sheet_command
from svmstudio.ui.inspector.inspector import Inspector
from svmstudio.ui.kit.painting.appearance import Appearance
from svmstudio.ui.kit.platform.worker import Worker, stop_all
from svmstudio.ui.kit.widgets.dialogs import show_error
from svmstudio.ui.kit.widgets.keys import keeps_key
from svmstudio.ui.layout import Layout
from svmstudio.ui.menus.by_hand import add_pair_commands
from svmstudio.ui.menus.classes import add_class_commands, add_class_edits
from svmstudio.ui.menus.compare import add_compare_commands
from svmstudio.ui.menus.edit import add_edit_menu
from svmstudio.ui.menus.fractions import add_fractions_command
from svmstudio.ui.menus.help import add_help_menu
from svmstudio.ui.menus.model import add_model_menu
from svmstudio.ui.menus.run import add_run_menu
from svmstudio.ui.menus.tasks import add_task_commands
from svmstudio.ui.menus.tools import add_tools_menu
from svmstudio.ui.menus.view import add_view_menu
from svmstudio.ui.state.as_left import keep_arrangement, remember_size
from svmstudio.ui.state.commands import Commands
from svmstudio.ui.state.context import Context
from svmstudio.ui.state.document import Document
from svmstudio.ui.state.session import Session
from svmstudio.ui.state.suspects import Suspects
from svmstudio.ui.state.workers import Workers

USUAL_SIZE = QSize(1400, 820)
TITLE_BAR = QSize(2, 28)  # that the desktop adds


class Window(QMainWindow):
    """`solution` is the newest finished solution, or None; `solved` carries each one as it arrives."""

    solved = Signal(object)
    closed = Signal()
    language_chosen = Signal()

    def __init__(self, scene: Scene, scripted: bool = False, labelling: Labelling | None = None) -> None:
        """A `scripted` window never asks before closing and offers no recovery."""
        super().__init__()
        self.scripted = scripted
        self._labelling = labelling or Labelling()
        self._is_closed = False
        self._may_ask = True
        self.solution: AnySolution | None = None
        self._error_box: QMessageBox | None = None
        self.context = self._make_context(scene)
        self.session, self.commands = self.context.session, self.context.commands
        self._build_parts(self.context)
        self._connect(self.context)
        self.setWindowIcon(QIcon(str(ICON)))
        self.resize(USUAL_SIZE)
        if not scripted:
            keep_arrangement(self, self.context)
        self.resize(self.size().boundedTo(self.screen().availableSize() - TITLE_BAR))
        self.session.show_bounds()
        self.canvas.setFocus()

    @property
    def X(self) -> Floats:
        """Return the canvas's points in the data's units, test points last, even with no solution or once closed."""
        scene = self.session.scene
        return (scene.features.of(scene.all_ids) if scene.features else scene.all_X).copy()

    @property
    def y(self) -> NDArray[Any]:  # type: ignore[override]
        """Return the label of each row of `X`, as the script gave it. This hides QWidget's `y()`; use `pos()`."""
        return self._labelling.labels(self.session.scene)

    def _make_context(self, scene: Scene) -> Context:
        appearance, workers = Appearance(self), Workers(self)
        session = Session(self, scene, workers)
        commands = Commands(self, self.menuBar(), appearance)
        return Context(session, Document(self, session), commands, appearance, workers, Suspects(session, workers))

    def _build_parts(self, context: Context) -> None:
        """Commands come before the parts that show them as buttons."""
        self.canvas = canvas = Canvas(context)
        self.files = Files(context, self, canvas, lambda: self.inspector.exported(), self.scripted)
        add_edit_menu(context, canvas)
        add_class_commands(context, canvas)
        add_tools_menu(context, canvas)
        add_model_menu(context)
        add_class_edits(context, canvas, place_under=lambda name: self.places.place_under(name))
        add_compare_commands(context, self, place=lambda: self.places.place_under("compare"))
        add_run_menu(context, tell=lambda remark: self.timeline.tell(remark))
        add_pair_commands(context, tell=lambda remark: self.timeline.tell(remark))
        add_view_menu(context, canvas, self.language_chosen.emit)
        add_fractions_command(context)
        self.lessons = Lessons(context)
        self.progress = Progress(context, canvas, self.lessons)
        add_lesson_commands(context, self.lessons, self.progress, self)
        add_sheet_command(context, self)
        add_deck_commands(context, toggle_editor=lambda: self.caption_bar.toggle_editor())
        add_present_commands(context, canvas)
        add_help_menu(context, self)
        self.inspector: Inspector = Inspector(context, canvas)
        add_task_commands(context, canvas)
        self.sidebar = Sidebar(context)
        self.timeline: Timeline = Timeline(context)
        self.caption_bar: CaptionBar = CaptionBar(context, canvas, self.lessons, self.progress)
        self.welcome = Welcome(context, self.lessons)
        self.places: Layout = Layout(
            self,
            context,
            canvas=canvas,
            sidebar=self.sidebar,
            inspector=self.inspector,
            caption_bar=self.caption_bar,
            welcome=self.welcome,
            timeline=self.timeline,
        )

    def _connect(self, context: Context) -> None:
        session = context.session
        for signal in (
            session.look_changed,
            session.selection_changed,
            session.arrangement_changed,
            session.gesture_ended,
            self.canvas.tool_changed,
        ):
            signal.connect(self.commands.refresh)
        for signal in (session.scene_changed, session.frame_changed):
            signal.connect(self._refresh_between_gestures)
        self.commands.refresh()
        session.frame_changed.connect(lambda: context.appearance.show_sides(session.frame.scene.sides))
        session.runs.answered.connect(self._answered)
        context.workers.errored.connect(self.report)

    def _refresh_between_gestures(self) -> None:
        if not self.session.history.in_gesture:
            self.commands.refresh()

    def _answered(self, fitted: Fit | None) -> None:
        scene, labelling = self.session.scene, self._labelling
        classes, columns = labelling.values_for(scene.classes), labelling.columns_for(scene)
        self.solution = solution_of(fitted, classes, columns) if fitted else None
        if self.solution is not None:
            self.solved.emit(self.solution)

    def report(self, error: BaseException) -> None:
        """Show one error at a time, since an error that repeats at every frame must not bury the window."""
        if self._error_box is None or not isValid(self._error_box) or not self._error_box.isVisible():
            self._error_box = show_error(self, error)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and keeps_key(self.focusWidget(), cast(QKeyEvent, event)):
            event.accept()
            return True
        return super().event(event)

    def abandon(self) -> None:
        """Close without asking, because the process is ending."""
        if self.files.recovery is not None and not self._is_closed:
            self.files.recovery.leave_copy()
        self._may_ask = False
        self.close()

    def hand_over(self, successor: Window) -> None:
        """Give another window the work and the place of this one, and close."""
        if self.session.arrangement.presenting:
            self.commands["present"].trigger()
        successor.setGeometry(self.geometry())
        successor.setWindowState(self.windowState() & Qt.WindowState.WindowMaximized)
        successor.progress.exercises.found = self.progress.exercises.found
        successor.context.document.start(self.context.document.own)
        successor.session.conductor.set_speed(self.session.conductor.playback.speed)
        if self.context.document.in_lesson:
            successor.lessons.open_as(self.lessons)
            old, new = self.context.document.shown, successor.context.document.shown
            for was, page in zip(old.pages, new.pages, strict=True):
                if was.history.can_undo:
                    page.slide, page.history = (
                        replace(page.slide, scene=was.slide.scene, look=was.slide.look),
                        was.history,
                    )
                successor.progress.take_over(page, self.progress, was)
            successor.context.document.show_page(old.index)
        self._may_ask = False
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._is_closed:
            return
        if self._may_ask and not self.files.saver.may_discard():
            event.ignore()
            return
        self._is_closed = True
        if not self.scripted:
            remember_size(self)
        stop_all(self.findChildren(Worker))
        if self.files.recovery is not None:
            self.files.recovery.drop_copy()
        self.closed.emit()
        self._dismantle()

    def _dismantle(self) -> None:
        """Qt holds connected functions where Python's collector cannot see them, and they hold the window.

        With its parts and connections gone, the shell lasts as long as a script refers to it.
        """
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        for signal in (self.solved, self.closed, self.language_chosen):
            signal.connect(self.update)  # or PySide warns of a signal with nothing to disconnect
            signal.disconnect()
        for child in sorted(self.children(), key=lambda child: not child.isWidgetType()):  # widgets use the others
            if not isinstance(child, QLayout):
                child.deleteLater()
