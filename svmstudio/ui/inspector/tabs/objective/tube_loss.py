"""Plot each point's ε-insensitive loss against its residual, beside the squared loss."""

from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Indices
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.language import tr
from svmstudio.playground.solving.frame import Frame
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.scatter import Scatter, ScatterChart
from svmstudio.ui.inspector.tabs.objective.figure import ModelFigure
from svmstudio.ui.kit.painting.strokes import Plane, draw_curves, pen
from svmstudio.ui.kit.widgets.chart import FULL_HEIGHT, Notes, padded
from svmstudio.ui.kit.widgets.chart_key import Key, stroke_mark
from svmstudio.ui.state.context import Context

SAMPLES_ACROSS = 120  # along the parabola


class TubeLoss(ModelFigure[ScatterChart]):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        tip = tr("Each point's loss, max(0, |t − f| − ε), which is its slack. Click a point to select it.")
        super().__init__(context, canvas, ScatterChart(context, tr("The ε-insensitive loss"), tip, FULL_HEIGHT))

    def show_model(self, frame: Frame, model: Model) -> None:
        assert isinstance(model, TubeModel)
        self.sentence.setText(
            tr("Within the tube the loss is 0. Beyond it, the loss grows only as fast as the residual.")
        )
        self.chart.scatter = scatter = Scatter(
            frame, np.column_stack([model.residuals, model.paid_slack]), model.problem.present
        )
        epsilon, theme = -model.problem.level, self.appearance.theme
        reach = max(float(np.abs(model.residuals[model.problem.present]).max()), 2 * epsilon) or 1.0
        paint = partial(_draw, scatter, epsilon, self.session.selected_ids)
        self.chart.display(padded(-reach, reach), padded(0, reach, 0.06, 0.1), paint)
        key = Key({tr("ε-insensitive"): stroke_mark(theme.ink, 1.8), tr("squared"): stroke_mark(theme.rival, 1.4)})
        self.chart.annotate(Notes("t − f", tr("Loss"), partial(self.chart.read, "t − f", "ξ"), key))


def _draw(scatter: Scatter, epsilon: float, selected_ids: Indices, painter: QPainter, plane: Plane) -> None:
    left, right, _, top = plane.view.bounds
    along = np.linspace(-1, 1, SAMPLES_ACROSS) * min(right, np.sqrt(2 * top))
    draw_curves(painter, plane, [np.column_stack([along, along**2])], pen(plane.theme.rival, 1.4))
    corners = np.array([left, -epsilon, epsilon, right])
    draw_curves(painter, plane, [np.column_stack([corners, np.abs(corners) - epsilon])], pen(plane.theme.ink, 1.8))
    scatter.draw(painter, plane, selected_ids)
