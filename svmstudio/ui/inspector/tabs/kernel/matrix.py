"""Draw the Gram matrix. A cell is a pair of points, which the user can point at or choose."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter

from svmstudio.analysis.gram import Gram
from svmstudio.core.arrays import Floats, Indices
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import number
from svmstudio.ui.kit.painting.appearance import Appearance
from svmstudio.ui.kit.painting.strokes import Plane, pen
from svmstudio.ui.kit.painting.theme import colour, tint
from svmstudio.ui.kit.widgets import ARROWS
from svmstudio.ui.kit.widgets.chart import Axis, Chart, Notes
from svmstudio.ui.kit.widgets.chart_key import ColourScale, Key

LEAST_HEIGHT = 220  # pixels
STRIP = 0.03  # of the matrix's side: the class colours along two of its edges
MOST_NUMBERED = 12


class GramPicture(Chart):
    hovered = Signal()
    chosen = Signal(object)  # two rows of the scene

    def __init__(self, appearance: Appearance) -> None:
        tip = tr(
            "K for every two points, by class: stronger is larger, red is negative. Click or use the arrows to choose."
        )
        super().__init__(appearance, tr("Gram matrix"), tip, LEAST_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._rows: Indices = np.empty(0, int)
        self._marked = self._rows
        self._cell = np.zeros(2, int)  # its column, and its line from the top
        self.pair: Indices | None = None  # under the pointer

    def show_gram(self, gram: Gram, scene: Scene) -> None:
        self._rows, count, theme = gram.rows, len(gram.rows), self._appearance.theme
        paper, plus, minus = (np.array(QColor(name).getRgb()) for name in (theme.card, theme.ink, theme.warning))
        # Against the 98th percentile, or one far point of a polynomial kernel would bleach all the others.
        strongest = float(np.quantile(np.abs(gram.matrix), 0.98)) or 1.0
        level = np.clip(gram.matrix / strongest, -1, 1)[..., None]
        pixels = (paper + np.abs(level) * (np.where(level > 0, plus, minus) - paper)).astype(np.uint8)
        image = QImage(pixels.data, count, count, QImage.Format.Format_RGBA8888).copy()
        numbers = scene.number(gram.rows)
        ticks = {place + 0.5: str(each) for place, each in enumerate(numbers)} if count <= MOST_NUMBERED else {}
        paint = partial(self._paint_cells, image, int((scene.training.y[gram.rows] > 0).sum()))
        self.display(Axis(-STRIP * count, count, ticks), Axis(count, -STRIP * count, ticks), paint)
        lowest = -1 if level.min() < 0 else 0
        colours = [
            tint(theme, theme.ink if each > 0 else theme.warning, abs(each)) for each in np.linspace(lowest, 1, 48)
        ]
        labels = {share: number(strongest * (lowest + share * (1 - lowest))) for share in (0.0, 0.5, 1.0)}
        key = Key(scale=ColourScale("K(x, z)", colours, labels))
        self.annotate(Notes(tr("Point x"), tr("Point z"), partial(_read, gram, numbers), key))

    def mark(self, selection: Indices) -> None:
        self._marked = np.flatnonzero(np.isin(self._rows, selection))
        self.update()

    def _paint_cells(self, image: QImage, positives: int, painter: QPainter, plane: Plane) -> None:
        theme, count = plane.theme, image.width()

        def box(left: float, top: float, width: float, height: float) -> QRectF:
            (x, y), (across, down) = plane.to_pixels(np.array([left, top])), np.abs(plane.pixels_per_unit)
            return QRectF(x, y, width * across, height * down)

        painter.drawImage(whole := box(0, 0, count, count), image)
        outside = -STRIP * count, 0.7 * STRIP * count
        strips = [(0, positives, *outside, colour(theme.positive))]
        strips.append((positives, count - positives, *outside, colour(theme.negative)))
        strips += [(place, 1, 0, count, colour(theme.accent, 0.45)) for place in self._marked.tolist()]
        for start, length, offset, depth, ink in strips:
            painter.fillRect(box(start, offset, length, depth), ink)
            painter.fillRect(box(offset, start, depth, length), ink)
        painter.setPen(pen(theme.accent, 3) if self.hasFocus() else pen(theme.border))
        painter.drawRect(whole)

    def _go_to(self, cell: np.ndarray) -> Indices:
        self._cell = np.clip(cell, 0, len(self._rows) - 1).astype(int)
        return self._rows[self._cell]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if len(self._rows):
            self.pair = self._go_to(self.place_at(event.position()))
            self.hovered.emit()
            if event.buttons() & Qt.MouseButton.LeftButton:
                self.chosen.emit(self.pair)

    mousePressEvent = mouseMoveEvent

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.pair = None
        self.hovered.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (direction := ARROWS.get(Qt.Key(event.key()))) and len(self._rows):
            self.chosen.emit(self._go_to(self._cell + np.array(direction) * (1, -1)))
        else:
            event.ignore()


def _read(gram: Gram, numbers: Indices, place: Floats) -> list[str]:
    x, z = np.clip(place, 0, len(numbers) - 1).astype(int).tolist()
    return [f"K(#{numbers[x]}, #{numbers[z]}) = {number(gram.matrix[x, z])}"]
