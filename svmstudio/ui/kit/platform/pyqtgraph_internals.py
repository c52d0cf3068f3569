"""Whatever pyqtgraph does not document is used here alone."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QFont, QPainter, QPixmap
from shiboken6 import delete, isValid

from svmstudio.core.arrays import Floats

COLLECTION_SECONDS = 0.5


def draw_lines(painter: QPainter, lines: Floats) -> None:
    """Draw rows of (x₁, y₁, x₂, y₂) in one call, with no Python object for each."""
    array = PrimitiveArray(QLineF, 4)
    array.resize(len(lines))
    array.ndarray()[:] = lines
    painter.drawLines(*array.drawargs())


def draw_stamps(painter: QPainter, centres: Floats, stamp: QPixmap, scale: float) -> None:
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(centres))
    table = fragments.ndarray()
    table[:, :2] = centres
    table[:, 2:] = 0, 0, stamp.width(), stamp.height(), scale, scale, 0, 1  # source, scales, rotation, opacity
    painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]


def set_axis_name(axis: pg.AxisItem, rich_text: str, ink: str, face: QFont) -> None:
    axis.setLabel(rich_text, color=ink, siPrefixEnableRanges=())  # or a tick at 0.4 would read 400
    axis.label.setFont(face)
    axis.resizeEvent()  # centres the name


def inset_plot(widget: pg.PlotWidget, place: QRectF) -> None:
    """Confine a plot without axes to this part of its widget."""
    right, bottom = widget.width() - place.right(), widget.height() - place.bottom()
    widget.getPlotItem().layout.setContentsMargins(place.left(), place.top(), max(right, 0), max(bottom, 0))


def delete_leftovers_with(widget: pg.PlotWidget) -> None:
    """A plot builds its menu even when that is switched off, and leaves it without a parent."""
    plot = widget.getPlotItem()
    menu = plot.ctrlMenu
    plot.stateGroup.setParent(menu)
    widget.destroyed.connect(lambda: delete(menu) if isValid(menu) else None)


@contextmanager
def collecting_in_the_gui_thread() -> Iterator[None]:
    """Python's own collector must never find a Qt object to destroy.

    It may run in a worker, or inside a call for which Qt holds a lock that the destructor then waits for.
    """
    was_enabled = gc.isenabled()
    collector = GarbageCollector(interval=COLLECTION_SECONDS)
    try:
        yield
    finally:
        collector.timer.stop()
        del collector
        gc.collect()
        if was_enabled:
            gc.enable()
