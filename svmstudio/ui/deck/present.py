"""Present: the same window, full screen, with large marks and type and nothing but the canvas, caption and a strip."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from svmstudio.ui.appearance import font
from svmstudio.ui.deck.caption_bar import TEXT_SIZE, CaptionBar
from svmstudio.ui.document import document_of
from svmstudio.ui.sidebar import ModelControls
from svmstudio.ui.widgets import button, holder, row

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

PLAIN_WIDTH, PLAIN_HEIGHT = 560, 450  # the room that marks and type of the usual size need
CAPTION_SHARE, CAPTION_EMS = 0.35, 22  # of the width, and the length of a line, beside the canvas
RESHAPING = (QEvent.Type.Resize, QEvent.Type.ShowToParent, QEvent.Type.HideToParent)


class Present(QObject):
    def __init__(self, window: "Window", bar: CaptionBar) -> None:
        super().__init__(window)
        self._window, self._bar = window, bar
        self._panels = window.sidebar_card, window.inspector_card
        self.on, self._had_inspector = False, True
        self._document = document_of(window)
        self._document.changed.connect(self._follow_scene)

    def _follow_scene(self) -> None:
        """The inspector is out of the way, unless the scene's words point at its tab."""
        if self.on:
            slide = self._document.current
            self._window.inspector_card.setVisible(f"{slide.look.tab} tab" in slide.caption + slide.task)
            self._arrange()

    @property
    def tools_shown(self) -> bool:
        return not self._window.toolbar.isHidden()

    def toggle(self) -> None:
        window = self._window
        self.on = not self.on
        if self.on:
            self._had_inspector = not window.inspector_card.isHidden()
        window.inspector_card.setVisible(self._had_inspector and not self.on)
        self._follow_scene()
        window.setMinimumWidth(1 if self.on else 0)  # or the panels could push it off a narrow screen
        window.menuBar().setVisible(not self.on)
        self._strip.setVisible(self.on)
        self.show_tools(not self.on)
        for watched in (window, self._bar.editor, *self._panels):
            (watched.installEventFilter if self.on else watched.removeEventFilter)(self)
        if window.isFullScreen() != self.on:
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
        self._arrange()
        window.canvas.setFocus()
        window.commands.refresh()

    def show_tools(self, shown: bool) -> None:
        for part in (self._window.toolbar, self._window.sidebar_card):
            part.setVisible(shown)

    @cached_property
    def _strip(self) -> QWidget:
        window = self._window
        controls = ModelControls(window.session, window.commands, across=True)
        names = "hide", "fit", "present_tools", "inspector", "leave_present"
        buttons = row(*(button(window.commands[name], text=False) for name in names), spacing=3)
        strip, layout = holder(row(controls, buttons, spacing=14)), controls.layout()
        assert isinstance(layout, QBoxLayout)
        layout.setSpacing(16)
        layout.addStretch(1)
        for slider in controls.sliders.values():  # they take the spare room first, up to a handy length
            slider.slider.setMinimumWidth(40)
            slider.setMaximumWidth(400)
            layout.setStretchFactor(slider, 100)
        window.bottom.insertWidget(0, strip)
        return strip

    def _arrange(self) -> None:
        """Size the marks and type to the room that the panels leave. A wide screen has the caption at the side."""
        window, zoom = self._window, 1.0
        if not self.on:
            self._bar.arrange()
        else:
            room = window.width() - sum(panel.width() for panel in self._panels if not panel.isHidden())
            side = round(CAPTION_SHARE * room) if room > 1.2 * window.height() and self._bar.has_words else 0
            zoom = round(max(min((room - side) / PLAIN_WIDTH, window.height() / PLAIN_HEIGHT), 1.0), 1)
            self._bar.arrange(max(side // CAPTION_EMS if side else room // 56, TEXT_SIZE), side)
        window.canvas.show_picture(zoom=zoom)
        window.canvas.bubble.setFont(font(round(TEXT_SIZE * zoom)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange and not self._window.isFullScreen():
            self.toggle()  # the desktop has ended full screen
        elif event.type() in RESHAPING:
            self._arrange()
        return False
