"""Points that lie at one place. They are drawn as a mark within a mark, so that none hides another."""

import math

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats, Indices
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.kit.strokes import class_mark, draw_marks

OUTER, INNER = 1.25, 0.7  # times the size of a lone mark
SMALLEST = 4  # pixels, below which the inner mark would be lost
ROW = 10_000 * math.sqrt(2)  # wider than a screen and irrational, so that no two places share a key


def place_keys(picture: Picture, pixels: Floats) -> Floats:
    """Equal for one place: the same pixel or, in a crowd, where most pixels are shared, exactly the same spot."""
    places = pixels if picture.crowded else pixels.round()
    return places[:, 0] + ROW * places[:, 1]


def draw_stacks(painter: QPainter, picture: Picture, rows: Indices) -> None:
    """Wherever several of these points meet. If both classes are there, the circle lies within the square."""
    keys = place_keys(picture, picture.pixels[rows])
    if np.diff(np.sort(keys)).all():
        return
    _, place, counts = np.unique(keys, return_inverse=True, return_counts=True)
    positives = np.bincount(place, picture.frame.scene.y[rows] > 0)
    standing = np.empty(len(counts), int)  # one row for each place
    standing[place] = rows
    size = max(picture.size, SMALLEST)
    for share, is_positive in ((OUTER, positives == counts), (INNER, positives > 0)):
        for sign in (-1, 1):
            pixels = picture.pixels[standing[(counts > 1) & (is_positive == (sign > 0))]]
            draw_marks(painter, picture, pixels, class_mark(picture.theme, sign, share * size))
