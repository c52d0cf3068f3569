"""Plot each point's loss against its y·f, beside the losses of other learners."""

import math
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter, QPen

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.rivals import HARD, LOSSES, hinge
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import RIVALS
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.compared import ink_of
from svmstudio.ui.inspector.scatter import Scatter, ScatterChart
from svmstudio.ui.kit.painting.strokes import Plane, draw_curves, pen
from svmstudio.ui.kit.painting.theme import Theme
from svmstudio.ui.kit.widgets.chart import padded
from svmstudio.ui.kit.widgets.chart_key import Key, stroke_mark
from svmstudio.ui.state.context import Context

SAMPLES_ACROSS = 120  # along a smooth loss
FARTHEST_RIGHT = 4  # y·f past which nothing happens; points further out wait at the edge
DASHES = (4.0, 3.0)
type _Curve = tuple[str, Floats, QPen]


class LossChart(ScatterChart):
    def __init__(self, context: Context) -> None:
        tip = tr("Each point's hinge loss, max(0, 1 − y·f), which is its slack. Click a point to select it.")
        super().__init__(context, tr("The loss"), tip, 116)

    def show_frame(self, frame: Frame, model: Model) -> Key:
        """Return the key to its curves."""
        level = model.problem.level
        margins = model.margins[model.problem.present]
        left = min(float(margins.min()), -1.0)
        right = min(max(float(margins.max()), 2.0), max(FARTHEST_RIGHT, -left))
        places = np.column_stack([np.minimum(model.margins, right), hinge(model.margins + 1 - level)])
        self.scatter = Scatter(frame, places, model.problem.present)
        across, up = padded(left, right), padded(0, level - left, 0.08, 0.1)
        curves = _losses(frame.scene, self._appearance.theme, across.low, across.high, up.high)
        self.display(across, up, partial(_draw, self.scatter, curves, self.session.selected_ids))
        return Key({name: stroke_mark(ink.color().name(), dashed=bool(ink.dashPattern())) for name, _, ink in curves})


def _losses(scene: Scene, theme: Theme, left: float, right: float, top: float) -> list[_Curve]:
    wall = np.array([[1, 2 * top], [1, 0], [right, 0]])
    curves = [(tr("0-1"), np.array([[left, 1], [0, 1], [0, 0], [right, 0]]), pen(theme.muted, 1.2, DASHES))]
    for other in scene.whole.comparison.others:
        stroke = pen(getattr(theme, ink_of(other, scene.whole)), 1.8)
        if other.learner:
            margins = np.union1d(np.linspace(left, right, SAMPLES_ACROSS), [0, 1])
            losses = np.minimum(LOSSES[other.learner].value(margins), 100 * top)
            curves.append((tr(RIVALS[other.learner]), np.column_stack([margins, losses]), stroke))
        elif other.kept.get("C") == math.inf or other.kept.get("mode") == "hard":
            curves.append((tr(RIVALS[HARD]), wall, stroke))
    if not scene.task.has_margins:
        curves = [(tr("hinge"), np.array([[left, -left], [0, 0], [right, 0]]), pen(theme.ink, 1.8))]
    elif math.isinf(scene.settings.active_C):
        curves.append((tr("no slack allowed"), wall, pen(theme.ink, 1.8)))
    else:
        curves.append((tr("hinge"), np.array([[left, 1 - left], [1, 0], [right, 0]]), pen(theme.ink, 1.8)))
    return curves[::-1]


def _draw(scatter: Scatter, curves: list[_Curve], selected_ids: Indices, painter: QPainter, plane: Plane) -> None:
    for _, curve, stroke in reversed(curves):
        draw_curves(painter, plane, [curve], stroke)
    scatter.draw(painter, plane, selected_ids)
