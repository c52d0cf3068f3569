"""In Present, this line under the plot stands in for the left panel's Result section."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from svmstudio.language import tr
from svmstudio.playground.solving.compared import Summary
from svmstudio.playground.text.compared import facts
from svmstudio.ui.kit.painting.zoom import zoom_of
from svmstudio.ui.state.session import Session

NARROW = 400  # pixels, below which it takes two lines. A wrapping label would squeeze the caption.


class ResultLine(QLabel):
    def __init__(self, session: Session) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setMargin(3)
        self.setObjectName("strong")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._session = session
        session.frame_changed.connect(self._refresh)
        session.arrangement_changed.connect(self._refresh)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        """It keeps its room while it has nothing to say, so that the plot holds still."""
        frame, arrangement = self._session.frame, self._session.arrangement
        has_headings = len(frame.scene.whole.comparison.panels) > 1  # which give each panel's numbers
        self.setVisible(arrangement.presenting and not arrangement.tools and not has_headings)
        if not self.isHidden():
            summary = Summary.of_frame(frame)
            first, *others = facts(summary) if summary else [" "]
            gap = "\n" if self.width() < NARROW * zoom_of(self) else " · " * bool(others)
            text = first + gap + " · ".join(others)
            is_final = frame.model is None or frame.model.converged
            self.setText(text if is_final else tr("So far: {values}", values=text))
