"""Plot the training, cross-validation and test error against one setting."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.limits import MAX_DEGREE
from svmstudio.core.selection.grid_search import Cell, CrossValidation
from svmstudio.core.selection.validation_curve import ValidationCurve
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.tuning import SCORE_WORDS, SYMBOLS, percentage, setting_text
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.tune.scores import Scores, best_mark
from svmstudio.ui.inspector.tabs.tune.setting_chart import place_of
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_curves, draw_marks, path_of, pen
from svmstudio.ui.kit.painting.theme import colour
from svmstudio.ui.kit.widgets.chart import Notes, padded
from svmstudio.ui.kit.widgets.chart_key import Key, stroke_mark
from svmstudio.ui.kit.widgets.value_slider import log_stops
from svmstudio.ui.state.context import Context

HIGHEST = 120  # per cent; 1 − R² can be any size
STEPS = 4  # values of C in a decade


class Curve(Scores[ValidationCurve]):
    def __init__(self, context: Context, canvas: Canvas, name: str) -> None:
        super().__init__(context, canvas, tr("Validation curve"), name)

    def same_sweep(self, first: Scene, second: Scene) -> bool:
        return super().same_sweep(first, second) and first.test_X is second.test_X and first.test_y is second.test_y

    def search_of(self, scene: Scene, validation: CrossValidation) -> ValidationCurve:
        (name,), degrees = self.names, range(1, MAX_DEGREE + 1)
        values = {"C": log_stops(*self.decades, STEPS), "gamma": validation.usual_gammas, "degree": degrees}[name]
        gamma, tests = scene.settings.active_kernel.gamma, Dataset.of(scene.raw_test_inputs, scene.test_y)
        tests = replace(tests, targets=scene.test_X[:, 1]) if scene.task.has_targets else tests
        return ValidationCurve(validation, gamma, name, np.array(values, float), tests)

    def measure(self, scoring: str) -> str:
        return tr(SCORE_WORDS[scoring].error)

    def stated(self, score: float) -> float:
        return 1 - score

    def plot(self, scoring: str, best: Cell | None) -> None:
        curve, theme = self.search, self.appearance.theme
        series = {
            tr("training"): (curve.training, stroke_mark(theme.ink, 1.5)),
            tr("cross-validation"): (curve.by_fold, stroke_mark(theme.extra, 2.4)),
        }
        if len(self.scene.test_y):
            series[tr("test")] = curve.test, stroke_mark(theme.warning, 1.5, dashed=True)
        marks = {name: mark for name, (_, mark) in series.items()}
        errors = {name: 1 - table[scoring].mean(axis=0) for name, (table, _) in series.items()}
        folds, places = 100 * (1 - curve.by_fold[scoring]), place_of(curve.name, curve.values)
        band = (folds.mean(axis=0) + np.outer((-1, 1), folds.std(axis=0))).clip(0, 100)
        lowest = [(place_of(curve.name, getattr(best, curve.name)), 100 * (1 - best.score))] if best else []

        def paint(painter: QPainter, plane: Plane) -> None:
            edges = (_stretches(places, edge) for edge in band)
            outlines = (plane.to_pixels(np.vstack([low, high[::-1]])) for low, high in zip(*edges, strict=True))
            painter.fillPath(path_of(outlines), colour(theme.extra, 0.16))
            for name, mark in marks.items():
                _draw_series(painter, plane, _stretches(places, 100 * errors[name]), mark)
            draw_marks(painter, plane, plane.to_pixels(np.array(lowest).reshape(-1, 2)), best_mark(theme))

        top = np.nan_to_num([band[1], *(100 * each for each in errors.values())]).max()
        self.chart.plot([curve.values], paint, padded(0, min(max(top, 5), HIGHEST), 0.03))
        up = tr(SCORE_WORDS[scoring].error_axis)
        key = Key(marks | {tr("best"): best_mark(theme)})
        self.chart.annotate(Notes(tr(SYMBOLS[curve.name]), up, partial(self._read, curve, errors), key))

    def _read(self, curve: ValidationCurve, errors: dict[str, Floats], place: Floats) -> list[str]:
        (column,) = self.chart.nearest(place)
        lines = (tr("{name}: {value}", name=name, value=percentage(each[column])) for name, each in errors.items())
        return [setting_text(**{curve.name: curve.values[column]}), *lines]


def _stretches(places: Floats, values: Floats) -> list[Floats]:
    """Break a curve where it has no value."""
    known = np.flatnonzero(~np.isnan(values))
    parts = np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
    return [np.column_stack([places[rows], values[rows]]) for rows in parts if len(rows)]


def _draw_series(painter: QPainter, plane: Plane, stretches: list[Floats], mark: Mark) -> None:
    ink = mark.edge or plane.theme.ink
    draw_curves(painter, plane, stretches, pen(ink, mark.width, (3.0, 2.0) if mark.shape == "dashes" else ()))
    for points in stretches:
        draw_marks(painter, plane, plane.to_pixels(points), Mark("circle", mark.width + 2, ink))
