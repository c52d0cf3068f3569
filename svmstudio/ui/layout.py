"""Place and size the parts of the window, at the desk and in Present."""

from bisect import bisect_left
from functools import cached_property
from typing import TypeGuard, cast

from PySide6.QtCore import QChildEvent, QCoreApplication, QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QMainWindow, QMessageBox, QToolButton, QWidget

from svmstudio.playground.scenes.slide import HALF_IN_PRESENT, MOST_STAGE, USUAL_STAGE
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.controls.machines import MachineStrip
from svmstudio.ui.controls.sidebar import SIDEBAR_WIDTH
from svmstudio.ui.controls.toolbar import PresentStrip, Toolbar
from svmstudio.ui.deck.caption_bar import CaptionBar
from svmstudio.ui.deck.result_line import ResultLine
from svmstudio.ui.kit.painting.appearance import TEXT_SIZE
from svmstudio.ui.kit.painting.zoom import set_zoom, type_size
from svmstudio.ui.kit.widgets import card, column, holder, row
from svmstudio.ui.kit.widgets.divider import Divider
from svmstudio.ui.state.context import Context

INSPECTOR_WIDTH, TAB_HEIGHT = 372, 560  # that six titles, and the tallest tab, need at the usual size
INSPECTOR_SHARE, WIDEST_INSPECTOR = 0.32, 480  # of the window's width, and in pixels, unless it is on the stage
CAPTION_HEIGHT, EDITOR_HEIGHT = 245, 320  # pixels that the card may take, however low the window
PRESENTED_WIDTH, PRESENTED_HEIGHT = 900, 640  # Present is scaled so that the screen holds at least this much
NARROWEST_CANVAS, CANVAS_ZOOM = 370, 1.15  # pixels; and how much larger marks are than type, in Present
CAPTION_SIZE, SMALLEST_CAPTION = 16, 12  # pixels in Present, before its scale
CAPTION_SHARE = 0.42  # of the height, past which the type gets smaller
TALL_CAPTION = 0.2  # of the height, from which a caption may stand beside the plot
CAPTION_WIDTH, NARROWEST_CAPTION = 420, 310  # pixels beside the plot, before the scale
CAPTION_ACROSS = 0.43  # of the room's width, at most
WORTH_MOVING = 1.2  # how much larger the plot must get by that
BOTTOM_HEIGHT, TOOLBAR_HEIGHT = 100, 36  # pixels, at most; measured ones would move the caption as buttons come and go
ROUND_THE_PLOT = 80, 120  # pixels across and down for its axes, legend and result, before the scale
UNBOUNDED = 2**24 - 1  # the largest size of a widget
LEAST_SIZE = QSize(1016, 540)
NESTING = 8  # layouts within layouts, at most


def _pops_up(child: QObject) -> TypeGuard[QWidget]:
    return isinstance(child, QMessageBox) or (isinstance(child, QWidget) and child.windowType() == Qt.WindowType.Popup)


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
        self._session = context.session
        self._canvas = canvas
        self._caption_bar = caption_bar
        self._sidebar = sidebar
        self._is_laid_out_to_present = False
        self.toolbar = Toolbar(context.commands)
        self.sidebar_card = card(row(sidebar))
        self.inspector_card = card(column(inspector, margin=8))
        self.divider = Divider(context.appearance)
        self.machines = MachineStrip(context)
        self.result = ResultLine(self._session)
        plot = column(canvas, self.result, self.machines, spacing=0, margin=4)
        self._captioned = column(card(plot), caption_bar)
        centre = column(self._captioned, welcome)
        for layout in (plot, self._captioned, centre):
            layout.setStretch(0, 1)
        stage = row(centre, self.divider, self.inspector_card, spacing=0)
        stage.setStretch(0, 1)
        middle = row(self.sidebar_card, stage)
        middle.setStretch(1, 1)
        self._bottom = column(timeline, margin=5)
        self._bottom_card = card(self._bottom)
        whole = column(self.toolbar, middle, self._bottom_card)
        whole.setStretch(1, 1)
        whole.setContentsMargins(8, 4, 8, 8)
        window.setCentralWidget(holder(whole))
        window.setMinimumSize(LEAST_SIZE)
        for host in (window, canvas):  # of popups
            host.installEventFilter(self)
        self._session.arrangement_changed.connect(self._arrange)
        self._session.look_changed.connect(self._fit)
        self.divider.dragged.connect(self._drag_divider)
        caption_bar.reshaped.connect(self._fit)
        caption_bar.reshaped.connect(lambda: welcome.hide() if caption_bar.writing else None)

    def place_under(self, command: str) -> QPoint:
        """Return the place for a menu, which is under the command's button if that shows."""
        for widget in self._context.commands[command].associatedObjects():
            if isinstance(widget, QToolButton) and widget.isVisible():
                return widget.mapToGlobal(widget.rect().bottomLeft())
        return self._canvas.mapToGlobal(QPoint())

    @cached_property
    def _strip(self) -> QWidget:
        self._bottom.insertWidget(0, strip := PresentStrip(self._context))
        return strip

    def _arrange(self) -> None:
        arrangement = self._session.arrangement
        for part in (self.inspector_card, self.divider):
            part.setVisible(arrangement.inspector)
        for tools in (self.toolbar, self.sidebar_card):
            tools.setVisible(arrangement.tools)
        if arrangement.presenting != self._is_laid_out_to_present:
            self._present(arrangement.presenting)
        self._fit()

    def _present(self, on: bool) -> None:
        window = self._window
        self._is_laid_out_to_present = on
        window.setMinimumSize(QSize(1, 1) if on else LEAST_SIZE)  # or it could be pushed off a narrow screen
        window.menuBar().setVisible(not on)
        self._strip.setVisible(on)
        if window.isFullScreen() != on:
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
        self._canvas.setFocus()

    @property
    def _presenting(self) -> bool:
        return self._session.arrangement.presenting

    @property
    def _room(self) -> int:
        """Return the width that the canvas and the tab share."""
        return self._window.width() - 22 - (0 if self.sidebar_card.isHidden() else self._sidebar.maximumWidth() + 8)

    def _drag_divider(self, x: int) -> None:
        width = self.inspector_card.mapToGlobal(self.inspector_card.rect().topRight()).x() - x
        is_staged = width > 1.05 * self._usual_width
        share = round(min(max(width / self._room, 0.01), MOST_STAGE), 3)
        self._session.set_look(stage=share if is_staged or self._presenting else 0.0)

    @property
    def _usual_width(self) -> int:
        """Return that of the inspector, when it is not on the stage."""
        if self._presenting:
            return round(INSPECTOR_WIDTH * self._scale)
        return min(max(round(INSPECTOR_SHARE * self._window.width()), INSPECTOR_WIDTH), WIDEST_INSPECTOR)

    @property
    def _scale(self) -> float:
        if not self._presenting:
            return 1.0
        across = self._window.width() / (PRESENTED_WIDTH + (0 if self.sidebar_card.isHidden() else SIDEBAR_WIDTH))
        return max(type_size(min(across, self._window.height() / PRESENTED_HEIGHT)) / TEXT_SIZE, 1.0)

    def _fit(self) -> None:
        """In Present everything has one scale. At the desk only a tab on the stage grows."""
        window, look, scale = self._window, self._session.look, self._scale
        if self._session.arrangement.tools:
            self._sidebar.setFixedWidth(round(SIDEBAR_WIDTH * scale))
            for tools in (self.toolbar, self.sidebar_card):
                set_zoom(tools, scale)
        share = look.stage or (USUAL_STAGE if self._presenting and look.tab in HALF_IN_PRESENT else 0.0)
        width = max(min(round(share * self._room), self._room - NARROWEST_CANVAS), self._usual_width)
        self.inspector_card.setFixedWidth(width)
        grown = min(width / INSPECTOR_WIDTH, (window.height() - 130) / TAB_HEIGHT) if share else 1.0
        if self._session.arrangement.inspector:  # restyling its tabs is most of the cost of entering Present
            set_zoom(self.inspector_card, scale if self._presenting else max(grown - 0.5 / TEXT_SIZE, 1.0))
        for part in (self._bottom_card, self.machines, self.result, *filter(_pops_up, window.children())):
            set_zoom(part, scale)
        self._canvas.set_zoom(round(scale * CANVAS_ZOOM, 2) if self._presenting else 1.0)
        room = self._room - (width if self._session.arrangement.inspector else 0)
        if self._presenting:
            self._present_caption(room)
        else:
            least = EDITOR_HEIGHT if self._caption_bar.writing else CAPTION_HEIGHT
            self._place_caption(TEXT_SIZE, room, max(window.height() - 450, least))

    def _present_caption(self, room: int) -> None:
        """A tall caption stands beside the plot, if it fits there and that leaves the plot larger."""
        scale, screen, bar = self._scale, self._window.height(), self._caption_bar
        sizes = range(round(CAPTION_SIZE * scale), round(SMALLEST_CAPTION * scale) - 1, -1)

        def fitted(width: int, height: float) -> tuple[int, float]:
            """Return the largest type that fits, or else the smallest, and the card's height in it."""
            place = bisect_left(sizes, True, key=lambda size: bar.height_needed(size, scale, width) <= height)
            size = sizes[min(place, len(sizes) - 1)]
            return size, bar.height_needed(size, scale, width)

        height = screen - (BOTTOM_HEIGHT + (0 if self.toolbar.isHidden() else TOOLBAR_HEIGHT)) * scale
        pixels, needed = fitted(room, CAPTION_SHARE * screen)
        width = round(min(CAPTION_WIDTH * scale, CAPTION_ACROSS * room))
        is_larger = self._plot_size(room - width, height) > WORTH_MOVING * self._plot_size(room, height - needed)
        if needed > TALL_CAPTION * screen and is_larger and width >= NARROWEST_CAPTION * scale and not bar.writing:
            size, tall = fitted(width, height)
            if tall <= height or needed > screen / 2:
                self._place_caption(size, width, screen, is_beside=True)
                return
        self._place_caption(pixels, room, screen // 2)

    def _plot_size(self, width: float, height: float) -> float:
        """Return how large the scene's prepared view would be drawn. Later edits must not move the caption."""
        slide = self._context.document.shown.page.prepared
        left, right, bottom, top = slide.look.view or slide.scene.bounds()
        spans = (3, 2) if slide.look.has_own_scales(slide.scene) else (right - left, top - bottom)
        sides = zip((width, height), ROUND_THE_PLOT, spans, strict=True)
        return min((side - edge * self._scale) / span for side, edge, span in sides)

    def _place_caption(self, pixels: int, width: int, height: int, is_beside: bool = False) -> None:
        """Beside the plot it is on the left, so that Next stays where it was."""
        direction = QBoxLayout.Direction
        self._captioned.setDirection(direction.RightToLeft if is_beside else direction.TopToBottom)
        self._caption_bar.setMinimumWidth(width * is_beside)
        self._caption_bar.setMaximumSize(width if is_beside else UNBOUNDED, height)
        self._caption_bar.arrange(pixels, self._scale, width)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ChildPolished and _pops_up(child := cast(QChildEvent, event).child()):
            set_zoom(child, self._scale)
        elif watched is not self._window:
            return False
        elif event.type() == QEvent.Type.WindowStateChange and self._presenting and not self._window.isFullScreen():
            self._session.arrange(self._session.arrangement.at_the_desk())  # the desktop has ended full screen
        elif event.type() == QEvent.Type.Resize:
            self._fit()
        elif event.type() == QEvent.Type.UpdateRequest:
            for _ in range(NESTING):  # a change climbs one layout in each turn, and would be painted half-way
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return False
