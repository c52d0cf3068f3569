"""An axis shows its ticks in the data's own units, whatever the solver's are."""

import pyqtgraph as pg

from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.units import ticks

ROOM_ACROSS, ROOM_UP = 80, 55  # pixels for each tick, before the zoom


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
        found = ticks(unit, low * scale + mean, high * scale + mean, max(size / (self._room * zoom), 5))
        self._labels = {(value - mean) / scale: text for value, text in found.items()}
        return [(1.0, list(self._labels))]

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        return [self._labels.get(value, "") for value in values]
