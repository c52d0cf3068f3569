"""A mark's size shows its point's weight. Marks shrink with a printed figure, and those that are many grow faint."""

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats
from svmstudio.playground.scenes.scene import Scene
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_marks

GROWTH = (
    0.3  # each doubling of the weight widens a mark by 2 to this power, which keeps the heaviest from covering others
)
DOUBLINGS = -4, 6  # beyond these, marks look alike
USUAL = 8  # a table's weights may be in any unit, so a median further than this from 1 counts as 1
HANDFUL = 8  # rings, which bury nothing
ROOM, FAINTEST = 12_000, 0.2  # square pixels that a ring needs round it to be drawn in full; and its least opacity
FULL_SIDE, LEAST_SCALE = 440, 0.55  # the mean side in pixels from which printed marks are whole; their least share


def print_scale(plane: Plane) -> float:
    """Return the share of their usual size that marks have."""
    if not plane.for_print:
        return 1.0
    return min(max((plane.view.width * plane.view.height) ** 0.5 / (FULL_SIDE * plane.zoom), LEAST_SCALE), 1.0)


def crowd_opacity(plane: Plane, count: int) -> float:
    """Return the opacity that keeps so many marks from burying the boundary, in tenths so that few stamps are made."""
    room = plane.view.width * plane.view.height / (plane.zoom * print_scale(plane)) ** 2 / max(count, 1)
    return 1.0 if count <= HANDFUL else round(min(max((room / ROOM) ** 0.75, FAINTEST), 1.0), 1)


def mark_scales(scene: Scene) -> Floats | None:
    """Return the scales in a few steps, so that marks of one size can be stamped together, or None if all are 1."""
    if (weights := scene.weights) is None:
        return None
    some = weights[weights > 0][:: len(weights) // 1000 + 1]
    usual = float(np.median(some)) if len(some) else 1.0
    if not 1 / USUAL <= usual <= USUAL:
        weights = weights / usual
    return 2 ** (GROWTH * np.log2(weights.clip(*np.exp2(DOUBLINGS))).round())


def draw_scaled(painter: QPainter, plane: Plane, pixels: Floats, scales: Floats | None, mark: Mark) -> None:
    """Draw the largest marks first, so that they cover no others."""
    if scales is None:
        draw_marks(painter, plane, pixels, mark)
        return
    for scale in np.unique(scales)[::-1].tolist():
        draw_marks(painter, plane, pixels[scales == scale], mark._replace(size=round(2 * mark.size * scale) / 2))


def all_mark_scales(scene: Scene) -> Floats | None:
    """Test points follow, and are all alike."""
    scales = mark_scales(scene)
    return None if scales is None else np.append(scales, np.ones(len(scene.test_y)))
