"""Keeps the card's notes and the what-if boundary true to the frame on show."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats, Indices
from svmstudio.playground.scenes.held_out import count_test_errors
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.solving.run import Run
from svmstudio.playground.solving.what_if import WhatIf, without
from svmstudio.playground.text import notes
from svmstudio.playground.text.notes import Note
from svmstudio.ui.canvas.layers.ghost import draw_ghost, label_ghost
from svmstudio.ui.canvas.note_card import NoteCard
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.canvas.surface import Surface
from svmstudio.ui.state.context import Context


class Commentary(QObject):
    def __init__(self, context: Context, surface: Surface, in_hand: Callable[[], Floats]) -> None:
        super().__init__(surface)
        self._session = session = context.session
        self._surface = surface
        self.card = NoteCard(surface, in_hand)
        self.what_if = LatestAnswer[WhatIf](context.workers.new(), self._show_what_if)
        self._solved: tuple[object, Run | None] = None, None  # the last what-if, which another view can reuse
        self._test_errors = LatestAnswer[int](context.workers.new(), lambda _: self._write())
        surface.overlays.append(self._draw_what_if)
        for signal in (session.frame_changed, session.selection_changed, session.look_changed):
            signal.connect(self._refresh)
        context.document.page_begun.connect(lambda: session.ask_what_if(False))

    @property
    def _rows(self) -> Indices:
        return self._session.frame.scene.rows(self._session.selected_ids)

    def _refresh(self) -> None:
        frame, view, rows = self._session.frame, self._session.conductor.view, self._rows
        run, model = frame.run, frame.model
        if self._session.asking_what_if and len(rows) and run and run.outcome:
            case = run, rows.tobytes()
            known = self._solved[1] if self._solved[0] == case else None
            self.what_if.ask((case, view), lambda: without(run, rows, view, known))
        else:
            self.what_if.forget()
            self._solved = None, None
        if model and len(frame.scene.test_y):
            self._test_errors.ask((frame.scene, model), lambda: count_test_errors(frame.scene, model))
        else:
            self._test_errors.forget()
        self._write()

    def _show_what_if(self, answer: WhatIf) -> None:
        self._solved = (self._session.frame.run, self._rows.tobytes()), answer.run
        self._surface.show_picture()
        self._write()

    def _write(self) -> None:
        written = [] if self._session.frame.hidden else self._notes(self._session.frame, self._rows)
        if written:
            self._surface.hint = ""  # it would lie under the card
        self.card.show_notes(written)

    def _notes(self, frame: Frame, rows: Indices) -> list[Note]:
        written = []
        if frame.model and len(rows) == 1:
            written.append(notes.pull(frame.scene, frame.model, int(rows[0])))
        if self._session.asking_what_if:
            written.append(notes.what_if(frame, rows, self.what_if.answer))
        if frame.pinned_field:
            written.append(notes.since_pin(frame, frame.pinned_field.model))
        if len(frame.scene.test_y):
            written.append(notes.accuracy(frame, self._test_errors.answer))
        return written

    def _draw_what_if(self, painter: QPainter, picture: Picture) -> None:
        if (answer := self.what_if.answer) and answer.field:
            draw_ghost(painter, picture, answer.field, picture.theme.extra)
            text = notes.what_if_label(self._session.frame.scene, self._rows)
            label_ghost(painter, picture, answer.field, text, picture.theme.extra, place=0.3)
