"""A strip shows a small picture of the whole classifier and of each machine, and lets the user choose one."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmstudio.analysis.field import View
from svmstudio.analysis.subsample import subsample
from svmstudio.core.data.labels import classes_of
from svmstudio.core.tasks.multiclass import ClassPair
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.vote import Member, Vote
from svmstudio.playground.text.vote import machine_name
from svmstudio.ui.canvas.tints import draw_image
from svmstudio.ui.kit.painting.strokes import Mark, Plane, class_mark, draw_shapes, draw_text, pen
from svmstudio.ui.kit.painting.theme import tint
from svmstudio.ui.kit.painting.zoom import zoom_of
from svmstudio.ui.kit.widgets import ARROWS, describe, show_tip
from svmstudio.ui.state.context import Context

WIDEST, HEIGHT, GAP = 84, 50, 4  # pixels
REFRESH_MS = 120
DEPTH = 0.3  # of the tints
MOST_DOTS = 120


class MachineStrip(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.TabFocus, visible=False)
        describe(
            self,
            tr("Machines"),
            tr("The whole classifier, and each two-class machine. Click one, or use the arrows, to show it"),
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._session, self._appearance = context.session, context.appearance
        self._due = QTimer(self, singleShot=True, interval=REFRESH_MS)
        self._due.timeout.connect(self.update)
        self._session.scene_changed.connect(self._follow)
        self._session.frame_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setVisible(len(self._session.scene.classes) > 2)
        if not self.isHidden() and not self._due.isActive():
            self._due.start(REFRESH_MS if self._session.history.in_gesture else 0)

    def sizeHint(self) -> QSize:
        return QSize(WIDEST, HEIGHT + GAP) * zoom_of(self)

    def places(self) -> dict[ClassPair | None, QRectF]:
        """Return the rectangles of the whole classifier, which is None, and of each machine, before the zoom."""
        machines, room = self._session.scene.focuses, self.width() / zoom_of(self)
        width = min(WIDEST, (room - GAP) / max(len(machines), 1))
        left = (room - width * len(machines) + GAP) / 2
        return {each: QRectF(left + place * width, GAP / 2, width - GAP, HEIGHT) for place, each in enumerate(machines)}

    def paintEvent(self, event: QPaintEvent) -> None:
        vote, places = self._session.frame.vote, self.places()
        focus = self._session.scene.focus if self._session.scene.focus in places else next(iter(places), None)
        members = {member.pair: member for member in vote.members} if vote else {}
        with QPainter(self) as painter:
            if not places:
                painter.setPen(pen(self._appearance.theme.muted))
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, tr("A machine needs points of two classes.")
                )
            painter.scale(zoom_of(self), zoom_of(self))
            for machine, place in places.items():
                painter.save()
                painter.translate(place.topLeft())
                theme = self._appearance.theme.sided(machine or ClassPair(0, 1))
                plane = Plane(theme=theme, view=View(width=place.width(), height=place.height()))
                if machine is None:
                    _draw_whole(painter, plane, vote)
                else:
                    if vote and machine in members:
                        _draw_regions(painter, plane, vote.whole, members[machine])
                    _draw_sides(painter, plane, machine)
                painter.setBrush(Qt.BrushStyle.NoBrush)
                chosen = pen(theme.accent if self.hasFocus() else theme.ink, 2.5)
                painter.setPen(chosen if machine == focus else pen(theme.border))
                painter.drawRoundedRect(plane.rect, 3, 3)
                painter.restore()

    def _under(self, position: QPointF) -> list[ClassPair | None]:
        return [machine for machine, place in self.places().items() if place.contains(position / zoom_of(self))]

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (under := self._under(QPointF(event.pos()))):
            name = machine_name(self._session.scene, under[0]) if under[0] else tr("The whole classifier")
            show_tip(self, event.pos(), name)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for machine in self._under(event.position()):
            self._session.focus_on(machine)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROWS.get(Qt.Key(event.key()), (0, 0))[0]:
            self._session.step_focus(step)
        else:
            event.ignore()


def _draw_whole(painter: QPainter, plane: Plane, vote: Vote | None) -> None:
    if vote and vote.regions:
        tints = np.array([tint(plane.theme, ink, DEPTH).rgb() for ink in plane.theme.classes], np.uint32)
        draw_image(painter, plane, plane.view, tints.take(vote.regions.decision.winners))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_text(painter, plane, np.array([0, HEIGHT]), tr("All"), plane.theme.ink)


def _draw_regions(painter: QPainter, plane: Plane, whole: Scene, member: Member) -> None:
    """A model of many columns has no regions, so its points are drawn at their f."""
    theme, f = plane.theme, np.array([[-1.0, 1.0]]) if whole.features else member.on_grid
    if f is not None:
        negative, positive = (np.uint32(tint(theme, theme.of_class(sign), DEPTH).rgb()) for sign in (-1, 1))
        draw_image(painter, plane, plane.view, np.where(f >= 0, positive, negative))
    if whole.features and member.at_points is not None:
        rows = subsample(len(whole.y), MOST_DOTS)
        signs, f = member.pair.signs(classes_of(whole.y[rows])), member.at_points[rows]
        across = plane.view.width * (0.5 + 0.45 * f / max(np.abs(f[signs != 0]).max(initial=0), 1))
        centres = np.column_stack([across, np.random.default_rng(0).uniform(4, HEIGHT - 18, len(rows))])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for sign in (-1, 1):
            draw_shapes(painter, centres[signs == sign], Mark("circle", 2.5, theme.of_class(sign)))


def _draw_sides(painter: QPainter, plane: Plane, machine: ClassPair) -> None:
    theme = plane.theme
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for number, sign in enumerate((1,) if machine.negative is None else (-1, 1)):
        draw_shapes(painter, [(10 + 13 * number, HEIGHT - 10)], class_mark(theme, sign, 10))
