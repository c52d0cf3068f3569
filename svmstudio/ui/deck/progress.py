"""A clean start to each scene, and which tasks have been done. A task stays done until its scene is reset."""

from typing import TYPE_CHECKING
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal

from svmstudio.playground.checks import Attempt, is_done
from svmstudio.playground.pages import Page
from svmstudio.ui.canvas.tools.line import TryLine
from svmstudio.ui.canvas.tools.probe import Probe
from svmstudio.ui.document import document_of

if TYPE_CHECKING:
    from svmstudio.ui.window import Window


class Progress(QObject):
    changed = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._document, session = window, document_of(window), window.session
        self._page = self._document.shown.page
        self.done: WeakSet[Page] = WeakSet()
        for signal in (session.frame_changed, session.look_changed, session.selection_changed, window.canvas.tool_read):
            signal.connect(self._judge)
        self._document.changed.connect(self._follow_page)

    def _follow_page(self) -> None:
        if (page := self._document.shown.page) is not self._page:
            self._page = page
            self._begin()

    def _begin(self) -> None:
        """Put the last scene's tools away. A caption speaks of the optimum, so its scene opens there."""
        if self._page.slide.caption:
            self._window.session.runner.playback.rewind(instant=True)
        commands = self._window.commands
        commands["positive"].trigger()
        if commands["what_if"].isChecked():
            commands["what_if"].trigger()

    def reset_scene(self) -> None:
        self._document.reset_scene()
        self._begin()
        self.done.discard(self._page)
        self.changed.emit()

    def _judge(self) -> None:
        session, page, tool = self._window.session, self._document.shown.page, self._window.canvas.tool
        frame = session.frame
        if page is not self._page or frame.run is not session.runner.run or frame.scene is not session.scene:
            return  # the frame may still be the last scene's
        if not page.slide.check or page in self.done:
            return
        line, probed = tool.score if isinstance(tool, TryLine) else None, isinstance(tool, Probe) and tool.held
        if is_done(page.slide.check, Attempt(frame, session.look.hidden, session.selection, line, probed)):
            self.done.add(page)
            self.changed.emit()
