"""The figure of a session, with the pointer and the arrow keys handed to tools and edits."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent

from svmstudio.core.arrays import Floats
from svmstudio.playground import edits, words
from svmstudio.ui import widgets
from svmstudio.ui.appearance import Appearance
from svmstudio.ui.canvas.figure import Figure
from svmstudio.ui.canvas.picture import Mark, Picture, draw_marks, draw_text
from svmstudio.ui.canvas.tools.point import PointTool
from svmstudio.ui.canvas.tools.tool import Pointer, Tool
from svmstudio.ui.session import Session

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
MAX_ZOOM_OUT = 10_000  # times the extent of the points
LATE_MS = 40  # when an answer takes longer, the selection ring goes ahead with the hand


class Canvas(Figure):
    tool_changed = Signal()
    tool_read = Signal()  # a tool's readout has changed

    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__(Picture(session.frame, session.look, appearance.theme, session.runner.view))
        self.session = session
        self.setObjectName("canvas")
        self.setAccessibleName("Canvas")
        self.setMinimumSize(360, 300)
        self.sign = 1.0  # the class that a left click adds
        self.hint = ""
        self.point_tool = PointTool(self)
        self.tool: Tool = self.point_tool
        self._held: Qt.MouseButton | None = None
        self._on_drag: Callable[[Pointer], None] = self.tool.drag
        self._hovered: Floats | None = None
        self.bubble = widgets.label(style="bubble")
        self.bubble.setParent(self)
        self.bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.bubble.hide()
        self._late = QTimer(self, singleShot=True, interval=LATE_MS)
        self._late.timeout.connect(self._redraw)
        self.overlays.append(self._draw_hand)
        self.view_changed.connect(lambda: session.runner.look_at(self.picture.view))
        session.view_requested.connect(self.show_bounds)
        session.scene_changed.connect(self._scene_changed)
        for signal in (session.frame_changed, session.look_changed, session.selection_changed):
            signal.connect(self._redraw)
        appearance.changed.connect(lambda: self.show_picture(theme=appearance.theme))

    def use(self, tool: Tool, sign: float | None = None) -> None:
        self._let_go()
        self.tool.hover(None)
        self.tool, self.sign = tool, sign or self.sign
        self.viewport().setCursor(tool.cursor)
        self.show_picture()
        self.tool_changed.emit()

    def sign_for(self, pointer: Pointer) -> float:
        return -self.sign if pointer.right else self.sign

    def distances(self, pixel: Floats) -> Floats:
        return np.hypot(*(self.picture.to_pixels(self.session.scene.points) - pixel).T)

    def point_at(self, pixel: Floats) -> int | None:
        distances = self.distances(pixel)
        return int(distances.argmin()) if len(distances) and distances.min() <= self.picture.size / 2 + 4 else None

    def widget_position(self, position: Floats) -> QPoint:
        """Where a place in the plane is, in this widget."""
        return (self.origin + QPointF(*self.picture.to_pixels(np.asarray(position, float)))).toPoint()

    def begin_pan(self, start: Pointer) -> Callable[[Pointer], None]:
        bounds, scale = self.picture.view.bounds, self.picture.pixels_per_unit
        return lambda pointer: self._shift(bounds, (start.pixel - pointer.pixel) * (1, -1) / scale)

    def _shift(self, bounds: tuple[float, ...], by: Floats) -> None:
        self.session.show_bounds(tuple((bounds + np.repeat(by, 2)).tolist()))

    def zoom_by(self, factor: float, around: Floats | None = None) -> None:
        bounds = np.array(self.picture.view.bounds)
        centre = np.repeat(bounds.reshape(2, 2).mean(axis=1) if around is None else around, 2)
        width = (bounds[1] - bounds[0]) / factor
        widest = MAX_ZOOM_OUT * np.ptp(np.reshape(self.session.scene.bounds, (2, 2)), axis=1).max()
        if width < widest if factor < 1 else width > max(1e-10 * np.abs(centre).max(), 1e-100):
            self.session.show_bounds(tuple((centre + (bounds - centre) / factor).tolist()))

    def _scene_changed(self) -> None:
        self.hint = ""
        if not self._late.isActive():
            self._late.start()

    def _redraw(self) -> None:
        self._late.stop()
        self.show_picture(frame=self.session.frame, look=self.session.look)
        self._tell_story()

    def _draw_hand(self, painter: QPainter, picture: Picture) -> None:
        selected = picture.to_pixels(self.session.scene.points[self.session.selection])
        size = 2.4 * picture.size + 5 if len(selected) < 500 else picture.size + 3
        draw_marks(painter, picture, selected, Mark("circle", size, None, picture.theme.accent, 1.8 * picture.zoom))
        if self.hint:
            at = np.array([picture.view.width / 2, picture.view.height - 22])
            draw_text(painter, picture, at, self.hint, picture.theme.ink, plate=True)
        self.tool.draw(painter, picture)

    def _tell_story(self) -> None:
        frame, pixel = self.session.frame, self._hovered
        row = self.point_at(pixel) if pixel is not None and self.tool is self.point_tool else None
        if self.tool is self.point_tool and self._held is None:
            self.viewport().setCursor(self.tool.cursor if row is None else Qt.CursorShape.OpenHandCursor)
        if row is None or frame.scene is not self.session.scene:
            self.bubble.hide()
            return
        self.bubble.setText("\n".join(words.story(frame, row, self.session.look.hidden)))
        self.bubble.adjustSize()
        at, size = self.widget_position(frame.scene.points[row]), self.bubble.size()
        above = at.y() - size.height() - 22
        left = max(min(at.x() - size.width() // 2, self.width() - size.width()), 0)
        self.bubble.move(left, above if above > 0 else at.y() + 22)
        self.bubble.show()

    def _pointer(self, event: QMouseEvent | QWheelEvent) -> Pointer:
        pixel = np.array((event.position() - self.origin).toTuple())
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return Pointer(pixel, self.picture.from_pixels(pixel), self._held == Qt.MouseButton.RightButton, shift)

    def _inside(self, pointer: Pointer) -> bool:
        return self.picture.rect.contains(QPointF(*pointer.pixel))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._held is not None or not self._inside(self._pointer(event)):
            return
        self._held, self._hovered = event.button(), None
        self.bubble.hide()
        if self._held == Qt.MouseButton.MiddleButton:
            self._on_drag = self.begin_pan(self._pointer(event))
        else:
            self._on_drag = self.tool.drag
            self.tool.press(self._pointer(event))

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event)
        if self._held is not None:
            self._on_drag(pointer)
        else:
            self._hover(pointer if self._inside(pointer) else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != self._held:
            return
        try:
            if self._held != Qt.MouseButton.MiddleButton:
                self.tool.release(self._pointer(event))
        finally:
            self._let_go()
            self.show_picture()

    def _let_go(self) -> None:
        if self._held is not None:
            self._held = None
            self.session.end_gesture()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, pointer: Pointer | None) -> None:
        self._hovered = None if pointer is None else pointer.pixel
        self.tool.hover(pointer)
        self._tell_story()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.0015 ** event.angleDelta().y(), self._pointer(event).position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows nudge the selection, by more with Shift, or else pan."""
        if (direction := ARROWS.get(Qt.Key(event.key()))) is None:
            event.ignore()
            return
        step, rows, scene = (
            np.array(direction) / self.picture.pixels_per_unit,
            self.session.selection,
            self.session.scene,
        )
        if len(rows):
            pixels = 20 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 2
            self.session.edit(edits.move(scene, rows, scene.points[rows] + pixels * step), live=True)
        else:
            self._shift(self.picture.view.bounds, 40 * step)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if Qt.Key(event.key()) in ARROWS and not event.isAutoRepeat() and self._held is None:
            self.session.end_gesture()
