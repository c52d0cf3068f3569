"""The Kernel tab's charts show K as a curve, and the eigenvalues of its matrix."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.gram import Gram, arguments, by_distance, profile
from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.kernels.gram import gram
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.units import round_step
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_curves, draw_marks, draw_segments, pen
from svmstudio.ui.kit.widgets.chart import MOST_TICKS, Axis, Chart, Notes, padded

CLOUD = 40  # points whose pairs are plotted, for a kernel that has no curve
DECADES = 6  # of eigenvalues, below the largest
CURVE_POINTS = 200


def show_curve(chart: Chart, scene: Scene, table: Gram, chosen_pair: Callable[[], Indices | None]) -> None:
    kernel = scene.settings.active_kernel
    met = arguments(kernel, scene.training.points[table.rows])
    along = np.linspace(met.min(), met.max(), CURVE_POINTS)
    values = profile(kernel, along)
    some = (slice(None, None, len(met) // CLOUD + 1),) * 2
    plotted = np.column_stack([met[some].ravel(), table.matrix[some].ravel()] if values is None else [along, values])
    symbol = "‖x − z‖" if by_distance(kernel) else "x·z"

    def read(place: Floats) -> list[str]:
        gaps = np.abs(chart.plane.to_steps(plotted - place))
        argument, value = plotted[(np.hypot(*gaps.T) if values is None else gaps[:, 0]).argmin()]
        return [f"{symbol} = {number(argument)}", f"K = {number(value)}"]

    def paint(painter: QPainter, plane: Plane) -> None:
        if values is None:
            draw_marks(painter, plane, plane.to_pixels(plotted), Mark("circle", 3, plane.theme.muted))
        else:
            draw_curves(painter, plane, [plotted], pen(plane.theme.ink, 1.6))
        if (pair := chosen_pair()) is not None:
            two = scene.training.points[pair]
            place = np.array([[arguments(kernel, two)[0, 1], gram(kernel, two, two)[0, 1]]])
            draw_marks(painter, plane, plane.to_pixels(place), Mark("circle", 9, plane.theme.accent))

    chart.display(_through_zero(along), _through_zero(table.matrix if values is None else values), paint)
    across = tr("Distance ‖x − z‖") if by_distance(kernel) else tr("Dot product x·z")
    chart.annotate(Notes(across, "K(x, z)", read))


def _through_zero(values: Floats) -> Axis:
    return padded(min(values.min(), 0.0), max(values.max(), 0.0))


def show_spectrum(chart: Chart, values: Floats) -> None:
    unit = np.abs(values).max() / 10**DECADES or 1.0
    tops = np.column_stack([1 + np.arange(len(values)), _height(values, unit)])
    feet = tops * (1, 0)
    width = float(np.clip(200 / len(values), 1, 12))

    def paint(painter: QPainter, plane: Plane) -> None:
        draw_curves(painter, plane, [feet[[0, -1]]], pen(plane.theme.faint))
        for ink, bars in ((plane.theme.ink, values > 0), (plane.theme.warning, values < 0)):
            draw_segments(painter, plane.to_pixels(feet[bars]), plane.to_pixels(tops[bars]), pen(ink, width))

    def read(place: Floats) -> list[str]:
        rank = int(np.clip(round(place[0]), 1, len(values)))
        return [tr("Eigenvalue {rank}: {value}", rank=rank, value=number(values[rank - 1]))]

    powers = 10.0 ** (np.floor(np.log10(unit) + DECADES) - np.arange(0, DECADES - 1, 2))
    ticks = {float(_height(value, unit)): number(value) for value in (0.0, *powers, *-powers)}
    up = padded(tops[:, 1].min(initial=0), tops[:, 1].max(initial=0))
    stride = max(round(round_step(len(values), MOST_TICKS)), 1)
    ranks = {float(rank): str(rank) for rank in (1, *range(stride, len(values) + 1, stride))}
    in_sight = {height: text for height, text in ticks.items() if up.low <= height <= up.high}
    chart.display(padded(0.5, len(values) + 0.5, 0.02, 0.02)._replace(ticks=ranks), up._replace(ticks=in_sight), paint)
    chart.annotate(Notes(tr("Rank, from the largest"), tr("Eigenvalue"), read))


def _height(values: Floats | float, unit: float) -> Floats:
    """Use a scale that is logarithmic on both sides of 0."""
    return np.sign(values) * np.log10(1 + np.abs(values) / unit)
