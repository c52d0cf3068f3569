"""Plot the scene's points in a chart of their own, where a click selects them."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats, Indices, Mask
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.numbers import number
from svmstudio.ui.canvas.tools.tool import GRAB
from svmstudio.ui.kit.painting.strokes import FEW, Mark, Plane, class_mark, draw_marks, mark_size
from svmstudio.ui.kit.widgets.chart import Chart
from svmstudio.ui.state.context import Context


def _distinct(plane: Plane, places: Floats) -> Floats:
    """Return the pixels of these places. In a crowd, return each pixel only once."""
    pixels = plane.to_pixels(places)
    if len(pixels) <= FEW:
        return pixels
    taken = np.zeros((int(plane.view.width) + 1, int(plane.view.height) + 1), bool)
    taken.flat[np.ravel_multi_index(tuple(pixels.astype(int).T), taken.shape, mode="clip")] = True
    return np.argwhere(taken).astype(float) + 0.5


class Scatter(NamedTuple):
    frame: Frame
    places: Floats  # of each of its points
    shown: Mask

    def draw(self, painter: QPainter, plane: Plane, selected_ids: Indices) -> None:
        scene, theme, places = self.frame.scene, plane.theme, self.places
        size = max(0.75 * mark_size(len(scene.y)), 3)
        lit = Mark("circle", 20, theme.accent, opacity=0.28)
        draw_marks(painter, plane, _distinct(plane, places[list(self.frame.lit)]), lit)
        for sign in (-1, 1):
            own = places[self.shown & (scene.training.y == sign)]
            draw_marks(painter, plane, _distinct(plane, own), class_mark(theme, sign, size))
        ring, rows = Mark("circle", size + 8, None, theme.accent, 1.8), scene.rows(selected_ids)
        draw_marks(painter, plane, _distinct(plane, places[rows[self.shown[rows]]]), ring)

    def row_at(self, plane: Plane, place: Floats) -> int | None:
        distances = np.where(self.shown, np.hypot(*(plane.to_pixels(self.places) - plane.to_pixels(place)).T), np.inf)
        return int(distances.argmin()) if distances.min() <= GRAB else None


class ScatterChart(Chart):
    """A click selects the point under it."""

    def __init__(self, context: Context, name: str, tip: str, height: int) -> None:
        super().__init__(context.appearance, name, tip, height)
        self.session = context.session
        self.scatter: Scatter | None = None
        self.pointed.connect(self._select)

    def clear(self) -> None:
        super().clear()
        self.scatter = None

    def read(self, across: str, up: str, place: Floats) -> list[str]:
        """Give the point at this place by its number and its two values."""
        if self.scatter is None or (row := self.scatter.row_at(self.plane, place)) is None:
            return []
        x, y = map(number, self.scatter.places[row])
        return [f"#{self.scatter.frame.scene.number(row)}: {across} = {x}, {up} = {y}"]

    def _select(self, place: Floats) -> None:
        if self.scatter is not None and (row := self.scatter.row_at(self.plane, place)) is not None:
            self.session.select_ids(self.scatter.frame.scene.ids[[row]])
