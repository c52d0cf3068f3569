"""The canvas is a surface that hands the pointer and the arrow keys to the active tool."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QSinglePointEvent,
    QWheelEvent,
)

from svmstudio.core.arrays import Floats
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.comparing import make_main
from svmstudio.playground.scenes.scene import MAIN
from svmstudio.playground.scenes.slide import Guess
from svmstudio.playground.text.points import hover_lines
from svmstudio.playground.text.vote import machine_name
from svmstudio.ui.canvas.commentary import Commentary
from svmstudio.ui.canvas.comparison_keeper import ComparisonKeeper
from svmstudio.ui.canvas.pair_choice import draw_pair_choice
from svmstudio.ui.canvas.panels import heading_height
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.canvas.sizes import all_mark_scales, draw_scaled
from svmstudio.ui.canvas.surface import Pointer, Surface
from svmstudio.ui.canvas.tools.brushes import Erase, Spray
from svmstudio.ui.canvas.tools.line import TryLine
from svmstudio.ui.canvas.tools.point import PointTool
from svmstudio.ui.canvas.tools.probe import Probe
from svmstudio.ui.canvas.tools.tool import Tool
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.painting.appearance import TEXT_SIZE, font
from svmstudio.ui.kit.painting.strokes import Mark, draw_text
from svmstudio.ui.kit.widgets import ARROWS
from svmstudio.ui.kit.widgets.keys import keeps_key, nudge_pixels
from svmstudio.ui.state.context import Context

LATE_MS = 40  # when an answer takes longer, the selection ring goes ahead with the pointer
PAN = 40  # pixels for each press of an arrow key
WHEEL_ZOOM = 1.0015  # for each eighth of a degree, which makes a notch about a fifth
HINT_WIDTH = 430  # pixels, below which each of its parts takes a line
MANY_SELECTED = 500  # past this, wide rings would merge
ROOM_FOR_RINGS = 1.1  # times the distance from the middle to the outermost point
BUBBLE_GAP = 22  # pixels, to clear a point's rings


class Canvas(Surface):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.setObjectName("canvas")
        self.setAccessibleName(tr("Canvas"))
        self.setMinimumSize(340, 220)
        self._report = context.workers.report
        self._held: Qt.MouseButton | None = None
        self._hovered: Floats | None = None
        self._pointed = 0  # the panel under the pointer, which stays the same during a drag
        self.bubble = widgets.label(style="bubble")
        self.bubble.setParent(self)
        self.bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.bubble.hide()
        self._late = QTimer(self, singleShot=True, interval=LATE_MS)
        self._late.timeout.connect(self._redraw)
        session = self.session
        session.scene_changed.connect(self._scene_changed)
        for signal in (session.frame_changed, session.look_changed, session.selection_changed):
            signal.connect(self._redraw)  # before the tools connect, since they read the new picture

        self.point_tool = PointTool(self)
        self.spray = Spray(self)
        self.eraser = Erase(self)
        self.probe = Probe(self)
        self.line_tool = TryLine(self)
        self.tool: Tool = self.point_tool
        self._on_drag: Callable[[Pointer], None] = self.tool.drag
        self._keeper = ComparisonKeeper(context, self, self.probe)
        self.commentary = Commentary(context, self, self._keeper, self.point_tool.held_point)
        self.overlays += [partial(draw_pair_choice, session), self._draw_hint_and_tool]
        self.shared_overlays.append(self._draw_selection)
        session.arrangement_changed.connect(self.show_picture)
        session.gesture_ended.connect(self._frame_points_in_sight)
        session.guess_restored.connect(self._restore_guess)
        context.document.page_begun.connect(lambda: self.use(self.point_tool))

    def use(self, tool: Tool, sign: float | None = None) -> None:
        self._let_go()
        self.tool.hover(None)
        self.tool.set_active(False)
        self.tool = tool
        self._keeper.point_at(None)
        self.session.set_look(sign=float(sign or self.sign))
        tool.set_active(True)
        self.viewport().setCursor(tool.cursor)
        self.show_picture(of_machine=tool is self.line_tool)
        self.tool_changed.emit()

    def _restore_guess(self, guess: Guess) -> None:
        self.use(self.line_tool)
        self.line_tool.restore(guess)

    def set_zoom(self, zoom: float) -> None:
        if zoom == self.picture.zoom:
            return
        self.show_picture(zoom=zoom)
        self.bubble.setFont(font(round(TEXT_SIZE * zoom)))

    def _scene_changed(self) -> None:
        self.hint = ""
        if not self._late.isActive():
            self._late.start()
        if not self.session.history.in_gesture:
            self._frame_points_in_sight()

    def _frame_points_in_sight(self) -> None:
        """A wide canvas shows more than was asked for. Ask for the points put there too, or a tab would crop them.

        The bounds grow about their middle and within the view, so that nothing moves now.
        """
        if self.session.scene.along_f:  # where none can be put
            return
        view, asked = (np.reshape(each, (2, 2)) for each in (self.picture.view.bounds, self._wanted[0]))
        seen, half = np.ptp(view, axis=1) / 2, np.ptp(asked, axis=1) / 2
        offsets = np.abs(self.session.scene.all_points - view.mean(axis=1))
        reach = offsets[(offsets <= seen).all(axis=1)].max(axis=0, initial=0)
        if (reach > half).any():
            wider = np.minimum(np.maximum(ROOM_FOR_RINGS * reach, half), seen)
            self.session.show_bounds(tuple((asked + np.outer(wider - half, (-1, 1))).ravel().tolist()))

    def _redraw(self) -> None:
        self._late.stop()
        look = self.session.look
        self.show_picture(frame=self.session.frame, layers=look.layers, sign=self.sign, guesses=look.guesses)
        self._show_bubble()

    def _draw_selection(self, painter: QPainter, picture: Picture) -> None:
        scene, rows = self.session.scene, self.session.selection
        selected, scales = picture.to_pixels(self.all_points[rows]), all_mark_scales(scene) if len(rows) else None
        size = 2.4 * picture.size + 5 if len(selected) < MANY_SELECTED else picture.size + 3
        ring = Mark("circle", size, None, picture.theme.accent, 1.8 * picture.zoom)
        draw_scaled(painter, picture, selected, None if scales is None else scales[rows], ring)

    def _draw_hint_and_tool(self, painter: QPainter, picture: Picture) -> None:
        if self.hint:
            lines = [self.hint] if picture.view.width > HINT_WIDTH * picture.zoom else self.hint.split(" · ")
            for place, line in enumerate(reversed(lines), 1):
                at = np.array([picture.view.width / 2, picture.view.height - 18 * picture.zoom * place])
                draw_text(painter, picture, at, line, picture.theme.ink, plate=True)
        self.tool.draw(painter, picture)

    def _show_bubble(self) -> None:
        text, at, cursor = self._under_pointer()
        if self.tool is self.point_tool and self._held is None:
            self.viewport().setCursor(cursor)
        if not text or at is None:
            self.bubble.hide()
            return
        self.bubble.setText(text)
        self.bubble.adjustSize()
        place, size = (self._corner + QPointF(*at)).toPoint(), self.bubble.size()
        above = place.y() - size.height() - BUBBLE_GAP
        left = max(min(place.x() - size.width() // 2, self.width() - size.width()), 0)
        self.bubble.move(left, above if above > 0 else place.y() + BUBBLE_GAP)
        self.bubble.show()

    def _under_pointer(self) -> tuple[str, Floats | None, Qt.CursorShape]:
        """Return what to say of the place under the pointer, the pixel to say it at, and the cursor."""
        pixel, scene, hand = self._hovered, self.session.scene, Qt.CursorShape.PointingHandCursor
        if pixel is None or self.tool is not self.point_tool:
            return "", None, self.tool.cursor
        if self.session.frame.scene.whole is not scene:  # it may lack the point, so keep the cursor and say nothing
            return "", None, self.viewport().cursor().shape()
        if pixel[1] < 0:
            return tr("Click to make this the main model"), pixel, hand
        if (row := self.point_at(pixel)) is not None:
            frame = self.panels[min(self._pointed, len(self.panels) - 1)].picture.frame
            is_own = len(self.panels) > 1 and frame.scene.whole.ids is scene.ids and frame.scene.whole.X is scene.X
            text = "\n".join(hover_lines(frame if is_own and not frame.vote else self.session.frame, row))
            return (
                text,
                self.picture.to_pixels(self.all_points[row]),
                hand if scene.features else Qt.CursorShape.OpenHandCursor,
            )
        if self.tube_at(pixel) is not None:
            return tr("Drag to change ε"), pixel, Qt.CursorShape.SizeVerCursor
        if machine := self.machine_at(pixel):
            return tr("Click to focus on {machine}", machine=machine_name(scene, machine)), pixel, hand
        return "", None, self.tool.cursor

    @property
    def _corner(self) -> QPointF:
        return self.places[min(self._pointed, len(self.places) - 1)].topLeft()

    def _pointer(self, event: QSinglePointEvent) -> Pointer:
        at = event.position()
        if self._held is None:  # a heading belongs to the panel under it
            is_near = (at.x() <= each.right() and at.y() <= each.bottom() for each in self.places)
            self._pointed = next((place for place, near in enumerate(is_near) if near), 0)
        pixel = np.array((at - self._corner).toTuple())
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        right, double = self._held == Qt.MouseButton.RightButton, event.type() == QEvent.Type.MouseButtonDblClick
        return Pointer(pixel, self.picture.from_pixels(pixel), right, shift, double)

    def _inside(self, pointer: Pointer) -> bool:
        return self.picture.rect.contains(QPointF(*pointer.pixel))

    def _offers_main(self, pointer: Pointer) -> bool:
        """Say whether the pointer is on the heading of a model that can become the main one."""
        (across, down), model = pointer.pixel, self.panels[min(self._pointed, len(self.panels) - 1)].picture.panel
        view = self.picture.view
        is_on_heading = 0 <= across <= view.width and -heading_height(view.width, self.picture.zoom) <= down < 0
        return is_on_heading and model is not None and model != MAIN and not model.learner

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        """PySide rewords an error that leaves an event handler. The gesture ends, since the message takes the mouse."""
        try:
            yield
        except ValueError as error:
            self._let_go()
            self._report(error)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            return
        if not self._inside(pointer := self._pointer(event)):
            if self._offers_main(pointer) and event.button() == Qt.MouseButton.LeftButton:
                self._hover(None)
                with self._refusals():
                    self.session.edit(make_main(self.session.scene, self._pointed))
            return
        self._held = event.button()
        self._hovered = None
        self.bubble.hide()
        self._keeper.point_at(None)
        if self._held == Qt.MouseButton.MiddleButton:
            self._on_drag = self.begin_pan(self._pointer(event))
        else:
            self._on_drag = self.tool.drag
            with self._refusals():
                self.tool.press(self._pointer(event))

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event)
        if self._held is not None:
            with self._refusals():
                self._on_drag(pointer)
        else:
            self._hover(pointer if self._inside(pointer) or self._offers_main(pointer) else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != self._held:
            return
        try:
            if self._held != Qt.MouseButton.MiddleButton:
                with self._refusals():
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
        self.tool.hover(pointer if pointer and self._inside(pointer) else None)
        self._show_bubble()
        would_add = pointer is not None and self.tool is self.point_tool and not self.bubble.isVisible()
        self._keeper.point_at(pointer.position if pointer and would_add else None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Two fingers pan, and a wheel zooms. Windows sends a pinch as the wheel with Ctrl."""
        is_fingers = (
            event.phase() != Qt.ScrollPhase.NoScrollPhase or event.deviceType() == QInputDevice.DeviceType.TouchPad
        )
        turn = event.angleDelta()
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier and (
            is_fingers or abs(turn.x()) > abs(turn.y())
        ):
            pixels = np.array((turn / 4 if event.pixelDelta().isNull() else event.pixelDelta()).toTuple())
            self.shift(self.picture.view.bounds, pixels * (-1, 1) / self.picture.pixels_per_unit)
        else:
            self.zoom_by(WHEEL_ZOOM ** turn.y(), self._pointer(event).position)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(max(1 + event.value(), 0.1), self._pointer(event).position)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows nudge the tool or the selection, by more with Shift, or else pan."""
        if (direction := ARROWS.get(Qt.Key(event.key()))) is None or keeps_key(self.window().focusWidget(), event):
            event.ignore()
            return
        pixels = np.array(direction) * nudge_pixels(event)
        if self.tool.nudge(pixels):
            return
        scene, rows, scale = self.session.scene, self.session.selection, self.picture.pixels_per_unit
        if len(rows) and not scene.features:
            with self._refusals():
                self.session.edit(edits.move(scene, rows, scene.all_points[rows] + pixels / scale), live=True)
        else:
            self.shift(self.picture.view.bounds, PAN * np.array(direction) / scale)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if Qt.Key(event.key()) in ARROWS and not event.isAutoRepeat() and self._held is None:
            self.session.end_gesture()
