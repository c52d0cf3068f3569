"""Draw what is particular to regression: the tube's tint, a stick for each slack, and the curves' names."""

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.field import AnyField
from svmstudio.core.arrays import Indices
from svmstudio.core.models.binary.model import Model
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.canvas.tints import fill_region
from svmstudio.ui.kit.painting.strokes import FEW, draw_segments, pen
from svmstudio.ui.kit.painting.theme import colour

TINT = 0.13
NAMES = frozendict({0: "f(x)", 1: "f + ε", -1: "f − ε"})


def shade_tube(painter: QPainter, picture: Picture, field: AnyField) -> None:
    fill_region(painter, picture, field.region(-1, 1), colour(picture.theme.positive, TINT))


def draw_sticks(painter: QPainter, picture: Picture, model: Model, rows: Indices) -> None:
    """Each stands upright, from a point to the nearer edge of the tube."""
    points = picture.frame.scene.points[rows]
    feet = points - np.outer(model.y[rows] * model.slack[rows], (0, 1))
    stroke = pen(picture.theme.negative, 1.6 * picture.zoom if len(rows) <= FEW else 1.0)
    draw_segments(painter, picture.to_pixels(points), picture.to_pixels(feet), stroke)
