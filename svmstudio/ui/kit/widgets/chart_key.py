"""A chart's key stands above it, and says what its marks and its colours mean."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.painting.strokes import Mark, draw_shapes, pen
from svmstudio.ui.kit.painting.theme import Theme

TEXT, LINE = 11, 16  # pixels
SWATCH, GAP = 20, 10
BAR, LONGEST_BAR = 9, 320
BESIDE = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class ColourScale(NamedTuple):
    name: str
    colours: Sequence[QColor]  # equal stretches of the bar, from the left
    ticks: dict[float, str]  # by the share of its length


def stroke_mark(ink: str, width: float = 2.0, dashed: bool = False) -> Mark:
    """Return the mark that stands for a curve."""
    return Mark("dashes" if dashed else "line", SWATCH - 4, None, ink, width)


class Key(NamedTuple):
    marks: Mapping[str, Mark] = frozendict()
    scale: ColourScale | None = None

    def _boxes(self, width: float) -> Iterator[QRectF]:
        """Give each mark and its name a place, in as many lines as they need."""
        metrics, left, top = QFontMetrics(font(TEXT)), 0, 3 * LINE if self.scale else 0
        for name in self.marks:
            needed = SWATCH + metrics.horizontalAdvance(name) + GAP
            if left and left + needed - GAP > width:
                left, top = 0, top + LINE
            yield QRectF(left, top, needed, LINE)
            left += needed

    def height(self, width: float) -> float:
        return max((box.bottom() + 4 for box in self._boxes(width)), default=3 * LINE if self.scale else 0)

    def paint(self, painter: QPainter, theme: Theme, width: float) -> None:
        painter.setFont(font(TEXT))
        if self.scale:
            _paint_scale(painter, theme, self.scale, min(width, LONGEST_BAR))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for (name, mark), box in zip(self.marks.items(), self._boxes(width), strict=True):
            draw_shapes(painter, [(box.left() + SWATCH / 2 - 2, box.center().y())], mark)
            painter.setPen(pen(theme.ink))
            painter.drawText(box.adjusted(SWATCH, 0, 0, 0), BESIDE, name)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _paint_scale(painter: QPainter, theme: Theme, scale: ColourScale, width: float) -> None:
    for place, ink in enumerate(scale.colours):  # each runs to the end, so that no seam shows
        left = width * place / len(scale.colours)
        painter.fillRect(QRectF(left, LINE + 1, width - left, BAR), ink)
    painter.setPen(pen(theme.muted))
    painter.drawText(QRectF(0, 0, width, LINE), BESIDE, scale.name)
    for share, text in scale.ticks.items():
        needed = painter.fontMetrics().horizontalAdvance(text) + 2
        painter.fillRect(QRectF(share * (width - 1), LINE + 1 + BAR, 1, 3), QColor(theme.faint))
        left = min(max(share * width - needed / 2, 0), width - needed)
        painter.drawText(QRectF(left, LINE + BAR + 3, needed, LINE), BESIDE, text)
