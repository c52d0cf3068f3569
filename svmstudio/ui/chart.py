"""A small plot for the inspector, painted in pixels with the canvas's own strokes."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from svmstudio.analysis.field import Bounds, View
from svmstudio.ui.canvas.figure import Overlay
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.inspector import Panel
from svmstudio.ui.small_plot import SmallPlot


class Chart(SmallPlot):
    pointed = Signal(object)  # the pixel under a pressed or dragged pointer

    def __init__(self, panel: Panel, name: str, tip: str, height: int, axes: bool = True) -> None:
        super().__init__(name, tip)
        self.setFixedHeight(height)
        self._session, self._appearance = panel.session, panel.appearance
        self._draw: Overlay | None = None
        self._bounds: Bounds = (0, 1, 0, 1)
        self._box = self.getViewBox()
        self.getAxis("bottom").setHeight(20)
        for side in ("left", "bottom"):
            self.showAxis(side, axes)

    def display(self, bounds: Bounds, draw: Overlay) -> None:
        self.wear(self._appearance.theme)
        if bounds != self._bounds:
            self._box.setRange(xRange=bounds[:2], yRange=bounds[2:], padding=0)
        self._bounds, self._draw = bounds, draw
        self.viewport().update()

    @property
    def picture(self) -> Picture:
        view = View(self._bounds, max(self._box.width(), 1), max(self._box.height(), 1))
        return Picture(self._session.frame, self._session.look, self._appearance.theme, view)

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        if self._draw is not None:
            picture = self.picture
            painter.save()
            painter.translate(self._box.scenePos())
            painter.setClipRect(picture.rect, Qt.ClipOperation.IntersectClip)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            try:
                self._draw(painter, picture)
            finally:
                painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.pointed.emit(np.array((event.position() - self._box.scenePos()).toTuple()))

    mouseMoveEvent = mouseDoubleClickEvent = mousePressEvent

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def padded(low: float, high: float, before: float = 0.06, after: float = 0.06) -> tuple[float, float]:
    """A range with some room at each end, as shares of its length, which is never zero."""
    span = high - low if high - low > 1e-12 * abs(high) else abs(high) or 1.0
    return float(low - before * span), float(max(high, low + span) + after * span)
