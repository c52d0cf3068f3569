"""Turn a picture into the panels that are drawn: one, or one for each model side by side."""

import math
import textwrap
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from svmstudio.core.arrays import Work
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import MAIN, ComparedModel, Comparison
from svmstudio.playground.solving.compared import Summary, no_optimum, view_in
from svmstudio.playground.solving.comparisons import INFLUENCE, Comparisons
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.compared import facts, model_name
from svmstudio.ui.canvas.layers import LAYERS
from svmstudio.ui.canvas.picture import Overlay, Picture
from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.painting.strokes import pen

HEADING, GAP = 50, 8  # pixels above a panel and between two, before the zoom
WIDE, WIDE_HEADING = 280, 37  # a panel this wide has its numbers on one line
NARROW, NARROW_HEADING = 180, 19  # in print, a narrower panel has its name alone
ROW_BONUS = 1.25  # a row is broken only for panels this much larger
SHORT_LINE = 24  # characters, which fit above any panel
TALLEST = 1.3  # of a panel, over its width
FULL_SIZE, SMALLEST_MARKS = 420, 0.62  # the side in pixels from which marks have their usual size; their least share
OF_A_MACHINE = frozenset({INFLUENCE, "hulls", "w", "many_lines"})  # the layers that mean nothing for a vote


class Panel(NamedTuple):
    picture: Picture
    name: str = ""
    facts: tuple[str, ...] = ()
    zoom: float = 1.0  # of its heading
    is_marked: bool = False  # as the main model, which only the window does
    shared: str = ""  # the settings that its name leaves out


def heading_height(width: float, zoom: float, for_print: bool = False) -> int:
    return round(zoom * (NARROW_HEADING, WIDE_HEADING, HEADING)[_lines_of_numbers(width / zoom, for_print)])


def _lines_of_numbers(width: float, for_print: bool) -> int:
    return 1 if width >= WIDE else 0 if for_print and width < NARROW else 2


def lay_out(room: QRectF, comparison: Comparison, zoom: float, for_print: bool = False) -> list[QRectF]:
    """Return each panel's place, row by row, in whole pixels. All have one size."""
    count, gap = len(comparison.panels), round(GAP * zoom)
    if count == 1:
        return [room]

    def size(columns: int) -> QSizeF:
        width, rows = (room.width() + gap) // columns - gap, math.ceil(count / columns)
        height = min(room.height() // rows - heading_height(width, zoom, for_print), int(TALLEST * width))
        return QSizeF(max(width, 1), max(height, 1))

    def merit(columns: int) -> float:
        return min(size(columns).width() / TALLEST, size(columns).height()) * (
            ROW_BONUS if columns == comparison.columns else 1
        )

    is_grid = 0 < comparison.columns < count
    columns = comparison.columns if is_grid else max(range(1, count + 1), key=merit)
    each = size(columns)
    heading = heading_height(each.width(), zoom, for_print)
    down = each.height() + heading
    top = room.top() + heading + (room.height() - math.ceil(count / columns) * down) // 2
    return [
        QRectF(QPointF(room.left() + place % columns * (each.width() + gap), top + place // columns * down), each)
        for place in range(count)
    ]


def panels_of(picture: Picture) -> list[Panel]:
    models = picture.frame.scene.whole.comparison.panels
    if len(models) == 1:
        return [Panel(_as_drawn(picture))]
    panels = [_panel(picture, model, place) for place, model in enumerate(models)]
    return _named_briefly(panels) if picture.for_print else panels


def _named_briefly(panels: list[Panel]) -> list[Panel]:
    """Leave to the legend the settings that all the names share."""
    names = [panel.name.split(", ") for panel in panels]
    shared = [part for part in names[0] if all(part in name for name in names)]
    return [
        panel._replace(
            name=", ".join(part for part in name if part not in shared) or panel.name, shared=", ".join(shared)
        )
        for panel, name in zip(panels, names, strict=True)
    ]


def _as_drawn(picture: Picture) -> Picture:
    """Several classes show their vote alone, unless something asks for one machine."""
    frame, comparisons = picture.frame, picture.comparisons
    is_asked = picture.of_machine or picture.guesses or comparisons.what_if or picture.layers & OF_A_MACHINE
    if not (frame.vote and frame.vote.predicted is not None and frame.is_of_whole) or is_asked:
        return picture
    whole = frame.scene.whole
    return replace(picture, frame=Frame(whole, vote=frame.vote), theme=picture.theme.sided(whole.sides))


def _panel(main: Picture, model: ComparedModel, place: int) -> Panel:
    frame, comparisons = main.frame, main.comparisons
    answer = comparisons.answers.get((model, 0))
    is_current = answer is not None and answer not in comparisons.behind
    share = min(max(min(main.view[1:]) / (FULL_SIZE * main.zoom), SMALLEST_MARKS), 1.0)
    cache = main.cache.setdefault(f"panel {place}", {})
    picture = replace(main, panel=model, zoom=round(main.zoom * share, 2), cache=cache, label_boxes=[])
    if model == MAIN:
        summary, reason = Summary.of_frame(frame), no_optimum(frame.status, frame.scene.task) if frame.status else ""
        if summary and frame.model and not frame.model.converged:
            summary, reason = None, tr("Not yet the optimum")
        elif summary and answer and answer.summary and is_current:
            summary = summary._replace(test_errors=answer.summary.test_errors)
    else:
        shown = answer.frame if answer and is_current else Frame(frame.scene)
        summary, reason = (answer.summary, answer.reason) if answer and is_current else (None, tr("Solving…"))
        picture = replace(
            picture,
            frame=shown,
            view=view_in(shown.scene, main.view, frame.scene),
            theme=main.theme.sided(shown.scene.sides),
            layers=main.layers - {INFLUENCE},
            comparisons=Comparisons(
                comparisons.answers, behind=comparisons.behind, calibrations=comparisons.calibrations
            ),
            guesses=(),
        )
    told = () if frame.hidden else tuple(facts(summary)) if summary else (reason,)
    return Panel(_as_drawn(picture), model_name(model, frame.scene.whole, in_full=True), told, main.zoom, model == MAIN)


def paint_panel(
    painter: QPainter, panel: Panel, overlays: Iterable[Overlay] = (), covered: Iterable[QRectF] = ()
) -> Work[None]:
    """Labels keep out of the places that are `covered`."""
    picture = panel.picture
    picture.label_boxes[:] = covered
    layers = sorted(LAYERS, key=lambda layer: layer.floats and picture.crowded)
    for draw in [*(layer.draw for layer in layers if layer.is_on(picture)), *overlays]:
        painter.save()
        painter.setClipRect(picture.rect.toRect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        try:
            draw(painter, picture)
        finally:
            painter.restore()
        yield None
    if picture.panel is not None:
        _draw_heading(painter, panel)


def _draw_heading(painter: QPainter, panel: Panel) -> None:
    picture, zoom = panel.picture, panel.zoom
    theme, width, is_main = picture.theme, picture.view.width, panel.is_marked
    painter.setPen(pen(theme.accent if is_main else theme.border, 2 if is_main else 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(picture.rect)
    room = _lines_of_numbers(width / zoom, picture.for_print)
    lines = [(panel.name, 12, theme.accent if is_main else theme.ink)]
    lines += [(line, 11, theme.muted) for line in _wrapped(panel.facts, room)]
    top = (18 if room else 15) * zoom - heading_height(width, zoom, picture.for_print)
    for place, (text, size, ink) in enumerate(lines):
        text, face = _fitted(text, round(size * zoom), not place, int(width))
        painter.setFont(face)
        painter.setPen(pen(ink))
        painter.drawText(QPointF(0, top + zoom * (13 * place + bool(place))), text)


@lru_cache(maxsize=256)
def _fitted(text: str, size: int, bold: bool, width: int) -> tuple[str, QFont]:
    """Shrink the type, and then cut the text, until it fits."""
    while size > 9 and QFontMetrics(font(size, bold=bold)).horizontalAdvance(text) > width:
        size -= 1
    face = font(size, bold=bold)
    return QFontMetrics(face).elidedText(text, Qt.TextElideMode.ElideRight, width), face


def _wrapped(phrases: tuple[str, ...], most_lines: int) -> list[str]:
    """Fill the lines, with a break between the phrases, or between the words of a lone one."""
    if most_lines == 1 or len(phrases) > 1:
        cut = len(phrases) if most_lines == 1 else (len(phrases) + 1) // 2
        return [" · ".join(phrases[:cut]), " · ".join(phrases[cut:])][:most_lines]
    return textwrap.wrap(phrases[0], max(len(phrases[0]) * 2 // 3, SHORT_LINE))[:most_lines] if phrases else []
