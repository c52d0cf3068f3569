"""A plot of a few series with fixed ranges, small enough to stack in the inspector."""

from typing import Any

import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt

from svmstudio.ui.canvas.figure import style_axes
from svmstudio.ui.theme import Theme
from svmstudio.ui.widgets import describe


class SmallPlot(pg.PlotWidget):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__(enableMenu=False)
        describe(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(80, 40)
        self.setMouseEnabled(False, False)
        self.disableAutoRange()
        self.getAxis("left").setWidth(46)
        self.series: dict[str, pg.PlotCurveItem] = {}
        self._theme: Theme | None = None

    def wear(self, theme: Theme) -> None:
        if theme != self._theme:
            self._theme = theme
            style_axes(self, theme, 10)

    def draw(self, name: str, x: ArrayLike, y: ArrayLike, ink: Any, width: float = 1.6, join: str = "finite") -> None:
        """Replace one series. It has gaps where a value is not finite; `join="pairs"` draws separate segments."""
        if name not in self.series:
            self.series[name] = pg.PlotCurveItem(antialias=True)
            self.addItem(self.series[name])
        self.series[name].setData(x=x, y=y, pen=pg.mkPen(ink, width=width), connect=join)

    def span(self, side: str, ticks: dict[float, str], air: float = 0.1) -> None:
        """Label these values on the left or bottom axis, and show just their range."""
        low, high = min(ticks), max(ticks)
        self.getAxis(side).setTicks([list(ticks.items())])
        self.getAxis(side).setStyle(hideOverlappingLabels=False)
        (self.setYRange if side == "left" else self.setXRange)(low, high if high > low else low + 1, padding=air)
