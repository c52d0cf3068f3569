"""These commands choose the kind of SVM. Other commands are offered only where they apply."""

from functools import partial

from svmstudio.core.kernels.families import FAMILIES
from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.kinds import TASKS
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.core.tasks.task import Task
from svmstudio.language import tr
from svmstudio.playground.scenes import classes, edits
from svmstudio.playground.text.tasks import WORDS
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.canvas.layers import LAYERS
from svmstudio.ui.state.context import Context

_EDITS = frozendict(
    {CLASSIFICATION: edits.as_classification, ONE_CLASS: classes.find_outliers, REGRESSION: edits.as_regression}
)
_OF_CLASSES = (
    *("add_class", "rename_class", "remove_class", "next_machine", "previous_machine", "scheme_ovo", "scheme_ovr"),
    *("flip", "swap_classes", "balance", "select_suspects", "by_hand", "update_pair"),
    *("compare_logistic", "compare_squared_hinge", "compare_perceptron"),
)
_OF_THE_PLANE = "probe", "try_line", "keep_line", "tab_lift"
_OF_PLACES = "spray", "add_point", "resample"


def add_task_commands(context: Context, canvas: Canvas) -> None:
    session, commands = context.session, context.commands

    def choose(task: Task) -> None:
        if task != session.scene.task:
            session.edit(_EDITS[task](session.scene))

    def can_choose(task: Task) -> bool:
        scene = session.scene
        if scene.features and task.has_targets != scene.task.has_targets:  # the table's label decides that
            return False
        return task != ONE_CLASS or len(scene.present_classes) == 1

    def leave_tool() -> None:
        scene, tool = session.scene, canvas.tool
        if (tool in (canvas.probe, canvas.line_tool) and not scene.is_plane) or (
            tool is canvas.spray and scene.features
        ):
            canvas.use(canvas.point_tool)

    for name, task in TASKS.items():
        commands.add(
            None, f"task_{name}", tr(WORDS[task].title), partial(choose, task), enabled=partial(can_choose, task)
        )
    for layer in filter(lambda layer: layer.title, LAYERS):
        commands.offer_if(partial(lambda applies: applies(session.scene), layer.applies), f"layer_{layer.name}")
    commands.offer_if(lambda: not session.scene.task.has_targets, *_OF_CLASSES)
    kernels = (f"kernel_{name}" for name, family in FAMILIES.items() if family.needs_plane)
    commands.offer_if(lambda: session.scene.is_plane, *_OF_THE_PLANE, *kernels)
    commands.offer_if(lambda: not session.scene.features, *_OF_PLACES)
    commands.offer_if(lambda: session.scene.task.has_targets, "vary_epsilon")
    session.scene_changed.connect(leave_tool)
