"""Several parts of the window use these small widgets."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import cast

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QStandardItemModel
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProxyStyle,
    QPushButton,
    QScrollArea,
    QStyle,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from svmstudio.language import tr

type Item = QWidget | QLayout | None  # None is a stretch


def _fill(layout: QBoxLayout, items: Iterable[Item], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout


def row(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margin)


def holder(layout: QBoxLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(layout: QBoxLayout) -> QFrame:
    frame = QFrame()
    frame.setObjectName("card")
    frame.setLayout(layout)
    return frame


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """Return a label that never reads markup. Its styles are heading, note, small, strong, warning and bubble."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setObjectName(style)
    return result


def describe(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)  # or a screen reader gets the tooltip, tags and all
    widget.setToolTip(f"<p>{html.escape(tip)}</p>")


def describe_as(widget: QWidget, action: QAction) -> None:
    widget.setAccessibleName(action.iconText())
    widget.setAccessibleDescription(action.statusTip())
    widget.setToolTip(action.toolTip())


def tell_value(slider: QWidget, name: str, value: str) -> None:
    """Qt gives a screen reader only a slider's position, so what that stands for goes in its name."""
    slider.setAccessibleName(tr("{name}: {value}", name=name, value=value))


def button(action: QAction, text: bool = True) -> QToolButton:
    result = QToolButton()
    result.setDefaultAction(action)
    describe_as(result, action)
    style = Qt.ToolButtonStyle
    with_text = style.ToolButtonTextOnly if action.icon().isNull() else style.ToolButtonTextBesideIcon
    result.setToolButtonStyle(with_text if text else style.ToolButtonIconOnly)
    return hidden_with(action, result)


def hidden_with[W: QWidget](action: QAction, widget: W) -> W:
    action.visibleChanged.connect(lambda: widget.setVisible(action.isVisible()) if isValid(widget) else None)
    if not action.isVisible():
        widget.hide()
    return widget


def check_box(action: QAction) -> QCheckBox:
    """Return a check box that mirrors a checkable command."""
    box = QCheckBox(action.iconText())

    def mirror() -> None:
        box.setChecked(action.isChecked())
        box.setEnabled(action.isEnabled())
        describe_as(box, action)

    box.clicked.connect(action.trigger)
    action.changed.connect(mirror)
    mirror()
    return box


class _List(QComboBox):
    """Commands head the list. They work only while it is open, so that the arrows and the wheel pass them by."""

    def __init__(self, commands: Sequence[QAction]) -> None:
        super().__init__(maxVisibleItems=30, minimumContentsLength=11)
        self.commands = commands
        self.addItems([command.text() for command in commands])
        if commands:
            self.insertSeparator(len(commands))
        self._offer(False)

    def _offer(self, is_open: bool) -> None:
        for place, command in enumerate(self.commands):
            cast(QStandardItemModel, self.model()).item(place).setEnabled(is_open and command.isEnabled())

    def showPopup(self) -> None:
        self._before = self.currentIndex()
        self._offer(True)
        super().showPopup()

    def hidePopup(self) -> None:
        super().hidePopup()
        self._offer(False)

    def choose(self, chosen: Callable[[str], None], place: int) -> None:
        if place < len(self.commands):
            self.setCurrentIndex(self._before)
            self.commands[place].trigger()
        else:
            chosen(self.itemData(place))


def combo(
    name: str, tip: str, items: dict[str, str], chosen: Callable[[str], None], commands: Sequence[QAction] = ()
) -> QComboBox:
    """`items` maps keys to titles, and `chosen` gets the key that the user picks."""
    box = _List(commands)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Space still plays after a click on it
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for key, title in items.items():
        box.addItem(title, key)
    describe(box, name, tip)
    box.activated.connect(lambda place: box.choose(chosen, place))
    return box


class Style(QProxyStyle):
    """This style is Fusion, with sliders that jump to where they are clicked."""

    def __init__(self) -> None:
        super().__init__("Fusion")

    def styleHint(self, hint: QStyle.StyleHint, *arguments: object) -> int:
        if hint == QStyle.StyleHint.SH_Slider_AbsoluteSetButtons:
            return Qt.MouseButton.LeftButton.value
        if hint == QStyle.StyleHint.SH_DialogButtonBox_ButtonsHaveIcons:
            return 0
        if hint == QStyle.StyleHint.SH_Button_FocusPolicy:  # so that Space still plays after a click on one
            return Qt.FocusPolicy.TabFocus.value
        return super().styleHint(hint, *arguments)  # type: ignore[arg-type]


ARROWS = frozendict(
    {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
)


def menu_text(text: str) -> str:
    """Escape users' own text, whose ampersands Qt would otherwise read as marking a key."""
    return text.replace("&", "&&")


def show_tip(widget: QWidget, where: QPoint, text: str) -> None:
    QToolTip.showText(widget.mapToGlobal(where), f"<p>{html.escape(text)}</p>", widget)


def push_button(text: str, tip: str, pressed: Callable[[], object], name: str = "") -> QPushButton:
    result = QPushButton(text)
    describe(result, name or text, tip)
    result.clicked.connect(lambda: pressed())
    return result


def scrolling(content: QWidget) -> QScrollArea:
    """It scrolls up and down, where the room is too low for it."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


class Paragraph(QLabel):
    """This plain wrapped text keeps room for some lines, so that its neighbours hold still."""

    def __init__(self, lines: int) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop)
        self._lines = lines
        self._reserve()

    def _reserve(self) -> None:
        self.setMinimumHeight(self._lines * self.fontMetrics().lineSpacing() + 2)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._reserve()


def restyle(text: QLabel, style: str) -> None:
    if style != text.objectName():
        text.setObjectName(style)
        text.style().polish(text)
