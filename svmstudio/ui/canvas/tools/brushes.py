"""Spray and Erase act on a disc around the pointer."""

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.playground.scenes import edits
from svmstudio.ui.canvas import snapping
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.canvas.surface import Pointer
from svmstudio.ui.canvas.tools.tool import Tool
from svmstudio.ui.kit.painting.strokes import Mark, draw_shapes


class Brush(Tool):
    radius: float  # pixels
    _pointer: Pointer | None = None

    def press(self, pointer: Pointer) -> None:
        self.drag(pointer)

    def hover(self, pointer: Pointer | None) -> None:
        self._pointer = pointer
        self.surface.show_picture()

    def draw(self, painter: QPainter, picture: Picture) -> None:
        if self._pointer is not None:
            draw_shapes(painter, [self._pointer.pixel], Mark("circle", 2 * self.radius, edge=picture.theme.muted))


class Spray(Brush):
    radius = 36
    _rng = np.random.default_rng()

    def press(self, pointer: Pointer) -> None:
        self._puff(pointer, 5)

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if np.hypot(*(pointer.pixel - self._last.pixel)) > self.radius / 4:
            self._puff(pointer, 2)

    def _puff(self, pointer: Pointer, count: int) -> None:
        self._last = pointer
        offsets = self.radius * np.sqrt(self._rng.random(count)) * np.exp(2j * np.pi * self._rng.random(count))
        positions = self.surface.picture.from_pixels(pointer.pixel + np.column_stack([offsets.real, offsets.imag]))
        scene = snapping.add(self.surface.picture, self.session.scene, positions, self.surface.sign_for(pointer))
        if scene is not self.session.scene:
            self.session.edit(scene, live=True)


class Erase(Brush):
    radius = 22

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)
        rows = np.flatnonzero(self.surface.distances(pointer.pixel) <= self.radius)
        if len(rows):
            self.session.edit(edits.remove(self.session.scene, rows), live=True)
