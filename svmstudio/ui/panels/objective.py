"""The Objective tab: primal and dual closing on each other, and the problem that they belong to."""

import math
import re
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from svmstudio.analysis.objective import Course, primal_terms
from svmstudio.core.arrays import Floats
from svmstudio.core.model import Model
from svmstudio.playground.absence import absence
from svmstudio.playground.scene import Settings
from svmstudio.playground.words import number
from svmstudio.ui import widgets
from svmstudio.ui.canvas.picture import Mark, Picture, draw_curves, draw_marks, draw_text, path_of, pen
from svmstudio.ui.chart import Chart, padded
from svmstudio.ui.inspector import Panel
from svmstudio.ui.prose import Prose
from svmstudio.ui.theme import colour

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

HEADROOM = 4  # an early primal can be any size, so the plot stops at this many times the best one
UNSEEN = 200  # a gap that is this many times smaller than the plot is under a pixel
SEEK = "Click or drag to move the timeline there; the keys , and . step."


class ObjectivePanel(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.course: Course | None = None
        self.worker = window.new_worker()
        self.summary = widgets.label(wrap=True)
        self.summary.setMinimumHeight(36)
        tip = f"The optimum lies between the primal and the dual. {SEEK}"
        self.objectives = Chart(self, "Primal and dual", tip, 170)
        tip = f"How far the highest floor on b is above the lowest ceiling. {SEEK}"
        self.violation = Chart(self, "Largest KKT violation", tip, 84)
        self.violation_label = widgets.label(style="note")
        for chart in (self.objectives, self.violation):
            chart.pointed.connect(partial(self._seek, chart))
        tip = "What the primal pays for a narrow margin, ½‖w‖², and for slack, C·Σξ"
        self.split = Chart(self, "The primal's two terms", tip, 32, axes=False)
        self.plots = widgets.holder(
            widgets.column(self.objectives, self.violation_label, self.violation, self.split, spacing=2)
        )
        self.prose = Prose(self.appearance, 12)
        self.prose.setAccessibleName("The problem")
        layout = widgets.column(self.summary, self.plots, self.prose, spacing=4)
        layout.setStretchFactor(self.prose, 1)
        layout.setContentsMargins(0, 4, 0, 0)
        self.setLayout(layout)

    def _seek(self, chart: Chart, pixel: Floats) -> None:
        self.session.runner.seek(round(chart.picture.from_pixels(pixel)[0]))

    def refresh(self) -> None:
        frame = self.session.frame
        self.prose.set_markup(_problem(frame.scene.settings))
        reason = absence(frame, self.session.look.hidden)
        self.plots.setVisible(not reason)
        if reason or frame.run is None or frame.model is None:
            self.summary.setText(reason)
            self.rest()
            return
        model, course = frame.model, self.course
        self.summary.setText(_summary(model))
        violation = model.review.violation if model.review.violation > model.review.floor else 0
        self.violation_label.setText(f"Largest KKT violation: {number(violation)}")
        self.split.setVisible(model.primal is not None and not model.problem.hard)
        self.split.display((0, 1, 0, 1), partial(_draw_split, model))
        if course and course.trace is frame.run.trace and (course.total == frame.total or self.worker.busy):
            self._plot()
        else:
            self.course = Course(frame.run.problem, frame.run.trace, frame.total)
            self.worker.submit(self.course.measure(), lambda _: self.refresh(), lambda _: self.schedule())

    def rest(self) -> None:
        self.worker.cancel()
        self.course = None

    def _plot(self) -> None:
        course, frame = self.course, self.session.frame
        assert course is not None and frame.model is not None
        model, across = frame.model, padded(0, max(frame.total, 1), 0.03, 0.03)
        now = (math.nan if model.primal is None else model.primal), model.dual
        primal = course.curve(course.primal, frame.position, now[0])
        dual = course.curve(course.dual, frame.position, now[1])
        low, high = dual[:, 1].min(), dual[:, 1].max()
        if len(finite := primal[np.isfinite(primal[:, 1]), 1]):
            high = max(high, min(finite.max(), HEADROOM * finite.min()))
        # With no update, or next to none, the plot must not magnify what the tolerance leaves of the gap.
        if level_run := high - low <= min(UNSEEN * model.problem.tol, 1) * abs(high):
            low, high = 0.0, 2 * high
        ceiling = padded(low, high, after=50)[1]  # stands for infinity, within a painter's reach
        primal[:, 1] = np.minimum(primal[:, 1], ceiling)
        draw = partial(_draw_objectives, primal, dual, frame.position, now, level_run)
        self.objectives.display((*across, *padded(low, high)), draw)

        tol = math.log10(model.problem.tol)
        level = math.log10(max(model.review.violation, model.problem.tol / 10))
        violation = course.curve(np.log10(np.maximum(course.violation, model.problem.tol / 10)), frame.position, level)
        top = violation[:, 1].max(initial=0)
        decades = range(math.floor(top), math.floor(tol) - 1, -math.ceil((top - tol) / 3))
        self.violation.getAxis("left").setTicks([[(power, number(10.0**power)) for power in decades]])
        draw = partial(_draw_violation, violation, tol, frame.position, level)
        self.violation.display((*across, *padded(tol - 1, top, 0.1, 0.15)), draw)
        stride = _stride(frame.total)
        for chart in (self.objectives, self.violation):
            chart.getAxis("bottom").setTicks([[(each, f"{each:,}") for each in range(0, frame.total + 1, stride)]])


def _stride(total: int) -> int:
    """A round number of updates between ticks."""
    return next(step * 10**power for power in range(12) for step in (1, 2, 5) if 5 * step * 10**power >= total)


def _summary(model: Model) -> str:
    dual = number(model.dual, 5)
    if model.primal is None:
        return f"The dual is {dual}. Without a Mercer kernel there is no primal, and so no gap."
    if math.isinf(model.primal):
        return f"The dual is {dual}. The primal is infinite until every point is on its own side."
    if model.converged and model.review.gap > model.problem.tol:
        gap = number(100 * model.review.gap)
        return f"The dual is {dual}, and the primal {gap}% more: as close as float64 lets them come here."
    if model.converged:
        return f"Primal and dual meet at {dual}, which proves that this is the optimum."
    gap = number(100 * model.review.gap)
    return f"The optimum lies between the dual, {dual}, and the primal, {number(model.primal, 5)}: a gap of {gap}%."


def _draw_cursor(painter: QPainter, picture: Picture, position: int, values: dict[str, float]) -> None:
    """A line at the timeline's position, a veil over what is still to come, and a dot in each colour."""
    x = picture.to_pixels(np.array([position, 0.0]))[0]
    painter.fillRect(QRectF(x, 0, picture.view.width, picture.view.height), colour(picture.theme.card, 0.55))
    painter.fillRect(QRectF(x - 0.5, 0, 1, picture.view.height), colour(picture.theme.faint))
    for ink, value in values.items():
        draw_marks(painter, picture, picture.to_pixels(np.array([[position, value]])), Mark("circle", 7, ink))


def _draw_objectives(
    primal: Floats,
    dual: Floats,
    position: int,
    now: tuple[float, float],
    level: bool,
    painter: QPainter,
    picture: Picture,
) -> None:
    theme = picture.theme
    if len(primal):
        gap = np.vstack([primal, dual[dual[:, 0] >= primal[0, 0]][::-1]])
        painter.fillPath(path_of([picture.to_pixels(gap)]), colour(theme.accent, 0.1))
    draw_curves(painter, picture, [primal], pen(theme.ink, 1.5))
    draw_curves(painter, picture, [dual], pen(theme.accent, 2))
    _draw_cursor(painter, picture, position, {theme.ink: now[0], theme.accent: now[1]})
    labels = np.array([[picture.view.width - 40, 0], [picture.view.width - 40, picture.view.height - 12]])
    if level:
        labels = picture.to_pixels(dual[0]) + np.array([[28, -12], [28, 12]])
    if len(primal):
        draw_text(painter, picture, labels[0], "primal", theme.ink, plate=True)
    draw_text(painter, picture, labels[1], "dual", theme.accent, plate=True)


def _draw_violation(curve: Floats, tol: float, position: int, now: float, painter: QPainter, picture: Picture) -> None:
    theme, (left, right, _, _) = picture.theme, picture.view.bounds
    goal = np.array([[left, tol], [right, tol]])
    draw_curves(painter, picture, [goal], pen(theme.faint, 1, (4.0, 3.0)))
    draw_curves(painter, picture, [curve], pen(theme.warning, 1.5))
    _draw_cursor(painter, picture, position, {theme.warning: now})
    draw_text(painter, picture, picture.to_pixels(goal[0]) + np.array([44, -9]), "tolerance", theme.muted)


def _draw_split(model: Model, painter: QPainter, picture: Picture) -> None:
    (norm, slack), theme, width = primal_terms(model), picture.theme, picture.view.width
    edge = width * norm / (norm + slack or 1)
    painter.fillRect(QRectF(0, 21, width, 8), colour(theme.faint))
    painter.fillRect(QRectF(0, 21, edge, 8), colour(theme.ink))
    draw_text(painter, picture, np.zeros(2), f"½‖w‖² = {number(norm)}", theme.ink)
    draw_text(painter, picture, np.array([width, 0]), f"C·Σξ = {number(slack)}", theme.muted)


def _problem(settings: Settings) -> str:
    kernel, hard = settings.active_kernel, math.isinf(settings.active_C)
    straight = settings.mode != "kernel"
    image, product = ("x_i", r"\, x_i \cdot x_j") if straight else (r"\phi(x_i)", " K(x_i, x_j)")
    cost, goal = ("", "1") if hard else (r" + C\, \Sigma\, \xi_i", r"1 - \xi_i, \;\; \xi_i \geq 0")
    primal = (
        rf"**Primal:** minimise $\tfrac{{1}}{{2}}\|w\|^2{cost}$" + "\n"
        rf"with $y_i (w \cdot {image} + b) \geq {goal}$"
    )
    box = r"\alpha_i \geq 0" if hard else r"0 \leq \alpha_i \leq C"
    dual = (
        rf"**Dual:** maximise $\Sigma\, \alpha_i - \tfrac{{1}}{{2}} \Sigma\Sigma\, \alpha_i \alpha_j y_i y_j{product}$"
        + "\n"
        + rf"with ${box}, \;\; \Sigma\, \alpha_i y_i = 0$"
    )
    if not straight:
        symbols = {"gamma": r"\gamma", "coef0": r"\mathrm{coef0}", "degree": r"\mathrm{degree}"}
        dual += "\nand $K(x, z) = {}$".format(re.sub(r"<(\w+)>", lambda name: symbols[name[1]], kernel.family.formula))
    if not kernel.family.mercer:
        return f"{dual}\n\nThis K is not a dot product of any φ, so the dual may have several peaks."
    rescaled = "\n\nUntil the end, the primal shown is that of the same boundary, rescaled to be feasible."
    return f"{primal}\n\n{dual}{rescaled if hard else ''}"
