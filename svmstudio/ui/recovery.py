"""Keeping a window's unsaved work: a copy that outlives a crash or a logout, and whatever one click replaces."""

from PySide6.QtCore import QObject, QTimer, Signal

from svmstudio.core.arrays import finish
from svmstudio.playground.slide import Slide
from svmstudio.ui import replaced
from svmstudio.ui.copies import Copy
from svmstudio.ui.document import Document
from svmstudio.ui.qt import application
from svmstudio.ui.worker import Worker

DELAY_MS = 1_000


class Recovery(QObject):
    failed = Signal(object)

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self._copy = Copy()
        self._warned = self._ended = False
        self._worker = Worker(self)
        self._worker.failed.connect(self._warn)
        self._due = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._due.timeout.connect(self._keep)
        for signal in (document.changed, document.session.scene_changed, document.session.look_changed):
            signal.connect(self._schedule)
        document.losing.connect(self._keep_replaced)
        application().commitDataRequest.connect(self._keep_now)  # a logout, which may yet be called off

    def restore(self, orphan: Copy) -> None:
        """Show an orphan as unsaved work, and take over its file, so that a second crash loses nothing either."""
        pages = orphan.read()
        self._copy = orphan
        self._document.start(pages)

    def leave_copy(self) -> None:
        """The window is about to go unasked, so the next start must find its work."""
        self._keep_now()
        self._ended = True

    def drop_copy(self) -> None:
        """The window has closed."""
        if not self._ended:
            self._copy.discard()
        self._ended = True

    def _schedule(self) -> None:
        if self._ended:
            return
        if not self._worker.busy and not self._document.dirty:
            self._copy.discard()
        elif not self._due.isActive():
            self._due.start()

    def _keep(self) -> None:
        if self._ended:
            return
        if self._worker.busy or self._document.session.history.in_gesture:  # encoding would cost a drag its frames
            self._due.start()
        elif self._document.dirty:
            self._worker.submit(self._copy.write(self._document.own), lambda _: None)
        else:
            self._copy.discard()

    def _keep_now(self) -> None:
        if self._ended:
            return
        try:
            if self._document.dirty:
                finish(self._copy.write(self._document.own))
            else:
                self._copy.discard()
        except (ValueError, OSError) as error:
            self._warn(error)

    def _keep_replaced(self, slide: Slide) -> None:
        """Right here, since it is one scene at most, and closing the window must not outrun it."""
        try:
            replaced.keep(slide)
        except (ValueError, OSError) as error:
            self.failed.emit(ValueError(f"The replaced work could not be kept for Open recent.\n\n{error}"))

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            self.failed.emit(ValueError(f"No copy can be kept in case of a crash, so save often.\n\n{error}"))
