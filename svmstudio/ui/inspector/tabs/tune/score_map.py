"""Map the cross-validated score over C and γ."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from svmstudio.core.arrays import Floats, nodes
from svmstudio.core.selection.grid_search import Cell, CrossValidation, GridSearch
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.tuning import percentage, setting_text
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.tune.scores import Scores, best_mark
from svmstudio.ui.inspector.tabs.tune.setting_chart import ring
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_marks
from svmstudio.ui.kit.painting.theme import Theme, colour, tint
from svmstudio.ui.kit.widgets.chart import Notes
from svmstudio.ui.kit.widgets.chart_key import ColourScale, Key
from svmstudio.ui.kit.widgets.value_slider import log_stops
from svmstudio.ui.state.context import Context

STEPS = 2  # cells in a decade
HALF_CELL = 0.5 / STEPS
PALEST, DEEPEST = 0.06, 0.85
SHARPNESS = 3  # the tint is this power of the score's rank between the worst and the best, to tell the good ones apart


class ScoreMap(Scores[GridSearch]):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas, tr("Map of C and γ"), "C", "gamma")

    def search_of(self, scene: Scene, validation: CrossValidation) -> GridSearch:
        return GridSearch(validation, np.array(log_stops(*self.decades, STEPS)), validation.usual_gammas)

    def plot(self, scoring: str, best: Cell | None) -> None:
        search, theme, scale = self.search, self.appearance.theme, None
        marks = {tr("current setting"): ring(theme), tr("best"): best_mark(theme)}
        cells = np.empty((0, 3))
        if len(known := np.flatnonzero(search.reached.all(axis=0))):  # the others borrow from the nearest, for now
            nearest = known[np.abs(np.arange(len(search.gammas))[:, None] - known).argmin(axis=1)]
            means = search.mean(scoring)[:, nearest].T.ravel()
            low, high = (np.nanmin(means), np.nanmax(means)) if best else (0.0, 1.0)
            ranks = (means - low) / (high - low or 1)
            cells = np.column_stack([nodes(np.log10(search.Cs), np.log10(search.gammas)), ranks])
            ticks = {share: percentage(low + share * (high - low)) for share in (0.0, 0.5, 1.0)}
            colours = [_tint(theme, rank) for rank in np.linspace(0, high > low, 48)]
            scale = ColourScale(self.measure(scoring), colours, ticks)
            if np.isnan(means).any():
                marks[tr("no answer")] = _blank_mark(theme)
        self.chart.plot([search.Cs, search.gammas], partial(_paint, cells, best), air=0.5 / (len(search.Cs) - 1))
        self.chart.annotate(Notes("C", "γ", partial(self._read, search, scoring), Key(marks, scale)))

    def _read(self, search: GridSearch, scoring: str, place: Floats) -> list[str]:
        row, column = self.chart.nearest(place)
        score = percentage(search.mean(scoring)[row, column], search.spread(scoring)[row, column])
        return [setting_text(C=search.Cs[row], gamma=search.gammas[column]), score]


def _tint(theme: Theme, rank: float) -> QColor:
    return tint(theme, theme.extra, PALEST + (DEEPEST - PALEST) * rank**SHARPNESS)


def _blank_mark(theme: Theme) -> Mark:
    return Mark("line", 7, None, theme.muted)


def _paint(cells: Floats, best: Cell | None, painter: QPainter, plane: Plane) -> None:
    theme, centres, ranks = plane.theme, cells[:, :2], cells[:, 2]
    corners = np.hstack([plane.to_pixels(centres + side * HALF_CELL * np.array([-1, 1])) for side in (1, -1)])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or seams show between the cells
    for (left, top, right, bottom), rank in zip(corners.tolist(), ranks.tolist(), strict=True):
        ink = colour(theme.hover) if math.isnan(rank) else _tint(theme, rank)
        painter.fillRect(QRectF(left, top, right - left + 1, bottom - top + 1), ink)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_marks(painter, plane, plane.to_pixels(centres[np.isnan(ranks)]), _blank_mark(theme))
    if best is not None:
        draw_marks(painter, plane, plane.to_pixels(np.log10([[best.C, best.gamma]])), best_mark(theme))
