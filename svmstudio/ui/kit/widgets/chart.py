"""Every plot has two quiet axes around a rectangle that a function paints."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmstudio.analysis.field import View
from svmstudio.core.arrays import Floats
from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.units import ticks
from svmstudio.ui.kit.painting.appearance import Appearance, font
from svmstudio.ui.kit.painting.strokes import Plane, pen
from svmstudio.ui.kit.painting.theme import colour
from svmstudio.ui.kit.painting.zoom import zoom_of
from svmstudio.ui.kit.widgets import describe, label
from svmstudio.ui.kit.widgets.chart_key import LINE, TEXT, Key

type Painting = Callable[[QPainter, Plane], None]

TICK_TEXT, TICK = 10, 4  # pixels
LEFT_ROOM, BOTTOM_ROOM = 46, 20  # for the ticks' labels
MOST_TICKS, MOST_DECADES = 5, 7
FULL_HEIGHT = 240  # the least for a chart that has a tab to itself
BUBBLE_GAP = 14


class Axis(NamedTuple):
    low: float
    high: float
    ticks: dict[float, str] | None = None  # None gives round numbers


class Notes(NamedTuple):
    """They say what a chart shows."""

    across: str  # the names of the axes
    up: str
    read: Callable[[Floats], list[str]]  # the lines that give the value at a place
    key: Key = Key()


def padded(low: float, high: float, before: float = 0.06, after: float = 0.06) -> Axis:
    """Return a range with room at each end, given as shares of its length, which is never zero."""
    span = high - low if high - low > 1e-12 * abs(high) else abs(high) or 1.0
    return Axis(float(low - before * span), float(max(high, low + span) + after * span))


def spanning(ticks: dict[float, str], air: float = 0.1) -> Axis:
    """Return an axis that spans just these ticks, with `air` at each end."""
    return padded(min(ticks), max(ticks), air, air)._replace(ticks=ticks)


def logarithmic(low: float, high: float, air: float = 0.04) -> Axis:
    """Return an axis whose places are powers of ten, from these two."""
    axis = padded(low, high, air, air)
    if axis.high - axis.low < 2:  # too short for two whole powers
        rounds = ticks(AxisUnit(), 10**axis.low, 10**axis.high, MOST_TICKS)
        if axis.high - axis.low > 0.8:  # even steps would all be at the top
            steps = (step * 10.0 ** (math.floor(axis.low) + power) for power in range(3) for step in (1, 2, 5))
            rounds = {value: number(value) for value in steps if axis.low <= math.log10(value) <= axis.high}
        return axis._replace(ticks={math.log10(value): text for value, text in rounds.items()})
    powers = range(math.ceil(axis.low), math.floor(axis.high) + 1)
    stride = math.ceil(len(powers) / MOST_DECADES)
    return axis._replace(ticks={power: number(10.0**power) for power in powers if power % stride == 0})


def _ticks(axis: Axis) -> dict[float, str]:
    return ticks(AxisUnit(), axis.low, axis.high, MOST_TICKS) if axis.ticks is None else axis.ticks


class Chart(QWidget):
    pointed = Signal(object)  # the place under a pressed or dragged pointer

    def __init__(
        self,
        appearance: Appearance,
        name: str,
        tip: str,
        height: int = 32,
        left: bool = True,
        bottom: bool = True,
        same_scale: bool = False,
    ) -> None:
        """`height` is the least, before any zoom. `left` and `bottom` say which axes are drawn.

        With `same_scale`, one axis shows more than it is given, so that circles are round.
        """
        super().__init__()
        describe(self, name, tip)
        self._height = height
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._appearance = appearance
        self._same_scale = same_scale
        self._has_left = left
        self._has_bottom = bottom
        self._across = self._up = Axis(0, 1, {})
        self._paint: Painting | None = None
        self.notes: Notes | None = None
        self._hovered: QPointF | None = None
        self.bubble = label(style="bubble")
        self.bubble.setParent(self)
        self.bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.bubble.hide()
        self.setMouseTracking(True)

    def display(self, across: Axis, up: Axis, paint: Painting) -> None:
        self._across = across
        self._up = up
        self._paint = paint
        self.update()

    def annotate(self, notes: Notes) -> None:
        """Explain what has just been displayed."""
        self.notes = notes
        self._show_bubble()
        self.update()

    def clear(self) -> None:
        self._paint = self.notes = None

    def minimumSizeHint(self) -> QSize:
        return QSize(80, self._height) * zoom_of(self)

    sizeHint = minimumSizeHint

    @property
    def _area(self) -> QRectF:
        """Return the plotting area before the zoom, in which all the painting is done."""
        whole = QRectF(QPointF(), QSizeF(self.size()) / zoom_of(self))
        names, key = (LINE, self.notes.key.height(whole.width())) if self.notes else (0, 0)
        return whole.adjusted((LEFT_ROOM + names) * self._has_left, key, 0, -(BOTTOM_ROOM + names) * self._has_bottom)

    @property
    def plane(self) -> Plane:
        area, ends = self._area, np.array([self._across[:2], self._up[:2]], float)
        size = np.maximum([area.width(), area.height()], 1)
        if self._same_scale:
            ends = ends.mean(axis=1)[:, None] + np.outer(size, (-0.5, 0.5)) * (np.ptp(ends, axis=1) / size).max()
        return Plane(theme=self._appearance.theme, view=View(tuple(ends.ravel().tolist()), *size.tolist()))

    def widget_position(self, place: ArrayLike) -> QPoint:
        return (
            (self._area.topLeft() + QPointF(*self.plane.to_pixels(np.asarray(place, float)))) * zoom_of(self)
        ).toPoint()

    def place_at(self, position: QPointF) -> Floats:
        return self.plane.from_pixels(np.array((position / zoom_of(self) - self._area.topLeft()).toTuple()))

    def paintEvent(self, event: QPaintEvent) -> None:
        plane = self.plane
        with QPainter(self) as painter:
            painter.scale(zoom_of(self), zoom_of(self))
            if self.notes:
                self.notes.key.paint(painter, plane.theme, self.width() / zoom_of(self))
            painter.translate(self._area.topLeft())
            if self.notes:
                _paint_names(painter, plane, self.notes)
            painter.setFont(font(TICK_TEXT))
            if self._has_left:
                self._paint_left_axis(painter, plane)
            if self._has_bottom:
                self._paint_bottom_axis(painter, plane)
            if self._paint is not None:
                painter.setClipRect(plane.rect)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint(painter, plane)

    def _paint_left_axis(self, painter: QPainter, plane: Plane) -> None:
        height, line = plane.view.height, painter.fontMetrics().height()
        painter.fillRect(QRectF(-1, 0, 1, height), colour(plane.theme.border))
        painter.setPen(pen(plane.theme.muted))
        for value, text in _ticks(Axis(*plane.view.bounds[2:], self._up.ticks)).items():
            y = plane.to_pixels(np.array([0.0, value]))[1]
            painter.fillRect(QRectF(0, round(y), TICK, 1), colour(plane.theme.faint))
            top = min(max(y - line / 2, 0), self.height() / zoom_of(self) - line)
            room = QRectF(-LEFT_ROOM, top, LEFT_ROOM - TICK, line)
            painter.setFont(font(_size_that_fits(text, room.width())))
            painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)
        painter.setFont(font(TICK_TEXT))

    def _paint_bottom_axis(self, painter: QPainter, plane: Plane) -> None:
        width, height = plane.view.width, plane.view.height
        painter.fillRect(QRectF(0, height, width, 1), colour(plane.theme.border))
        painter.setPen(pen(plane.theme.muted))
        for value, text in _ticks(Axis(*plane.view.bounds[:2], self._across.ticks)).items():
            x = plane.to_pixels(np.array([value, 0.0]))[0]
            painter.fillRect(QRectF(round(x), height - TICK, 1, TICK), colour(plane.theme.faint))
            needed = painter.fontMetrics().horizontalAdvance(text) + 2
            left = min(max(x - needed / 2, -self._area.left()), width - needed)
            painter.drawText(QRectF(left, height, needed, BOTTOM_ROOM), Qt.AlignmentFlag.AlignCenter, text)

    def _show_bubble(self) -> None:
        at, bubble, lines = self._hovered, self.bubble, []
        if at is not None and self.notes and self._area.contains(at / zoom_of(self)):
            lines = self.notes.read(self.place_at(at))
        if at is not None and lines:
            bubble.setText("\n".join(lines))
            bubble.adjustSize()
            above = at.y() - bubble.height() - BUBBLE_GAP
            left = max(min(at.x() - bubble.width() / 2, self.width() - bubble.width()), 0)
            bubble.move(round(left), round(above if above > 0 else at.y() + 2 * BUBBLE_GAP))
        bubble.setVisible(bool(lines))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_held = event.buttons() & Qt.MouseButton.LeftButton
        self._hovered = None if is_held else event.position()
        self._show_bubble()
        if is_held:
            self.pointed.emit(self.place_at(event.position()))

    mouseMoveEvent = mouseDoubleClickEvent = mousePressEvent

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self._show_bubble()

    hideEvent = leaveEvent


def _paint_names(painter: QPainter, plane: Plane, notes: Notes) -> None:
    _, width, height = plane.view
    painter.setFont(font(TEXT))
    painter.setPen(pen(plane.theme.ink))
    painter.drawText(QRectF(0, height + BOTTOM_ROOM - 2, width, LINE), Qt.AlignmentFlag.AlignCenter, notes.across)
    painter.save()
    painter.translate(-LEFT_ROOM - LINE / 2, height / 2)
    if painter.fontMetrics().horizontalAdvance(notes.up) > LINE:  # a lone symbol is easier to read upright
        painter.rotate(-90)
    painter.drawText(QRectF(-height, -LINE, 2 * height, 2 * LINE), Qt.AlignmentFlag.AlignCenter, notes.up)
    painter.restore()


def _size_that_fits(text: str, width: float) -> int:
    sizes = range(TICK_TEXT, 6, -1)
    return next((size for size in sizes if QFontMetrics(font(size)).horizontalAdvance(text) <= width), sizes[-1])
