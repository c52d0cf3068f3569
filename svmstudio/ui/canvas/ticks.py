"""An axis shows its ticks in the data's own units, whatever the solver's are."""

from itertools import pairwise

import pyqtgraph as pg
from PySide6.QtGui import QFontMetrics

from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.units import ticks

ROOM_ACROSS, ROOM_UP = 80, 55  # pixels for each tick, before the zoom
CLEAR = 5  # pixels between two labels
SEVERAL = 4  # ticks, which an axis has if their labels fit


class DataAxis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        super().__init__(side)
        self._room = ROOM_ACROSS if side == "bottom" else ROOM_UP
        self._reading = AxisUnit(), 0.0, 1.0, 1.0
        self._labels: dict[float, str] = {}

    def read_as(self, scene: Scene, axis: int, zoom: float) -> None:
        mean, scale = (scene.scaling.mean[axis], scene.scaling.scale[axis]) if scene.scaling else (0.0, 1.0)
        self._reading = scene.units[axis], mean, scale, zoom

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        unit, mean, scale, zoom = self._reading
        low, high, usual = low * scale + mean, high * scale + mean, max(size / (self._room * zoom), 5)
        found: dict[float, str] = {}
        for most in (2, 3, usual, 1.5 * usual, 2.5 * usual):
            finer = ticks(unit, low, high, most)
            if len(found) > 1 and self._crowd(finer, size / (high - low)):
                break
            found = finer
            if most >= usual and len(found) >= SEVERAL:
                break
        self._labels = {(value - mean) / scale: text for value, text in found.items()}
        return [(1.0, list(self._labels))]

    def _crowd(self, labels: dict[float, str], pixels_per_unit: float) -> bool:
        """Say whether two neighbours would all but touch."""
        metrics = QFontMetrics(self.style["tickFont"])
        extent = metrics.horizontalAdvance if self.orientation == "bottom" else lambda _: metrics.ascent()
        return any(
            (second - first) * pixels_per_unit < (extent(labels[first]) + extent(labels[second])) / 2 + CLEAR
            for first, second in pairwise(labels)
        )

    def widest_label(self) -> int:
        """Return the width in pixels of an upright axis's longest label."""
        low, high = self.range
        self.tickValues(low, high, self.geometry().height())
        return max(map(QFontMetrics(self.style["tickFont"]).horizontalAdvance, self._labels.values()), default=0)

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        return [self._labels.get(value, "") for value in values]
