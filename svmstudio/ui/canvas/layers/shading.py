"""The two sides, tinted more deeply as |f| grows."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter

from svmstudio.analysis.field import Field
from svmstudio.core.arrays import Floats
from svmstudio.language import marked
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.strokes import path_of
from svmstudio.ui.kit.theme import Theme

FULL, DEPTH = 2.0, 0.2  # the |f| at which the tint stops deepening, and its opacity there
BANDS = 8  # on each side, where a vector file cannot hold a smooth tint


def _draw(painter: QPainter, picture: Picture) -> None:
    field = picture.frame.field
    if picture.model is None or field is None:
        return
    if picture.vector:
        _draw_bands(painter, picture, field)
    elif field.even.shape == (2, 2) and not field.model.flat:
        _draw_gradient(painter, picture, field)
    else:
        _draw_image(painter, picture, field)


@cache
def _tints(theme: Theme) -> list[int]:
    """Opaque colours for 255 levels of f from −FULL to FULL."""
    paper = np.array(QColor(theme.card).getRgb())
    levels = np.linspace(-1, 1, 255)
    mixes = (paper + DEPTH * abs(f) * (np.array(QColor(theme.of_class(f)).getRgb()) - paper) for f in levels)
    return [QColor(*mix.round().astype(int).tolist()).rgb() for mix in mixes]


def _draw_gradient(painter: QPainter, picture: Picture, field: Field) -> None:
    slope = field.model.gradient * (1, -1) / picture.pixels_per_unit
    corner, value = picture.to_pixels(np.array([field.xs[0], field.ys[0]])), field.values[0, 0]
    reach = np.hypot(picture.view.width, picture.view.height) * np.hypot(*slope)
    # Only the range of f that can be on screen, since Qt's gradients lose precision when they are very long.
    low, high = np.clip([value - reach, value + reach], -FULL, FULL)
    tints = _tints(picture.theme)
    if high - low < 0.01:
        painter.fillRect(picture.rect, QColor(tints[_level(low)]))
        return
    gradient = QLinearGradient(*(QPointF(*(corner + (f - value) * slope / (slope @ slope))) for f in (low, high)))
    for f in (low, np.clip(0, low, high), high):
        gradient.setColorAt((f - low) / (high - low), QColor(tints[_level(f)]))
    painter.fillRect(picture.rect, gradient)


def _level(values: Floats) -> np.ndarray:
    return np.rint(127 + 127 / FULL * np.clip(values, -FULL, FULL)).astype(np.uint8)


def _draw_image(painter: QPainter, picture: Picture, field: Field) -> None:
    colours = np.array(_tints(picture.theme), np.uint32).take(_level(field.even[::-1]))
    height, width = colours.shape
    image = QImage(colours.data, width, height, QImage.Format.Format_RGB32)
    left, right, bottom, top = field.view.bounds
    corners = picture.to_pixels(np.array([[left, top], [right, bottom]]))
    painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(QRectF(*(QPointF(*c) for c in corners)), image, QRectF(0.5, 0.5, width - 1, height - 1))


def _draw_bands(painter: QPainter, picture: Picture, field: Field) -> None:
    beyond = float(np.abs(field.values).max()) + FULL
    painter.setPen(Qt.PenStyle.NoPen)
    for sign in (-1, 1):
        for level in (np.arange(BANDS) + 0.5) * FULL / BANDS:
            painter.setBrush(QColor(_tints(picture.theme)[_level(sign * (level + FULL / BANDS / 2))]))
            if rings := field.region(*sorted((sign * level, sign * beyond))):
                painter.drawPath(path_of(map(picture.to_pixels, rings)))


SHADING = Layer("shading", _draw, marked("Shading"), marked("Tint each side, more deeply as |f| grows"))
