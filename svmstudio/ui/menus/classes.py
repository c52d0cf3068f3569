"""These commands choose the class that a click adds, and add, rename and remove a class."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint

from svmstudio.core.data.labels import LABELS, MAX_CLASSES
from svmstudio.core.tasks.multiclass import SCHEMES
from svmstudio.language import tr
from svmstudio.playground.scenes import classes
from svmstudio.playground.scenes.scene import Scene
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.kit.widgets import menu_text
from svmstudio.ui.kit.widgets.dialogs import ask_in_place
from svmstudio.ui.state.context import Context

CLASS_COMMANDS = "positive", "negative", "class_3", "class_4", "class_5", "class_6"  # in the order of their keys
ICONS = "square", "circle", "triangle", "rhombus", "triangle-down", "plus-thick"  # of each class
MAX_NAME = 18  # characters of a class's name that a button shows


def _swapped(scene: Scene, place: int) -> int:
    """Map a button's place to its class's, or back. Of two classes, the positive comes first."""
    return 1 - place if len(scene.classes) == 2 and place < 2 else place


def add_class_commands(context: Context, canvas: Canvas) -> None:
    session, commands = context.session, context.commands

    def index_of(slot: int) -> int:
        return _swapped(session.scene, slot)

    def use(slot: int) -> None:
        canvas.use(canvas.point_tool, LABELS[index_of(slot)])

    def is_active(slot: int) -> bool:
        return canvas.tool is canvas.point_tool and (
            session.scene.task.has_targets or canvas.sign == LABELS[index_of(slot)]
        )

    def add_class() -> None:
        session.edit(classes.add_class(session.scene))
        use(len(session.scene.classes) - 1)

    tip = tr("Click to add a point of this class, right-click for the other; drag a point to move it")
    for slot, name in enumerate(CLASS_COMMANDS):
        commands.add(
            "tools", name, "", partial(use, slot), keys=str(slot + 1), tip=tip, checked=partial(is_active, slot)
        )
    commands.add(
        "tools",
        "add_class",
        tr("Add a class"),
        add_class,
        icon="plus",
        enabled=lambda: len(session.scene.classes) < MAX_CLASSES,
    )
    named: tuple[str, ...] | None = None

    def name_classes() -> None:
        nonlocal named
        if named == (now := () if session.scene.task.has_targets else session.scene.classes):
            return
        named = now
        if not now:
            commands["positive"].setText(tr("Points"))
            commands["positive"].setIconText(tr("Points"))
            commands.set_icon("positive", ICONS[1], 1)
        for slot, name in enumerate(CLASS_COMMANDS):
            commands[name].setVisible(slot < max(len(now), 1))
            if slot < len(now):
                text = session.scene.class_title(LABELS[index := index_of(slot)])
                text = menu_text(text if len(text) <= MAX_NAME else f"{text[:9]}…{text[-7:]}")
                commands[name].setText(text)
                commands[name].setIconText(text)
                commands.set_icon(name, ICONS[index], index)

    session.scene_changed.connect(name_classes)
    name_classes()


def add_class_edits(context: Context, canvas: Canvas, place_under: Callable[[str], QPoint]) -> None:
    session = context.session

    def active() -> int:
        return int(max(canvas.sign, 0))

    def rename() -> None:
        index = active()
        ask_in_place(
            canvas,
            place_under(CLASS_COMMANDS[_swapped(session.scene, index)]),
            tr("The class's name"),
            session.scene.classes[index],
            lambda name: session.edit(classes.rename_class(session.scene, index, name)),
        )

    def has_several() -> bool:
        return len(session.scene.classes) > 2

    add = partial(context.commands.add, "model/classes")
    add("rename_class", tr("Rename the active class"), rename, keys="Ctrl+R")
    add(
        "remove_class",
        tr("Remove the active class"),
        lambda: session.edit(classes.remove_class(session.scene, active())),
        enabled=has_several,
    )
    add(
        "swap_classes",
        tr("Swap the classes"),
        lambda: session.edit(classes.swap_classes(session.scene)),
        tip=tr("Make the other class the positive one, which precision, recall and F1 are about"),
        enabled=lambda: session.scene.has_threshold and session.scene.solvable,
    )
    context.commands.separate("model/classes")
    add("next_machine", tr("Next machine"), partial(session.step_focus, 1), keys="G", enabled=has_several)
    add(
        "previous_machine", tr("Previous machine"), partial(session.step_focus, -1), keys="Shift+G", enabled=has_several
    )
    context.commands.add_choice(
        "model/classes",
        "scheme",
        {name: tr(title) for name, title in SCHEMES.items()},
        lambda name: session.edit(classes.with_scheme(session.scene, name)),
        lambda: session.scene.settings.multiclass,
    )
