"""Draw the vector w as an arrow from the boundary."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats
from svmstudio.language import marked, tr
from svmstudio.ui.canvas.picture import Layer, Picture, in_the_plane
from svmstudio.ui.kit.painting.strokes import Mark, draw_segments, draw_text, pen

SHORTEST, LONGEST = 28, 0.4  # of an arrow: in pixels, and as a share of the picture's height
HEAD = 9  # pixels


def _gradient(picture: Picture) -> Floats | None:
    model = picture.model
    return model.gradient if model and model.problem.kernel.family.plain and not model.flat else None


def _draw(painter: QPainter, picture: Picture) -> None:
    if (w := _gradient(picture)) is None or picture.model is None:
        return
    middle, ink, toward = picture.middle, picture.theme.ink, w / picture.pixels_per_unit**2  # the nearest on screen
    foot = picture.to_pixels(middle - (w @ middle + picture.model.b) * toward / (toward @ w))
    if not picture.rect.contains(*foot):
        return
    true_length = 1 / picture.reach_along(w)
    along = picture.to_steps(w) / true_length
    length = min(max(true_length, SHORTEST), LONGEST * picture.view.height)
    tip, across = foot + length * along, along[::-1] * (1, -1)
    barbs = [tip - HEAD * picture.zoom * (along + side * across / 2) for side in (-1, 1)]
    draw_segments(painter, np.array([foot, *barbs]), np.array([tip] * 3), pen(ink, 2 * picture.zoom))
    text = "w" if length == true_length else tr("w, not to scale")
    draw_text(painter, picture, tip + 14 * picture.zoom * along, text, ink, plate=True)


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if picture.model and not picture.model.problem.kernel.family.plain:
        yield Mark("line", 14, edge=picture.theme.faint), tr("w is drawn for the linear kernel")


NORMAL = Layer(
    "w",
    _draw,
    marked("Vector w"),
    marked("The arrow w, at a right angle to the boundary"),
    _legend,
    floats=True,
    applies=in_the_plane,
)
