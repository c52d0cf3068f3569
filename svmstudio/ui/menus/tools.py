"""Build the Tools menu."""

from functools import partial

from svmstudio.language import tr
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.canvas.tools.tool import Tool
from svmstudio.ui.state.context import Context


def add_tools_menu(context: Context, canvas: Canvas) -> None:
    def add(name: str, text: str, tool: Tool, key: str, tip: str, icon: str) -> None:
        use, is_active = partial(canvas.use, tool), lambda: canvas.tool is tool
        context.commands.add("tools", name, text, use, keys=key, tip=tip, icon=icon, checked=is_active)

    tip = tr("Drag to spray points; the right button sprays the other class")
    add("spray", tr("Spray"), canvas.spray, "S", tip, "spray")
    add("erase", tr("Erase"), canvas.eraser, "E", tr("Drag to erase points"), "eraser")
    tip = tr("Point anywhere to classify a new point, term by term; the arrow keys move it too")
    add("probe", tr("Probe"), canvas.probe, "B", tip, "crosshairs-gps")
    tip = tr("Draw a line of your own and compare it with the optimum; the arrow keys turn and slide it")
    add("try_line", tr("Try a line"), canvas.line_tool, "L", tip, "vector-line")
    session, more = context.session, partial(context.commands.add, "edit")
    context.commands.separate("edit")
    more(
        "keep_line", tr("Keep the line"), canvas.line_tool.keep, keys="Shift+L", enabled=lambda: canvas.line_tool.active
    )
    more(
        "clear_lines",
        tr("Clear the kept lines"),
        canvas.line_tool.clear,
        keys="Shift+C",
        enabled=lambda: bool(session.look.guesses),
    )
