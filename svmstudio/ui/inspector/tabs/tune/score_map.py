"""Map the cross-validated score over C and γ."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from svmstudio.core.arrays import Floats, Work, nodes
from svmstudio.core.compiled.threads import CORES
from svmstudio.core.selection.grid_search import Cell, CrossValidation, GridSearch
from svmstudio.core.selection.variations import SHARED_ROWS_SIZE
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.tuning import percentage, setting_text
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.tune.scores import Scores, best_mark
from svmstudio.ui.inspector.tabs.tune.setting_chart import ring
from svmstudio.ui.inspector.tabs.tune.sweep import LIGHT_SIZE
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_marks
from svmstudio.ui.kit.painting.theme import Theme, colour, tint
from svmstudio.ui.kit.widgets.chart import Notes, Painting
from svmstudio.ui.kit.widgets.chart_key import ColourScale, Key
from svmstudio.ui.kit.widgets.value_slider import log_stops
from svmstudio.ui.state.context import Context

STEPS = 2  # cells in a decade
SAMPLE_SIZE = 800  # about so many points give a large scene its first map
ESTIMATE_SIDE = 0.55  # of a cell that is not final yet
MOST_THREADS = 4  # more would keep the GIL from the window
PALEST, DEEPEST = 0.06, 0.85
SHARPNESS = 3  # the tint is this power of the score's rank between the worst and the best, to tell the good ones apart


class ScoreMap(Scores[GridSearch]):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas, tr("Map of C and γ"), "C", "gamma")

    def search_of(self, scene: Scene, validation: CrossValidation) -> GridSearch:
        return GridSearch(validation, np.array(log_stops(*self.decades, STEPS)), validation.usual_gammas)

    def begin(self, scene: Scene) -> Callable[[], Work[None]]:
        super().begin(scene)
        search, size = self.search, scene.training.size
        sample = search.validation.thinned(size // SAMPLE_SIZE) if size > SHARED_ROWS_SIZE else None
        self._estimate = GridSearch(sample, search.Cs, search.gammas) if sample else search
        return partial(_measure, self._estimate, search, min(CORES, MOST_THREADS) if size > LIGHT_SIZE else 1)

    def plot(self, scoring: str, best: Cell | None) -> None:
        search, theme = self.search, self.appearance.theme
        centres, means, sides = np.empty((0, 2)), np.empty(0), np.empty(0)
        is_final = search.reached.all(axis=0)
        if len(known := np.flatnonzero(self._estimate.reached.all(axis=0))):  # the others borrow from the nearest
            nearest = known[np.abs(np.arange(len(search.gammas))[:, None] - known).argmin(axis=1)]
            means = np.where(is_final, search.mean(scoring), self._estimate.mean(scoring)[:, nearest]).T.ravel()
            centres = nodes(np.log10(search.Cs), np.log10(search.gammas))
            sides = np.where(is_final, 1.0, ESTIMATE_SIDE).repeat(len(search.Cs)) / STEPS
        place = np.log10([[best.C, best.gamma]]) if best else np.empty((0, 2))
        paint, key = score_cells(theme, self.measure(scoring), centres, sides, means, place, tr("best"))
        if not is_final.all():
            key = key._replace(marks={**key.marks, tr("estimate"): Mark("square", 7, _tint(theme, 0.8).name())})
        key = key._replace(marks={tr("current setting"): ring(theme), **key.marks})
        self.chart.plot([search.Cs, search.gammas], paint, air=0.5 / (len(search.Cs) - 1))
        self.chart.annotate(Notes("C", "γ", partial(self._read, search, scoring), key))

    def _read(self, search: GridSearch, scoring: str, place: Floats) -> list[str]:
        row, column = self.chart.nearest(place)
        score = percentage(search.mean(scoring)[row, column], search.spread(scoring)[row, column])
        return [setting_text(C=search.Cs[row], gamma=search.gammas[column]), score]


def _measure(estimate: GridSearch, search: GridSearch, threads: int) -> Work[None]:
    yield from estimate.measure(threads)
    yield from search.measure(threads)


def score_cells(
    theme: Theme, measure: str, centres: Floats, sides: Floats, scores: Floats, best: Floats, best_name: str
) -> tuple[Painting, Key]:
    """Return the painting of a square for each score, with a mark at each place in `best`, and its key."""
    is_blank = np.isnan(scores)
    low, high = (0.0, 1.0) if is_blank.all() else (np.nanmin(scores), np.nanmax(scores))
    low = max(low, min(0.0, high))  # R² has no least value
    ticks = {share: percentage(low + share * (high - low)) for share in (0.0, 0.5, 1.0)}
    colours = [_tint(theme, rank) for rank in np.linspace(0, high > low, 48)]
    marks = {best_name: best_mark(theme)} | ({tr("no answer"): _blank_mark(theme)} if is_blank.any() else {})
    paint = partial(_paint, centres, sides, (np.maximum(scores, low) - low) / (high - low or 1), best)
    return paint, Key(marks, ColourScale(measure, colours, ticks) if len(scores) else None)


def _tint(theme: Theme, rank: float) -> QColor:
    return tint(theme, theme.extra, PALEST + (DEEPEST - PALEST) * rank**SHARPNESS)


def _blank_mark(theme: Theme) -> Mark:
    return Mark("line", 7, None, theme.muted)


def _paint(centres: Floats, sides: Floats, ranks: Floats, best: Floats, painter: QPainter, plane: Plane) -> None:
    theme = plane.theme
    corners = np.hstack([plane.to_pixels(centres + np.outer(sides, (-half, half))) for half in (0.5, -0.5)])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or seams show between the cells
    for (left, top, right, bottom), rank in zip(corners.tolist(), ranks.tolist(), strict=True):
        ink = colour(theme.hover) if math.isnan(rank) else _tint(theme, rank)
        painter.fillRect(QRectF(left, top, right - left + 1, bottom - top + 1), ink)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_marks(painter, plane, plane.to_pixels(centres[np.isnan(ranks)]), _blank_mark(theme))
    draw_marks(painter, plane, plane.to_pixels(best), best_mark(theme))
