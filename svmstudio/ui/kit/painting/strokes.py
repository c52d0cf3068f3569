"""Paint the marks, lines and text of the canvas and of every chart. Painting is in pixels."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from svmstudio.analysis.field import View
from svmstudio.core.arrays import Floats, Indices
from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.painting.theme import Theme, colour
from svmstudio.ui.kit.platform.pyqtgraph_internals import draw_lines, draw_stamps

FEW = 150  # up to here marks are drawn as shapes, at fractions of a pixel; beyond, as stamps, which is much quicker
MOST_FAINT = 5_000  # see-through marks of one kind on screen; more cannot be told apart, so a sample is drawn
CLASS_SHAPES = "square", "circle", "triangle", "diamond", "wedge", "plus"
OUTLINES = frozendict(
    # the corners, as complex numbers in half sizes
    triangle=(-1.3j, 1.25 + 0.85j, -1.25 + 0.85j),
    diamond=(-1.3j, 1.3, 1.3j, -1.3),
    wedge=(1.3j, 1.25 - 0.85j, -1.25 - 0.85j),
    plus=tuple(corner * 1j**turn for turn in range(4) for corner in (1.2 - 0.45j, 1.2 + 0.45j, 0.45 + 0.45j)),
)
LONG_CURVE, LONG_DASHED = 150, 4  # corners, past which Qt strokes a path several times slower than its pieces


@dataclass(frozen=True, eq=False, kw_only=True)
class Plane:
    """This rectangle of pixels shows part of a plane."""

    theme: Theme
    view: View
    zoom: float = 1.0  # of marks and type, for the back of a room
    vector: bool = False  # no bitmaps, for SVG and PDF
    for_print: bool = False  # laid out at a given size, with tight margins and marks that shrink with it
    label_boxes: list[QRectF] = field(default_factory=list)  # of the texts that this painting has drawn so far

    @property
    def most_shapes(self) -> int:
        return FEW

    @property
    def pixels_per_unit(self) -> Floats:
        """Return the scale along each axis."""
        left, right, bottom, top = self.view.bounds
        return np.array([self.view.width / (right - left), self.view.height / (top - bottom)])

    @property
    def keeps_angles(self) -> bool:
        return math.isclose(*self.pixels_per_unit, rel_tol=0.02)

    def to_steps(self, vectors: Floats) -> Floats:
        """Convert moves in the plane to moves in pixels."""
        return vectors * self.pixels_per_unit * (1, -1)

    def reach_along(self, direction: Floats) -> float:
        """Return how far one pixel goes in this direction, as a multiple of it."""
        return 1 / math.hypot(*self.to_steps(direction))

    def to_pixels(self, points: Floats) -> Floats:
        left, right, bottom, top = self.view.bounds
        pixels = np.empty(np.shape(points))
        pixels[..., 0] = (points[..., 0] - left) * (self.view.width / (right - left))
        pixels[..., 1] = (top - points[..., 1]) * (self.view.height / (top - bottom))
        return pixels

    def from_pixels(self, pixels: Floats) -> Floats:
        left, right, bottom, top = self.view.bounds
        return (left, top) + pixels * ((right - left) / self.view.width, (bottom - top) / self.view.height)

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.view.width, self.view.height)

    @property
    def middle(self) -> Floats:
        return np.reshape(self.view.bounds, (2, 2)).mean(axis=1)

    def in_sight(self, position: Floats) -> bool:
        return self.rect.contains(QPointF(*self.to_pixels(position)))


class Mark(NamedTuple):
    shape: str  # "circle", "square", "cross" or one of `OUTLINES`; for the legend, also "line", "dashes" or "none"
    size: float
    fill: str | None = None
    edge: str | None = None
    width: float = 1.0
    opacity: float = 1.0


def mark_size(points: int) -> float:
    """Return the width of a point's mark: 11 pixels in a lecture's scene, and less as the points grow many."""
    return max(11 / max(points / 80, 1.0) ** 0.27, 2.0)


def class_mark(theme: Theme, sign: float, size: float) -> Mark:
    """Return the mark of one side of the machine in focus."""
    if (index := theme.sides[int(sign > 0)]) is None:
        return mark_of(theme, 0, size)._replace(fill=theme.negative)
    return mark_of(theme, index, size)


def mark_of(theme: Theme, index: int, size: float) -> Mark:
    shape = CLASS_SHAPES[index]
    return Mark(
        shape, size * (0.9 if shape == "square" else 1), theme.classes[index], theme.card if size >= 6 else None
    )


@lru_cache(maxsize=256)
def pen(name: str, width: float = 1.0, dashes: tuple[float, ...] = (), opacity: float = 1.0) -> QPen:
    result = QPen(
        colour(name, opacity), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.BevelJoin
    )
    if dashes:
        result.setDashPattern(dashes)
    return result


@lru_cache(maxsize=64)
def _outline(shape: str, half: float) -> QPolygonF:
    return QPolygonF([QPointF(half * corner.real, half * corner.imag) for corner in OUTLINES[shape]])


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
        elif mark.shape in OUTLINES:
            painter.drawPolygon(_outline(mark.shape, half).translated(x, y))
        elif mark.shape == "cross":
            for rise in (-half, half):
                painter.drawLine(QPointF(x - half, y - rise), QPointF(x + half, y + rise))
        elif mark.shape != "none":
            painter.drawLine(QPointF(x - half, y), QPointF(x + half, y))


@lru_cache(maxsize=256)
def _stamp(mark: Mark, ratio: float) -> QPixmap:
    side = int((mark.size * (1.4 if mark.shape in OUTLINES else 1) + mark.width) * ratio) + 2
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        draw_shapes(painter, [(side / ratio / 2,) * 2], mark)
    return pixmap


def draw_marks(painter: QPainter, plane: Plane, pixels: Floats, mark: Mark) -> None:
    if not len(pixels):
        return
    x, y = pixels.T
    reach = mark.size
    pixels = pixels[(x > -reach) & (x < plane.view.width + reach) & (y > -reach) & (y < plane.view.height + reach)]
    if plane.vector and _is_dot(mark) and painter.paintEngine().type() == QPaintEngine.Type.Pdf:
        _draw_dots(painter, pixels, mark)
        return
    if plane.vector or len(pixels) <= plane.most_shapes:
        draw_shapes(painter, pixels.tolist(), mark)
        return
    ratio = painter.deviceTransform().m11()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    draw_stamps(
        painter, pixels[:: len(pixels) // MOST_FAINT + 1 if mark.opacity < 1 else 1], _stamp(mark, ratio), 1 / ratio
    )
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _is_dot(mark: Mark) -> bool:
    return mark.shape in ("circle", "square") and mark.edge is None and mark.opacity == 1


def _draw_dots(painter: QPainter, pixels: Floats, mark: Mark) -> None:
    """Draw dots as the ends of very short lines, which in a PDF take a tenth of the room of outlines."""
    cap = Qt.PenCapStyle.RoundCap if mark.shape == "circle" else Qt.PenCapStyle.SquareCap
    ends = np.repeat(pixels, 2, axis=0) + np.tile([[0, 0], [0.01, 0]], (len(pixels), 1))
    stroke = QPen(colour(mark.fill or ""), mark.size, Qt.PenStyle.SolidLine, cap)
    painter.strokePath(pg.arrayToQPath(*ends.T, connect="pairs", finiteCheck=False), stroke)


def path_of(polylines: Iterable[Floats]) -> QPainterPath:
    path = QPainterPath()
    for line in polylines:
        path.addPath(pg.arrayToQPath(line[:, 0], line[:, 1], finiteCheck=False))
    return path


def draw_curves(painter: QPainter, plane: Plane, curves: Iterable[Floats], stroke: QPen) -> None:
    """Draw polylines given in the plane's coordinates."""
    fewest, in_pieces = LONG_DASHED if stroke.dashPattern() else LONG_CURVE, []
    for curve in curves:
        if plane.vector or len(curve) < fewest or stroke.color().alpha() < 255:
            painter.strokePath(path_of([plane.to_pixels(curve)]), stroke)
        else:
            in_pieces.append(curve)
    if in_pieces:
        pieces = _pieces(plane.to_pixels(np.vstack(in_pieces)), np.array([*map(len, in_pieces)]), stroke)
        draw_segments(painter, *pieces, _solid(stroke))


def _solid(stroke: QPen) -> QPen:
    return QPen(stroke.color(), stroke.widthF(), Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)


def _pieces(pixels: Floats, sizes: Indices, stroke: QPen) -> tuple[Floats, Floats]:
    """Return where each dash starts and ends, on curves that have so many corners each.

    A solid stroke gets short pieces that overlap, so that no seam shows.
    """
    path = pixels[:, 0] + 1j * pixels[:, 1]
    travelled = np.append(0, np.cumsum(np.abs(np.diff(path))))
    dash, gap = np.multiply(stroke.dashPattern(), stroke.widthF()) if stroke.dashPattern() else (6.0, -1.0)
    begins, ends = travelled[sizes.cumsum() - sizes], travelled[sizes.cumsum() - 1]
    counts = np.ceil((ends - begins) / (dash + gap)).astype(int)
    ordinals = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    starts = begins.repeat(counts) + (dash + gap) * ordinals
    spans = starts, np.minimum(starts + dash, ends.repeat(counts))
    first, last = (np.interp(at, travelled, path).view(np.float64).reshape(-1, 2) for at in spans)
    return first, last


def draw_segments(painter: QPainter, starts: Floats, ends: Floats, stroke: QPen) -> None:
    """Draw separate straight lines, given in pixels."""
    if len(starts):
        painter.setPen(stroke)
        draw_lines(painter, np.hstack([starts, ends]))


def draw_text(painter: QPainter, plane: Plane, at: Floats, text: str, ink: str, plate: bool = False) -> None:
    """Draw plain text centred on a pixel and kept inside the picture. With `plate`, it has a backing of its own."""
    painter.setFont(font(round(12 * plane.zoom)))
    metrics = painter.fontMetrics()
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 8, metrics.height() + 2)
    box.moveLeft(min(max(at[0] - box.width() / 2, 0), plane.view.width - box.width()))
    box.moveTop(min(max(at[1] - box.height() / 2, 0), plane.view.height - box.height()))
    plane.label_boxes.append(box)
    if plate:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(plane.theme.card, 0.88))
        painter.drawRoundedRect(box, 4, 4)
    painter.setPen(pen(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def across_the_view(plane: Plane, through: Floats, direction: Floats) -> Floats:
    """Return the ends of a straight line that is just long enough, since Qt is slow to dash a long one."""
    step, span = plane.reach_along(direction) * direction, math.hypot(*plane.view[1:])
    to_middle = plane.to_steps(plane.middle - through) @ plane.to_steps(step)
    return through + np.outer((to_middle - span, to_middle + span), step)
