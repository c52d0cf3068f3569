"""Everything that is built on top of the playground itself, in the order of its place in the menus and tabs."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmstudio.ui.window import Window


def install(window: "Window") -> None:
    from svmstudio.ui import file_commands, help, inside_smo, intuition, teaching

    file_commands.install(window)
    inside_smo.install(window)
    intuition.install(window)
    teaching.install(window)
    help.install(window)
