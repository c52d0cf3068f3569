"""Every command is one QAction with a name, a place in a menu, a shortcut and a tooltip. Buttons only show them."""

import html
from collections.abc import Callable, Iterator

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu
from shiboken6 import isValid

from svmstudio.ui.appearance import Appearance

MENUS = ("File", "Edit", "Tools", "Model", "Run", "View", "Lessons", "Help")
# macOS moves or rewires an entry by its role, which Qt otherwise guesses from the text: "Exited" would be Quit.
ROLES = {
    "quit": QAction.MenuRole.QuitRole,
    # These two make their keys work in native dialogs. Only the exact texts "Paste" and "Select all" can ask for that.
    "paste": QAction.MenuRole.TextHeuristicRole,
    "select_all": QAction.MenuRole.TextHeuristicRole,
}


class Commands:
    def __init__(self, window: QMainWindow, appearance: Appearance) -> None:
        self._window, self._appearance = window, appearance
        self._actions: dict[str, QAction] = {}
        self._icons: dict[str, tuple[str, str | None]] = {}
        self._checks: dict[QAction, tuple[Callable[[], bool] | None, Callable[[], bool] | None]] = {}
        self._menus: dict[str, QMenu] = {}
        for title in MENUS:
            self._menus[title] = window.menuBar().addMenu(f"&{title}")
            self._menus[title].menuAction().setVisible(False)
        appearance.changed.connect(self._paint_icons)

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def __iter__(self) -> Iterator[QAction]:
        return iter(self._actions.values())

    def menu(self, path: str) -> QMenu:
        """A menu such as "View", or a submenu such as "View/Theme"."""
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            self._menus[path] = self.menu(parent).addMenu(title)
            self._menus[path].menuAction().setMenuRole(QAction.MenuRole.NoRole)
        self._menus[path].menuAction().setVisible(True)
        return self._menus[path]

    def add(
        self,
        name: str,
        menu: str | None,
        text: str,
        run: Callable[[], object],
        keys: str = "",
        tip: str = "",
        icon: str = "",
        checked: Callable[[], bool] | None = None,
        enabled: Callable[[], bool] | None = None,
    ) -> QAction:
        """`keys` lists shortcuts with spaces between. `checked` and `enabled` are asked whenever the state changes."""
        action = self._actions[name] = QAction(text, self._window, checkable=checked is not None)
        action.setObjectName(name)
        action.setMenuRole(ROLES.get(name, QAction.MenuRole.NoRole))
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"<p>{html.escape(tip or text)}{f' <b>{html.escape(shortcut)}</b>' if shortcut else ''}</p>")
        action.setIconVisibleInMenu(checked is None)
        action.triggered.connect(lambda: self._run(action, run))
        self._window.addAction(action)  # so that the shortcut outlives a hidden menu bar
        if menu:
            self.menu(menu).addAction(action)
        if icon:
            self.set_icon(name, icon)
        if checked or enabled:
            self._checks[action] = checked, enabled
        return action

    def _run(self, action: QAction, run: Callable[[], object]) -> None:
        run()
        if isValid(action):  # the window may have closed while the command waited
            self.refresh()

    def set_icon(self, name: str, icon: str, colour: str | None = None) -> None:
        """`colour` names a field of the theme."""
        self._icons[name] = icon, colour
        self[name].setIcon(self._appearance.icon(icon, colour and getattr(self._appearance.theme, colour)))

    def _paint_icons(self) -> None:
        for name, (icon, colour) in self._icons.items():
            self.set_icon(name, icon, colour)

    def refresh(self) -> None:
        for action, (checked, enabled) in self._checks.items():
            if checked:
                action.setChecked(bool(checked()))
            if enabled:
                action.setEnabled(bool(enabled()))
