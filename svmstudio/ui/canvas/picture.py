"""What a layer draws from, and the strokes that it draws with. Layers paint in pixels."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap

from svmstudio.analysis.field import View
from svmstudio.core.arrays import Floats
from svmstudio.core.model import Model
from svmstudio.playground.frame import Frame
from svmstudio.playground.slide import Look
from svmstudio.ui.appearance import font
from svmstudio.ui.theme import Theme, colour

FEW = 150  # in a small scene, up to here marks are drawn as shapes, at fractions of a pixel; beyond, as stamps
CROWD = 900  # points
LONG_CURVE = 150  # corners


@dataclass(frozen=True, eq=False)
class Picture:
    frame: Frame
    look: Look
    theme: Theme
    view: View
    zoom: float = 1.0  # of marks and type, for the back of a room
    vector: bool = False  # no bitmaps, for SVG and PDF
    cache: dict[str, Any] = field(default_factory=dict)  # lasts from one picture to the next

    @property
    def model(self) -> Model | None:
        """The solution, unless it is hidden."""
        return None if self.look.hidden else self.frame.model

    @property
    def pixels_per_unit(self) -> float:
        return self.view.width / (self.view.bounds[1] - self.view.bounds[0])

    def to_pixels(self, points: Floats) -> Floats:
        left, right, bottom, top = self.view.bounds
        pixels = np.empty(np.shape(points))
        pixels[..., 0] = (points[..., 0] - left) * (self.view.width / (right - left))
        pixels[..., 1] = (top - points[..., 1]) * (self.view.height / (top - bottom))
        return pixels

    def from_pixels(self, pixels: Floats) -> Floats:
        left, right, bottom, top = self.view.bounds
        return (left, top) + pixels * ((right - left) / self.view.width, (bottom - top) / self.view.height)

    @cached_property
    def pixels(self) -> Floats:
        """Where each of the scene's points is."""
        return self.to_pixels(self.frame.scene.points)

    @cached_property
    def size(self) -> float:
        """The width of a point's mark, which shrinks as points grow many."""
        crowding = max(len(self.frame.scene.y) / 80, 1.0)
        return round(2 * max(11 / crowding**0.27, 2.0) * self.zoom) / 2

    @property
    def crowded(self) -> bool:
        return len(self.frame.scene.y) > CROWD

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.view.width, self.view.height)


class Mark(NamedTuple):
    shape: Literal["circle", "square", "line", "dashes"]  # the last two are for the legend
    size: float
    fill: str | None = None
    edge: str | None = None
    width: float = 1.0
    opacity: float = 1.0


class Layer(NamedTuple):
    name: str
    draw: Callable[[QPainter, Picture], None]
    title: str = ""  # a layer with a title can be switched off
    tip: str = ""
    legend: Callable[[Picture], Iterable[tuple[Mark, str]]] = lambda _: ()
    floats: bool = False  # over a crowd of points, which would bury it

    def is_on(self, look: Look) -> bool:
        return not self.title or self.name in look.layers


def class_mark(theme: Theme, sign: float, size: float) -> Mark:
    edge = theme.card if size >= 6 else None
    return Mark("circle", size, theme.positive, edge) if sign > 0 else Mark("square", 0.9 * size, theme.negative, edge)


@lru_cache(maxsize=256)
def pen(name: str, width: float = 1.0, dashes: tuple[float, ...] = (), opacity: float = 1.0) -> QPen:
    result = QPen(
        colour(name, opacity), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.BevelJoin
    )
    if dashes:
        result.setDashPattern(dashes)
    return result


def draw_shapes(painter: QPainter, centres: Iterable[Iterable[float]], mark: Mark) -> None:
    dashes = (3.0, 2.0) if mark.shape == "dashes" else ()
    painter.setPen(pen(mark.edge, mark.width, dashes, mark.opacity) if mark.edge else Qt.PenStyle.NoPen)
    painter.setBrush(colour(mark.fill, mark.opacity) if mark.fill else Qt.BrushStyle.NoBrush)
    half = mark.size / 2
    for x, y in centres:
        if mark.shape == "circle":
            painter.drawEllipse(QPointF(x, y), half, half)
        elif mark.shape == "square":
            painter.drawRect(QRectF(x - half, y - half, mark.size, mark.size))
        else:
            painter.drawLine(QPointF(x - half, y), QPointF(x + half, y))


@lru_cache(maxsize=256)
def _stamp(mark: Mark, ratio: float) -> QPixmap:
    side = int((mark.size + mark.width) * ratio) + 2
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        draw_shapes(painter, [(side / ratio / 2,) * 2], mark)
    return pixmap


def draw_marks(painter: QPainter, picture: Picture, pixels: Floats, mark: Mark) -> None:
    """One mark at each of many places."""
    if not len(pixels):
        return
    x, y, reach = pixels[:, 0], pixels[:, 1], mark.size
    pixels = pixels[(x > -reach) & (x < picture.view.width + reach) & (y > -reach) & (y < picture.view.height + reach)]
    if picture.vector or len(pixels) <= (FEW if len(picture.frame.scene.y) <= 2 * FEW else 2):
        draw_shapes(painter, pixels.tolist(), mark)
        return
    ratio = painter.deviceTransform().m11()
    stamp, fragments = _stamp(mark, ratio), PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(pixels))
    table = fragments.ndarray()
    table[:, :2], table[:, 2:] = pixels, (0, 0, stamp.width(), stamp.height(), 1 / ratio, 1 / ratio, 0, 1)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def path_of(polylines: Iterable[Floats]) -> QPainterPath:
    path = QPainterPath()
    for line in polylines:
        path.addPath(pg.arrayToQPath(line[:, 0], line[:, 1], finiteCheck=False))
    return path


def draw_curves(painter: QPainter, picture: Picture, curves: Iterable[Floats], stroke: QPen) -> None:
    """Polylines in the plane."""
    for pixels in map(picture.to_pixels, curves):
        if picture.vector or len(pixels) < LONG_CURVE or stroke.color().alpha() < 255:
            painter.strokePath(path_of([pixels]), stroke)
        else:  # Qt strokes a long path several times slower than its pieces
            draw_segments(painter, *_pieces(pixels, stroke), _solid(stroke))


def _solid(stroke: QPen) -> QPen:
    return QPen(stroke.color(), stroke.widthF(), Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)


def _pieces(pixels: Floats, stroke: QPen) -> tuple[Floats, Floats]:
    """Where each dash starts and ends; for a solid stroke, short pieces that overlap so that no seam shows."""
    path = pixels[:, 0] + 1j * pixels[:, 1]
    travelled = np.append(0, np.cumsum(np.abs(np.diff(path))))
    dash, gap = np.multiply(stroke.dashPattern(), stroke.widthF()) if stroke.dashPattern() else (6.0, -1.0)
    starts = np.arange(0, travelled[-1], dash + gap)
    first, last = (np.interp(at, travelled, path).view(np.float64).reshape(-1, 2) for at in (starts, starts + dash))
    return first, last


def draw_segments(painter: QPainter, starts: Floats, ends: Floats, stroke: QPen) -> None:
    """Separate straight lines, in pixels."""
    if len(starts):
        lines = PrimitiveArray(pg.QtCore.QLineF, 4)
        lines.resize(len(starts))
        lines.ndarray()[:] = np.hstack([starts, ends])
        painter.setPen(stroke)
        painter.drawLines(*lines.drawargs())


def draw_text(painter: QPainter, picture: Picture, at: Floats, text: str, ink: str, plate: bool = False) -> None:
    """Plain text centred on a pixel, kept inside the picture; with `plate`, on a backing of its own."""
    painter.setFont(font(round(12 * picture.zoom)))
    metrics = painter.fontMetrics()
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 8, metrics.height() + 2)
    box.moveLeft(min(max(at[0] - box.width() / 2, 0), picture.view.width - box.width()))
    box.moveTop(min(max(at[1] - box.height() / 2, 0), picture.view.height - box.height()))
    if plate:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(picture.theme.card, 0.88))
        painter.drawRoundedRect(box, 4, 4)
    painter.setPen(pen(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
