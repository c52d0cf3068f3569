"""Tint the two sides, more deeply as |f| grows."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from svmstudio.analysis.field import AnyField, Unseen
from svmstudio.core.arrays import Floats
from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.language import marked
from svmstudio.ui.canvas.layers.influence import shows_influence
from svmstudio.ui.canvas.layers.probability import shows_probability
from svmstudio.ui.canvas.layers.regions import draw_winners, regions_of
from svmstudio.ui.canvas.layers.tube import shade_tube
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.canvas.tints import draw_image, fill_region
from svmstudio.ui.kit.painting.theme import Theme, colour, tint

FULL, DEPTH = 2.0, 0.24  # the |f| at which the tint stops deepening, and its opacity there
LEAST = 0.4  # of that opacity, however small |f| is
BANDS = 8  # on each side, where a vector file cannot hold a smooth tint


def covers_all(picture: Picture) -> bool:
    """Return whether the shading paints every pixel, so that the paper need not be painted first."""
    field = picture.frame.field
    if (
        not SHADING.is_on(picture)
        or isinstance(field, Unseen)
        or shows_influence(picture)
        or shows_probability(picture)
    ):
        return False
    if regions := regions_of(picture):
        return regions.view == picture.view
    return field is not None and field.view == picture.view and SHADINGS[picture.frame.scene.task] is _shade_by_value


def _draw(painter: QPainter, picture: Picture) -> None:
    if shows_influence(picture) or shows_probability(picture):  # one tint at a time
        return
    if regions := regions_of(picture):
        draw_winners(painter, picture, regions)
    elif (field := picture.frame.field) and not isinstance(field, Unseen):
        SHADINGS[picture.frame.scene.task](painter, picture, field)


def _shade_inside(painter: QPainter, picture: Picture, field: AnyField) -> None:
    ink = colour(picture.theme.positive, 0.6 * DEPTH)
    fill_region(painter, picture, [] if field.model.flat else field.region(0, math.inf), ink)


def _shade_by_value(painter: QPainter, picture: Picture, field: AnyField) -> None:
    if picture.vector:
        _draw_bands(painter, picture, field)
    elif field.even.shape == (2, 2) and not field.model.flat:
        _draw_gradient(painter, picture, field)
    else:
        levels = _level(field.even, _clearance(field.even))
        draw_image(painter, picture, field.view, _tints(picture.theme).take(levels))


SHADINGS = frozendict({CLASSIFICATION: _shade_by_value, ONE_CLASS: _shade_inside, REGRESSION: shade_tube})


@cache
def _tints(theme: Theme) -> NDArray[np.uint32]:
    """Return 255 opaque colours, from the negative side's deepest through the paper's to the positive side's."""
    return np.array([tint(theme, theme.of_class(f), DEPTH * abs(f)).rgb() for f in np.linspace(-1, 1, 255)], np.uint32)


def _level(values: Floats | float, clearance: Floats | float = 1.0) -> NDArray[np.uint8]:
    values = np.clip(np.nan_to_num(values), -FULL, FULL)
    return (127.5 + 127 * (LEAST * clearance * np.sign(values) + (1 - LEAST) / FULL * values)).astype(np.uint8)


def _ink(theme: Theme, f: float) -> QColor:
    return QColor(int(_tints(theme)[_level(f)]))


def _clearance(values: Floats) -> Floats:
    """Return how many half cells each node is from the boundary, up to 1. A tint that began at once would be jagged."""
    with np.errstate(all="ignore"):
        up, across = np.gradient(values)
        return np.fmin(2 * np.abs(values) / np.sqrt(up * up + across * across), 1)


def _draw_gradient(painter: QPainter, picture: Picture, field: AnyField) -> None:
    gradient_of_f = np.array([1.0, 0.0]) if picture.frame.scene.along_f else field.model.gradient
    slope = gradient_of_f * (1, -1) / picture.pixels_per_unit
    corner, value = picture.to_pixels(np.array([field.xs[0], field.ys[0]])), field.values[0, 0]
    reach = np.hypot(picture.view.width, picture.view.height) * np.hypot(*slope)
    # Only the range of f that can be on screen, since Qt's gradients lose precision when they are very long.
    low, high = np.clip([value - reach, value + reach], -FULL, FULL)
    if low == high or (low * high > 0 and high - low < 0.01):
        painter.fillRect(picture.rect, _ink(picture.theme, low))
        return
    gradient = QLinearGradient(*(QPointF(*(corner + (f - value) * slope / (slope @ slope))) for f in (low, high)))
    for f in np.clip([low, *(high - low) * np.array([-1e-4, 1e-4]), high], low, high).tolist():
        gradient.setColorAt((f - low) / (high - low), _ink(picture.theme, f))
    painter.fillRect(picture.rect, gradient)


def _draw_bands(painter: QPainter, picture: Picture, field: AnyField) -> None:
    beyond = float(np.nanmax(np.abs(field.values), initial=0)) + FULL
    for sign in (-1, 1) if field.values.any() else ():
        for level in np.arange(BANDS) * FULL / BANDS:
            ink = _ink(picture.theme, sign * (level + FULL / BANDS / 2))
            fill_region(painter, picture, field.region(*sorted((sign * level, sign * beyond))), ink)


SHADING = Layer("shading", _draw, marked("Shading"), marked("Tint each side, more deeply as |f| grows"))
