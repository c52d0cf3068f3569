"""In an exercise this tool stands in for the main one: a click picks a point, a drag pans, and nothing is edited."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt

from svmstudio.core.arrays import Floats
from svmstudio.ui.canvas.surface import Pointer, Surface
from svmstudio.ui.canvas.tools.tool import CLICK_SLOP, Tool


class Picker(Tool):
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, surface: Surface, pick: Callable[[int], None]) -> None:
        super().__init__(surface)
        self._pick = pick

    def press(self, pointer: Pointer) -> None:
        self._start, self._row = pointer, self.surface.point_at(pointer.pixel)
        self._pan: Callable[[Pointer], None] | None = None

    def drag(self, pointer: Pointer) -> None:
        if self._row is None and not self._pan and np.hypot(*(pointer.pixel - self._start.pixel)) > CLICK_SLOP:
            self._pan = self.surface.begin_pan(self._start)
        if self._pan:
            self._pan(pointer)

    def release(self, pointer: Pointer) -> None:
        if self._row is not None and self._row == self.surface.point_at(pointer.pixel):
            self._pick(self._row)

    def nudge(self, pixels: Floats) -> bool:
        return True
