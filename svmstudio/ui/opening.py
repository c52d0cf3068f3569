"""Bringing a file, a drop or pasted cells into the window. Nothing changes until all of it has been read."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog

from svmstudio.core.arrays import Work
from svmstudio.formats.choice import AmbiguousError, choose
from svmstudio.formats.opening import read_file, table_scene
from svmstudio.formats.reader import parse_text
from svmstudio.formats.table import Table
from svmstudio.playground.pages import Origin, Pages
from svmstudio.playground.scene import Scene, Settings
from svmstudio.playground.slide import Slide
from svmstudio.ui import origins, recent, replaced
from svmstudio.ui.document import document_of
from svmstudio.ui.saving import DOCUMENTS, Saver

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

Content = Pages | Scene | Table  # a document, a table with one reading, or one with several
PASTED = "Pasted cells"
FILTERS = f"All files (*);;{DOCUMENTS};;Tables (*.csv *.tsv *.tab *.txt *.dat *.data *.xlsx *.xls *.xlsb *.ods)"


def read(source: Path | str, settings: Settings) -> Work[Content]:
    """A file, or pasted text."""
    content = _read_file(source) if isinstance(source, Path) else parse_text(source, PASTED)
    yield None
    try:
        return table_scene(content, choose(content), settings) if isinstance(content, Table) else content
    except AmbiguousError:
        return content


def _read_file(path: Path) -> Pages | Table:
    fingerprint = origins.fingerprint(path)  # first, so that a change during the reading counts as a change
    content = read_file(path)
    return Pages(content, Origin(path.absolute(), fingerprint)) if isinstance(content, list) else content


class Opener(QObject):
    def __init__(self, window: "Window", saver: Saver) -> None:
        super().__init__(window)
        self._window, self._saver, self._document = window, saver, document_of(window)
        self.worker = window.new_worker()
        self.worker.failed.connect(window.unsetCursor)
        window.canvas.setAcceptDrops(False)  # so that drops on it reach the window
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(recent.folder()), FILTERS)
        if name:
            self.open(Path(name))

    def paste(self) -> None:
        if source := _source(QGuiApplication.clipboard().mimeData()):
            self.open(source)
        else:
            self._window.report(ValueError("There is nothing to paste. Copy two columns of numbers and one of labels."))

    def new(self) -> None:
        if self._saver.may_discard():
            self._document.start(Pages([Slide(Scene())]))

    def open(self, source: Path | str) -> None:
        path = source if isinstance(source, Path) else None
        self._window.setCursor(Qt.CursorShape.BusyCursor)
        self.worker.submit(read(source, self._window.session.scene.settings), lambda found: self.take(found, path))

    def take(self, content: Content, path: Path | None) -> None:
        """Show what was read from `path`, or pasted."""
        self._window.unsetCursor()
        if isinstance(content, Table):
            from svmstudio.ui.import_dialog import choose_scene

            if scene := choose_scene(self._window, content):
                self.take(scene, path)
        elif path is None:
            assert isinstance(content, Scene)
            self._window.session.load(content)
        elif isinstance(content, Scene):
            if self._take_table(content, path):
                recent.remember(path)
        elif replaced.holds(path):
            self._take_replaced(content.page.slide)
        elif self._take_document(content, path):
            recent.remember(path)

    def _take_document(self, pages: Pages, path: Path) -> bool:
        own = self._document.own
        saved = own.saved
        if not self._saver.may_discard():
            return False
        if own.saved is not saved and origins.is_among(path, [own.path]):
            pages = Pages(own.saved, own.origin)  # the answer has just rewritten the file that was read
        self._document.start(pages)
        return True

    def _take_table(self, scene: Scene, path: Path) -> bool:
        slide = Slide(scene, replace(self._document.own.page.slide.look, view=None))
        if taken := self._take_slide(slide, saved=True):
            self._document.own.add_table(path)
        return taken

    def _take_replaced(self, slide: Slide) -> None:
        """It is unsaved work again, since its file makes way for newer ones."""
        self._take_slide(slide, saved=False)

    def _take_slide(self, slide: Slide, saved: bool) -> bool:
        """It joins a document of several scenes as one more, and otherwise starts a new one."""
        document, own = self._document, self._document.own
        if len(own.pages) > 1:
            document.leave_lesson()
            document.add_scene(slide)
        elif self._saver.may_discard():
            pages = Pages([slide], saved=saved)
            pages.page.history = own.page.history  # so that Undo still leads back
            pages.page.history.push(slide.scene)
            document.start(pages)
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QDropEvent) and (source := _source(event.mimeData()))):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the other program would delete its cells
        event.accept()
        if event.type() == QEvent.Type.Drop:
            QTimer.singleShot(0, self, lambda: self.open(source))
        return True


def _source(data: QMimeData | None) -> Path | str:
    """The first file on offer, or else the text."""
    if data is None:
        return ""
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None) or data.text()
