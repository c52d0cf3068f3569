"""Keep the card's notes true to the frame on show."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from svmstudio.core.arrays import Floats
from svmstudio.core.tasks.classification import Errors
from svmstudio.language import tr
from svmstudio.playground.scenes.held_out import result_on_tests
from svmstudio.playground.solving.comparisons import Comparisons
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.text import notes
from svmstudio.playground.text.compared import comparison_note
from svmstudio.playground.text.fractions import as_fractions
from svmstudio.playground.text.notes import Note
from svmstudio.playground.text.probabilities import beside_threshold
from svmstudio.playground.text.vote import vote_accuracy
from svmstudio.ui.canvas.comparison_keeper import ComparisonKeeper
from svmstudio.ui.canvas.note_card import NoteCard
from svmstudio.ui.canvas.surface import Surface
from svmstudio.ui.state.context import Context


class Commentary(QObject):
    def __init__(
        self, context: Context, surface: Surface, keeper: ComparisonKeeper, held_point: Callable[[], Floats]
    ) -> None:
        super().__init__(surface)
        self._session = session = context.session
        self._surface = surface
        self._keeper = keeper
        self.card = NoteCard(surface, held_point)
        self._test_errors = LatestAnswer[Errors | float](context.workers.new(), lambda _: self._write())
        for signal in (session.frame_changed, session.selection_changed, session.look_changed, keeper.changed):
            signal.connect(self._refresh)
        context.appearance.changed.connect(self._write)

    def _refresh(self) -> None:
        frame = self._session.frame
        if (model := frame.model) and len(frame.scene.test_y) and frame.vote is None:
            self._test_errors.ask((frame.scene, model), lambda: result_on_tests(frame.scene, model))
        else:
            self._test_errors.forget()
        self._write()

    def _write(self) -> None:
        written = [] if self._session.frame.hidden else self._notes(self._session.frame, self._keeper.comparisons)
        if written:
            self._surface.hint = ""  # it would lie under the card
        self.card.show_notes(written)

    def _notes(self, frame: Frame, comparisons: Comparisons) -> list[Note]:
        rows, written = frame.scene.rows(self._session.selected_ids), []
        comparison = frame.scene.whole.comparison
        is_alone = not comparison.side_by_side  # or the headings say it, and a card would cover a panel
        if frame.model and len(rows) == 1 and self._surface.panels[0].picture.model is frame.model and is_alone:
            written.append(notes.multiplier(frame.scene, frame.model, as_fractions(frame), int(rows[0])))
        if self._session.look.what_if:
            written.append(notes.what_if(frame, rows, comparisons.what_if))
        if comparison.others and is_alone:
            written.append(comparison_note(frame, comparisons))
        if is_alone and frame.vote and len(frame.scene.whole.test_y):
            written.append(vote_accuracy(frame.vote))
        elif is_alone and len(frame.scene.test_y):
            written.append(beside_threshold(frame.scene, notes.accuracy(frame, self._test_errors.answer)))
        if (share := self._keeper.map_progress) is not None:
            written.append(Note(tr("Sharpening the influence"), tr("Switch it off to cancel."), "accent", share))
        return written
