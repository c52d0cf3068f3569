"""The buttons along the top, and the strip that stands in for them and for the left panel in Present."""

from PySide6.QtWidgets import QWidget

from svmstudio.ui.controls.mode import ModelControls
from svmstudio.ui.kit.widgets import button, holder, row
from svmstudio.ui.state.commands import Commands
from svmstudio.ui.state.context import Context


def toolbar(commands: Commands) -> QWidget:
    tools = row(*map(button, commands.menu("tools").actions()), spacing=4)
    corner = row(*(button(commands[name]) for name in ("compare", "lessons", "present")), spacing=4)
    icons = commands.icon_buttons
    return holder(
        row(tools, icons("undo", "redo", "clear"), icons("hide", "fit"), None, corner, icons("inspector"), spacing=14)
    )


def present_strip(context: Context) -> QWidget:
    buttons = context.commands.icon_buttons("hide", "fit", "present_tools", "inspector", "leave_present", spacing=3)
    return holder(row(ModelControls(context, across=True), buttons, spacing=14))
