"""Show the points' losses, and the two terms of the primal that they add up to."""

from functools import partial

import numpy as np

from svmstudio.analysis.objective import primal_terms
from svmstudio.core.arrays import Floats
from svmstudio.core.models.binary.model import Model
from svmstudio.language import tr
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.result import slack_cost_symbol
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.objective.figure import ModelFigure
from svmstudio.ui.inspector.tabs.objective.loss import LossChart
from svmstudio.ui.kit.widgets.chart import Notes
from svmstudio.ui.state.context import Context


class Hinge(ModelFigure[LossChart]):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas, LossChart(context))

    def show_model(self, frame: Frame, model: Model) -> None:
        lines = [tr("Each point's loss against its y·f")]
        if model.primal is not None and not model.problem.hard and model.problem.task.has_margins:
            norm, slack = primal_terms(model)
            terms = f"{number(norm)} + {number(slack)} = {number(norm + slack)}"
            lines.append(f"½‖w‖² + {slack_cost_symbol(model.problem)} = {terms}")
        self.sentence.setText("\n".join(lines))
        key = self.chart.show_frame(frame, model)
        self.chart.annotate(Notes("y·f", tr("Loss"), partial(_read, frame, model), key))


def _read(frame: Frame, model: Model, place: Floats) -> list[str]:
    row = int(np.where(model.problem.present, np.abs(model.margins - place[0]), np.inf).argmin())
    return [f"#{frame.scene.number(row)}: y·f = {number(model.margins[row])}, ξ = {number(model.paid_slack[row])}"]
