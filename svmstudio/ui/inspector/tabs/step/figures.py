"""The Step tab's pictures show the box with the pair's line, and the dual along that line."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from svmstudio.analysis.step import Step
from svmstudio.core.arrays import Floats
from svmstudio.language import tr
from svmstudio.playground.text.tasks import bound_symbol
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_curves, draw_marks, draw_segments, draw_text, pen
from svmstudio.ui.kit.painting.theme import colour
from svmstudio.ui.kit.widgets.chart import Chart, padded

DASHES = (4.0, 3.0)
MOST_BARS = 24  # that fit side by side


def show_box(chart: Chart, step: Step) -> None:
    if step.joint:
        shown = step.rows[np.sort(np.argsort(-np.abs(step.direction))[:MOST_BARS])]
        values = step.before.alpha[shown], step.after.alpha[shown]
        across, up = padded(-0.5, len(shown) - 0.5, 0.12, 0.02), padded(0, np.max(values), 0.2, 0.08)
        chart.display(across, up, partial(_draw_bars, *values))
        return
    largest = np.maximum(step.alpha(0), step.alpha(step.taken))
    if step.upper_bounds[0] == step.upper_bounds[1]:
        largest[:] = largest.max()
    sides = np.where(
        8 * largest > step.upper_bounds, step.upper_bounds, 1.5 * largest
    )  # a far wall would shrink the step to a dot
    sides = np.where(sides > 0, sides, np.minimum(step.upper_bounds, sides.max() or 1.0))
    across, up = (padded(0, side, 0.3, 0.2) for side in sides.tolist())
    chart.display(across, up, partial(_draw_box, step, sides))


def _label(
    painter: QPainter,
    plane: Plane,
    at: tuple[float, float],
    by: tuple[int, int],
    text: str,
    cross: Floats | None = None,
) -> None:
    """Write beside a place, and slide along the box's side if the `cross` is in the way."""
    centre = plane.to_pixels(np.array(at)) + by
    if cross is not None:
        apart = centre - plane.to_pixels(cross)
        clear = np.array([painter.fontMetrics().horizontalAdvance(text) / 2, painter.fontMetrics().height() / 2]) + 7
        if (np.abs(apart) < clear).all():
            along = int(abs(by[0]) > abs(by[1]))
            centre[along] += np.copysign(clear[along], apart[along]) - apart[along]
    draw_text(painter, plane, centre, text, plane.theme.muted)


def _draw_move(painter: QPainter, plane: Plane, path: Floats, top: Floats | None) -> None:
    theme, ends = plane.theme, plane.to_pixels(path[[0, -1]])
    draw_curves(painter, plane, [path], pen(theme.accent, 2.6))
    draw_marks(painter, plane, ends[:1], Mark("circle", 8, theme.card, theme.accent, 1.5))
    draw_marks(painter, plane, ends[1:], Mark("circle", 8, theme.accent))
    if top is not None:
        centre, arms = plane.to_pixels(top), np.array([[4.0, 4.0], [4.0, -4.0]])
        draw_segments(painter, centre - arms, centre + arms, pen(theme.ink, 1.4))


def _draw_box(step: Step, sides: Floats, painter: QPainter, plane: Plane) -> None:
    theme, closed, problem = plane.theme, sides == step.upper_bounds, step.after.problem
    (width, height), (right, top_edge), far = sides.tolist(), np.minimum(step.upper_bounds, 2 * sides), 3 * sides.min()
    corners = plane.to_pixels(np.array([[0.0, top_edge], [right, 0.0]]))
    painter.setPen(pen(theme.muted))
    painter.setBrush(colour(theme.accent, 0.09))
    painter.drawRect(QRectF(QPointF(*corners[0]), QPointF(*corners[1])))
    draw_curves(painter, plane, [np.array([step.alpha(-far), step.alpha(far)])], pen(theme.faint, 1.2, DASHES))
    walls = ("Cᵢ", "Cⱼ") if problem.weighted else (bound_symbol(problem),) * 2
    top = step.alpha(step.top) if step.clipped and step.top < far else None
    label = partial(_label, painter, plane, cross=top)
    label((0, 0), (2, 12), "0")
    if closed[0]:
        label((width, 0), (0, 12), walls[0])
    label((width / 2, 0), (0, 12), "αᵢ")
    label((0, height / 2), (-14, 0), "αⱼ")
    if closed[1]:
        label((0, height), (-10, 0), walls[1])
    else:
        label(
            (0.48 * width, 1.1 * height),
            (0, 0),
            tr("no upper wall") if problem.hard else tr("{C} is far off", C=walls[1]),
        )
    _draw_move(painter, plane, np.array([step.alpha(0), step.alpha(step.taken)]), top)


def _draw_bars(before: Floats, after: Floats, painter: QPainter, plane: Plane) -> None:
    places = np.arange(len(before), dtype=float)
    draw_curves(painter, plane, [np.array([[-0.5, 0], [len(before) - 0.5, 0]])], pen(plane.theme.muted))
    _label(painter, plane, (-0.5, 0), (-9, 0), "0")
    _label(
        painter,
        plane,
        (places.mean(), 0),
        (0, 13),
        tr("each α that moved") if len(before) < MOST_BARS else tr("the largest moves"),
    )
    for place, old, new in zip(places, before, after, strict=True):
        _draw_move(painter, plane, np.array([[place, old], [place, new]]), None)


def show_parabola(chart: Chart, step: Step, taken: str) -> None:
    """`taken` is t, as the working writes it."""
    has_top = 0 < step.top < 6 * step.taken
    end = 1.8 * (step.top if has_top else step.taken) or 1.0
    t = np.linspace(0, end, 48)
    across, up = padded(0, end, 0.06, 0.02), padded(0, float(step.rise(t).max()), 0.3, 0.2)
    chart.display(across, up, partial(_draw_parabola, step, taken, t, has_top))


def _draw_parabola(step: Step, taken: str, t: Floats, has_top: bool, painter: QPainter, plane: Plane) -> None:
    theme, (_, right, _, ceiling) = plane.theme, plane.view.bounds

    def curve(t: Floats) -> Floats:
        return np.column_stack([t, step.rise(t)])

    wall = min(step.reach, 2 * right)
    inside = plane.to_pixels(np.array([[0.0, ceiling], [wall, 0.0]]))
    painter.fillRect(QRectF(QPointF(*inside[0]), QPointF(*inside[1])), colour(theme.accent, 0.09))
    frame = [np.array([[0, ceiling], [0, 0], [right, 0]]), np.array([[wall, 0], [wall, ceiling]])]
    draw_curves(painter, plane, frame, pen(theme.muted))
    draw_curves(painter, plane, [curve(t)], pen(theme.faint, 1.2, DASHES))
    _label(painter, plane, (0, 0), (2, 12), "0")
    _label(painter, plane, (max(step.taken, 0.25 * right), 0), (0, 12), f"t = {taken}")
    draw_text(painter, plane, np.array([plane.view.width, 0]), tr("dual"), theme.muted)
    top = curve(np.array([step.top]))[0] if has_top and step.clipped else None
    _draw_move(painter, plane, curve(np.linspace(0, step.taken, 24)), top)
