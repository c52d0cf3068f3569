"""The left-out values of the optimum on show, which the Points tab and Select the suspects share."""

from PySide6.QtCore import QObject, Signal

from svmstudio.analysis.suspects import LeftOut
from svmstudio.playground.solving.jobs import AT_ONCE
from svmstudio.ui.state.session import Session
from svmstudio.ui.state.workers import Workers


class Suspects(QObject):
    changed = Signal()

    def __init__(self, session: Session, workers: Workers) -> None:
        super().__init__(session)
        self.left_out: LeftOut | None = None  # of the frame's optimum, finished or not
        self.selecting = False  # whether the suspects are to be selected once they are known
        self.times_asked = 0
        self._session = session
        self._worker = workers.new()
        session.frame_changed.connect(self._follow)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def _follow(self) -> None:
        if self.left_out is not None and self.left_out.model is not self._session.frame.optimum:
            self.cancel()
            self.left_out = None

    def start(self) -> None:
        optimum = self._session.frame.optimum
        if optimum is None or optimum.problem.one_class or self.busy or (self.left_out and self.left_out.done):
            return
        self.left_out = LeftOut(optimum)
        work, report = self.left_out.measure(), lambda _: self.changed.emit()
        self._worker.submit(work, lambda _: self._finished(), progress=report, at_once=AT_ONCE)

    def cancel(self) -> None:
        self._worker.cancel()
        self.selecting = False

    def select(self) -> None:
        self.selecting = True
        self.times_asked += 1
        self.start()
        if not self.busy:
            self._finished()

    def _finished(self) -> None:
        if self.selecting and self.left_out:
            self._session.select_ids(self._session.frame.scene.ids[self.left_out.suspects])
        self.selecting = False
        self.changed.emit()
