"""Show each class's values of f with a threshold to drag, its place on a curve, and the confusion counts."""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QGridLayout

from svmstudio.core.arrays import Floats, Work
from svmstudio.core.models.fitting import Fit
from svmstudio.core.selection.roc import Counts, Ranking
from svmstudio.language import marked, short, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.probabilities import rank_unseen
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.probabilities import about_ranking, rates, threshold_name
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.tune.unseen import OnUnseenPoints
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_curves, draw_marks, path_of, pen
from svmstudio.ui.kit.painting.theme import colour
from svmstudio.ui.kit.widgets import ARROWS, Paragraph, button, label, push_button, row
from svmstudio.ui.kit.widgets.chart import Axis, Chart, Notes, padded, spanning
from svmstudio.ui.kit.widgets.chart_key import Key, stroke_mark
from svmstudio.ui.state.context import Context

BINS = 30
MOST_CORNERS = 600  # of a curve; more cannot be told apart
MAGNET = 3  # pixels within which the threshold goes back to 0
SHARES = spanning({0: "0", 0.5: "50", 1: "100"}, 0.07)


class Curve(NamedTuple):
    across: str  # two properties of `Counts`
    up: str
    names: tuple[str, str]


CURVES = frozendict(
    roc=Curve("false_positive_rate", "recall", (marked("False positive rate, %"), marked("Recall, %"))),
    precision_recall=Curve("recall", "precision", (marked("Recall, %"), marked("Precision, %"))),
)


def _roundest(low: float, high: float) -> float:
    """Return a number of few digits that is above `low`, and at most `high`."""
    if low < 0 <= high:
        return 0.0
    middle = (low + high) / 2
    return next((each for digits in range(1, 17) if low < (each := float(f"{middle:.{digits}g}")) <= high), high)


class ThresholdChart(Chart):
    def __init__(self, panel: Threshold, name: str, way: int) -> None:
        """`way` is 1 if the threshold rises to the right, and −1 if it falls."""
        super().__init__(panel.appearance, name, tr("Click, drag or use the arrows to move the threshold"), 110)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._session, self._step, self._way = panel.session, panel.step, way

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._session.end_gesture()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := ARROWS.get(Qt.Key(event.key())):
            self._step(self._way * sum(steps))
        else:
            event.ignore()


class Threshold(OnUnseenPoints[Ranking]):
    flat = marked(
        "Here w = 0: every point has the same f, so no threshold can help. Balance the classes, or try a kernel."
    )
    ranking: Ranking

    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas)
        self.values = ThresholdChart(self, tr("Values of f"), 1)
        self.curve = ThresholdChart(self, tr("Threshold curve"), -1)
        self.values.setCursor(Qt.CursorShape.SizeHorCursor)
        self.curve.setCursor(Qt.CursorShape.CrossCursor)
        self.values.pointed.connect(lambda place: self._move(self._value_at(place), live=True))
        self.curve.pointed.connect(lambda place: self._move(self._nearest(place), live=True))
        self.cells = [[label(style="small") for _ in range(3)] for _ in range(3)]
        counts = QGridLayout()
        counts.setVerticalSpacing(1)
        for line, place in np.ndindex(3, 3):
            counts.addWidget(
                self.cells[line][place],
                line,
                place,
                Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft,
            )
        self.note = Paragraph(2)
        self.note.setObjectName("note")
        self._reset = push_button(tr("Back to 0"), tr("Put the threshold back at f = 0"), partial(self._move, 0.0))
        self._swap = button(context.commands["swap_classes"])
        self.body.addWidget(self.values, 2)
        self.body.addWidget(self.curve, 3)
        self.body.addLayout(counts)
        self.body.addWidget(self.note)
        self.body.addLayout(row(self._swap, None, self._reset, spacing=4))

    def work_out(self, scene: Scene, fitted: Fit) -> Work[Ranking | str]:
        return rank_unseen(scene, fitted)

    def draw(self, scene: Scene, found: Ranking) -> str:
        self.ranking, threshold = found, self.session.scene.threshold
        counts, names = found.counts(threshold), [short(scene.class_title(sign), 14) for sign in (1, -1)]
        self._draw_values(names, threshold)
        self.curve.setVisible(self.session.look.chart in CURVES)
        if curve := CURVES.get(self.session.look.chart):
            self._draw_curve(curve, counts)
        table = [
            ["", *(tr("called {name}", name=name) for name in names)],
            *(
                [tr("truly {name}", name=name), *(f"{each:,}" for each in own)]
                for name, own in zip(names, (counts[:2], counts[2:]), strict=True)
            ),
        ]
        for line, place in np.ndindex(3, 3):
            self.cells[line][place].setText(table[line][place])
        self.note.setText(about_ranking(scene, found))
        self._reset.setEnabled(threshold != 0)
        return "\n".join(
            [tr("Call it {name} where f ≥ {value}.", name=names[0], value=number(threshold, 6)), rates(counts)]
        )

    @property
    def _span(self) -> Axis:
        """Take in f = 0, unless that would crowd the values, as with a small C."""
        low, high = self.ranking.thresholds[[0, -2]].tolist()
        return padded(min(low, 0), max(high, 0)) if max(low, -high) < high - low else padded(low, high)

    def _draw_values(self, names: list[str], threshold: float) -> None:
        """The positive class stands above the axis and the negative hangs below it, each in shares of itself."""
        ranking, span, theme = self.ranking, self._span, self.appearance.theme
        edges = np.linspace(span.low, span.high, BINS + 1)
        shares = {
            sign: np.histogram(f, edges)[0] / len(f) for sign, f in ((1, ranking.positive), (-1, ranking.negative))
        }
        top = float(np.max(list(shares.values())))

        def paint(painter: QPainter, plane: Plane) -> None:
            lefts = plane.to_pixels(np.column_stack([edges, 0 * edges]))[:, 0].tolist()
            at, level = plane.to_pixels(np.array([np.clip(threshold, span.low, span.high), 0])).tolist()
            _, width, height = plane.view
            painter.fillRect(QRectF(at, 0, width, height), colour(theme.positive, 0.08))
            painter.fillRect(QRectF(0, 0, at, height), colour(theme.negative, 0.08))
            for sign, own in shares.items():
                for left, right, rise in zip(lefts, lefts[1:], (own * plane.pixels_per_unit[1]).tolist(), strict=False):
                    bar = QRectF(left, level, right - left - 1, -sign * max(rise, 1.5) * (rise > 0))
                    painter.fillRect(bar.normalized(), colour(theme.of_class(sign)))
            painter.fillRect(QRectF(0, level - 0.5, width, 1), colour(theme.faint))
            stroke = 3.5 if self.values.hasFocus() else 2.0
            painter.fillRect(QRectF(at - stroke / 2, 0, stroke, height), colour(theme.extra))
            draw_marks(painter, plane, np.array([[at, level]]), Mark("circle", 11, theme.card, theme.extra, 2.2))

        tick = float(f"{0.7 * top:.1g}")
        ticks = {each: number(100 * abs(each)) for each in (-tick, 0.0, tick)}
        self.values.display(span, padded(-top, top)._replace(ticks=ticks), paint)
        marks = {name: Mark("square", 10, theme.of_class(sign)) for name, sign in zip(names, (1, -1), strict=True)}
        key = Key(marks | {tr("threshold"): stroke_mark(theme.extra)})
        self.values.annotate(Notes("f", tr("% of class"), lambda place: self._read(self._value_at(place)), key))

    def _corners(self, curve: Curve, counts: Counts) -> Floats:
        return np.column_stack([getattr(counts, curve.across), getattr(counts, curve.up)])

    def _draw_curve(self, curve: Curve, now: Counts) -> None:
        ranking, theme = self.ranking, self.appearance.theme
        kept = np.unique(np.linspace(0, len(ranking.thresholds) - 1, MOST_CORNERS).round().astype(int))
        corners, here = self._corners(curve, ranking.counts(ranking.thresholds[kept])), self._corners(curve, now)
        share = len(ranking.positive) / (len(ranking.positive) + len(ranking.negative))
        guessing = np.array([[0, share], [1, share]] if curve.up == "precision" else [[0.0, 0], [1, 1]])
        if curve.up == "precision":  # which does not run straight between two thresholds
            corners = np.column_stack([corners[:, 0].repeat(2)[1:-1], corners[:-1, 1].repeat(2)])

        def paint(painter: QPainter, plane: Plane) -> None:
            draw_curves(painter, plane, [guessing], pen(theme.muted, 1.0, (4.0, 4.0)))
            painter.strokePath(path_of([plane.to_pixels(corners)]), pen(theme.ink, 1.8))
            ring = Mark("circle", 11, theme.card, theme.extra, 3.5 if self.curve.hasFocus() else 2.2)
            draw_marks(painter, plane, plane.to_pixels(here[np.isfinite(here).all(axis=1)]), ring)

        self.curve.display(SHARES, SHARES, paint)
        key = Key({tr("every threshold"): stroke_mark(theme.ink), tr("guessing"): stroke_mark(theme.muted, 1, True)})
        across, up = map(tr, curve.names)
        self.curve.annotate(Notes(across, up, lambda place: self._read(self._nearest(place)), key))

    def _read(self, threshold: float) -> list[str]:
        return [threshold_name(threshold), rates(self.ranking.counts(threshold))]

    def _threshold_at(self, index: int) -> float:
        """Return a round threshold that gives this point of the curves."""
        bounds = np.hstack([self._span.low, self.ranking.thresholds[:-1], self._span.high])
        index = min(max(index, 0), len(bounds) - 2)
        return _roundest(*bounds[index : index + 2].tolist())

    def _nearest(self, place: Floats) -> float:
        corners = self._corners(
            CURVES.get(self.session.look.chart, CURVES["roc"]), self.ranking.counts(self.ranking.thresholds)
        )
        return self._threshold_at(int(np.nanargmin(np.hypot(*self.curve.plane.to_steps(corners - place).T))))

    def step(self, by: int) -> None:
        """Move the threshold past the next point, or past a hundredth of many."""
        thresholds = self.ranking.thresholds
        index = int(thresholds.searchsorted(self.session.scene.threshold))
        self._move(self._threshold_at(index + by * max(len(thresholds) // 1000 * 10, 1)))

    def _value_at(self, place: Floats) -> float:
        pixel, at = 1 / self.values.plane.pixels_per_unit[0], float(np.clip(place[0], *self._span[:2]))
        return round(at, -math.floor(math.log10(pixel))) if abs(at) > MAGNET * pixel else 0.0

    def _move(self, threshold: float, live: bool = False) -> None:
        if threshold != self.session.scene.threshold:
            self.session.edit(replace(self.session.scene, threshold=threshold), live)
            self.refresh()
