"""Where the parts of the window go, at the desk and in Present."""

from functools import cached_property

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import QBoxLayout, QMainWindow, QToolButton, QWidget

from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.controls.machines import MachineStrip
from svmstudio.ui.controls.toolbar import present_strip, toolbar
from svmstudio.ui.deck.caption_bar import CaptionBar
from svmstudio.ui.kit.appearance import TEXT_SIZE
from svmstudio.ui.kit.widgets import card, column, holder, row
from svmstudio.ui.state.context import Context

INSPECTOR_WIDTH = 372  # six tabs' titles
PLAIN_WIDTH, PLAIN_HEIGHT = 560, 450  # the room that marks and type of the usual size need
CAPTION_SHARE, CAPTION_EMS = 0.35, 22  # of the width, and the length of a line, beside the canvas
WIDE = 1.2  # width over height, from which the caption stands beside the canvas
UNDER_EMS = 56  # the length of a line under the canvas


class Layout(QObject):
    def __init__(
        self,
        window: QMainWindow,
        context: Context,
        *,
        canvas: Canvas,
        sidebar: QWidget,
        inspector: QWidget,
        caption_bar: CaptionBar,
        welcome: QWidget,
        timeline: QWidget,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._context = context
        self._canvas = canvas
        self._caption_bar = caption_bar
        self._presenting = False
        self.toolbar = toolbar(context.commands)
        self.sidebar_card = card(row(sidebar))
        self.inspector_card = card(column(inspector, margin=8))
        self.inspector_card.setFixedWidth(INSPECTOR_WIDTH)
        self.machines = MachineStrip(context)
        self._centre = column(card(column(canvas, self.machines, spacing=0, margin=4)), caption_bar, welcome)
        self._centre.setStretch(0, 1)
        middle = row(self.sidebar_card, self._centre, self.inspector_card)
        middle.setStretch(1, 1)
        self._bottom = column(timeline, margin=5)
        whole = column(self.toolbar, middle, card(self._bottom))
        whole.setStretch(1, 1)
        whole.setContentsMargins(8, 4, 8, 8)
        window.setCentralWidget(holder(whole))
        context.session.arrangement_changed.connect(self._arrange)
        caption_bar.reshaped.connect(self._fit_if_presenting)

    def place_under(self, command: str) -> QPoint:
        """For a menu: under the command's button, if that shows."""
        for widget in self._context.commands[command].associatedObjects():
            if isinstance(widget, QToolButton) and widget.isVisible():
                return widget.mapToGlobal(widget.rect().bottomLeft())
        return self._canvas.mapToGlobal(QPoint())

    @cached_property
    def _strip(self) -> QWidget:
        self._bottom.insertWidget(0, strip := present_strip(self._context))
        return strip

    def _arrange(self) -> None:
        arrangement = self._context.session.arrangement
        self.inspector_card.setVisible(arrangement.inspector)
        for part in (self.toolbar, self.sidebar_card):
            part.setVisible(arrangement.tools)
        if arrangement.presenting != self._presenting:
            self._present(arrangement.presenting)
        self._fit()

    def _present(self, on: bool) -> None:
        window = self._window
        self._presenting = on
        window.setMinimumWidth(1 if on else 0)  # or the panels could push it off a narrow screen
        window.menuBar().setVisible(not on)
        self._strip.setVisible(on)
        (window.installEventFilter if on else window.removeEventFilter)(self)
        if window.isFullScreen() != on:
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
        self._canvas.setFocus()

    def _fit_if_presenting(self) -> None:
        if self._presenting:
            self._fit()

    def _fit(self) -> None:
        """Size the marks and type to the room that the panels leave. A wide screen has the caption at the side."""
        window = self._window
        zoom, pixels, side = 1.0, TEXT_SIZE, 0
        if self._presenting:
            panels = self.sidebar_card, self.inspector_card
            room = window.width() - sum(panel.width() for panel in panels if not panel.isHidden())
            if room > WIDE * window.height() and self._caption_bar.has_words:
                side = round(CAPTION_SHARE * room)
            zoom = round(max(min((room - side) / PLAIN_WIDTH, window.height() / PLAIN_HEIGHT), 1.0), 1)
            pixels = max(side // CAPTION_EMS if side else room // UNDER_EMS, TEXT_SIZE)
        self._centre.setDirection(QBoxLayout.Direction.LeftToRight if side else QBoxLayout.Direction.TopToBottom)
        self._caption_bar.arrange(pixels, side)
        self._canvas.set_zoom(zoom)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        session = self._context.session
        if event.type() == QEvent.Type.WindowStateChange and not self._window.isFullScreen():
            session.arrange(session.arrangement.at_the_desk())  # the desktop has ended full screen
        elif event.type() == QEvent.Type.Resize:
            self._fit()
        return False
