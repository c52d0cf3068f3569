"""Bring a file, a drop or pasted cells into the window. Nothing changes until all of it has been read."""

from dataclasses import replace
from pathlib import Path
from typing import cast

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QWidget

from svmstudio.core.arrays import Work, finish
from svmstudio.core.data.labels import MAX_CLASSES
from svmstudio.formats.any_file import TABLE_SUFFIXES, read_file, with_tables_opened
from svmstudio.formats.compression import COMPRESSED_SUFFIXES
from svmstudio.formats.scenes.open_table import table_scene
from svmstudio.formats.tables.columns.choice import AmbiguousError, choose, choose_regression
from svmstudio.formats.tables.columns.guess import possible_labels
from svmstudio.formats.tables.reader import EncodingError, parse_text
from svmstudio.formats.tables.table import Table
from svmstudio.language import tr
from svmstudio.playground.deck.deck import Deck, Origin
from svmstudio.playground.scenes.scene import PASTED, Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.files import origins, recent, replaced
from svmstudio.ui.files.import_dialog import choose_scene
from svmstudio.ui.files.saver import Saver, documents_filter
from svmstudio.ui.kit.widgets.dialogs import chosen_file, file_dialog
from svmstudio.ui.state.context import Context

type Content = Deck | Scene | Table  # a document, a table with one reading, or one with several


def read(source: Path | str, settings: Settings) -> Work[Content]:
    """Read a file, or pasted text."""
    try:
        content = (
            _read_file(source) if isinstance(source, Path) else replace(parse_text(source, tr(PASTED)), source=PASTED)
        )
    except EncodingError as error:
        return error.table  # the dialog asks for its encoding
    yield None
    return interpreted(content, settings)


def interpreted(content: Deck | Table, settings: Settings) -> Content:
    if not isinstance(content, Table):
        return content
    is_unlabelled = len(content.feature_columns) > 1 and not content.sheets and not possible_labels(content, set())
    try:
        return table_scene(
            content,
            choose_regression(content) if is_unlabelled else choose(content, most_classes=MAX_CLASSES),
            settings,
        )
    except AmbiguousError:
        return content


def _read_file(path: Path) -> Deck | Table:
    fingerprint = origins.fingerprint(path)  # first, so that a change during the reading counts as a change
    content = read_file(path)
    if isinstance(content, Table):
        return content
    content = finish(with_tables_opened(content))
    is_packed = path.suffix.lower() in COMPRESSED_SUFFIXES  # Save would write plain text under that name
    return Deck(content, Origin(tables=(path.absolute(),)) if is_packed else Origin(path.absolute(), fingerprint))


class Opener(QObject):
    def __init__(self, context: Context, host: QWidget, saver: Saver) -> None:
        super().__init__(host)
        self.worker = context.workers.new()
        self._context = context
        self._document = context.document
        self._host = host
        self._saver = saver
        host.setAcceptDrops(True)
        host.installEventFilter(self)

    def browse(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in TABLE_SUFFIXES)
        filters = tr("All files (*)"), documents_filter(), tr("Tables ({patterns})", patterns=patterns)
        if path := chosen_file(file_dialog(self._host, tr("Open"), recent.folder(), ";;".join(filters))):
            self.open(path)

    def paste(self) -> None:
        if source := _source(QGuiApplication.clipboard().mimeData()):
            self.open(source)
        else:
            self._context.workers.report(
                ValueError(tr("There is nothing to paste. Copy two columns of numbers and one of labels."))
            )

    def new(self) -> None:
        if self._saver.may_discard():
            self._document.start(Deck([Slide(Scene())]))

    def open(self, source: Path | str) -> None:
        path = source if isinstance(source, Path) else None
        self._host.setCursor(Qt.CursorShape.BusyCursor)
        work = read(source, self._context.session.scene.settings)
        self.worker.submit(work, lambda found: self.take(found, path), failed=self._host.unsetCursor)

    def take(self, content: Content, path: Path | None) -> None:
        """Show what was read from `path`, or pasted."""
        self._host.unsetCursor()
        if isinstance(content, Table):
            if scene := choose_scene(self._context, self._host, content):
                self.take(scene, path)
        elif path is None and isinstance(content, Deck):
            self._document.start(content)
        elif path is None:
            self._context.session.load(cast(Scene, content))
        elif isinstance(content, Scene):
            if self._take_table(content, path):
                recent.remember(path)
        elif replaced.holds(path):
            self._take_replaced(content.slides)
        elif self._take_document(content, path):
            recent.remember(path)

    def _take_document(self, deck: Deck, path: Path) -> bool:
        own = self._document.own
        saved = own.saved
        if not self._saver.may_discard():
            return False
        if own.saved is not saved and origins.is_among(path, [own.path]):
            deck = Deck(own.saved, own.origin)  # the answer has just rewritten the file that was read
        self._document.start(deck)
        return True

    def _take_table(self, scene: Scene, path: Path) -> bool:
        look = replace(self._document.own.page.slide.look, view=None, own_scales=None, position=None, branch=None)
        slide = Slide(scene, replace(look, line=None, guesses=()))
        if taken := self._take_slide(slide, saved=True):
            self._document.own.add_table(path)
        return taken

    def _take_replaced(self, slides: list[Slide]) -> None:
        """They are unsaved work again, since their file makes way for newer ones."""
        if self._take_slide(slides[0], saved=False):
            for slide in slides[1:]:
                self._document.add_scene(slide)

    def _take_slide(self, slide: Slide, saved: bool) -> bool:
        """It joins a document of several scenes as one more, and otherwise starts a new one."""
        document, own = self._document, self._document.own
        if len(own.pages) > 1:
            document.leave_lesson()
            document.add_scene(slide)
        elif self._saver.may_discard():
            deck = Deck([slide], saved=saved)
            deck.page.history = own.page.history  # so that Undo still leads back
            document.start(deck)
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
    """Return the first file on offer, or else the text."""
    if data is None:
        return ""
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None) or data.text()
