"""Each chart of this tab shows the model at the timeline's position, under a sentence about it."""

from svmstudio.core.models.binary.model import Model
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.status import why_no_solution
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.kit.widgets import Paragraph, column
from svmstudio.ui.kit.widgets.chart import Chart
from svmstudio.ui.state.context import Context


class ModelFigure[Plot: Chart](Panel):
    def __init__(self, context: Context, canvas: Canvas, chart: Plot, lines: int = 2) -> None:
        """The sentence keeps room for so many `lines`."""
        super().__init__(context, canvas)
        self.chart = chart
        self.sentence = Paragraph(lines)
        self.body = column(self.sentence, chart, None, spacing=4)
        self.body.setStretchFactor(chart, 1)
        self.setLayout(self.body)

    def show_model(self, frame: Frame, model: Model) -> None:
        raise NotImplementedError

    def obstacle(self, frame: Frame) -> str:
        return why_no_solution(frame)

    def refresh(self) -> None:
        frame = self.session.frame
        obstacle = self.obstacle(frame)
        self.chart.setVisible(not obstacle)
        if obstacle or frame.model is None:
            self.sentence.setText(obstacle)
            self.rest()
        else:
            self.show_model(frame, frame.model)

    def rest(self) -> None:
        for answer in self._answers:
            answer.forget()
        self.chart.clear()
