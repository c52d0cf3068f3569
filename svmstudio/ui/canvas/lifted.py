"""Lift a frame's points into three dimensions, and paint them as seen from any side."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QPainter

from svmstudio.analysis.field import View
from svmstudio.analysis.lift import PLAIN, Lift, lift_by_feature, lift_by_model, on_plane
from svmstudio.analysis.subsample import subsample
from svmstudio.core.arrays import Floats, Indices, Mask, Work
from svmstudio.language import joined, marked, tr
from svmstudio.playground.solving.frame import Frame
from svmstudio.ui.kit.painting.strokes import (
    FEW,
    Mark,
    Plane,
    class_mark,
    draw_marks,
    draw_segments,
    draw_text,
    path_of,
    pen,
)
from svmstudio.ui.kit.painting.theme import Theme, colour

MOST_POINTS = 2_000  # that can be turned smoothly
HEIGHT_TITLES = frozendict(
    model=marked("Height from f"), product=marked("Height x₁x₂"), radius=marked("Height x₁² + x₂²")
)
HALF_HEIGHT = 1.1  # of the box that is drawn, whose floor runs from −1 to 1
MESH_STEP = 4
START_AZIMUTH, START_ELEVATION = 0.5, 0.25


class Lifted:
    """The lifted points stand in a box, which has its lowest corner at `low`."""

    def __init__(self, lift: Lift, y: Floats, selected: Mask) -> None:
        self.lift, self.y, self.selected = lift, y, selected
        self.square = lift.surface[[0, 0, -1, -1, 0], [0, -1, -1, 0, 0]]
        self.cut = None if lift.plane is None else on_plane(lift.plane, self.square[:, :2])
        heights = lift.points[:, 2] if self.cut is None else np.append(lift.points[:, 2], self.cut[:, 2])
        span = float(np.ptp(heights)) or max(abs(heights[0]), 1.0)
        self.low = np.array([*self.square[0, :2], heights.min() - 0.12 * span])
        self.sides = np.array([*(self.square[2, :2] - self.square[0, :2]), 1.2 * span])


def why_no_lift(frame: Frame, choice: str) -> str:
    if not len(frame.scene.y):
        return tr("Add some points to lift.")
    if choice in PLAIN or (frame.model is not None and not frame.model.flat):
        return ""
    if frame.hidden:
        why = tr("The solution is hidden, so f gives no height.")
    elif frame.model is None:
        why = tr("There is no boundary, so f gives no height.")
    else:
        why = tr("With w = 0, f is the same everywhere, so f gives no height.")
    return joined(why, tr("A plain feature from the list above still does."))


def lifted_points(frame: Frame, choice: str, selected_ids: Indices) -> Work[Lifted]:
    scene, rows = frame.scene, subsample(len(frame.scene.y), MOST_POINTS)
    if frame.model is None or choice in PLAIN:
        lift = lift_by_feature(choice, scene.points[rows])
    else:
        lift = yield from lift_by_model(frame.model, scene.points[rows])
    return Lifted(lift, scene.y[rows], np.isin(scene.ids[rows], selected_ids))


@dataclass(frozen=True)
class Projection:
    lifted: Lifted
    theme: Theme
    size: QSize
    azimuth: float = START_AZIMUTH
    elevation: float = START_ELEVATION
    rise: float = 1.0  # 0 leaves the points on the floor
    headroom: float = 3.65  # the picture's height in the box's units, in which it fits whichever way it is turned

    def project(self, places: Floats, rise: float | None = None) -> Floats:
        """Project from (x₁, x₂, height) to pixels."""
        boxed = (
            (places - self.lifted.low)
            / self.lifted.sides
            * (2, 2, 2 * HALF_HEIGHT * (self.rise if rise is None else rise))
        )
        across, up, _ = self._axes()
        extent = np.array(self.size.toTuple())
        scale = float(min(extent / (2.95, self.headroom)))
        middle = extent / 2
        return middle + scale * (boxed - (1, 1, HALF_HEIGHT)) @ np.array([across, -up]).T

    def _axes(self) -> tuple[Floats, Floats, Floats]:
        """Return the directions rightwards, upwards and towards the eye."""
        across = np.array([math.cos(self.azimuth), math.sin(self.azimuth), 0.0])
        level, sky = np.array([across[1], -across[0], 0.0]), np.array([0.0, 0.0, 1.0])
        cos, sin = math.cos(self.elevation), math.sin(self.elevation)
        return across, cos * sky - sin * level, cos * level + sin * sky

    def _in_front(self, places: Floats) -> Mask:
        """Return which places are on the eye's side of the plane."""
        if (plane := self.lifted.lift.plane) is None:
            return np.ones(len(places), bool)
        slope = plane[:2] * self.lifted.sides[:2] / self.lifted.sides[2] * HALF_HEIGHT * self.rise
        eye_above = self._axes()[2] @ np.append(-slope, 1) >= 0
        return (places[:, 2] >= on_plane(plane, places[:, :2])[:, 2]) == eye_above

    def paint(self, painter: QPainter, has_focus: bool = False) -> None:
        theme, lift, cut = self.theme, self.lifted.lift, self.lifted.cut
        plane = Plane(theme=theme, view=View(View().bounds, self.size.width(), self.size.height()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_floor(painter, plane, lift, has_focus)
        self._paint_side(painter, plane, lift, front=False)
        if cut is not None:
            outline = path_of([self.project(cut)])
            painter.fillPath(outline, colour(theme.extra, 0.25 * self.rise))
            painter.strokePath(outline, pen(theme.extra, 1.5, opacity=round(self.rise, 1)))
            painter.strokePath(path_of(map(self.project, lift.boundary)), pen(theme.ink, 1.8))
        self._paint_side(painter, plane, lift, front=True)

    def paint_with(self, painter: QPainter, vector: bool = False) -> Work[None]:
        painter.fillRect(QRect(QPoint(), self.size), colour(self.theme.card))
        self.paint(painter)
        yield None

    def _paint_floor(self, painter: QPainter, plane: Plane, lift: Lift, has_focus: bool) -> None:
        theme, corners = plane.theme, self.project(self.lifted.square, rise=0)
        painter.fillPath(path_of([corners]), colour(theme.hover, 0.6))
        painter.strokePath(path_of([corners]), pen(theme.accent if has_focus else theme.border))
        for name, edges in (("x₁", (0, 2)), ("x₂", (1, 3))):
            nearest = max(((corners[edge] + corners[edge + 1]) / 2 for edge in edges), key=lambda middle: middle[1])
            draw_text(painter, plane, nearest + np.array([0, 11]), name, theme.muted)
        if len(lift.points) <= FEW:
            shadows = self.project(lift.points, rise=0)
            draw_segments(painter, shadows, self.project(lift.points), pen(theme.faint, 1, opacity=0.25))
            for sign in (-1, 1):
                draw_marks(
                    painter, plane, shadows[self.lifted.y == sign], class_mark(theme, sign, 3)._replace(opacity=0.4)
                )

    def _paint_side(self, painter: QPainter, plane: Plane, lift: Lift, front: bool) -> None:
        lines = np.concatenate([lift.surface[::MESH_STEP], lift.surface[:, ::MESH_STEP].swapaxes(0, 1)])
        starts, ends = lines[:, :-1].reshape(-1, 3), lines[:, 1:].reshape(-1, 3)
        levels = (np.array([starts[:, 2], ends[:, 2]]) - self.lifted.low[2]) / self.lifted.sides[2]
        shown = ((levels >= 0) & (levels <= 1)).all(axis=0) & (self._in_front(starts) == front)
        mesh = pen(plane.theme.faint, 1, opacity=0.55)
        draw_segments(painter, self.project(starts[shown]), self.project(ends[shown]), mesh)
        pixels, here = self.project(lift.points), self._in_front(lift.points) == front
        size = 8 if len(pixels) <= FEW else 4
        for sign in (-1, 1):
            draw_marks(painter, plane, pixels[here & (self.lifted.y == sign)], class_mark(plane.theme, sign, size))
        ring = Mark("circle", 2 * size, None, plane.theme.accent, 1.6)
        draw_marks(painter, plane, pixels[here & self.lifted.selected], ring)
