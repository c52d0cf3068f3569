"""State the primal and the dual in symbols."""

from svmstudio.language import tr
from svmstudio.playground.text.objective import problem_statement
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.kit.text.prose import Prose
from svmstudio.ui.kit.widgets import column
from svmstudio.ui.state.context import Context


class Statement(Panel):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas)
        self.prose = Prose(self.appearance)
        self.prose.setAccessibleName(tr("The problem"))
        self.setLayout(column(self.prose))

    def refresh(self) -> None:
        scene, model = self.session.frame.scene, self.session.frame.model
        mercer = model.problem.mercer if model else scene.settings.active_kernel.family.mercer
        self.prose.set_markup(problem_statement(scene.problem, mercer))
