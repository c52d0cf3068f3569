"""The legend under the plot has centred lines, in smaller type if they would not fit."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from svmstudio.language import tr
from svmstudio.ui.canvas.layers import LAYERS
from svmstudio.ui.canvas.panels import Panel
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.painting.strokes import Mark, draw_shapes, pen

LINE = 15  # pixels
type Entries = list[tuple[Mark, str]]  # one whose mark has the shape "none" is a remark
type Line = list[tuple[Mark, str, float]]  # each entry with its width


class _Style(NamedTuple):
    type_size: int
    mark_scale: float
    gap: int
    fills_gaps: bool  # whether a short entry may move up to an earlier line


ON_SCREEN, IN_PRINT = _Style(12, 1.0, 16, False), _Style(11, 0.75, 9, True)


def legend_entries(panels: list[Panel], with_marks: bool = True) -> Entries:
    """List what the layers draw, with the classes first. The remarks stay even without the marks."""
    pictures = [panel.picture for panel in panels]
    entries: Entries = []
    for layer in LAYERS:
        for picture in filter(layer.is_on, pictures):
            marks, texts = {mark for mark, _ in entries if mark.size}, {text for _, text in entries}
            entries += [(mark, text) for mark, text in layer.legend(picture) if mark not in marks and text not in texts]
    entries.sort(key=lambda entry: entry[0].fill not in pictures[0].theme.classes)
    if panels[0].shared:
        entries.append((Mark("none", 0), tr("every panel: {settings}", settings=panels[0].shared)))
    return [(mark, text) for mark, text in entries if with_marks or mark.shape == "none"]


def _indent(mark: Mark, style: _Style) -> float:
    return 0 if mark.shape == "none" else 18 * style.mark_scale + 1


def _width(line: Line) -> float:
    return sum(entry[2] for entry in line)


def _wrap(entries: Entries, width: float, style: _Style) -> list[Line]:
    metrics = QFontMetrics(font(style.type_size))
    lines: list[Line] = []
    for mark, text in entries:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, 480 if mark.shape == "none" else 240)
        needed = _indent(mark, style) + metrics.horizontalAdvance(text) + style.gap
        open_lines = lines if style.fills_gaps else lines[-1:]
        if (line := next((each for each in open_lines if _width(each) + needed <= width), None)) is None:
            lines.append(line := [])
        line.append((mark, text, needed))
    return lines


def printed_height(entries: Entries, width: float) -> int:
    return LINE * len(_wrap(entries, width, IN_PRINT))


def draw_legend(painter: QPainter, size: QSizeF, entries: Entries, picture: Picture) -> None:
    scale, style = picture.zoom, IN_PRINT if picture.for_print else ON_SCREEN
    while len(lines := _wrap(entries, size.width() / scale, style)) * LINE * scale > size.height() and scale > 0.4:
        scale *= 0.95
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(scale, scale)
    painter.setFont(font(style.type_size))
    for index, line in enumerate(lines):
        x = (size.width() / scale - _width(line) + style.gap) / 2
        y = size.height() / scale * (index + 0.5) / len(lines)
        for mark, text, needed in line:
            shrunk = mark._replace(size=mark.size * style.mark_scale, width=mark.width * style.mark_scale)
            draw_shapes(painter, [(x + 7 * style.mark_scale, y)], shrunk)
            painter.setPen(pen(picture.theme.ink if picture.for_print else picture.theme.muted))
            painter.drawText(QPointF(x + _indent(mark, style), y + 4), text)
            x += needed
    painter.restore()
