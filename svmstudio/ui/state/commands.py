"""Every command is one QAction with an id, a place in a menu, a shortcut and a tooltip. Buttons only show them."""

import html
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QMenu, QMenuBar, QWidget
from shiboken6 import isValid

from svmstudio.language import marked, tr
from svmstudio.ui.kit.painting.appearance import Appearance
from svmstudio.ui.kit.widgets import button, row

MENUS = frozendict(
    {  # an id with a slash is a submenu, which appears where it is first used
        "file": marked("&File"),
        "edit": marked("&Edit"),
        "tools": marked("&Tools"),
        "model": marked("&Model"),
        "run": marked("&Run"),
        "view": marked("&View"),
        "scenes": marked("&Scenes"),
        "lessons": marked("&Lessons"),
        "help": marked("&Help"),
        "file/recent": marked("Open recent"),
        "model/classes": marked("Classes"),
        "view/theme": marked("Theme"),
        "view/language": marked("Language"),
        "view/tab": marked("Inspector tab"),
    }
)
# macOS moves or rewires an entry by its role, which Qt otherwise guesses from the text: "Exited" would be Quit.
ROLES = frozendict(
    quit=QAction.MenuRole.QuitRole,
    about=QAction.MenuRole.AboutRole,
    # These two make their keys work in native dialogs. Only the exact texts "Paste" and "Select all" can ask for that.
    paste=QAction.MenuRole.TextHeuristicRole,
    select_all=QAction.MenuRole.TextHeuristicRole,
)

type Condition = Callable[[], bool]


class Commands:
    def __init__(self, host: QWidget, menu_bar: QMenuBar, appearance: Appearance) -> None:
        """The shortcuts work wherever the focus is within `host`."""
        self._host = host
        self._appearance = appearance
        self._actions: dict[str, QAction] = {}
        self._icons: dict[str, tuple[str, int | None]] = {}
        self._conditions: dict[QAction, tuple[Condition | None, Condition | None]] = {}
        self._offered: dict[QAction, Condition] = {}
        self._menus = {name: menu_bar.addMenu(tr(title)) for name, title in MENUS.items() if "/" not in name}
        appearance.changed.connect(self._paint_icons)

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def __iter__(self) -> Iterator[QAction]:
        return iter(self._actions.values())

    def menu(self, name: str) -> QMenu:
        if name not in self._menus:
            self._menus[name] = self._menus[name.partition("/")[0]].addMenu(tr(MENUS[name]))
            self._menus[name].menuAction().setMenuRole(QAction.MenuRole.NoRole)
        return self._menus[name]

    def separate(self, menu: str) -> None:
        self.menu(menu).addSeparator()

    def add(
        self,
        menu: str | None,
        name: str,
        text: str,
        run: Callable[[], object],
        *,
        keys: str = "",
        tip: str = "",
        icon: str = "",
        checked: Condition | None = None,
        enabled: Condition | None = None,
        topic: str = "",
    ) -> QAction:
        """`keys` lists shortcuts with spaces between. The conditions are asked whenever the state changes.

        The list of shortcuts has it under its menu or, if it is in none, under the menu that `topic` names.
        """
        action = self._actions[name] = QAction(text, self._host, checkable=checked is not None)
        action.setObjectName(name)
        action.setData(topic or (menu or "").partition("/")[0])
        action.setMenuRole(ROLES.get(name, QAction.MenuRole.NoRole))
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"<p>{html.escape(tip or text)}{f' <b>{html.escape(shortcut)}</b>' if shortcut else ''}</p>")
        action.setStatusTip(tip or text)  # in plain text, for screen readers
        action.setIconVisibleInMenu(checked is None)
        action.triggered.connect(lambda: self._run(action, run))
        self._host.addAction(action)  # so that the shortcut outlives a hidden menu bar
        if menu:
            self.menu(menu).addAction(action)
        if icon:
            self.set_icon(name, icon)
        if checked or enabled:
            self._conditions[action] = checked, enabled
        return action

    def offer_if(self, condition: Condition, *names: str) -> None:
        """Hide these commands, with their buttons, wherever they do not apply."""
        self._offered |= {self[name]: condition for name in names}

    def add_choice(
        self,
        menu: str | None,
        name: str,
        titles: dict[str, str],
        choose: Callable[[str], object],
        current: Callable[[], str],
    ) -> None:
        """Add one checkable command, called `name_key`, for each of the titles."""
        for key, title in titles.items():
            self.add(menu, f"{name}_{key}", title, partial(choose, key), checked=partial(_is, current, key))

    def icon_buttons(self, *names: str, spacing: int = 4) -> QBoxLayout:
        return row(*(button(self[name], text=False) for name in names), spacing=spacing)

    def _run(self, action: QAction, run: Callable[[], object]) -> None:
        run()
        if isValid(action):  # the window may have closed while the command waited
            self.refresh()

    def set_icon(self, name: str, icon: str, of_class: int | None = None) -> None:
        self._icons[name] = icon, of_class
        colour = None if of_class is None else self._appearance.theme.classes[of_class]
        self[name].setIcon(self._appearance.icon(icon, colour))

    def _paint_icons(self) -> None:
        for name, (icon, of_class) in self._icons.items():
            self.set_icon(name, icon, of_class)

    def refresh(self) -> None:
        for action, offered in self._offered.items():
            action.setVisible(offered())
        for action, (checked, enabled) in self._conditions.items():
            if checked:
                action.setChecked(bool(checked()))
            if enabled:
                action.setEnabled(bool(enabled()))


def _is(current: Callable[[], str], key: str) -> bool:
    return current() == key
