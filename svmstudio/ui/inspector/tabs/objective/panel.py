"""The Objective tab shows the problem that is solved, and the solver's way to its optimum."""

from svmstudio.language import tr
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.chooser import ChartsPanel, Offer
from svmstudio.ui.inspector.tabs.objective.hinge import Hinge
from svmstudio.ui.inspector.tabs.objective.race import Race
from svmstudio.ui.inspector.tabs.objective.run import Gap, Violation
from svmstudio.ui.inspector.tabs.objective.statement import Statement
from svmstudio.ui.state.context import Context


class ObjectivePanel(ChartsPanel):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(
            context,
            canvas,
            loss=Offer(tr("The loss"), Hinge(context, canvas)),
            gap=Offer(tr("The duality gap"), Gap(context, canvas)),
            violation=Offer(tr("Largest KKT violation"), Violation(context, canvas)),
            race=Offer(tr("Race the rules"), Race(context, canvas)),
            statement=Offer(tr("The primal and the dual, in symbols"), Statement(context, canvas)),
        )

    @property
    def wanted(self) -> str:
        """Documents of version 2 name no chart, and have a switch for the race."""
        return super().wanted or "race" * self.session.look.racing
