"""The scenes of one window, of which the session shows one. A lesson puts the user's own aside for a while."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from svmstudio.core.limits import MAX_SCENES
from svmstudio.playground.pages import Page, Pages
from svmstudio.playground.scene import Scene
from svmstudio.playground.slide import Slide
from svmstudio.ui.session import Session


class Document(QObject):
    changed = Signal()  # the scenes, their words, the one on show or the file; edits are the session's to tell
    losing = Signal(object)  # a slide of unsaved work that is being replaced or deleted, with no question asked

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self._own = self._shown = Pages([Slide(session.scene, session.look)])
        session.replacing.connect(self._note_replacement)

    @property
    def shown(self) -> Pages:
        """The document on screen, brought up to date."""
        page, now = self._shown.page, self.session.snapshot()
        page.slide, page.history = replace(page.slide, scene=now.scene, look=now.look), self.session.history
        return self._shown

    @property
    def own(self) -> Pages:
        """The user's own document, on screen or put aside."""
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
        """Whether the user's own document has unsaved work. Playing in a lesson is not work."""
        return self.own.dirty

    @property
    def in_lesson(self) -> bool:
        return self._shown is not self._own

    @property
    def files(self) -> list[Path | None]:
        """Every table and document that is open here."""
        return [self._shown.path, self._own.path, *self._own.origin.tables]

    def _note_replacement(self, successor: Scene) -> None:
        self._note_loss(self.current, successor)

    def _note_loss(self, slide: Slide, successor: Scene | None = None) -> None:
        if not self.in_lesson and self._own.would_lose(slide, successor):
            self.losing.emit(slide)

    def go(self, index: int) -> None:
        pages = self.shown
        if index != pages.index and 0 <= index < len(pages.pages):
            pages.index = index
            self._show(pages)

    def reset_scene(self) -> None:
        """Back to the scene as it was opened, added or saved, in one undo step."""
        prepared = self._shown.page.prepared
        self.session.load(prepared.scene, prepared.look)
        self.changed.emit()

    def add_scene(self, slide: Slide | None = None) -> None:
        """Put a scene after this one, and go there. By default it is a copy of this one, without its words."""
        pages = self.shown
        if len(pages.pages) >= MAX_SCENES:
            raise ValueError(f"The document has reached the limit of {MAX_SCENES:,} scenes.")
        pages.index += 1
        pages.pages.insert(pages.index, Page.of(slide or self.session.snapshot()))
        self._show(pages)

    def describe_scene(self, title: str, caption: str, task: str) -> None:
        page = self._shown.page
        check = page.slide.check if task == page.slide.task else ""  # it would notice the old task
        page.change(title=title, caption=caption, task=task, check=check)
        self.changed.emit()

    def move_scene(self, source: int, target: int) -> None:
        pages = self.shown
        if 0 <= target < len(pages.pages):
            showing = pages.page
            pages.pages.insert(target, pages.pages.pop(source))
            pages.index = pages.pages.index(showing)
            self.changed.emit()

    def delete_scene(self, index: int) -> None:
        """The last one stays."""
        pages = self.shown
        if len(pages.pages) == 1:
            return
        showing, slide = pages.page, pages.pages[index].slide
        self._note_loss(slide)
        pages.deleted.append(slide)
        if pages.pages.pop(index) is showing:
            pages.index = min(index, len(pages.pages) - 1)
            self._show(pages)
        else:
            pages.index = pages.pages.index(showing)
            self.changed.emit()

    def restore_scene(self) -> None:
        """Bring back the scene of this document that was deleted last."""
        self.add_scene(self._shown.deleted[-1])
        self._shown.deleted.pop()

    def open_lesson(self, slides: list[Slide]) -> None:
        self._own = self.own
        self._show(Pages(slides))

    def leave_lesson(self) -> None:
        if self.in_lesson:
            self._show(self._own)

    def start(self, pages: Pages) -> None:
        """Drop the user's own document, and any lesson, for this one."""
        self._own = pages
        self._show(pages)

    def mark_saved(self, pages: Pages, slides: list[Slide], path: Path, fingerprint: str) -> None:
        if pages is not self._own and path == self._own.path:
            self._own.saved = []  # a lesson has been saved over its file
        pages.mark_saved(slides, path, fingerprint)
        self.changed.emit()

    def _show(self, pages: Pages) -> None:
        self._shown, page = pages, pages.page
        self.session.open_slide(page.slide, page.history)
        self.changed.emit()


def document_of(window: QObject) -> Document:
    document = window.findChild(Document)
    assert document is not None
    return document
