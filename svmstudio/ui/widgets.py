"""Small widgets that several parts of the window use."""

import html
import math
from bisect import bisect_left
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QProxyStyle,
    QSizePolicy,
    QSlider,
    QStyle,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

Item = QWidget | QBoxLayout | None  # None is a stretch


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
    """A label that never reads its text as markup. Styles: heading, note, strong, warning, bubble."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setObjectName(style)
    return result


def describe(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(f"<p>{html.escape(tip)}</p>")


def button(action: QAction, text: bool = True) -> QToolButton:
    result = QToolButton()
    result.setDefaultAction(action)
    result.setAccessibleName(action.iconText())
    style = Qt.ToolButtonStyle
    with_text = style.ToolButtonTextOnly if action.icon().isNull() else style.ToolButtonTextBesideIcon
    result.setToolButtonStyle(with_text if text else style.ToolButtonIconOnly)
    return result


def check_box(action: QAction) -> QCheckBox:
    """A check box that mirrors a checkable command."""
    box = QCheckBox(action.iconText())
    box.setAccessibleName(action.iconText())

    def mirror() -> None:
        box.setChecked(action.isChecked())
        box.setEnabled(action.isEnabled())
        box.setToolTip(action.toolTip())

    box.clicked.connect(action.trigger)
    action.changed.connect(mirror)
    mirror()
    return box


def combo(name: str, tip: str, items: dict[str, str], chosen: Callable[[str], None]) -> QComboBox:
    """`items` maps keys to titles, and `chosen` gets the key that the user picks."""
    box = QComboBox(maxVisibleItems=20, minimumContentsLength=11)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for key, title in items.items():
        box.addItem(title, key)
    describe(box, name, tip)
    box.activated.connect(lambda _: chosen(box.currentData()))
    return box


class Style(QProxyStyle):
    """Fusion, with sliders that jump to where they are clicked."""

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


def parse_number(text: str) -> float:
    """A number as people type it: 1e3, 0,5, −2 or ∞."""
    cleaned = text.strip().replace("−", "-").replace("∞", "inf")
    whole, comma, decimals = cleaned.partition(",")
    if comma and len(decimals) == 3 and decimals.isdigit() and whole.lstrip("+-0"):
        raise ValueError(f"{text} is ambiguous: type {whole}{decimals} or {whole}.{decimals}")
    try:
        return float(cleaned.replace(",", "."))
    except ValueError:
        raise ValueError(f"“{text}” is not a number") from None


def _box_text(value: float) -> str:
    return "∞" if math.isinf(value) else f"{value:.6g}" if value >= 1e3 else f"{value:.4g}"


class ValueBox(QLineEdit):
    """A box that is as wide as its number needs."""

    NARROWEST, FRAME = 58, 14  # pixels; the frame is the border, the padding and room for the cursor

    def __init__(self) -> None:
        super().__init__()
        self._reserved = self._shown = ""
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def reserve(self, values: list[float]) -> None:
        """Keep room for any of these, or a slider beside the box would change its length under the hand."""
        self._reserved = max(map(_box_text, values), key=self.fontMetrics().horizontalAdvance)
        self.updateGeometry()

    def show_number(self, value: float) -> None:
        text = _box_text(value)
        if self.isModified() or text == self.text() == self._shown:  # even the same text would cost a repaint
            return
        self._shown = text
        self.setText(text)
        self.setCursorPosition(0)
        if self.sizeHint().width() != self.width():
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        needed = max(map(self.fontMetrics().horizontalAdvance, (self._reserved, self._shown)))
        return QSize(max(needed + self.FRAME, self.NARROWEST), super().sizeHint().height())


class ValueSlider(QWidget):
    """A slider that acts while it moves, and a box for typed values, which may lie beyond the slider's ends."""

    released = Signal()

    def __init__(self, symbol: str, tip: str, stops: list[float], apply: Callable[[float, bool], None]) -> None:
        """`apply(value, live)` may refuse a value with a ValueError."""
        super().__init__()
        self._apply, self._value = apply, stops[0]
        self.slider, self.box = QSlider(Qt.Orientation.Horizontal), ValueBox()
        name = label(symbol)
        name.setMinimumWidth(44 if len(symbol) > 1 else 12)
        describe(self.slider, symbol, tip)
        describe(self.box, f"{symbol} value", tip)
        self.setLayout(row(name, self.slider, self.box))
        self.set_stops(stops)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderReleased.connect(self.released)
        self.box.editingFinished.connect(self._typed)
        self.box.installEventFilter(self)

    def set_stops(self, stops: list[float]) -> None:
        self._stops = stops
        self.box.reserve(stops)
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, len(stops) - 1)

    def show_value(self, value: float) -> None:
        self._value = value
        self.box.show_number(value)
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setValue(bisect_left(self._stops, value))

    def _slid(self, index: int) -> None:
        self._apply(self._stops[index], True)
        if not (self.slider.isSliderDown() or QApplication.mouseButtons()):
            self.released.emit()

    def _typed(self) -> None:
        if self.box.isModified():
            self.box.setModified(False)
            try:
                self._apply(parse_number(self.box.text()), False)
            except ValueError as error:
                QToolTip.showText(
                    self.box.mapToGlobal(self.box.rect().bottomLeft()), f"<p>{html.escape(str(error))}</p>"
                )
            self.show_value(self._value)
        self.box.clearFocus()  # so that the single-key shortcuts work again

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # so that the window's own Esc does not fire too
            if event.type() == QEvent.Type.KeyPress:
                self.box.setModified(False)
                self.show_value(self._value)
                self.box.clearFocus()
            return True
        return False


def log_stops(low: int, high: int, per_decade: int = 20) -> list[float]:
    """Values from 10^low to 10^high, evenly spaced in the logarithm and rounded to three digits."""
    return [float(f"{10 ** (step / per_decade):.3g}") for step in range(low * per_decade, high * per_decade + 1)]
