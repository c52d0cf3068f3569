"""Slack: a stick from the point to its own margin or, where the boundary is curved, a halo that grows with ξ."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.language import marked, tr
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.strokes import FEW, Mark, draw_marks, draw_segments, pen

HALO_STEPS = 4  # sizes, so that halos of one size can be stamped together
MOST = 500  # beyond this many they merge into a smear, so only the largest are drawn


def _has_sticks(picture: Picture) -> bool:
    return bool(picture.model and picture.model.problem.kernel.straight and not picture.model.flat)


def _draw(painter: QPainter, picture: Picture) -> None:
    model = picture.model
    if model is None or not len(model.support):
        return
    paying = np.flatnonzero(model.paid_slack)
    if len(paying) > MOST:
        paying = paying[np.argpartition(model.slack[paying], -MOST)[-MOST:]]
    for sign in (-1, 1):
        rows, ink = paying[model.y[paying] == sign], picture.theme.of_class(sign)
        if _has_sticks(picture):
            to_margin = sign * model.slack[rows, None] * model.gradient / (model.gradient @ model.gradient)
            stroke = pen(ink, 1.6 * picture.zoom) if len(paying) <= FEW else pen(ink, 1.0, opacity=0.25)
            draw_segments(painter, picture.pixels[rows], picture.to_pixels(model.problem.X[rows] + to_margin), stroke)
            continue
        steps = np.ceil(HALO_STEPS * np.sqrt(np.minimum(model.slack[rows] / 2, 1)))
        for step in set(steps.tolist()):
            halo = Mark("circle", picture.size * (1.5 + 2.2 * step / HALO_STEPS), ink, opacity=0.2)
            draw_marks(painter, picture, picture.pixels[rows[steps == step]], halo)


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if (model := picture.model) and (not model.problem.hard or not model.converged):
        symbol, mark = "ξ", Mark("circle", 14, picture.theme.muted, opacity=0.3)
        if _has_sticks(picture):
            symbol, mark = "ξ/‖w‖", Mark("line", 14, edge=picture.theme.muted, width=1.6)
        if np.count_nonzero(model.paid_slack) > MOST:
            yield mark, tr("slack {symbol}, the {count:,} largest", symbol=symbol, count=MOST)
        else:
            yield mark, tr("slack {symbol}", symbol=symbol)


SLACK = Layer("slack", _draw, marked("Slack"), marked("How far each point falls short of its own margin"), _legend)
