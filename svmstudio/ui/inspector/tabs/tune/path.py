"""Plot one quantity of the optimum against C."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter, QPen

from svmstudio.analysis.subsample import subsample
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.language import marked, short, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving import c_path
from svmstudio.playground.solving.c_path import PathPoint
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.tuning import setting_text
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.tune.sweep import Sweep
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_curves, pen
from svmstudio.ui.kit.widgets.chart import Axis, Notes, logarithmic, padded
from svmstudio.ui.kit.widgets.chart_key import Key, stroke_mark
from svmstudio.ui.state.context import Context

MOST_LINES = 100  # of single points; more are a smear
MOST_SELECTED = 10
LONGEST_NAME = 24  # characters of a class's
TOTALS = frozendict(
    # by the chart's id: the name of its axis, and the name of each field of a `PathPoint` that it plots
    path_margin=(marked("Margin width"), {"margin": marked("Margin width")}),
    path_slack=(marked("Total slack"), {"slack": marked("Total slack")}),
    path_support=(marked("Support vectors"), {"free": marked("free"), "bound": marked("bound")}),
)
type Lines = list[tuple[list[Floats], QPen]]


class Path(Sweep):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas, tr("C path"), "C")
        self.points: list[PathPoint] = []

    @property
    def scene(self) -> Scene:
        return self.session.subproblem

    def begin(self, scene: Scene) -> Callable[[], Work[None]]:
        self.points = []
        return partial(c_path.follow, scene, c_path.stops(*self.decades), self.points)

    def draw(self) -> str:
        path, stops = self.points[:], c_path.stops(*self.decades)
        name, fields = TOTALS.get(self.session.look.chart, ("α/C", {}))
        up, lines, marks = self._totals(path, fields) if fields else self._shares(path)
        self.chart.plot([np.array(stops)], partial(_paint, lines), up)
        self.chart.annotate(Notes("C", tr(name), partial(self._read, self.scene, path, fields), Key(marks)))
        return self._sentence(stops[len(path) :])

    def _read(self, scene: Scene, path: list[PathPoint], fields: dict[str, str], place: Floats) -> list[str]:
        if (index := self.chart.nearest(place)[0]) >= len(path):
            return []
        point = path[index]
        row = int(np.abs(point.shares - place[1]).argmin())
        values = {tr(title): getattr(point, field) for field, title in fields.items()}
        values = values or {f"#{scene.number(row)}": point.shares[row]}
        lines = (tr("{name}: {value}", name=name, value=number(value)) for name, value in values.items())
        return [setting_text(C=point.C), *lines]

    def _sentence(self, waiting: list[float]) -> str:
        if waiting and self.working.busy:
            return tr("Solving at C = {C}…", C=number(waiting[0]))
        if waiting:
            text = marked("The path ends at C = {C}, where no optimum was reached. Standardising may help.")
            return tr(text, C=number(waiting[0]))
        if (optimum := self.session.frame.optimum) is None or optimum.problem.hard:
            return tr("Drag across the chart to set C.")
        text = marked("At C = {C}: margin width {margin}, total slack {slack}, {free} free and {bound} bound.")
        if optimum.margin is None:
            text = marked("At C = {C}: total slack {slack}, {free} free and {bound} bound.")
        values = c_path.measure(optimum)._asdict()
        return tr(text, **{name: number(value) for name, value in values.items() if name != "shares"})

    def _totals(self, path: list[PathPoint], fields: dict[str, str]) -> tuple[Axis, Lines, dict[str, Mark]]:
        theme, powers = self.appearance.theme, np.log10([point.C for point in path])
        table = np.array([[getattr(point, field) for point in path] for field in fields], float)
        if "margin" in fields:  # it spans decades
            known = (table := np.log10(table))[np.isfinite(table)]
            up = logarithmic(known.min() - 0.01, known.max() + 0.01) if len(known) else Axis(0, 1, {})
        else:
            up = padded(0, table.max(initial=1), 0.03)
        strokes = (theme.extra, 2.4), (theme.ink, 1.4)  # thin on thick, as they may coincide
        lines = [
            ([np.column_stack([powers, values])[np.isfinite(values)]], pen(*stroke))
            for values, stroke in zip(table, strokes, strict=False)
        ]
        marks = {tr(name): stroke_mark(*stroke) for name, stroke in zip(fields.values(), strokes, strict=False)}
        return up, lines, marks if len(marks) > 1 else {}

    def _shares(self, path: list[PathPoint]) -> tuple[Axis, Lines, dict[str, Mark]]:
        scene, powers = self.scene, np.log10([point.C for point in path])
        theme, y, rows = self.appearance.theme, scene.training.y, np.arange(len(scene.y))
        marks = {
            short(scene.class_title(sign), LONGEST_NAME): stroke_mark(theme.of_class(sign))
            for sign in (1, -1)
            if scene.task.has_labels
        }
        if len(self.session.selected_ids):
            marks[tr("selected")] = stroke_mark(theme.accent, 2.5)
        if len(y) > MOST_LINES:  # a fair sample would be mostly lines at zero
            stays = sum((point.shares > 0 for point in path), np.zeros(len(y)))
            rows = np.union1d(np.argsort(stays)[-MOST_LINES // 2 :], subsample(len(y), MOST_LINES // 2))
            marks[tr("{part} of {whole:,} points", part=len(rows), whole=len(y))] = Mark("none", 0)

        def curves(members: Indices) -> list[Floats]:
            return [np.column_stack([powers, each]) for each in np.transpose([point.shares[members] for point in path])]

        lines = [(curves(rows[y[rows] == sign]), pen(theme.of_class(sign), opacity=0.5)) for sign in (1, -1)]
        selected = curves(scene.rows(self.session.selected_ids)[:MOST_SELECTED])
        return padded(0, 1, 0.03, 0.03), [*lines, (selected, pen(theme.accent, 2.5))], marks


def _paint(lines: Lines, painter: QPainter, plane: Plane) -> None:
    for curves, stroke in lines:
        draw_curves(painter, plane, curves, stroke)
