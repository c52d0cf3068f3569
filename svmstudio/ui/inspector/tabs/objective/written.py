"""Show the scene's problem and its solution written out, and follow its edits."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from svmstudio.core.arrays import Work
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.rational import MAX_WRITTEN
from svmstudio.formats.exports.worked_solution import Latex, Markdown
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.text.numbers import fractions_wanted
from svmstudio.playground.text.paper import Section, Sentence
from svmstudio.playground.text.written import NotWrittenError, why_not_written, write_out
from svmstudio.ui.inspector.panel import GESTURE_REFRESH_MS, REFRESH_MS
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.text.paper_view import PaperView
from svmstudio.ui.state.context import Context

PIXELS = 12


def can_be_written(scene: Scene) -> bool:
    return not why_not_written(scene) and scene.settings.active_kernel.family.mercer


class WrittenOut(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._session = session = context.session
        self._written = LatestAnswer[list[Section]](context.workers.new(), self._show, at_once=0.0)
        self._was_hidden = False
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._refresh)
        self.view = PaperView(context.appearance, PIXELS)
        self.view.setAccessibleName(tr("The problem, written out"))
        self._faded = QGraphicsOpacityEffect(self.view, opacity=0.45)
        self._faded.setEnabled(False)
        self.view.setGraphicsEffect(self._faded)
        tip = tr("Copy all that is written here")
        copies = [
            widgets.push_button(title, tip, partial(self._copy, style))
            for title, style in ((tr("Copy as Markdown"), Markdown()), (tr("Copy as LaTeX"), Latex()))
        ]
        self._buttons = widgets.holder(
            widgets.row(widgets.check_box(context.commands["fractions"]), None, *copies, spacing=4)
        )
        self.setLayout(widgets.column(self.view, self._buttons, spacing=4))
        for signal in (session.frame_changed, session.selection_changed, session.arrangement_changed):
            signal.connect(self._schedule)
        context.appearance.changed.connect(self._schedule)

    def _schedule(self) -> None:
        """Setting the page takes longer than a frame, so it fades during a drag, and waits for a pause."""
        if not self.isVisible():
            return
        if self._session.frame.hidden != self._was_hidden:
            self._refresh()
        elif self._session.history.in_gesture:
            self._faded.setEnabled(True)
            self._due.start(GESTURE_REFRESH_MS)
        elif not self._due.isActive():
            self._due.start(REFRESH_MS)

    def _refresh(self) -> None:
        frame = self._session.frame
        if frame.hidden and not self._was_hidden:
            self._forget()
        self._was_hidden = frame.hidden
        self._buttons.setVisible(not self._session.arrangement.presenting)
        if frame.hidden:
            remark = tr("The solution is hidden.")
        elif frame.run is not None and frame.run.outcome is not None:
            remark = frame.run.reason and tr("There is no solution to write out: {reason}.", reason=frame.run.reason)
        elif self.view.sections and frame.run is not None:
            return  # a small problem is solved within moments, and the page should not jump meanwhile
        else:
            remark = ""
        question = frame.scene, frame.optimum, remark, fractions_wanted()
        self._written.ask(question, partial(_sections, frame.scene, frame.optimum, remark))
        if self._written.answer is not None:  # so only the selection can have changed
            self._show(self._written.answer)

    def _show(self, sections: list[Section]) -> None:
        lit = self._session.selected_ids[:MAX_WRITTEN] + 1
        self.view.display(sections, frozenset(lit.tolist()))
        self._faded.setEnabled(False)
        self._buttons.setEnabled(len(sections) > 1)

    def _copy(self, style: Markdown) -> None:
        QGuiApplication.clipboard().setText(style.fragment(each for each in self.view.sections if each.title))
        widgets.show_tip(self._buttons, self._buttons.rect().center(), tr("Copied."))

    def _forget(self) -> None:
        self._written.forget()
        self.view.display([])

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._due.stop()
        self._forget()


def _sections(scene: Scene, optimum: Model | None, remark: str) -> Work[list[Section]]:
    try:
        problem, solution, _ = yield from write_out(scene, optimum)
    except NotWrittenError as error:
        problem, solution, remark = [], [], tr("Nothing is written out: {reason}.", reason=error)
    return [*[Section("", [Sentence(remark, verbatim=True)])] * bool(remark), *problem, *solution]
