"""Which tasks have been done. A task stays done until its scene is reset."""

from weakref import WeakSet

from PySide6.QtCore import QObject, Signal

from svmstudio.playground.deck.checks import Attempt, is_done
from svmstudio.playground.deck.deck import Page
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.state.context import Context


class Progress(QObject):
    changed = Signal()

    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.done: WeakSet[Page] = WeakSet()
        self._session = session = context.session
        self._document = context.document
        self._canvas = canvas
        self._page = self._document.shown.page  # the last that has fully begun
        for signal in (session.frame_changed, session.look_changed, session.selection_changed, canvas.tool_read):
            signal.connect(self._judge)
        self._document.page_begun.connect(self._follow_page)

    def _follow_page(self) -> None:
        self._page = self._document.shown.page

    def reset_scene(self) -> None:
        self._document.reset_scene()
        self.done.discard(self._page)
        self.changed.emit()

    def _judge(self) -> None:
        session, canvas, page = self._session, self._canvas, self._document.shown.page
        frame = session.conductor.frame  # a task can be done while the solution is hidden
        if page is not self._page or frame.run is not session.conductor.run or frame.scene is not session.scene:
            return  # the frame may still be the last scene's
        if not page.slide.check or page in self.done:
            return
        line = canvas.line_tool.score if canvas.line_tool.active else None
        probed = canvas.probe.active and canvas.probe.held
        if is_done(page.slide.check, Attempt(frame, session.frame.hidden, session.selection, line, probed)):
            self.done.add(page)
            self.changed.emit()
