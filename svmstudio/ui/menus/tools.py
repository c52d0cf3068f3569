"""The Tools menu."""

from svmstudio.language import tr
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.canvas.tools.tool import Tool
from svmstudio.ui.kit.widgets import menu_text
from svmstudio.ui.state.context import Context

MAX_NAME = 18  # characters of a class's name that a button shows


def add_tools_menu(context: Context, canvas: Canvas) -> None:
    session, commands = context.session, context.commands

    def add(name: str, text: str, tool: Tool, key: str, tip: str, icon: str, sign: float | None = None) -> None:
        def active() -> bool:
            return canvas.tool is tool and sign in (None, canvas.sign)

        commands.add("tools", name, text, lambda: canvas.use(tool, sign), keys=key, tip=tip, icon=icon, checked=active)

    def name_classes() -> None:
        for name, sign in (("positive", 1), ("negative", -1)):
            text = session.scene.class_title(sign)
            text = menu_text(text if len(text) <= MAX_NAME else f"{text[:9]}…{text[-7:]}")
            commands[name].setText(text)
            commands[name].setIconText(text)

    tip = tr("Click to add a point of this class, right-click for the other; drag a point to move it")
    for name, key, shape, sign in (("positive", "1", "circle", 1.0), ("negative", "2", "square", -1.0)):
        add(name, "", canvas.point_tool, key, tip, shape, sign)
        commands.set_icon(name, shape, colour=name)
    tip = tr("Drag to spray points; the right button sprays the other class")
    add("spray", tr("Spray"), canvas.spray, "S", tip, "spray")
    add("erase", tr("Erase"), canvas.eraser, "E", tr("Drag to erase points"), "eraser")
    tip = tr("Point anywhere to classify a new point, term by term; the arrow keys move it too")
    add("probe", tr("Probe"), canvas.probe, "B", tip, "crosshairs-gps")
    tip = tr("Draw a line of your own and compare it with the optimum; the arrow keys turn and slide it")
    add("try_line", tr("Try a line"), canvas.line_tool, "L", tip, "vector-line")
    session.scene_changed.connect(name_classes)
    name_classes()
