"""The commands for moving through a deck of scenes, for building one, and for presenting it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from svmstudio.ui.deck.lessons import Lessons
from svmstudio.ui.deck.present import Present
from svmstudio.ui.deck.progress import Progress
from svmstudio.ui.document import document_of
from svmstudio.ui.widgets import button

if TYPE_CHECKING:
    from svmstudio.ui.window import Window


def add_lesson_commands(window: "Window", lessons: Lessons, progress: Progress) -> None:
    add, document, menu = window.commands.add, document_of(window), window.commands.menu("Lessons")

    def turn(step: int) -> None:
        if document.index + step == len(document.slides) and lessons.number and lessons.has_next:
            lessons.open(lessons.number + 1)
        else:
            document.go(document.index + step)

    def show_menu() -> None:
        anchor = opener if opener.isVisible() else window.canvas
        menu.popup(anchor.mapToGlobal(anchor.rect().bottomLeft() if anchor is opener else anchor.rect().topLeft()))

    tip = "Eight lessons, from the margin to the kernel trick, and your own decks"
    opener = button(add("lessons", None, "Lessons", show_menu, "Ctrl+L", tip, "school-outline"))
    window.corner_buttons.addWidget(opener)
    tip = "Leave the lesson, and go back to your own work"
    add(
        "leave_lesson",
        "Lessons",
        "Leave the lesson",
        document.leave_lesson,
        "Ctrl+Shift+L",
        tip,
        "close",
        enabled=lambda: document.in_lesson,
    )
    menu.addSeparator()
    # Always enabled, or a clicker's keys would move whichever slider has the focus.
    add("next_scene", "Lessons", "Next scene", partial(turn, 1), "PgDown", icon="chevron-right")
    add("previous_scene", "Lessons", "Previous scene", partial(turn, -1), "PgUp", icon="chevron-left")
    tip = "Put this scene back as it was prepared"
    add("reset_scene", "Lessons", "Reset the scene", progress.reset_scene, "0", tip, "backup-restore")
    menu.addSeparator()


def add_deck_commands(window: "Window", toggle_editor: Callable[[], None]) -> None:
    """Lessons are read-only, since leaving one asks no questions."""
    document = document_of(window)

    def add(name: str, text: str, run: Callable[[], None], keys: str, icon: str, able: Callable[[], bool]) -> None:
        window.commands.add(
            name, "Lessons", text, run, keys, icon=icon, enabled=lambda: not document.in_lesson and able()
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

    def has_deleted() -> bool:
        return bool(document.shown.deleted)

    add("add_scene", "Add a copy of this scene", keeping(document.add_scene), "Ctrl+D", "plus", lambda: True)
    add("write_caption", "Write the caption", keeping(toggle_editor), "F2", "pencil-outline", lambda: True)
    add("scene_earlier", "Move the scene earlier", partial(move, -1), "Ctrl+PgUp", "", partial(has, -1))
    add("scene_later", "Move the scene later", partial(move, 1), "Ctrl+PgDown", "", partial(has, 1))
    add("delete_scene", "Delete the scene", delete, "Ctrl+Shift+D", "", lambda: len(document.slides) > 1)
    add("restore_scene", "Bring back a deleted scene", document.restore_scene, "", "", has_deleted)
    window.commands.menu("Lessons").addSeparator()


def add_present_commands(window: "Window", present: Present) -> None:
    add, tip = window.commands.add, "Full screen, with marks and type for the back of a room"
    action = add("present", "Lessons", "Present", present.toggle, "F5", tip, "presentation-play", lambda: present.on)
    window.corner_buttons.addWidget(button(action))
    add(
        "present_tools",
        "Lessons",
        "Tools while presenting",
        lambda: present.show_tools(not present.tools_shown),
        "M",
        "Show or hide the tools and the left panel",
        "dock-left",
        checked=lambda: present.on and present.tools_shown,
        enabled=lambda: present.on,
    )
    # Esc deselects first. The two commands are never enabled together, so the key is never ambiguous.
    add(
        "escape_present",
        None,
        "Leave Present",
        present.toggle,
        "Esc",
        enabled=lambda: present.on and not window.commands["deselect"].isEnabled(),
    )
    add("leave_present", None, "Leave Present", present.toggle, tip="Leave Present (Esc)", icon="fullscreen-exit")
