"""Compare the four pair rules by plotting how far each one's dual is from the maximum against its updates."""

import math
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.race import Lap, race
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.solver.rules import MAX_RULE_POINTS, RULES
from svmstudio.language import tr, tr_count
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.jobs import LatestAnswer
from svmstudio.playground.text.numbers import number
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.objective.figure import ModelFigure
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_curves, draw_marks, pen
from svmstudio.ui.kit.widgets.chart import FULL_HEIGHT, Chart, Notes, logarithmic
from svmstudio.ui.kit.widgets.chart_key import Key, stroke_mark
from svmstudio.ui.state.context import Context

INKS = frozendict(zip(RULES, ("accent", "extra", "rival", "muted"), strict=True))
DECADES = 8  # of the distance to the top; the tolerance ends a run near there


class Race(ModelFigure[Chart]):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        tip = tr("The share of the dual's top that each rule has yet to gain, against its updates")
        super().__init__(context, canvas, Chart(context.appearance, tr("The race"), tip, FULL_HEIGHT), lines=1)
        self.laps: dict[str, Lap] = {}
        self._racing: LatestAnswer[None] = self.in_background(lambda _: self.refresh(), gradual=True)

    def obstacle(self, frame: Frame) -> str:
        if frame.model is not None and (frame.optimum is None or len(frame.scene.y) > MAX_RULE_POINTS):
            return tr("A race needs an optimum, and at most {most:,} points.", most=MAX_RULE_POINTS)
        return super().obstacle(frame)

    def show_model(self, frame: Frame, model: Model) -> None:
        self._racing.ask(frame.optimum, partial(self._start, model.problem))
        self.sentence.setText(tr("Run all four pair rules on this scene, from α = 0"))
        laps, theme = dict(self.laps), self.appearance.theme
        top = max((lap.duals[-1, 1] for lap in laps.values()), default=0.0) or 1.0
        curves = {
            rule: np.log10([lap.duals[:, 0], np.maximum((top - lap.duals[:, 1]) / abs(top), 10.0**-DECADES)]).T
            for rule, lap in laps.items()
        }
        across = logarithmic(0, math.log10(max([100, *(lap.updates for lap in laps.values())])))
        self.chart.display(across, logarithmic(-DECADES, 0), partial(_draw, curves))
        marks = {_line(rule, _result(laps.get(rule))): stroke_mark(getattr(theme, ink)) for rule, ink in INKS.items()}
        up = tr("Share of the dual left to gain")
        self.chart.annotate(Notes(tr("Updates"), up, partial(_read, curves), Key(marks)))

    def _start(self, problem: Problem) -> Work[None]:
        self.laps = {}
        return race(problem, self.laps)


def _result(lap: Lap | None) -> str:
    if lap is None:
        return "…"
    if lap.finished:
        return tr_count("{count} update", "{count} updates", lap.updates)
    return tr("not there after {count:,}", count=lap.updates)


def _line(rule: str, value: str) -> str:
    return tr("{name}: {value}", name=tr(RULES[rule]), value=value)


def _read(curves: dict[str, Floats], place: Floats) -> list[str]:
    updates = max(round(10 ** place[0]), 1)
    at = math.log10(updates)
    powers = {rule: np.interp(at, curve[:, 0], curve[:, 1], right=np.nan) for rule, curve in curves.items()}
    lines = (_line(rule, number(10**power, 2)) for rule, power in powers.items())
    return [tr_count("{count} update", "{count} updates", updates), *lines]


def _draw(curves: dict[str, Floats], painter: QPainter, plane: Plane) -> None:
    for rule, curve in curves.items():
        ink = getattr(plane.theme, INKS[rule])
        draw_curves(painter, plane, [curve], pen(ink, 1.7))
        draw_marks(painter, plane, plane.to_pixels(curve[-1:]), Mark("circle", 6, ink))
