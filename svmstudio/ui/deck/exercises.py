"""Lead a student through the exercise on show, a field at a time. It is over once its solution shows."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from svmstudio.language import tr
from svmstudio.playground.deck.answers import Verdict
from svmstudio.playground.practice import sheet
from svmstudio.playground.practice.exercises import Exercise, exercise
from svmstudio.playground.practice.fields import SUPPORT, Field, fields, judge, rows_named
from svmstudio.playground.scenes.slide import Variant
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.deck.answer_row import Asked
from svmstudio.ui.deck.picker import Picker
from svmstudio.ui.state.context import Context


class Exercises(QObject):
    changed = Signal()
    picked = Signal(str)  # the numbers of the points that clicks have chosen

    def __init__(self, context: Context, canvas: Canvas, reset: Callable[[], None]) -> None:
        super().__init__(canvas)
        self.found = defaultdict[tuple[str, int], list[bool]](list)  # of each field so far, whether it was unaided
        self.picker = Picker(canvas, self._pick)
        self._session, self._document, self._canvas, self._reset = context.session, context.document, canvas, reset
        self._exercise: Exercise | None = None
        self._is_over = self._is_altered = False
        self._document.page_begun.connect(self._begin)
        for signal in (self._session.scene_changed, self._session.look_changed):
            signal.connect(self._follow)
        canvas.tool_changed.connect(self._guard_points)

    @property
    def _found(self) -> list[bool]:
        return self.found[self._exercise.kind, self._exercise.seed] if self._exercise else []

    @property
    def _fields(self) -> list[Field]:
        return fields(self._exercise) if self._exercise else []

    @property
    def _field(self) -> Field | None:
        """Return the one that is being asked for."""
        return None if self._is_over or self._is_altered else next(iter(self._fields[len(self._found) :]), None)

    def is_solved(self, variant: Variant) -> bool:
        return all(found := self.found.get(variant, [False])) and len(found) == len(fields(exercise(*variant)))

    def _begin(self) -> None:
        variant = self._document.current.exercise
        self._exercise = exercise(*variant) if variant else None
        self._is_over = self._is_altered = False
        self._follow()
        if variant:
            self._advance()
        else:
            self._guard_points()  # which gives the main tool back

    def _follow(self) -> None:
        session, posed = self._session, self._exercise
        if posed is None or self._document.current.exercise != (posed.kind, posed.seed):
            return  # another page is on its way
        was_over, was_altered = self._is_over, self._is_altered
        self._is_over, self._is_altered = not session.look.hidden, not posed.is_posed_by(session.scene)
        if self._is_over and not (was_over or self._is_altered):
            self._show_working(posed)
        if (was_over, was_altered) != (self._is_over, self._is_altered):
            self._guard_points()
            self.changed.emit()

    def _show_working(self, posed: Exercise) -> None:
        session, look = self._session, posed.solved_look
        session.select([])
        session.conductor.resume(session.subproblem, look.branch, look.position)
        session.set_look(tab=look.tab, chart=look.chart)
        session.show_inspector(True)

    def _guard_points(self) -> None:
        canvas, is_open = self._canvas, self._exercise is not None and not self._is_over
        if canvas.tool is (canvas.point_tool if is_open else self.picker):
            canvas.use(self.picker if is_open else canvas.point_tool)

    def _advance(self) -> None:
        self._session.select([])
        if len(self._found) == len(self._fields):
            self._show_solution()
        self._guard_points()
        self.changed.emit()

    def _show_solution(self) -> None:
        self._session.set_look(hidden=False)

    def start_again(self) -> None:
        """Putting back an altered scene keeps the answers so far."""
        if not self._is_altered:
            self._found.clear()

    @property
    def asked(self) -> Asked | None:
        if self._is_altered:
            return Asked(None, self._put_back, ((tr("Put the exercise back"), ""),))
        if (field := self._field) is None:
            return None
        symbol, example = ("", tr("Such as 1, 3")) if field.name == SUPPORT else (field.label, "")
        answer, reveal = partial(self._answer, field), partial(self._take, False)
        return Asked(field.name, answer, (), symbol, example, reveal, self._show_solution)

    def _put_back(self, _: str) -> Verdict:
        self._reset()
        return Verdict(True)

    def _answer(self, field: Field, typed: str) -> Verdict:
        assert self._exercise is not None
        if not (verdict := judge(self._exercise, field.name, typed)).right:
            return verdict
        self._take(True)
        return Verdict(True, tr("Right."))

    def _take(self, is_unaided: bool) -> None:
        self._found.append(is_unaided)
        self._advance()

    @property
    def _is_picking(self) -> bool:
        return (field := self._field) is not None and field.name == SUPPORT

    def _pick(self, row: int) -> None:
        if self._is_picking:
            self._session.select(np.setxor1d(self._session.selection, [row]))
            self.picked.emit(", ".join(map(str, self._session.selected_ids + 1)))

    def ring_typed(self, typed: str) -> None:
        if self._exercise and self._is_picking:
            with suppress(ValueError):
                self._session.select(list(rows_named(self._exercise, typed)) if typed.strip() else [])

    @property
    def task(self) -> tuple[str, str]:
        """Return the markup under the statement, and its lead."""
        asked, found = self._fields, self._found
        if self._is_altered:
            return tr("Its points or settings are no longer those of the exercise."), tr("The scene has changed.")
        if (field := self._field) is None:
            is_step = self._exercise is not None and self._exercise.pairs
            where = tr("The working is in the Step tab.") if is_step else tr("The working is in the Problem tab.")
            score = tr("You found {found} of {count}.", found=found.count(True), count=len(asked))
            return f"{where * self._is_over}\n{sheet.answers(asked)}", score
        lead = tr("Part {number} of {count}.", number=len(found) + 1, count=len(asked))
        if field.name == SUPPORT:
            return tr("Click the support vectors, or type their numbers. Then press Enter."), lead
        if not found:
            return tr("Type a fraction or a decimal, and press Enter."), lead
        return tr("So far: {values}", values=sheet.answers(asked[: len(found)])), lead
