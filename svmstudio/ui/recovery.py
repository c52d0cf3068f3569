"""A copy of each window's unsaved work, which outlives a crash. A lock beside it tells whether its window is alive."""

import uuid
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer

from svmstudio.core.arrays import Work
from svmstudio.formats.document_file import EXTENSION, decode, encode
from svmstudio.formats.files import replacing
from svmstudio.playground.pages import Pages
from svmstudio.playground.slide import Slide
from svmstudio.ui.document import document_of
from svmstudio.ui.storage import state_folder
from svmstudio.ui.worker import Worker

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

DELAY_MS = 1_000


def folder() -> Path:
    return state_folder() / "recovery"


class Copy:
    """One recovery file, and its lock."""

    def __init__(self, path: Path) -> None:
        self.path, self.lock = path, QLockFile(str(path.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # only the death of its process frees it, however long that has run

    def write(self, slides: list[Slide]) -> Work[None]:
        data = encode(slides)
        yield None
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (self.lock.isLocked() or self.lock.tryLock(0)):
            raise OSError(f"{self.path.parent} cannot be written")
        with replacing(self.path) as temporary:
            temporary.write_bytes(data)

    def discard(self) -> None:
        if self.lock.isLocked():
            self.path.unlink(missing_ok=True)
            self.lock.unlock()


def claim_orphans() -> list[Copy]:
    """The copies whose windows have died, now locked so that no other window offers them too."""
    copies = [Copy(path) for path in sorted(folder().glob(f"window-*{EXTENSION}"))]
    return [copy for copy in copies if copy.lock.tryLock(0) and copy.path.exists()]


class Recovery(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._document = window, document_of(window)
        self._copy, self._warned = Copy(folder() / f"window-{uuid.uuid4().hex}{EXTENSION}"), False
        self._worker = Worker(self)
        self._worker.failed.connect(self._warn)
        self._due = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._due.timeout.connect(self._keep)
        for signal in (self._document.changed, window.session.scene_changed, window.session.look_changed):
            signal.connect(self._schedule)
        window.closed.connect(self._end)

    def restore(self, orphan: Copy) -> None:
        """Show an orphan as unsaved work, and take over its file, so that a second crash loses nothing either."""
        slides = decode(orphan.path.read_bytes(), str(orphan.path))
        self._copy = orphan
        self._document.start(Pages(slides, saved=False))

    def _schedule(self) -> None:
        if not self._worker.busy and not self._document.dirty:
            self._copy.discard()
        elif not self._due.isActive():
            self._due.start()

    def _keep(self) -> None:
        if self._worker.busy or self._window.session.history.in_gesture:  # encoding would cost a drag its frames
            self._due.start()
        elif self._document.dirty:
            self._worker.submit(self._copy.write(self._document.own.slides), lambda _: None)
        else:
            self._copy.discard()

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            self._window.report(ValueError(f"No copy can be kept in case of a crash, so save often.\n\n{error}"))

    def _end(self) -> None:
        self._due.stop()
        self._copy.discard()
