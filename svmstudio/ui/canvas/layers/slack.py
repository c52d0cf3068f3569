"""Draw slack as a stick from a point to its own margin or, for a curved boundary, as a halo that grows with ξ."""

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QPainter, QPen

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.models.binary.model import Model
from svmstudio.language import marked, tr
from svmstudio.ui.canvas.layers import tube
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.canvas.sizes import crowd_opacity
from svmstudio.ui.kit.painting.strokes import FEW, Mark, draw_segments, pen

HALO_STEPS = 4  # sizes, so that halos of one size can be stamped together
THICKET = 4  # heights of the picture
WHOLE_STICKS = 3  # of each class, in a thicket
STUB = 1.9  # times a mark's size, which reaches just past its ring
MOST = 500  # beyond this many they merge into a smear, so only the largest are drawn


def _has_sticks(picture: Picture) -> bool:
    model, scene = picture.model, picture.frame.scene
    if model is None or model.flat or scene.task.has_targets:
        return False
    return scene.along_f if scene.features else model.problem.kernel.straight


def _unit_of_slack(picture: Picture, model: Model) -> Floats:
    """Return the move along w that raises f by 1, in pixels."""
    if picture.frame.scene.along_f:
        return picture.to_steps(np.array([1.0, 0.0]))
    norm = np.hypot(*model.gradient)
    return picture.to_steps(model.gradient / norm / norm)


def _is_thicket(picture: Picture) -> bool:
    """Return whether the sticks, laid end to end, would cross the picture many times."""
    model = picture.model
    assert model is not None
    length = model.paid_slack.sum() * np.hypot(*_unit_of_slack(picture, model))
    return bool(length > THICKET * picture.view.height and np.count_nonzero(model.paid_slack) > 3 * WHOLE_STICKS)


def _largest(model: Model, rows: Indices, count: int) -> Indices:
    return rows if len(rows) <= count else rows[np.argpartition(model.slack[rows], -count)[-count:]]


def _draw(painter: QPainter, picture: Picture) -> None:
    model = picture.model
    if model is None or not len(model.support):
        return
    paying = np.flatnonzero(model.paid_slack)
    if model.problem.task.has_targets:
        tube.draw_sticks(painter, picture, model, _largest(model, paying, MOST))
    elif _has_sticks(picture):
        for sign in (-1, 1):
            _draw_sticks(painter, picture, model, paying[model.y[paying] == sign], sign)
    else:
        _draw_halos(painter, picture, model, _largest(model, paying, MOST))


def _draw_halos(painter: QPainter, picture: Picture, model: Model, paying: Indices) -> None:
    opacity = 0.05 + 0.15 * crowd_opacity(picture, len(paying))
    for sign in (-1, 1):
        rows, ink = paying[model.y[paying] == sign], picture.theme.of_class(sign)
        steps = np.ceil(HALO_STEPS * np.sqrt(np.minimum(model.slack[rows] / 2, 1)))
        for step in set(steps.tolist()):
            halo = Mark("circle", picture.size * (1.5 + 2.2 * step / HALO_STEPS), ink, opacity=opacity)
            picture.draw_on(painter, rows[steps == step], halo)


def _draw_sticks(painter: QPainter, picture: Picture, model: Model, rows: Indices, sign: float) -> None:
    """In a thicket only the longest are whole. The others are stubs that point the way, or in a crowd not drawn."""
    step, ink = _unit_of_slack(picture, model), picture.theme.of_class(sign)
    direction = sign * step / np.hypot(*step)

    def draw(some: Indices, longest: float, stroke: QPen) -> None:
        lengths = np.minimum(model.slack[some] * np.hypot(*step), longest)
        starts = picture.pixels_of(some)
        draw_segments(painter, starts, starts + lengths[:, None] * direction, stroke)

    if _is_thicket(picture):
        if len(rows) <= FEW:
            draw(rows, STUB * picture.size, pen(ink, 1.2 * picture.zoom, opacity=0.6))
        rows = _largest(model, rows, WHOLE_STICKS)
    draw(rows, math.inf, pen(ink, 1.6 * picture.zoom if len(rows) <= FEW else 1.0))


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if (model := picture.model) and (not model.problem.hard or not model.converged):
        symbol, mark = "ξ", Mark("circle", 14, picture.theme.muted, opacity=0.3)
        if model.problem.task.has_targets:
            mark = Mark("line", 14, edge=picture.theme.negative, width=1.6)
        if _has_sticks(picture):
            symbol, mark = (
                "ξ" if picture.frame.scene.along_f else "ξ/‖w‖",
                Mark("line", 14, edge=picture.theme.muted, width=1.6),
            )
        if _has_sticks(picture) and _is_thicket(picture):
            yield mark, tr("slack {symbol}, the longest in full", symbol=symbol)
        elif np.count_nonzero(model.paid_slack) > MOST and not _has_sticks(picture):
            yield mark, tr("slack {symbol}, the {count:,} largest", symbol=symbol, count=MOST)
        else:
            yield mark, tr("slack {symbol}", symbol=symbol)


SLACK = Layer("slack", _draw, marked("Slack"), marked("How far each point falls short of its margin boundary"), _legend)
