"""The lifted points are turned with the mouse or the arrows."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from svmstudio.language import tr
from svmstudio.ui.canvas.lifted import START_AZIMUTH, START_ELEVATION, Lifted, Projection
from svmstudio.ui.kit.painting.appearance import Appearance
from svmstudio.ui.kit.painting.zoom import zoom_of
from svmstudio.ui.kit.widgets import ARROWS, describe

RADIANS_PER_PIXEL = 0.01


class Space(QWidget):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        describe(self, tr("Lifted points"), tr("Drag, or press the arrows, to turn the points"))
        self.setMinimumHeight(160)
        self._appearance = appearance
        self._grabbed = QPointF()
        self.lifted: Lifted | None = None
        self.azimuth, self.elevation = START_AZIMUTH, START_ELEVATION
        self.rise = 1.0

    def show_lifted(self, lifted: Lifted | None) -> None:
        self.lifted = lifted
        self.update()

    def set_rise(self, rise: float) -> None:
        self.rise = rise
        self.update()

    def turn_to(self, azimuth: float, elevation: float) -> None:
        self.azimuth, self.elevation = azimuth, min(max(elevation, -0.5), math.pi / 2)
        self.update()

    def edge_on(self) -> tuple[float, float]:
        """Return the nearest angles from which the plane is seen as a line."""
        plane = None if self.lifted is None else self.lifted.lift.plane
        slope = np.zeros(2) if plane is None else plane[:2]
        turn = math.remainder(math.atan2(slope[1], slope[0]) - self.azimuth, math.pi) if slope.any() else 0.0
        return self.azimuth + turn, 0.0

    @property
    def projection(self) -> Projection | None:
        """It has the size before the zoom."""
        if self.lifted is None:
            return None
        size, theme = self.size() / zoom_of(self), self._appearance.theme
        return Projection(self.lifted, theme, size, self.azimuth, self.elevation, self.rise)

    def paintEvent(self, event: QPaintEvent) -> None:
        if projection := self.projection:
            with QPainter(self) as painter:
                painter.scale(zoom_of(self), zoom_of(self))
                projection.paint(painter, self.hasFocus())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self._grabbed = (event.position() - self._grabbed) * RADIANS_PER_PIXEL, event.position()
        self.turn_to(self.azimuth - moved.x(), self.elevation + moved.y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := ARROWS.get(Qt.Key(event.key())):
            self.turn_to(self.azimuth - 0.1 * direction[0], self.elevation - 0.1 * direction[1])
        else:
            event.ignore()
