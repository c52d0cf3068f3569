"""The surface is a session's figure. It tells the tools where things are, and lets them move the view."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Signal
from PySide6.QtWidgets import QWidget

from svmstudio.analysis.field import Tube
from svmstudio.core.arrays import Floats
from svmstudio.core.data.labels import LABELS
from svmstudio.core.tasks.multiclass import ClassPair
from svmstudio.ui.canvas import snapping
from svmstudio.ui.canvas.figure import Figure
from svmstudio.ui.canvas.layers.held_out import drawn_tests
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.canvas.sizes import all_mark_scales
from svmstudio.ui.state.context import Context

MAX_ZOOM_OUT = 10_000  # times the extent of the points
MAX_ZOOM_IN = 1e-10  # of the distance from the origin, which leaves a million float64 values across the view
NARROWEST = 1e-100
REACH = 4  # pixels beyond a point's mark that still count as on it


class Pointer(NamedTuple):
    pixel: Floats
    position: Floats  # in the plane
    right: bool = False
    shift: bool = False
    double: bool = False  # the second press of a double click


class Surface(Figure):
    tool_changed = Signal()
    tool_read = Signal()  # a tool's readout has changed

    def __init__(self, context: Context) -> None:
        session, appearance = context.session, context.appearance
        super().__init__(
            Picture(
                frame=session.frame, layers=session.look.layers, theme=appearance.theme, view=session.conductor.view
            )
        )
        self.session = session
        self.hint = ""  # for a newcomer, until anything else wants its place
        self.view_changed.connect(lambda: session.conductor.look_at(self.picture.view))
        session.view_requested.connect(lambda bounds: self.show_bounds(bounds, bool(session.look.own_scales)))
        appearance.changed.connect(lambda: self.show_picture(theme=appearance.theme))

    @property
    def sign(self) -> float:
        """Return the sign of the class that a left click adds."""
        return self.session.look.sign

    @property
    def all_points(self) -> Floats:
        """Return where the session's points and test points are drawn."""
        scene, drawn = self.session.scene, self.picture.frame.scene.whole
        if not scene.along_f:
            return scene.all_points
        points = scene.all_points * (0, 1)
        _, ours, theirs = np.intersect1d(scene.all_ids, drawn.all_ids, return_indices=True)
        points[ours, 0] = drawn.all_points[theirs, 0]
        return points

    def add_card(self, card: QWidget) -> None:
        card.setParent(self)
        self.cards.append(card)

    def sign_for(self, pointer: Pointer) -> float:
        """The right button has the active class's opponent in the machine in focus, or else the next class."""
        index, sides = int(max(self.sign, 0)), self.session.subproblem.sides
        opponent = sides[1 - sides.index(index)] if index in sides else None
        other = (index + 1) % len(self.session.scene.classes) if opponent is None else opponent
        return LABELS[other] if pointer.right else self.sign

    def machine_at(self, pixel: Floats) -> ClassPair | None:
        """Return the machine whose stretch of border is here, unless it is in focus already."""
        vote, picture = self.session.frame.vote, self.picture
        if len(self.panels) > 1 or vote is None or vote.regions is None or vote.whole is not self.session.scene:
            return None
        machine = vote.regions.machine_at(picture.from_pixels(pixel), REACH / picture.pixels_per_unit)
        return None if machine == self.session.scene.focus else machine

    def tube_at(self, pixel: Floats) -> float | None:
        """Return the value of f, if an edge of the main model's tube is drawn here."""
        field, picture = self.picture.frame.field, self.picture
        if not isinstance(field, Tube) or len(self.panels) > 1 or "margins" not in picture.layers:
            return None
        across, up = picture.from_pixels(pixel)
        f = float(np.interp(across, field.xs, field.values[0]))
        slope = np.interp(across, field.xs, np.gradient(field.values[0], field.xs))
        wide, tall = picture.pixels_per_unit
        return f if abs(abs(up - f) - field.epsilon) * tall <= REACH * np.hypot(1, slope * tall / wide) else None

    def distances(self, pixel: Floats) -> Floats:
        """Return the distance in pixels to each point and test point, or infinity for one that is not drawn."""
        scene = self.session.scene
        distances = np.hypot(*(self.picture.to_pixels(self.all_points) - pixel).T)
        distances[len(scene.y) + np.delete(np.arange(len(scene.test_y)), drawn_tests(scene))] = np.inf
        return distances

    def point_at(self, pixel: Floats) -> int | None:
        scales = all_mark_scales(self.session.scene)
        gaps = self.distances(pixel) - self.picture.size / 2 * (1.0 if scales is None else scales)
        return int(gaps.argmin()) if len(gaps) and gaps.min() <= REACH else None

    def widget_position(self, position: Floats) -> QPoint:
        """Convert a place in the plane to this widget's coordinates."""
        return (self.origin + QPointF(*self.picture.to_pixels(np.asarray(position, float)))).toPoint()

    def add_in_the_middle(self) -> None:
        scene = snapping.add(self.picture, self.session.scene, self.picture.middle[None], self.sign)
        if scene is not self.session.scene:
            self.session.edit(scene)
            self.session.select([len(scene.y) - 1])
        self.setFocus()

    def begin_pan(self, start: Pointer) -> Callable[[Pointer], None]:
        bounds, scale = self.picture.view.bounds, self.picture.pixels_per_unit
        return lambda pointer: self.shift(bounds, (start.pixel - pointer.pixel) * (1, -1) / scale)

    def shift(self, bounds: tuple[float, ...], by: Floats) -> None:
        self.session.show_bounds(tuple((bounds + np.repeat(by, 2)).tolist()))

    def zoom_by(self, factor: float, around: Floats | None = None) -> None:
        bounds = np.array(self.picture.view.bounds)
        centre = np.repeat(self.picture.middle if around is None else around, 2)
        width = (bounds[1] - bounds[0]) / factor
        widest = MAX_ZOOM_OUT * np.ptp(np.reshape(self.picture.frame.scene.whole.bounds(), (2, 2)), axis=1).max()
        if width < widest if factor < 1 else width > max(MAX_ZOOM_IN * np.abs(centre).max(), NARROWEST):
            self.session.show_bounds(tuple((centre + (bounds - centre) / factor).tolist()))
