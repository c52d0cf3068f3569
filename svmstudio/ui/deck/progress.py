"""Track which tasks are done. A task stays done until its scene is reset, and in a lesson also after a restart."""

from functools import partial
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal

from svmstudio.language import tr
from svmstudio.playground.deck.answers import Verdict, judge
from svmstudio.playground.deck.captions import live_value
from svmstudio.playground.deck.checks import Attempt, is_done
from svmstudio.playground.deck.deck import Page
from svmstudio.playground.scenes.slide import Question
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.deck.answer_row import Asked
from svmstudio.ui.deck.exercises import Exercises
from svmstudio.ui.deck.lessons import Lessons
from svmstudio.ui.kit.platform.storage import preferences
from svmstudio.ui.state.context import Context


class Progress(QObject):
    changed = Signal()

    def __init__(self, context: Context, canvas: Canvas, lessons: Lessons) -> None:
        super().__init__(canvas)
        self.done: WeakSet[Page] = WeakSet()
        self.revealed: WeakSet[Page] = WeakSet()  # whose working has been asked for
        self._session = session = context.session
        self._document = context.document
        self._canvas = canvas
        self._lessons = lessons
        self._page = self._document.shown.page  # the last that has fully begun
        self.exercises = Exercises(context, canvas, self.reset_scene)
        self.exercises.changed.connect(self.changed)
        for signal in (session.frame_changed, session.look_changed, session.selection_changed, canvas.tool_read):
            signal.connect(self._judge)
        self._document.page_begun.connect(self._follow_page)
        self._at_the_desk: list[set[Page]] | None = None  # which of the user's pages were done and revealed
        session.arrangement_changed.connect(self._follow_present)

    def _follow_present(self) -> None:
        """Present asks the user's own questions afresh, so that no rehearsal gives an answer away."""
        presenting, pages = self._session.arrangement.presenting, set(self._document.own.pages)
        if presenting == (self._at_the_desk is not None):
            return
        marks = self.done, self.revealed
        before, self._at_the_desk = self._at_the_desk, [set(each) & pages for each in marks] if presenting else None
        for each, kept in zip(marks, before or ((), ()), strict=True):
            each.difference_update(pages)
            each.update(kept)
        self.changed.emit()

    def _follow_page(self) -> None:
        deck, stored = self._document.shown, preferences()
        self._page = deck.page
        for index, page in enumerate(deck.pages):
            if (key := self._lessons.task_key(index)) and stored.value(key, False, type=bool):
                self.done.add(page)

    def _mark(self, done: bool) -> None:
        (self.done.add if done else self.done.discard)(self._page)
        if key := self._lessons.task_key(self._document.index):
            preferences().setValue(key, done)
        self.changed.emit()

    def take_over(self, page: Page, other: Progress, its_page: Page) -> None:
        for mine, theirs in ((self.done, other.done), (self.revealed, other.revealed)):
            if its_page in theirs:
                mine.add(page)

    def reset_scene(self) -> None:
        self.exercises.start_again()
        self._document.reset_scene()
        self.ask_again()

    def ask_again(self) -> None:
        self.revealed.discard(self._page)
        self._mark(False)

    def _attempt(self) -> Attempt | None:
        session, canvas = self._session, self._canvas
        frame = session.conductor.frame  # a task can be done while the solution is hidden
        is_current = frame.run is session.conductor.run and frame.scene is session.subproblem
        if self._document.shown.page is not self._page or not is_current:
            return None  # the frame may still be the last scene's
        line = canvas.line_tool.score if canvas.line_tool.active else None
        selection = frame.scene.rows(session.selected_ids)
        return Attempt(frame, session.frame.hidden, selection, line, canvas.probe.active and canvas.probe.held)

    def _judge(self) -> None:
        check = self._page.slide.check
        if check and self._page not in self.done and (attempt := self._attempt()):
            self._settle(is_done(check, attempt))

    def is_done(self, page: Page) -> bool:
        return self.exercises.is_solved(page.slide.exercise) if page.slide.exercise else page in self.done

    @property
    def shows_working(self) -> bool:
        page = self._document.shown.page
        return page.slide.question is not None and (page in self.done or page in self.revealed)

    @property
    def asked(self) -> Asked | None:
        """Return what the scene on show still asks."""
        slide = self._document.current
        if slide.exercise:
            return self.exercises.asked
        if (question := slide.question) is None or self.shows_working:
            return None
        answer = self.answer_choice if question.choices else partial(self.answer_number, question)
        return Asked(question, answer, question.choices, reveal=self.reveal)

    def answer_number(self, question: Question, typed: str) -> Verdict:
        """Raise ValueError if it is no number, or the scene has none to compare with."""
        attempt = self._attempt()
        verdict = judge(typed, question.value, partial(live_value, frame=attempt.frame) if attempt else lambda _: None)
        self._settle(verdict.right)
        return verdict

    def answer_choice(self, check: str) -> Verdict:
        attempt = self._attempt()
        right = self._settle(attempt is not None and is_done(check, attempt))
        return Verdict(right, "" if right else tr("Not quite."))

    def reveal(self) -> None:
        self.revealed.add(self._page)
        self.changed.emit()

    def _settle(self, right: bool) -> bool:
        if right:
            self._mark(True)
        return right

    @property
    def all_done(self) -> bool:
        pages = self._document.shown.pages
        return all(page in self.done for page in pages if page.slide.check or page.slide.question)
