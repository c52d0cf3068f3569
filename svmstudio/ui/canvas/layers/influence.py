"""Colour each place by how much one new point there would move the answer."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QPainter

from svmstudio.analysis.influence import InfluenceMap
from svmstudio.language import marked, short, tr
from svmstudio.playground.solving.comparisons import INFLUENCE, influence_side
from svmstudio.playground.text.numbers import number
from svmstudio.ui.canvas.picture import Layer, Picture, in_the_plane
from svmstudio.ui.canvas.tints import draw_image, fill_region
from svmstudio.ui.kit.painting.strokes import Mark, draw_text
from svmstudio.ui.kit.painting.theme import Theme, tint

DEPTH, BEHIND_DEPTH = 0.55, 0.18  # of the deepest tint, and of that of a map of an earlier scene
LEVELS, BANDS = 255, 10  # of the tint: on screen, and in a vector file
BLOCKED_OPACITY = 0.3


@cache
def _tints(theme: Theme, depth: float) -> NDArray[np.uint32]:
    return np.array([tint(theme, theme.accent, depth * share).rgb() for share in np.linspace(0, 1, LEVELS)], np.uint32)


def shows_influence(picture: Picture) -> bool:
    return INFLUENCE in picture.layers and influence_side(picture.frame.scene, picture.sign) != 0


def _is_current(picture: Picture, influence: InfluenceMap) -> bool:
    return influence.model is picture.model and influence.sign == picture.frame.scene.side_of(picture.sign)


def _draw(painter: QPainter, picture: Picture) -> None:
    if not (influence := picture.comparisons.influence):
        return
    depth = DEPTH if _is_current(picture, influence) else BEHIND_DEPTH
    tints, changes, deepest = _tints(picture.theme, depth), influence.changes, influence.deepest
    if deepest and picture.vector:
        for share in (np.arange(BANDS) + 0.25) / BANDS:
            ink = QColor(int(tints[round((LEVELS - 1) * (share + 0.5 / BANDS))]))
            fill_region(painter, picture, changes.region(share**2 * deepest, 2 * changes.values.max()), ink)
    elif deepest:
        # The root, so that a small change shows too.
        levels = np.rint((LEVELS - 1) * np.sqrt(np.minimum(changes.values / deepest, 1))).astype(int)
        draw_image(painter, picture, changes.view, tints.take(levels))
    if influence.blocked.values.any():
        ink = tint(picture.theme, picture.theme.warning, BLOCKED_OPACITY * depth / DEPTH)
        fill_region(painter, picture, influence.blocked.region(0.5, 2), ink)


def _draw_scale(painter: QPainter, picture: Picture) -> None:
    influence, theme = picture.comparisons.influence, picture.theme
    if influence is None or not _is_current(picture, influence):
        return
    template = (
        marked("deepest: f moves by {most} or more")
        if influence.model.problem.hard
        else marked("f moves by up to {most}")
    )
    text = tr(template, most=number(influence.deepest, 2))
    draw_text(painter, picture, np.array([picture.view.width, 0]), text, theme.accent, plate=True)


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if picture.frame.hidden:
        return
    scene = picture.frame.scene
    theme, name = picture.theme, short(scene.whole.class_title(min(picture.sign, len(scene.whole.classes) - 1)))
    if not shows_influence(picture):
        text = tr("influence needs a class in focus") if scene.task.has_labels else tr("influence needs two classes")
        yield Mark("square", 10, edge=theme.faint), text
        return
    if picture.frame.status is not None and picture.frame.optimum is None:
        yield Mark("square", 10, edge=theme.faint), tr("influence needs an optimum")
        return
    yield Mark("square", 11, theme.accent, opacity=DEPTH), tr("influence of a new point, {name}", name=name)
    influence = picture.comparisons.influence
    if math.isinf(picture.frame.scene.settings.active_C) or (influence and influence.blocked.values.any()):
        yield Mark("square", 11, theme.warning, opacity=BLOCKED_OPACITY), tr("it leaves no solution")


MAP = Layer(
    INFLUENCE,
    _draw,
    marked("Influence"),
    marked("Colour each place by how much one new point of the active class would move the answer"),
    _legend,
    applies=in_the_plane,
)
SCALE = Layer("influence_scale", _draw_scale, floats=True)
