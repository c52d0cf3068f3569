"""Draw a grid at round values of the data's own units. While it is on, points snap to it."""

import math

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats
from svmstudio.language import marked
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.painting.strokes import draw_segments, pen

CLOSEST = 20  # pixels between lines


def grid_steps(picture: Picture) -> Floats:
    """Return 1 or 5 times a power of ten for each axis. With 2 among them, a tick could fall between lines."""
    scaling = picture.frame.scene.scaling
    least = CLOSEST / picture.pixels_per_unit * (scaling.scale if scaling else 1)
    powers = 10 ** np.floor(np.log10(least))
    return powers * np.where(least <= 5 * powers, 5, 10)


def nearest_nodes(picture: Picture, X: Floats) -> Floats:
    """Python's `round` gives the float nearest to a decimal, so three steps of 0.1 are exactly 0.3."""
    steps = grid_steps(picture)
    decimals = [-math.floor(math.log10(step) + 0.1) for step in steps]
    multiples = (np.round(X / steps) * steps + 0.0).tolist()
    return np.array([list(map(round, place, decimals, strict=True)) for place in multiples]).reshape(-1, 2)


def _draw(painter: QPainter, picture: Picture) -> None:
    scene, steps = picture.frame.scene, grid_steps(picture)
    low, high = scene.from_canvas(np.reshape(picture.view.bounds, (2, 2)).T) / steps
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, picture.vector)
    size = picture.view.width, picture.view.height
    for axis in (0, 1):
        multiples = np.ceil(low[axis]) + np.arange(int(size[axis] / CLOSEST) + 1)
        multiples = multiples[multiples <= high[axis]]
        starts = picture.to_pixels(scene.to_canvas(multiples[:, None] * steps))
        ends = starts.copy()
        starts[:, 1 - axis], ends[:, 1 - axis] = 0, size[1 - axis]
        for lines, opacity in ((multiples != 0, 0.16), (multiples == 0, 0.55)):
            draw_segments(painter, starts[lines], ends[lines], pen(picture.theme.muted, opacity=opacity))


GRID = Layer("grid", _draw, marked("Grid"), marked("Draw a grid, which added and dragged points snap to"))
