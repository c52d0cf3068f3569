"""Place labels where they cover no point, ring, line or other label."""

import math
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics, QPainter

from svmstudio.core.arrays import Floats, nodes
from svmstudio.ui.canvas.picture import GLOW, WITNESS_RING, Picture
from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.painting.strokes import draw_text

CELL = 3  # pixels
LINE_COST, MARK_COST, LABEL_COST, EDGE_COST = 1.0, 2.0, 6.0, 1e4  # for each cell that is covered
MOST_MARKS = 400  # that are kept clear of whole; in a crowd, their centres are enough
_AROUND = np.exp(1j * np.pi * np.array([-1, -3, 1, 3, 0, 4, -2, 2, -0.5, -3.5, 0.5, 3.5, -1.5, -2.5, 1.5, 2.5]) / 4)


class Labeller:
    """It serves one painting of one picture, once the lines and the earlier labels are drawn."""

    def __init__(self, painter: QPainter, picture: Picture) -> None:
        self._painter = painter
        self._picture = picture
        self._metrics = QFontMetrics(font(round(12 * picture.zoom)))
        self._cost = np.zeros((int(picture.view.height) // CELL + 2, int(picture.view.width) // CELL + 2), np.float32)
        self._block_lines()
        self._block_points()
        for box in picture.label_boxes:
            self._block_box(box)

    def _block(self, pixels: Floats, cost: float) -> None:
        cells = pixels[((pixels >= 0) & (pixels <= self._picture.view[1:])).all(axis=1)].astype(int) // CELL
        self._cost[cells[:, 1], cells[:, 0]] = cost

    def _block_lines(self) -> None:
        picture, what_if = self._picture, self._picture.comparisons.what_if
        grids = filter(None, (picture.frame.field, what_if and what_if.field))
        curves = [curve for grid in grids for level in picture.levels for curve in grid.curves(level)]
        curves += (curve for _, answer in picture.others for curve in picture.curves_of(answer))
        for curve in curves:
            path = self._picture.to_pixels(curve) @ (1, 1j)
            travelled = np.append(0, np.abs(np.diff(path)).cumsum())
            samples = np.interp(np.arange(0, min(travelled[-1], 1e4), CELL), travelled, path)
            self._block(np.column_stack([samples.real, samples.imag]), LINE_COST)

    def _block_points(self) -> None:
        whole = self._picture.whole
        if len(whole.pixels) > MOST_MARKS:
            self._block(whole.pixels[:: len(whole.pixels) // (10 * MOST_MARKS) + 1], MARK_COST)
            return
        for radius in np.unique(self.radii).tolist():
            span = np.arange(-radius, radius + 1, CELL / 1.5)
            disc = (offsets := nodes(span, span))[np.hypot(*offsets.T) <= radius]
            self._block((whole.pixels[self.radii == radius, None] + disc).reshape(-1, 2), MARK_COST)

    def _block_box(self, box: QRectF) -> None:
        sides = box.left() + 2, box.top() + 2, box.right() - 2, box.bottom() - 2
        left, top, right, bottom = (max(int(side) // CELL, 0) for side in sides)
        self._cost[top : bottom + 1, left : right + 1] = LABEL_COST

    @cached_property
    def radii(self) -> Floats:
        """Return the radius of each of the whole scene's points, with its ring."""
        picture, whole = self._picture, self._picture.whole
        radii = np.full(len(whole.pixels), 0.6 * picture.size)
        frame, in_whole = picture.frame, whole.frame.scene.rows
        if picture.model is not None:
            radii[in_whole(frame.scene.ids[picture.model.support])] = 1.2 * picture.size
        radii *= 1 if whole.scales is None else whole.scales
        if picture.model is not None and len(frame.lit) == 2:
            radii[in_whole(frame.scene.ids[list(frame.lit)])] = GLOW / 2 * picture.zoom
        if frame.witness is not None:
            radii[in_whole(frame.scene.ids[frame.witness])] = WITNESS_RING / 2 * picture.zoom
        return radii

    def _half(self, text: str) -> Floats:
        return np.array([self._metrics.horizontalAdvance(text) + 2, self._metrics.capHeight() + 4]) / 2

    def at_best(self, spots: Floats, text: str, ink: str, plate: bool = False) -> None:
        """Draw the label at the first of these places among those that cover least."""
        half = self._half(text)
        corners = (np.hstack([spots - half, spots + half]) / CELL).astype(int)
        outside = ((spots < half) | (spots > self._picture.view[1:] - half)).sum(axis=1)
        best, least = 0, math.inf
        for place, (left, top, right, bottom) in enumerate(corners.tolist()):
            cost = EDGE_COST if outside[place] else float(self._cost[top : bottom + 1, left : right + 1].sum())
            if cost < least:
                best, least = place, cost
            if not least:
                break
        draw_text(self._painter, self._picture, spots[best], text, ink, plate)
        self._block_box(self._picture.label_boxes[-1])

    def beside(self, pixel: Floats, radius: float, text: str, ink: str, plate: bool = False) -> None:
        """Draw the label next to a point, by preference at its upper right."""
        ways = np.column_stack([_AROUND.real, _AROUND.imag])
        touching = ways * (radius + CELL) + self._half(text) * (ways / np.abs(ways).max(axis=1, keepdims=True))
        self.at_best(pixel + np.vstack([touching, touching + 7 * self._picture.zoom * ways]), text, ink, plate)
