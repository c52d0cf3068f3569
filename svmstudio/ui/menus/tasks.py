"""These commands choose the kind of SVM. Those that need classes are offered only with them."""

from functools import partial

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
    *("flip", "balance", "select_suspects", "probe", "try_line", "keep_line", "by_hand", "update_pair"),
)


def add_task_commands(context: Context, canvas: Canvas) -> None:
    session, commands = context.session, context.commands

    def choose(task: Task) -> None:
        if task != session.scene.task:
            session.edit(_EDITS[task](session.scene))

    def can_choose(task: Task) -> bool:
        return task != ONE_CLASS or len(session.scene.present_classes) == 1

    def leave_tool() -> None:
        if session.scene.task.has_targets and canvas.tool in (canvas.probe, canvas.line_tool):
            canvas.use(canvas.point_tool)

    for name, task in TASKS.items():
        commands.add(
            None, f"task_{name}", tr(WORDS[task].title), partial(choose, task), enabled=partial(can_choose, task)
        )
    layers = (f"layer_{layer.name}" for layer in LAYERS if layer.title and not layer.in_regression)
    commands.offer_if(lambda: not session.scene.task.has_targets, *_OF_CLASSES, *layers)
    commands.offer_if(lambda: session.scene.task.has_targets, "vary_epsilon")
    session.scene_changed.connect(leave_tool)
