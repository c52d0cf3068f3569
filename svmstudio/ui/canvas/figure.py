"""The plot has panels, axes and a legend. It draws the frames that it is given, on screen or into an export."""

import html
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPicture, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from svmstudio.analysis.field import Bounds, View
from svmstudio.core.arrays import finish
from svmstudio.playground.scenes.scene import MAIN
from svmstudio.ui.canvas.layers.shading import covers_all
from svmstudio.ui.canvas.legend import Entries, draw_legend, legend_entries, printed_height
from svmstudio.ui.canvas.panels import Panel, lay_out, paint_panel, panels_of
from svmstudio.ui.canvas.picture import Overlay, Picture
from svmstudio.ui.canvas.ticks import DataAxis
from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.platform.pyqtgraph_internals import delete_leftovers_with, inset_plot, set_axis_name

MAX_NAME = 60  # characters of an axis's name, which fill the shorter side
EDGE, AXIS_HEIGHT, LEGEND_HEIGHT = 6, 35, 38  # pixels
PRINTED_AXIS, NAME_WIDTH = 30, 24  # pixels under a printed plot, and those beside its tick labels
MOST_LEGEND = 0.2  # of a printed figure's height


class Figure(pg.PlotWidget):
    """Its own plot covers the main model's panel, so that a script can add items there and move the view."""

    view_changed = Signal()

    def __init__(self, picture: Picture) -> None:
        super().__init__(enableMenu=False)
        self.picture = picture
        self._arranged: object = None
        self.panels: list[Panel] = []
        self.places: list[QRectF] = []  # of the panels, in this widget's coordinates
        self.axes: list[DataAxis] = []  # one under each column, and then one beside each row
        self.overlays: list[Overlay] = []  # drawn over the main model's layers; exports have none
        self.shared_overlays: list[Overlay] = []  # drawn over every panel, as over the main one
        self.cards: list[QWidget] = []  # that lie on it
        self._spare_axes: list[DataAxis] = []
        self._is_setting_range = False
        self._wanted: tuple[Bounds, bool] = View().bounds, False
        self._entries: Entries = []
        self._tight: tuple[int, int, int] | None = None  # pixels for the left axis, the lower one and the legend
        self._painted, self._legend = _Painted(self._paint_panels), _Painted(self._paint_legend)
        for item in (self._painted, self._legend):
            item.setZValue(-1)
            self.scene().addItem(item)
        delete_leftovers_with(self)
        self.showAxes(False)
        self.hideButtons()
        self.disableAutoRange()
        self.getViewBox().sigRangeChanged.connect(self._follow_plot)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # so that `drawBackground` can leave out what is covered
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # or the card beneath is repainted too
        self.show_picture()

    def show_picture(self, **changes: Any) -> None:
        """Redraw, with these fields of the picture replaced."""
        scene, view = changes.get("frame", self.picture.frame).scene, self.picture.view
        changes["theme"] = changes.get("theme", self.picture.theme).sided(scene.sides)
        self.picture = picture = replace(self.picture, **changes)
        scene = picture.frame.scene
        comparison = scene.whole.comparison
        style = picture.theme, picture.zoom, scene.axes, scene.scaling, scene.units, not scene.file_rows
        grid = len(comparison.panels), comparison.panels.index(MAIN), comparison.columns
        if (key := (style, grid, self.size(), self._tight)) != self._arranged:
            self._arranged = key
            self._arrange()
        if (fitted := _fitted(*self._wanted, self.places[0])) != view:
            self.picture = picture = replace(picture, view=fitted)
            self._show_ranges()
        self.panels = panels_of(picture)
        if (entries := legend_entries(self.panels)) != self._entries:
            self._entries = entries
            self._legend.update()
        self._painted.update()
        if fitted != view:
            self.view_changed.emit()

    def tighten(self, with_legend: bool) -> None:
        """Leave round the plot only the room that its present labels and legend need."""
        needed = printed_height(legend_entries(self.panels, with_legend), self.width() - EDGE)
        legend = min(needed, round(MOST_LEGEND * self.height())) + EDGE * bool(needed)
        for _ in range(2):  # since a larger plot can have other ticks
            widest = max(axis.widest_label() for axis in self.axes if axis.orientation == "left")
            self._tight = widest + NAME_WIDTH, PRINTED_AXIS, legend
            self.show_picture()

    def _arrange(self) -> None:
        theme, zoom, scene = self.picture.theme, self.picture.zoom, self.picture.frame.scene
        for_print = self.picture.for_print
        self.setBackground(theme.card)
        # The left axis has a fixed width, or longer tick labels would shift the picture.
        left = round(zoom * (58 if scene.units[1].kind in ("number", "percent") and not scene.file_rows else 84))
        under, legend = round(AXIS_HEIGHT * zoom), round(LEGEND_HEIGHT * zoom)
        left, under, legend = self._tight or (left, under, legend)
        room = QRectF(left, EDGE, max(self.width() - left - EDGE, 1), max(self.height() - EDGE - under - legend, 1))
        self.places = places = lay_out(room, scene.whole.comparison, zoom, for_print)
        self._painted.setGeometry(room.adjusted(-1, -1, 1, 1) if len(places) > 1 else room)
        inset_plot(self, places[scene.whole.comparison.panels.index(MAIN)])
        clear = round(EDGE * zoom / (2 if self._tight else 1))  # of the axis's name
        self._legend.setGeometry(
            QRectF(0, places[-1].bottom() + under + clear, self.width() - EDGE, max(legend - clear, 0))
        )
        lowest, first = {each.left(): each for each in places}, [each for each in places if each.left() == left]
        sides = [("bottom", QRectF(each.left(), each.bottom(), each.width(), under)) for each in lowest.values()]
        sides += [("left", QRectF(0, each.top(), left, each.height())) for each in first]
        self._use_axes([side for side, _ in sides])
        ink = theme.ink if for_print else theme.muted
        rule = pg.mkPen(theme.muted, width=0.8, cosmetic=False)  # or it would be one dot wide at any resolution
        for axis, (side, place) in zip(self.axes, sides, strict=True):
            number = int(side == "left")
            axis.read_as(scene, number, zoom)
            axis.setPen(rule if for_print else theme.border)
            axis.setTickPen(rule if for_print else theme.faint)
            axis.setTextPen(ink)
            axis.setStyle(tickFont=font(round(11 * zoom)), tickLength=-4, maxTickLevel=0)
            (axis.setWidth if number else axis.setHeight)(left if number else under)
            axis.setGeometry(place)
            set_axis_name(axis, html.escape(scene.axes[number][:MAX_NAME]), ink, font(round(12 * zoom)))
        self._show_ranges()

    def _use_axes(self, sides: list[str]) -> None:
        """Spare ones are hidden, since Qt's index of the scene can outlive an item that is removed."""
        spare, self.axes = [*self.axes, *self._spare_axes], []
        for side in sides:
            if axis := next((each for each in spare if each.orientation == side), None):
                spare.remove(axis)
            else:
                self.scene().addItem(axis := DataAxis(side))
            self.axes.append(axis)
        self._spare_axes = spare
        for axis in (*self.axes, *spare):
            axis.setVisible(axis in self.axes)

    def _show_ranges(self) -> None:
        bounds = self.picture.view.bounds
        for axis in self.axes:
            axis.setRange(*(bounds[2:] if axis.orientation == "left" else bounds[:2]))
        self._is_setting_range = True
        self.getViewBox().setRange(xRange=bounds[:2], yRange=bounds[2:], padding=0)
        self._is_setting_range = False

    def _follow_plot(self) -> None:
        if not self._is_setting_range:
            (left, right), (bottom, top) = self.viewRange()
            self.show_bounds((left, right, bottom, top), self._wanted[1])

    def show_bounds(self, bounds: Bounds, own_scales: bool = False) -> None:
        """Show at least this much of the plane, now and after any resize."""
        self._wanted = bounds, own_scales
        self.show_picture()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:
            self.show_picture()

    @property
    def origin(self) -> QPointF:
        """Return the top left corner of the main model's panel, in this widget's coordinates."""
        return self.places[self.picture.frame.scene.whole.comparison.panels.index(MAIN)].topLeft()

    @property
    def legend_place(self) -> QRectF:
        return QRectF(self._legend.geometry())

    def recorded_axes(self) -> QPicture:
        """Return the axes as drawing commands, which any thread can replay."""
        recording, area = QPicture(), QRectF(self.viewport().rect())
        for item in (self._painted, self._legend):
            item.hide()
        with QPainter(recording) as painter:
            self.scene().render(painter, area, area)
        for item in (self._painted, self._legend):
            item.show()
        return recording

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        bare = QRegion(QRectF(rect).toAlignedRect())
        for panel, place in zip(self.panels, self.places, strict=True):
            if self._painted.isVisible() and covers_all(panel.picture):
                bare -= QRegion(place.toRect().adjusted(3, 3, -3, -3))
        painter.save()
        painter.setClipRegion(bare)
        painter.fillRect(rect, self.backgroundBrush())
        painter.restore()

    def _paint_panels(self, painter: QPainter) -> None:
        cards = [QRectF(card.geometry()) for card in self.cards if card.isVisible()]
        for panel, place in zip(self.panels, self.places, strict=True):
            own = self.overlays if panel.picture.panel in (None, MAIN) else []
            shared = self.shared_overlays if own or not self.picture.frame.scene.along_f else []  # f differs by panel
            main = replace(self.picture, zoom=panel.picture.zoom, label_boxes=panel.picture.label_boxes)
            overlays = [partial(_over, draw, main) for draw in (*own, *shared)]
            painter.save()
            painter.translate(place.topLeft() - self._painted.pos())
            finish(paint_panel(painter, panel, overlays, (card.translated(-place.topLeft()) for card in cards)))
            painter.restore()

    def _paint_legend(self, painter: QPainter) -> None:
        draw_legend(painter, self._legend.size(), self._entries, self.picture)


def _over(draw: Overlay, main: Picture, painter: QPainter, _: Picture) -> None:
    draw(painter, main)


def _fitted(bounds: Bounds, own_scales: bool, place: QRectF) -> View:
    """Widen one side of the bounds about its middle, until both axes have one scale."""
    size, sides = np.array(place.size().toTuple()), np.reshape(bounds, (2, 2))
    if not own_scales:
        spans = sides[:, 1] - sides[:, 0]
        sides = sides + np.outer((spans / size).max() * size - spans, (-0.5, 0.5))
    left, right, bottom, top = sides.ravel().tolist()
    return View((left, right, bottom, top), place.width(), place.height())


class _Painted(pg.GraphicsWidget):
    """A function paints this rectangle of the plot, in pixels."""

    def __init__(self, paint: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._paint = paint

    def boundingRect(self) -> QRectF:
        return QRectF(QPointF(), self.size())

    def paint(self, painter: QPainter, *_: object) -> None:
        self._paint(painter)
