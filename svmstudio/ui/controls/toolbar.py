"""The toolbar runs along the top. In Present, a strip stands in for it and for the left panel."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QLayout, QToolButton, QWidget

from svmstudio.ui.controls.mode import ModelControls
from svmstudio.ui.kit.widgets import button, describe_as, holder, row
from svmstudio.ui.state.commands import Commands
from svmstudio.ui.state.context import Context


class _ClassButton(QToolButton):
    """Of several classes, only the active one has room for its name. A double click renames it."""

    def __init__(self, action: QAction, siblings: list[QAction], rename: QAction) -> None:
        super().__init__()
        self.setDefaultAction(action)
        self._siblings = siblings
        self._rename = rename
        for each in (action, siblings[2]):
            each.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        action, style = self.defaultAction(), Qt.ToolButtonStyle
        has_room = action.isChecked() or not self._siblings[2].isVisible()
        self.setToolButtonStyle(style.ToolButtonTextBesideIcon if has_room else style.ToolButtonIconOnly)
        describe_as(self, action)
        if self.parent() is not None or not action.isVisible():
            self.setVisible(action.isVisible())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._rename.trigger()


class Toolbar(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        actions = commands.menu("tools").actions()
        of_classes = actions[: actions.index(commands["add_class"])]
        self._classes = classes = [_ClassButton(action, of_classes, commands["rename_class"]) for action in of_classes]
        self._tools = [button(action) for action in actions[len(classes) + 1 :]]
        add = button(commands["add_class"], text=False)
        commands["add_class"].enabledChanged.connect(add.setVisible)  # or it would pass for the last class, a cross
        tools = row(*classes, add, *self._tools, spacing=4)
        self._corner = [button(commands[name]) for name in ("compare", "lessons", "present", "inspector")]
        self._fitted: object = None
        corner = row(*self._corner, spacing=4)
        icons = commands.icon_buttons
        middle = icons("undo", "redo", "clear"), icons("hide", "fit")
        self.setLayout(row(tools, *middle, None, corner, spacing=14))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        """Where there is no room, the tools lose their words, and then the buttons in the corner."""
        wanted = self.width(), [each.sizeHint().width() for each in self._classes if not each.isHidden()]
        if wanted == self._fitted:
            return
        self._fitted = wanted
        for wordless in ([], self._tools, self._tools + self._corner):
            for each in self._tools + self._corner:
                style = Qt.ToolButtonStyle
                each.setToolButtonStyle(
                    style.ToolButtonIconOnly if each in wordless else style.ToolButtonTextBesideIcon
                )
            for layout in self.findChildren(QLayout):
                layout.invalidate()
            if self.sizeHint().width() <= self.width():
                break


class PresentStrip(QWidget):
    """On a narrow screen, the buttons, which all have keys, make way for a kernel's many sliders."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._model = ModelControls(context)
        names = "hide", "fit", "present_tools", "inspector", "leave_present"
        self._buttons = holder(context.commands.icon_buttons(*names, spacing=3))
        self.setLayout(row(self._model, self._buttons, spacing=8))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            needed = self._model.minimumSizeHint().width() + self._buttons.minimumSizeHint().width() + 8
            self._buttons.setVisible(needed <= self.width())
        return super().event(event)
