"""Plot the primal, the dual and the largest KKT violation over the run."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from svmstudio.analysis.objective import ObjectiveCurves
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.run import Run
from svmstudio.language import joined, marked, tr
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.objective import gap_summary
from svmstudio.playground.text.units import round_step
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.objective.figure import ModelFigure
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_curves, draw_marks, path_of, pen
from svmstudio.ui.kit.painting.theme import colour
from svmstudio.ui.kit.widgets.chart import FULL_HEIGHT, MOST_TICKS, Axis, Chart, Notes, logarithmic, padded
from svmstudio.ui.kit.widgets.chart_key import Key, stroke_mark
from svmstudio.ui.state.context import Context

HEADROOM = 4  # an early primal can be any size, so the plot stops at this many times the best one
UNSEEN = 200  # a gap that is this many times smaller than the plot is under a pixel
SEEK = marked("Click or drag to move the timeline there; the keys , and . step.")


class OverTheRun(ModelFigure[Chart]):
    def __init__(self, context: Context, canvas: Canvas, title: str, tip: str) -> None:
        super().__init__(context, canvas, Chart(context.appearance, title, joined(tip, tr(SEEK)), FULL_HEIGHT))
        self.curves: ObjectiveCurves | None = None
        self._measuring: LatestAnswer[None] = self.in_background(lambda _: self.refresh(), gradual=True)
        self.chart.pointed.connect(lambda place: self.session.conductor.seek(round(place[0])))

    def summary(self, model: Model) -> str:
        raise NotImplementedError

    def plot(self, across: Axis, curves: ObjectiveCurves, position: int, model: Model) -> None:
        raise NotImplementedError

    def show_model(self, frame: Frame, model: Model) -> None:
        run, total = frame.run, frame.total
        assert run is not None
        self.sentence.setText(self.summary(model))
        curves = self.curves if self.curves and self.curves.trace is run.trace else None
        self._measuring.ask((run.trace, total), partial(self._measure, run, total), patient=curves is not None)
        if curves is not None:
            stride = max(round(round_step(total or 1, MOST_TICKS)), 1)
            ticks = {float(each): f"{each:,}" for each in range(0, total + 1, stride)}
            self.plot(padded(0, max(total, 1), 0.03, 0.03)._replace(ticks=ticks), curves, frame.position, model)

    def _measure(self, run: Run, total: int) -> Work[None]:
        self.curves = ObjectiveCurves(run.problem, run.trace, total)
        return self.curves.measure()

    def rest(self) -> None:
        super().rest()
        self.curves = None


class Gap(OverTheRun):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(
            context, canvas, tr("Primal and dual"), tr("The optimum lies between the primal and the dual.")
        )

    def summary(self, model: Model) -> str:
        return gap_summary(model)

    def plot(self, across: Axis, curves: ObjectiveCurves, position: int, model: Model) -> None:
        now = (math.nan if model.primal is None else model.primal), model.dual
        primal, dual = curves.curve(curves.primal, position, now[0]), curves.curve(curves.dual, position, now[1])
        low, high = float(dual[:, 1].min()), float(dual[:, 1].max())
        if len(finite := primal[np.isfinite(primal[:, 1]), 1]):
            high = max(high, min(finite.max(), finite.min() + (HEADROOM - 1) * abs(finite.min())))
        # With no update, or next to none, the plot must not magnify what the tolerance leaves of the gap.
        if high - low <= min(UNSEEN * model.problem.tol, 1) * abs(high):
            low, high = sorted((0.0, 2 * high))
        ceiling = padded(low, high, after=50).high  # stands for infinity, within a painter's reach
        primal[:, 1] = np.minimum(primal[:, 1], ceiling)
        self.chart.display(across, padded(low, high), partial(_draw_objectives, primal, dual, position, now))
        theme = self.appearance.theme
        marks = {tr("primal"): stroke_mark(theme.ink, 1.5)} if len(primal) else {}
        read = partial(_read, curves, {tr("primal"): curves.primal, tr("dual"): curves.dual})
        key = Key(marks | {tr("dual"): stroke_mark(theme.accent)})
        self.chart.annotate(Notes(tr("Updates"), tr("Objective value"), read, key))


class Violation(OverTheRun):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        tip = tr("How much the two points that disagree most about b disagree.")
        super().__init__(context, canvas, tr("Largest KKT violation"), tip)

    def summary(self, model: Model) -> str:
        violation = model.optimality.violation if model.optimality.violation > model.optimality.rounding else 0
        return tr("Largest KKT violation: {violation}", violation=number(violation))

    def plot(self, across: Axis, curves: ObjectiveCurves, position: int, model: Model) -> None:
        tol, floor, theme = math.log10(model.problem.tol), model.problem.tol / 10, self.appearance.theme
        now = math.log10(max(model.optimality.violation, floor))
        violation = curves.curve(np.log10(np.maximum(curves.violation, floor)), position, now)
        up = logarithmic(tol - 1, violation[:, 1].max(initial=0))
        self.chart.display(across, up, partial(_draw_violation, violation, tol, position, now))
        name, key = tr("Largest KKT violation"), Key({tr("tolerance"): stroke_mark(theme.muted, 1, dashed=True)})
        self.chart.annotate(Notes(tr("Updates"), name, partial(_read, curves, {name: curves.violation}), key))


def _read(curves: ObjectiveCurves, series: dict[str, Floats], place: Floats) -> list[str]:
    index = np.abs(curves.positions - place[0]).argmin()
    lines = (tr("{name}: {value}", name=name, value=number(values[index], 5)) for name, values in series.items())
    return [tr("update {position:,} of {total:,}", position=curves.positions[index], total=curves.total), *lines]


def _draw_cursor(painter: QPainter, plane: Plane, position: int, values: dict[str, float]) -> None:
    """Draw a line at the timeline's position, a veil over what is still to come, and a dot in each colour."""
    x = plane.to_pixels(np.array([position, 0.0]))[0]
    painter.fillRect(QRectF(x, 0, plane.view.width, plane.view.height), colour(plane.theme.card, 0.55))
    painter.fillRect(QRectF(x - 0.5, 0, 1, plane.view.height), colour(plane.theme.faint))
    for ink, value in values.items():
        draw_marks(painter, plane, plane.to_pixels(np.array([[position, value]])), Mark("circle", 7, ink))


def _draw_objectives(
    primal: Floats, dual: Floats, position: int, now: tuple[float, float], painter: QPainter, plane: Plane
) -> None:
    theme = plane.theme
    if len(primal):
        gap = np.vstack([primal, dual[dual[:, 0] >= primal[0, 0]][::-1]])
        painter.fillPath(path_of([plane.to_pixels(gap)]), colour(theme.accent, 0.1))
    draw_curves(painter, plane, [primal], pen(theme.ink, 1.5))
    draw_curves(painter, plane, [dual], pen(theme.accent, 2))
    _draw_cursor(painter, plane, position, {theme.ink: now[0], theme.accent: now[1]})


def _draw_violation(curve: Floats, tol: float, position: int, now: float, painter: QPainter, plane: Plane) -> None:
    theme, (left, right, _, _) = plane.theme, plane.view.bounds
    goal = np.array([[left, tol], [right, tol]])
    draw_curves(painter, plane, [goal], pen(theme.muted, 1, (4.0, 3.0)))
    draw_curves(painter, plane, [curve], pen(theme.warning, 1.5))
    _draw_cursor(painter, plane, position, {theme.warning: now})
