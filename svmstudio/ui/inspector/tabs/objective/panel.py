"""The Problem tab shows the problem that is solved, and the solver's way to its optimum."""

from svmstudio.language import tr
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.chooser import ChartsPanel, Offer
from svmstudio.ui.inspector.tabs.objective.dual import Dual, has_flat_dual
from svmstudio.ui.inspector.tabs.objective.hinge import Hinge
from svmstudio.ui.inspector.tabs.objective.plane import PlaneOfW, has_bowl, has_plane
from svmstudio.ui.inspector.tabs.objective.race import Race
from svmstudio.ui.inspector.tabs.objective.run import Gap, Violation
from svmstudio.ui.inspector.tabs.objective.statement import Statement
from svmstudio.ui.inspector.tabs.objective.tube_loss import TubeLoss
from svmstudio.ui.inspector.tabs.objective.written import WrittenOut, can_be_written
from svmstudio.ui.state.context import Context


class ObjectivePanel(ChartsPanel):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(
            context,
            canvas,
            written=Offer(tr("The problem, written out"), WrittenOut(context), can_be_written),
            plane=Offer(tr("The plane of w"), PlaneOfW(context, canvas), has_plane),
            descent=Offer(tr("The plane of w, with subgradient descent"), PlaneOfW(context, canvas, True), has_bowl),
            dual=Offer(tr("The dual of three points"), Dual(context, canvas), has_flat_dual),
            loss=Offer(tr("The loss"), Hinge(context, canvas), lambda scene: not scene.task.has_targets),
            tube_loss=Offer(
                tr("The ε-insensitive loss"), TubeLoss(context, canvas), lambda scene: scene.task.has_targets
            ),
            gap=Offer(tr("The duality gap"), Gap(context, canvas)),
            violation=Offer(tr("Largest KKT violation"), Violation(context, canvas)),
            race=Offer(tr("Race the rules"), Race(context, canvas)),
            statement=Offer(tr("The primal and the dual, in symbols"), Statement(context, canvas)),
        )
