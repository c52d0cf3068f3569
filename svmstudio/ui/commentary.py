"""Keeps the card's notes and the what-if boundary true to the frame on show."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Indices
from svmstudio.playground import notes
from svmstudio.playground.comparisons import count_test_errors
from svmstudio.playground.what_if import WhatIf, without
from svmstudio.ui.canvas.layers.ghost import draw_ghost, label_ghost
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.note_card import NoteCard

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

AT_ONCE = 0.005  # seconds; quicker answers arrive in the same frame as their question, and so never flicker


class Commentary(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.session, self.canvas, self.card = window.session, window.canvas, NoteCard(window.canvas)
        self.asking = False  # whether What if is on
        self.answer: WhatIf | None = None
        self._errors: int | None = None  # among the test points
        self._asked: object = None
        self._tested: object = None
        self._solver, self._tester = window.new_worker(), window.new_worker()
        self.canvas.overlays.insert(0, self._draw_answer)
        for signal in (self.session.frame_changed, self.session.selection_changed, self.session.look_changed):
            signal.connect(self._refresh)

    def toggle_what_if(self) -> None:
        self.asking = not self.asking
        self._refresh()
        self.canvas.show_picture()

    @property
    def _rows(self) -> Indices:
        return self.session.frame.scene.rows(self.session.selected_ids)

    def _refresh(self) -> None:
        self._ask()
        self._test()
        self._write()

    def _ask(self) -> None:
        run, view, rows = self.session.frame.run, self.session.runner.view, self._rows
        if not (self.asking and len(rows) and run and run.outcome) or self.session.look.hidden:
            self._solver.cancel()
            self._asked = self.answer = None
            return
        if (question := (run, rows.tobytes())) != self._asked:
            self._asked, self.answer = question, None
            self._solver.attempt(without(run, rows, view), self._answered, AT_ONCE)
        elif self.answer and self.answer.field and self.answer.field.view != view:
            self._solver.attempt(without(run, rows, view, self.answer.run), self._answered, AT_ONCE)

    def _answered(self, answer: WhatIf) -> None:
        self.answer = answer
        self.canvas.show_picture()
        self._ask()  # the view may have moved meanwhile
        self._write()

    def _test(self) -> None:
        scene, model = self.session.frame.scene, self.session.frame.model
        if (question := (scene, model)) != self._tested:
            self._tested, self._errors = question, None
            self._tester.cancel()
            if model and len(scene.test_y):
                self._tester.attempt(count_test_errors(scene, model), self._counted, AT_ONCE)

    def _counted(self, errors: int) -> None:
        self._errors = errors
        self._write()

    def _write(self) -> None:
        frame, rows, written = self.session.frame, self._rows, []
        if not self.session.look.hidden:
            if frame.model and len(rows) == 1:
                written.append(notes.pull(frame.scene, frame.model, int(rows[0])))
            if self.asking:
                written.append(notes.what_if(frame, rows, self.answer))
            if frame.pinned_field:
                written.append(notes.since_pin(frame, frame.pinned_field.model))
            if len(frame.scene.test_y):
                written.append(notes.accuracy(frame, self._errors))
        if written:
            self.canvas.hint = ""  # it would lie under the card
        self.card.show_notes(written)

    def _draw_answer(self, painter: QPainter, picture: Picture) -> None:
        if self.answer and (field := self.answer.field):
            draw_ghost(painter, picture, field, picture.theme.extra)
            absentees = notes.absentees(self.session.frame.scene, self._rows)
            label_ghost(painter, picture, field, f"without {absentees}", picture.theme.extra, 0.3)
