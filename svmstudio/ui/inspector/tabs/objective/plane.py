"""Draw the primal on the plane of w. A w that is dragged there is the line of Try a line."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from svmstudio.core.arrays import Floats
from svmstudio.core.models.binary.model import Model
from svmstudio.core.solver.outcome import Status
from svmstudio.language import joined, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import line_of
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.solving.survey import Survey, survey
from svmstudio.playground.text.fractions import optimum_as_fractions
from svmstudio.playground.text.objective import at_w, plane_summary
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.objective import landscape
from svmstudio.ui.inspector.tabs.objective.figure import ModelFigure
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_curves, draw_marks, draw_text, pen
from svmstudio.ui.kit.painting.theme import Theme
from svmstudio.ui.kit.widgets import ARROWS
from svmstudio.ui.kit.widgets.chart import FULL_HEIGHT, Axis, Chart, Notes
from svmstudio.ui.kit.widgets.chart_key import Key, stroke_mark
from svmstudio.ui.kit.widgets.keys import nudge_pixels
from svmstudio.ui.state.context import Context

SHORTEST_NAMED = 50  # pixels of an edge in sight
CIRCLE = np.exp(1j * np.linspace(0, math.tau, 145)).view(float).reshape(-1, 2)


def has_plane(scene: Scene) -> bool:
    return scene.settings.active_kernel.family.plain and scene.task.has_labels and scene.is_plane


def has_bowl(scene: Scene) -> bool:
    return has_plane(scene) and math.isfinite(scene.settings.active_C)


class PlaneOfW(ModelFigure[Chart]):
    light_size = 60

    def __init__(self, context: Context, canvas: Canvas, descends: bool = False) -> None:
        tip = tr("Each place is a w, with its best b. Drag, or use the arrows, to try its line on the canvas.")
        chart = Chart(context.appearance, tr("The plane of w"), tip, FULL_HEIGHT, same_scale=True)
        super().__init__(context, canvas, chart, lines=3)
        chart.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        chart.setCursor(Qt.CursorShape.CrossCursor)
        self.survey: Survey | None = None
        self._descends = descends
        self._surveying: LatestAnswer[Survey] = self.in_background(self._take)
        chart.pointed.connect(self._try)
        for signal in (canvas.tool_read, canvas.tool_changed):
            signal.connect(chart.update)
        self.session.gesture_ended.connect(self.schedule)

    def obstacle(self, frame: Frame) -> str:
        if frame.status is Status.NOT_SEPARABLE:
            return joined(tr("No w meets every constraint: the feasible region is empty."), super().obstacle(frame))
        return super().obstacle(frame)

    def show_model(self, frame: Frame, model: Model) -> None:
        assert frame.run is not None
        dragging = self.session.history.in_gesture
        held = self.survey.box if self.survey and dragging else None
        work = partial(survey, frame, landscape.LEVELS, self._descends, held)
        question = frame.run, frame.total, frame.optimum, dragging
        self._surveying.ask(question, work, patient=dragging or frame.optimum is None)
        if not self._surveying.busy:
            self._show()

    def _take(self, found: Survey) -> None:
        self.survey = found
        self._show()

    def rest(self) -> None:
        super().rest()
        self.survey = None

    def _show(self) -> None:
        if (found := self.survey) is None:
            return
        frame, theme = self.session.frame, self.appearance.theme
        way = found.smo.places, found.smo.places[-1:]
        if frame.model is not None and frame.model.problem is found.problem:  # and not a step of a drag ahead
            way = found.smo.split(frame.position, frame.model.gradient)
        exact = optimum_as_fractions(frame) if frame.run and frame.run.problem is found.problem else None
        self.sentence.setText(plane_summary(found, exact))
        across, up = (Axis(*ends) for ends in found.box.T.tolist())
        self.chart.display(across, up, partial(self._paint, found, *way))
        self.chart.annotate(Notes("w₁", "w₂", partial(at_w, found), _key(found, theme)))

    def _paint(self, found: Survey, done: Floats, to_come: Floats, painter: QPainter, plane: Plane) -> None:
        theme = plane.theme
        landscape.draw_bands(painter, plane, ([each] for each in found.outlines))
        landscape.draw_axes(painter, plane)
        if found.polygon is not None:
            landscape.draw_region(painter, plane, found.polygon.corners)
            if found.optimum is not None:
                draw_curves(painter, plane, [math.hypot(*found.optimum) * CIRCLE], pen(theme.ink, 1.3))
            for pair, ends in found.polygon.edges.items():
                _name_edge(painter, plane, ends, "#{}, #{}".format(*found.numbers(pair)))
        if found.descent is not None:
            landscape.draw_path(painter, plane, found.descent, theme.rival)
        landscape.draw_smo(painter, plane, done, to_come, found.optimum)
        if (guess := self.session.guess) is not None:  # out of sight, it waits at the edge
            pixel = plane.to_pixels(line_of(guess).w).clip(0, plane.view[1:])
            draw_marks(painter, plane, pixel[None], Mark("circle", 11, theme.card, theme.extra, 2.5))
            draw_text(painter, plane, pixel + np.array([0, 20 if pixel[1] < 40 else -20]), tr("your line"), theme.extra)

    def _try(self, w: Floats) -> None:
        if self.survey is not None and w.any():
            if self.canvas.tool is not self.canvas.line_tool:
                self.canvas.use(self.canvas.line_tool)
            self.canvas.line_tool.place(self.survey.primal.line(w, self.canvas.picture.middle))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The chart has the focus, and leaves its keys to this."""
        if (direction := ARROWS.get(Qt.Key(event.key()))) is None or self.survey is None:
            event.ignore()
            return
        w = self.survey.smo.places[-1] if self.session.guess is None else line_of(self.session.guess).w
        self._try(w + nudge_pixels(event) * np.array(direction) / self.chart.plane.pixels_per_unit)


def _key(found: Survey, theme: Theme) -> Key:
    marks = {tr("optimum"): landscape.optimum_mark(theme), "SMO": stroke_mark(theme.accent)}
    if found.descent is not None:
        marks[tr("subgradient descent")] = stroke_mark(theme.rival)
    if found.polygon is not None:
        return Key({tr("feasible region"): landscape.region_mark(theme)} | marks)
    return Key(marks, landscape.band_scale(theme, tr("The primal at the best b"), found.levels))


def _name_edge(painter: QPainter, plane: Plane, ends: Floats, name: str) -> None:
    """Write it just inside the polygon, by the middle of the part that is in sight."""
    pixels = plane.to_pixels(np.linspace(ends[0], ends[1], 400))
    seen = pixels[((pixels > 0) & (pixels < plane.view[1:])).all(axis=1)]
    if len(seen) and (length := math.hypot(*(along := seen[-1] - seen[0]))) > SHORTEST_NAMED:
        inward = along[::-1] * (1, -1) / length
        draw_text(painter, plane, 0.25 * seen[0] + 0.75 * seen[-1] + inward * (30, 16), name, plane.theme.ink)
