"""These commands move through a deck of scenes, and build one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from svmstudio.language import tr
from svmstudio.ui.deck.lesson_list import LessonList
from svmstudio.ui.deck.lessons import Lessons
from svmstudio.ui.deck.progress import Progress
from svmstudio.ui.state.commands import Condition
from svmstudio.ui.state.context import Context


def add_lesson_commands(context: Context, lessons: Lessons, progress: Progress, host: QWidget) -> None:
    document, commands = context.document, context.commands
    add = partial(commands.add, "lessons")

    def tick_if_finished() -> None:
        if progress.all_done:
            lessons.tick()

    progress.changed.connect(tick_if_finished)

    add(
        "lessons",
        tr("Lessons"),
        lambda: LessonList(lessons, context.appearance, host).show(),
        keys="Ctrl+L",
        tip=tr("Short lessons, from the margin to the kernel trick and cross-validation"),
        icon="school-outline",
    )
    tip = tr("Small exercises to work by hand, with every answer checked")
    add("practice", tr("Practice…"), lessons.practise, tip=tip, icon="pencil-ruler")
    add(
        "leave_lesson",
        tr("Leave the lesson"),
        document.leave_lesson,
        keys="Ctrl+Shift+L",
        tip=tr("Leave the lesson, and go back to your own work"),
        icon="close",
        enabled=lambda: document.in_lesson,
    )
    add = partial(commands.add, "scenes")
    # Always enabled, or a clicker's keys would move whichever slider has the focus.
    add("next_scene", tr("Next scene"), partial(lessons.turn, 1), keys="PgDown Ctrl+Down", icon="chevron-right")
    add("previous_scene", tr("Previous scene"), partial(lessons.turn, -1), keys="PgUp Ctrl+Up", icon="chevron-left")
    tip = tr("Put this scene back as it was prepared")
    add("reset_scene", tr("Reset the scene"), progress.reset_scene, keys="0", tip=tip, icon="backup-restore")
    commands.separate("scenes")


def add_deck_commands(context: Context, toggle_editor: Callable[[], None]) -> None:
    """Lessons are read-only, since leaving one asks no questions."""
    document = context.document

    def add(
        name: str, text: str, run: Callable[[], None], keys: str = "", icon: str = "", able: Condition = lambda: True
    ) -> None:
        context.commands.add(
            "scenes", name, text, run, keys=keys, icon=icon, enabled=lambda: not document.in_lesson and able()
        )

    def keeping(run: Callable[[], None]) -> Callable[[], None]:
        """Whoever adds or describes a scene means it as it stands, so that is what a reset will bring back."""

        def keep_and_run() -> None:
            document.shown.page.prepared = document.current
            run()

        return keep_and_run

    def move(step: int) -> None:
        document.move_scene(document.index, document.index + step)

    def has(step: int) -> bool:
        return 0 <= document.index + step < len(document.slides)

    def delete() -> None:
        document.delete_scene(document.index)

    add("add_scene", tr("Add a copy of this scene"), keeping(document.add_scene), "Ctrl+D", icon="plus")
    add("write_caption", tr("Write the caption"), keeping(toggle_editor), "F2 Ctrl+Return", icon="pencil-outline")
    add(
        "scene_earlier",
        tr("Move the scene earlier"),
        partial(move, -1),
        "Ctrl+PgUp Ctrl+Shift+Up",
        able=partial(has, -1),
    )
    add(
        "scene_later", tr("Move the scene later"), partial(move, 1), "Ctrl+PgDown Ctrl+Shift+Down", able=partial(has, 1)
    )
    add("delete_scene", tr("Delete the scene"), delete, "Ctrl+Shift+D", able=lambda: len(document.slides) > 1)
    add(
        "restore_scene",
        tr("Bring back a deleted scene"),
        document.restore_scene,
        able=lambda: bool(document.shown.deleted),
    )
    context.commands.separate("scenes")
