"""The axes of this chart are settings, which pointing and the arrow keys set."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from svmstudio.core.arrays import Floats
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_marks
from svmstudio.ui.kit.painting.theme import Theme, colour
from svmstudio.ui.kit.widgets import ARROWS
from svmstudio.ui.kit.widgets.chart import FULL_HEIGHT, Axis, Chart, Painting, logarithmic, spanning
from svmstudio.ui.state.context import Context

FADE_MS = 250  # a picture that is replaced sooner than this does not blink
FADED = 0.35


def place_of(name: str, values: ArrayLike) -> Floats:
    return np.asarray(values, float) if name == "degree" else np.log10(values)


def with_settings(scene: Scene, values: dict[str, float]) -> Scene:
    scene = edits.with_finite_C(scene, values["C"]) if "C" in values else scene
    return edits.configure(scene, **{name: round(each) if name == "degree" else each for name, each in values.items()})


def ring(theme: Theme) -> Mark:
    return Mark("circle", 13, None, theme.accent, 2.2)


class SettingChart(Chart):
    def __init__(self, context: Context, title: str, names: tuple[str, ...]) -> None:
        """`names` are those of the setting across and, if there is one, of the setting up."""
        super().__init__(
            context.appearance, title, tr("Click, drag or use the arrows to change the setting"), FULL_HEIGHT
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor if len(names) == 1 else Qt.CursorShape.CrossCursor)
        self._session = context.session
        self._names = names
        self._stops: list[Floats] = []  # the places at which each setting was measured
        self._opacity = 1.0
        self._fading = QTimer(self, singleShot=True, interval=FADE_MS)
        self._fading.timeout.connect(partial(self._set_opacity, FADED))
        self.pointed.connect(self._choose)

    def plot(self, values: list[Floats], paint: Painting, up: Axis | None = None, air: float = 0.04) -> None:
        """`values` are those that were measured of each setting."""
        self._stops = list(map(place_of, self._names, values, strict=True))
        axes = [
            spanning({each: f"{each:g}" for each in stops.tolist()}, air)
            if name == "degree"
            else logarithmic(stops[0], stops[-1], air)
            for name, stops in zip(self._names, self._stops, strict=True)
        ]
        self._fading.stop()
        self._opacity = 1.0
        self.display(axes[0], up or axes[1], partial(self._paint_with_cursor, paint))

    def fade(self) -> None:
        """Mark the picture as that of an earlier scene."""
        if not self._fading.isActive() and self._opacity == 1:
            self._fading.start()

    def _set_opacity(self, opacity: float) -> None:
        self._opacity = opacity
        self.update()

    def nearest(self, place: Floats) -> list[int]:
        """Return the index of the nearest value of each setting."""
        return [int(np.abs(stops - at).argmin()) for stops, at in zip(self._stops, place, strict=False)]

    @property
    def _cursor(self) -> Floats:
        specification = self._session.scene.specification
        return np.array([place_of(name, getattr(specification, name)) for name in self._names])

    def _paint_with_cursor(self, paint: Painting, painter: QPainter, plane: Plane) -> None:
        painter.setOpacity(self._opacity)
        paint(painter, plane)
        painter.setOpacity(1)
        pixel = plane.to_pixels(np.resize(self._cursor.clip(-999, 999), 2))
        width = 3.5 if self.hasFocus() else 2.0
        if len(self._names) == 1:
            painter.fillRect(QRectF(pixel[0] - width / 2, 0, width, plane.view.height), colour(plane.theme.accent))
        else:
            mark = ring(plane.theme)._replace(width=width)
            for each in (mark._replace(edge=plane.theme.card, width=width + 2.5), mark):  # to stand out on any colour
                draw_marks(painter, plane, pixel[None], each)

    def _choose(self, place: Floats) -> None:
        values = {}
        for name, stops, at in zip(self._names, self._stops, place, strict=False):
            within = float(np.clip(at, stops[0], stops[-1]))
            values[name] = within if name == "degree" else float(f"{10**within:.3g}")
        self._session.adjust(with_settings(self._session.scene, values), live=True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._session.end_gesture()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = ARROWS.get(Qt.Key(event.key()), ())[: len(self._stops)]
        if not any(steps):
            event.ignore()
            return
        place = self._cursor
        for axis, index in enumerate(self.nearest(place.clip(-999, 999))):
            if steps[axis]:
                place[axis] = self._stops[axis].take(index + steps[axis], mode="clip")
        self._choose(place)
        self._session.end_gesture()
