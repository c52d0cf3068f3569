"""A document holds a window's scenes, of which the session shows one. A lesson puts the user's own aside for a while.

What is done in Present is put back when it ends.
"""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from svmstudio.core.limits import MAX_SCENES
from svmstudio.language import tr
from svmstudio.playground.deck.deck import Deck, Page
from svmstudio.playground.practice.exercises import exercise
from svmstudio.playground.scenes.history import History
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import Question, Slide
from svmstudio.ui.state.session import Session


class Document(QObject):
    changed = Signal()  # the scenes, their words, the one on show or the file; edits are the session's to tell
    page_begun = Signal()  # another scene is on show, or this one has been reset
    losing = Signal(object)  # a slide of unsaved work that is being replaced or deleted, with no question asked
    presented = Signal(object)  # the slides that Present had changed, which have now been put back

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self._own = self._shown = Deck([Slide(session.scene, session.look)])
        session.replacing.connect(self._note_replacement)
        session.arrangement_changed.connect(self._follow_present)

    @property
    def shown(self) -> Deck:
        """Return the document on screen, brought up to date."""
        page, now = self._shown.page, self.session.snapshot()
        page.slide = replace(page.slide, scene=now.scene, look=now.look)
        page.history = self.session.history
        return self._shown

    @property
    def own(self) -> Deck:
        """Return the user's own document, on screen or put aside."""
        return self._own if self.in_lesson else self.shown

    @property
    def slides(self) -> list[Slide]:
        return self.shown.slides

    @property
    def current(self) -> Slide:
        return self.shown.page.slide

    @property
    def index(self) -> int:
        return self._shown.index

    @property
    def path(self) -> Path | None:
        return self._shown.path

    @property
    def dirty(self) -> bool:
        """Return whether the user's own document has unsaved work. Playing in a lesson or in Present is not work."""
        return self.own.dirty

    @property
    def in_lesson(self) -> bool:
        return self._shown is not self._own

    @property
    def files(self) -> list[Path | None]:
        """Return the path of every table and document that is open here."""
        return [self._shown.path, self._own.path, *self._own.origin.tables]

    def _note_replacement(self, successor: Scene) -> None:
        self._note_loss(self.current, successor)

    def _note_loss(self, slide: Slide, successor: Scene | None = None) -> None:
        if not self.in_lesson and self._own.would_lose(slide, successor):
            self.losing.emit(slide)

    def _follow_present(self) -> None:
        if self.session.arrangement.presenting == self._shown.is_held:
            return
        deck, was = self.shown, self.current
        if not deck.is_held:
            deck.hold()
            return
        changes = deck.put_back()
        if changes or deck.page.slide.scene is not was.scene or deck.page.slide.look != was.look:
            self._show(deck)
        self.changed.emit()
        self._note_presented(changes)

    def _note_presented(self, changes: list[Slide]) -> None:
        if changes and not self.in_lesson:
            self.presented.emit(changes)

    def go(self, index: int) -> None:
        deck = self.shown
        if index != deck.index and 0 <= index < len(deck.pages):
            self.show_page(index)

    def show_page(self, index: int) -> None:
        """Show the page as the deck has it, whatever is on screen."""
        self._shown.index = index
        self._show(self._shown)

    def reset_scene(self) -> None:
        """Go back to the scene as it was opened, added or saved, or to the exercise as it was set, in one undo step."""
        slide = self._shown.page.prepared
        self._begin(exercise(*slide.exercise).slide(slide.title) if slide.exercise else slide, history=None)

    def add_scene(self, slide: Slide | None = None) -> None:
        """Put a scene after this one, and go there. By default it is a copy of this one, without its words."""
        deck = self.shown
        if len(deck.pages) >= MAX_SCENES:
            raise ValueError(tr("The document has reached the limit of {limit:,} scenes.", limit=MAX_SCENES))
        deck.index += 1
        deck.pages.insert(deck.index, Page.of(slide or self.session.snapshot()))
        self._show(deck)

    def describe_scene(self, title: str, caption: str, task: str) -> None:
        page = self._shown.page
        check = page.slide.check if task == page.slide.task else ""  # it would notice the old task
        page.change(title=title, caption=caption, task=task, check=check)
        self.changed.emit()

    def set_question(self, question: Question | None) -> None:
        self._shown.page.change(question=question)
        self.changed.emit()

    def present_tab(self, on: bool) -> None:
        self._shown.page.change(presents_tab=on)
        self.changed.emit()

    def move_scene(self, source: int, target: int) -> None:
        deck = self.shown
        if 0 <= target < len(deck.pages):
            showing = deck.page
            deck.pages.insert(target, deck.pages.pop(source))
            deck.index = deck.pages.index(showing)
            self.changed.emit()

    def delete_scene(self, index: int) -> None:
        """The last one stays."""
        deck = self.shown
        if len(deck.pages) == 1:
            return
        showing, slide = deck.page, deck.pages[index].slide
        self._note_loss(slide)
        deck.deleted.append(slide)
        if deck.pages.pop(index) is showing:
            deck.index = min(index, len(deck.pages) - 1)
            self._show(deck)
        else:
            deck.index = deck.pages.index(showing)
            self.changed.emit()

    def restore_scene(self) -> None:
        """Bring back the scene of this document that was deleted last."""
        self.add_scene(self._shown.deleted[-1])
        self._shown.deleted.pop()

    def open_lesson(self, slides: list[Slide]) -> None:
        self._turn_to(Deck(slides))

    def leave_lesson(self) -> None:
        if self.in_lesson:
            self._turn_to(self._own)

    def start(self, deck: Deck) -> None:
        """Drop the user's own document, and any lesson, for this one."""
        self._turn_to(deck, is_own=True)

    def _turn_to(self, deck: Deck, is_own: bool = False) -> None:
        if self.shown.is_held:
            self._note_presented(self._shown.put_back())
        if self.session.arrangement.presenting:
            deck.hold()
        if is_own:
            self._own = deck
        self._show(deck)

    def mark_saved(self, deck: Deck, slides: list[Slide], path: Path, fingerprint: str) -> None:
        """A saved lesson is the user's own document from then on."""
        self._own = deck
        deck.mark_saved(slides, path, fingerprint)
        self.changed.emit()

    def _show(self, deck: Deck) -> None:
        self._shown, page = deck, deck.page
        if page.history.scene is not page.slide.scene:  # so that Undo leads back to what it took the place of
            page.history.push(page.slide.scene)
        self._begin(page.slide, page.history)

    def _begin(self, slide: Slide, history: History | None) -> None:
        """A caption or a question speaks of the optimum, so its scene opens there."""
        self.session.load(
            slide.scene, slide.look, history, instant=bool(slide.caption or slide.question or slide.exercise)
        )
        self.page_begun.emit()
        if slide.look.line is not None:
            self.session.guess_restored.emit(slide.look.line)
        self.changed.emit()
