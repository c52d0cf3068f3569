"""Draw the whole dual of three points, with its feasible region and SMO's path."""

from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis import trail
from svmstudio.analysis.field import Grid, View
from svmstudio.analysis.three_points import FlatDual
from svmstudio.core.arrays import Floats, finish, nodes
from svmstudio.core.models.binary.model import Model
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.fractions import optimum_as_fractions
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.objective import alpha_names, dual_summary
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.tabs.objective import landscape
from svmstudio.ui.inspector.tabs.objective.figure import ModelFigure
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_curves, draw_marks, pen
from svmstudio.ui.kit.widgets.chart import FULL_HEIGHT, Axis, Chart, Notes
from svmstudio.ui.kit.widgets.chart_key import Key, stroke_mark
from svmstudio.ui.state.context import Context

NODES = 140  # along each side
FARTHEST = 8  # times the largest multiplier on the path: the view takes in no top or bound beyond that


def has_flat_dual(scene: Scene) -> bool:
    return scene.data.size == 3 and scene.solvable and scene.task.has_labels


class Dual(ModelFigure[Chart]):
    light_size = 3

    def __init__(self, context: Context, canvas: Canvas) -> None:
        tip = tr("Σ αy = 0 leaves two multipliers. SMO climbs the dual without leaving the feasible region.")
        super().__init__(context, canvas, Chart(context.appearance, tr("The dual"), tip, FULL_HEIGHT), lines=4)

    def show_model(self, frame: Frame, model: Model) -> None:
        assert frame.run is not None
        dual, theme = FlatDual(model.problem), self.appearance.theme
        smo = finish(
            trail.follow(frame.run.trace, frame.total, np.equal.outer(np.arange(len(model.y)), dual.pair) * 1.0)
        )
        optimum, top = frame.optimum.alpha[dual.pair] if frame.optimum else None, dual.top
        grid = _sample(dual, smo.places)
        region = dual.feasible(2 * float(np.abs(grid.view.bounds).max()))
        highest, low = grid.values.max(), np.quantile(grid.values, 0.15)
        levels = highest - (highest - low) * np.linspace(1, 0, landscape.LEVELS, endpoint=False) ** 2.5
        bands = [grid.region(level, np.inf) for level in levels]
        touching = [] if optimum is None else grid.curves(float(dual.values(optimum)))
        way, top_mark = smo.split(frame.position, model.alpha[dual.pair]), Mark("plus", 9, theme.ink)

        def paint(painter: QPainter, plane: Plane) -> None:
            landscape.draw_bands(painter, plane, bands)
            landscape.draw_axes(painter, plane)
            landscape.draw_region(painter, plane, region)
            draw_curves(painter, plane, touching, pen(theme.ink, 1.1))
            if top is not None:
                draw_marks(painter, plane, plane.to_pixels(top[None]), top_mark)
            landscape.draw_smo(painter, plane, *way, optimum)

        names = alpha_names(frame.scene, dual)
        marks = {tr("feasible region"): landscape.region_mark(theme), tr("optimum"): landscape.optimum_mark(theme)}
        marks |= {"SMO": stroke_mark(theme.accent)} | ({} if top is None else {tr("top"): top_mark})
        key = Key(marks, landscape.band_scale(theme, tr("Objective value"), levels))
        self.sentence.setText(dual_summary(names, dual, optimum, optimum_as_fractions(frame)))
        self.chart.display(Axis(*grid.view.bounds[:2]), Axis(*grid.view.bounds[2:]), paint)
        self.chart.annotate(Notes(names[0], names[1], partial(_read, dual, names), key))


def _sample(dual: FlatDual, path: Floats) -> Grid:
    size, top = float(path.max()) or 1.0, dual.top
    wanted = np.vstack([path, [0, 0], dual.feasible(2 * FARTHEST * size), *([] if top is None else [top])])
    shown = wanted[np.abs(wanted).max(axis=1) <= FARTHEST * size]
    low, high = shown.min(axis=0), shown.max(axis=0)
    air = np.maximum(0.15 * (high - low).max(), 0.5 * size)
    xs, ys = np.linspace(low - air, high + air, NODES).T
    return Grid(View((xs[0], xs[-1], ys[0], ys[-1])), xs, ys, dual.values(nodes(xs, ys)).reshape(NODES, NODES))


def _read(dual: FlatDual, names: list[str], place: Floats) -> list[str]:
    alphas = (f"{name} = {number(value)}" for name, value in zip(names, [*place, place.sum()], strict=True))
    return [", ".join(alphas), tr("{name}: {value}", name=tr("dual"), value=number(float(dual.values(place))))]
