"""Plot Platt's sigmoid over the out-of-fold values, and the reliability diagram that checks it."""

from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.subsample import subsample
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.models.fitting import Fit
from svmstudio.core.selection.calibration import Calibration, OutOfFold, Reliability, Sigmoid
from svmstudio.language import marked, short, tr, tr_count
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.probabilities import calibration_of
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.probabilities import about_sigmoid, chance
from svmstudio.playground.text.tuning import percentage
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.tune.threshold import SHARES
from svmstudio.ui.inspector.tabs.tune.unseen import OnUnseenPoints
from svmstudio.ui.kit.painting.strokes import Mark, Plane, class_mark, draw_curves, draw_marks, pen
from svmstudio.ui.kit.widgets import Paragraph
from svmstudio.ui.kit.widgets.chart import FULL_HEIGHT, Chart, Notes, padded
from svmstudio.ui.kit.widgets.chart_key import Key, stroke_mark
from svmstudio.ui.state.context import Context

MOST_MARKS = 300  # of each class; more are one smear


class Calibrated(OnUnseenPoints[Calibration]):
    flat = marked("Here w = 0: every point has the same f, and so the same probability.")

    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas)
        tip = tr("The probability that goes with each f, against the share that was observed")
        self.chart = Chart(self.appearance, tr("Calibration"), tip, FULL_HEIGHT)
        note = Paragraph(2)
        note.setObjectName("note")
        note.setText(
            tr("Out-of-fold values, in ten bins of probability. A larger disc holds more points, and says more.")
        )
        self.body.addWidget(self.chart, 1)
        self.body.addWidget(note)

    def work_out(self, scene: Scene, fitted: Fit) -> Work[Calibration | str]:
        return calibration_of(fitted)

    def draw(self, scene: Scene, found: Calibration) -> str:
        if scene.sides not in found.sigmoids:  # an answer to the scene before, during a drag
            return self.sentence.text()
        points, sigmoid = found.out_of_fold[scene.sides], found.sigmoids[scene.sides]
        if self.session.look.chart == "reliability":
            self._draw_reliability(scene, points.reliability(sigmoid))
        else:
            self._draw_sigmoid(scene, points, sigmoid)
        return about_sigmoid(scene, sigmoid)

    def _draw_sigmoid(self, scene: Scene, points: OutOfFold, sigmoid: Sigmoid) -> None:
        theme, span = self.appearance.theme, padded(points.values.min(), points.values.max())
        values, bins = np.linspace(span.low, span.high, 140), points.reliability(sigmoid)

        def paint(painter: QPainter, plane: Plane) -> None:
            for sign in (-1, 1):
                own = np.sort(points.values[points.signs == sign])
                own = own[subsample(len(own), MOST_MARKS)]
                places = np.column_stack([own, np.full(len(own), sign > 0)])
                draw_marks(painter, plane, plane.to_pixels(places), class_mark(theme, sign, 7)._replace(opacity=0.6))
            draw_curves(painter, plane, [np.column_stack([values, sigmoid(values)])], pen(theme.ink, 2.0))
            _draw_bins(painter, plane, bins.values, bins)

        marks = {short(scene.class_title(sign), 14): class_mark(theme, sign, 8) for sign in (1, -1)}
        key = Key(marks | {tr("sigmoid"): stroke_mark(theme.ink), tr("observed share"): _disc(theme.accent, 9)})
        up = tr("Probability of {name}, %", name=short(scene.class_title(1)))
        self.chart.display(span, SHARES, paint)
        self.chart.annotate(Notes("f", up, lambda place: [f"f = {number(place[0])}", chance(sigmoid(place[0]))], key))

    def _draw_reliability(self, scene: Scene, bins: Reliability) -> None:
        theme = self.appearance.theme

        def paint(painter: QPainter, plane: Plane) -> None:
            draw_curves(painter, plane, [np.array([[0.0, 0], [1, 1]])], pen(theme.muted, 1.0, (4.0, 4.0)))
            _draw_bins(painter, plane, bins.predicted, bins)

        key = Key(
            {
                tr("observed share"): _disc(theme.accent, 9),
                tr("perfectly calibrated"): stroke_mark(theme.muted, 1, True),
            }
        )
        up = tr("Share that is {name}, %", name=short(scene.class_title(1)))
        self.chart.display(SHARES, SHARES, paint)
        self.chart.annotate(Notes(tr("Predicted probability, %"), up, partial(_read_bin, bins), key))


def _disc(ink: str, size: float) -> Mark:
    return Mark("circle", size, ink, opacity=0.7)


def _draw_bins(painter: QPainter, plane: Plane, across: Floats, bins: Reliability) -> None:
    sizes = (5 + 12 * np.sqrt(bins.sizes / bins.sizes.max())).round()
    for pixel, size in zip(plane.to_pixels(np.column_stack([across, bins.observed])), sizes.tolist(), strict=True):
        draw_marks(painter, plane, pixel[None], _disc(plane.theme.accent, size))


def _read_bin(bins: Reliability, place: Floats) -> list[str]:
    near = np.abs(bins.predicted - place[0]).argmin()
    shares = {"predicted": chance(bins.predicted[near]), "observed": percentage(bins.observed[near])}
    return [
        tr_count("{count} point", "{count} points", int(bins.sizes[near])),
        tr("predicted {predicted}, observed {observed}", **shares),
    ]
