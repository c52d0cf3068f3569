"""With the main tool, a click adds a point, a drag moves one or pans, Shift selects, and a double click edits."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.limits import MAX_COORDINATE
from svmstudio.ui.canvas import snapping
from svmstudio.ui.canvas.layers.grid import GRID, grid_steps
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.canvas.surface import Pointer
from svmstudio.ui.canvas.tools.point_box import edit_point
from svmstudio.ui.canvas.tools.tool import CLICK_SLOP, Tool
from svmstudio.ui.kit.painting.strokes import pen
from svmstudio.ui.kit.painting.theme import colour


class PointTool(Tool):
    _box: QRectF | None = None
    _grabbed: Indices = np.empty(0, np.int64)  # the id of the point that was last dragged

    def held_point(self) -> Floats:
        """Return where the selected point is, if any. Of several, take the one that the others are dragged by."""
        scene, selected = self.session.scene, self.session.selected_ids
        ids = self._grabbed if len(self._grabbed) and self._grabbed[0] in selected else selected[:1]
        return self.surface.all_points[scene.all_rows(ids)]

    def set_active(self, active: bool) -> None:
        self._box = None
        super().set_active(active)

    def press(self, pointer: Pointer) -> None:
        self._start = pointer
        self._row = self.surface.point_at(pointer.pixel)
        self._was_selected = self.session.selection.tolist() == [self._row]
        self._dragging: Callable[[Pointer], None] | None = None

    def drag(self, pointer: Pointer) -> None:
        if self._dragging is None and np.hypot(*(pointer.pixel - self._start.pixel)) > CLICK_SLOP:
            self._dragging = self._begin_drag()
        if self._dragging is not None:
            self._dragging(pointer)

    def _begin_drag(self) -> Callable[[Pointer], None]:
        if self._start.shift:
            return self._stretch_box
        if self._row is None and not self._start.right and (f := self.surface.tube_at(self._start.pixel)) is not None:
            return partial(self._widen_tube, f)
        if self._row is None or self._start.right or self.session.scene.features:
            return self.surface.begin_pan(self._start)
        self._grabbed = self.session.scene.all_ids[self._row : self._row + 1]
        if self._row not in self.session.selection:
            self.session.select([self._row])
        ids, lead = self.session.selected_ids, self.session.selection.tolist().index(self._row)
        offsets = self.session.scene.all_points[self.session.selection] - self._start.position

        def move(pointer: Pointer) -> None:
            rows = self.session.scene.all_rows(ids)
            if len(rows) == len(ids):  # a key may have deleted them during the drag
                self._move(rows, pointer.position + offsets, lead)

        return move

    def _widen_tube(self, f: float, pointer: Pointer) -> None:
        """`f` is its value at the press. Were ε measured from the f of the moment, each would chase the other."""
        self.session.configure(live=True, epsilon=min(float(f"{abs(pointer.position[1] - f):.3g}"), MAX_COORDINATE))

    def _move(self, rows: Indices, positions: Floats, lead: int = 0) -> None:
        scene = snapping.move(self.surface.picture, self.session.scene, rows, positions, lead)
        if scene is not self.session.scene:
            self.session.edit(scene, live=True)

    def nudge(self, pixels: Floats) -> bool:
        """On the grid, an arrow moves the selection by one step."""
        scene, rows, picture = self.session.scene, self.session.selection, self.surface.picture
        if scene.features or not (len(rows) and GRID.is_on(picture)):
            return False
        self._move(rows, scene.to_canvas(scene.all_X[rows] + np.sign(pixels) * grid_steps(picture)))
        return True

    def _stretch_box(self, pointer: Pointer) -> None:
        self._box = QRectF(QPointF(*self._start.pixel), QPointF(*pointer.pixel)).normalized()
        self.surface.show_picture()

    def release(self, pointer: Pointer) -> None:
        session, start = self.session, self._start
        if self._box is not None:
            low, high = np.sort([start.position, pointer.position], axis=0)
            inside = ((self.surface.all_points >= low) & (self.surface.all_points <= high)).all(axis=1)
            self._box = None
            session.select(np.union1d(session.selection, np.flatnonzero(inside)))
        elif self._dragging is not None:
            return
        elif self._row is not None and self._row < len(session.scene.all_y):
            session.select(np.setxor1d(session.selection, [self._row]) if start.shift else [self._row])
            if start.double and self._was_selected and not (start.shift or start.right or session.scene.features):
                edit_point(self.surface, self._row)
        elif not (start.shift or start.right) and (machine := self.surface.machine_at(start.pixel)):
            session.focus_on(machine)
        elif not start.shift:
            session.select([])
            if session.scene.features:
                return
            scene = snapping.add(
                self.surface.picture, session.scene, start.position[None], self.surface.sign_for(start)
            )
            if scene is not session.scene:
                session.edit(scene)

    def draw(self, painter: QPainter, picture: Picture) -> None:
        if self._box is not None:
            painter.setPen(pen(picture.theme.accent))
            painter.setBrush(colour(picture.theme.accent, 0.1))
            painter.drawRect(self._box)
