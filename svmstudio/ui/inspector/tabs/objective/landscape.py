"""The plane of w and the dual are both drawn as bands of a function, with a solver's path across them."""

import math
from collections.abc import Iterable

import numpy as np
from PySide6.QtGui import QColor, QPainter

from svmstudio.core.arrays import Floats
from svmstudio.playground.text.numbers import number
from svmstudio.ui.kit.painting.strokes import Mark, Plane, draw_marks, draw_segments, path_of, pen
from svmstudio.ui.kit.painting.theme import Theme, colour, tint
from svmstudio.ui.kit.widgets.chart_key import ColourScale

LEVELS = 8
DEEPEST = 0.42  # so that paths and words stay legible on it
TANGLE = 40  # corners of a path, past which it would bury the picture unless it were faint
FARTHEST = 1e5  # pixels, beyond which Qt's painter is unreliable


def _colours(theme: Theme) -> list[QColor]:
    return [tint(theme, theme.muted, depth) for depth in np.linspace(0, DEEPEST, LEVELS + 1)]


def band_scale(theme: Theme, name: str, levels: Floats) -> ColourScale:
    """The levels run from the worst to the best, whose band is the deepest."""
    labelled = levels[1::3]
    finest = np.abs(np.diff(labelled)).min() / (np.abs(labelled[-1]) or 1)
    digits = min(3 + max(-math.ceil(math.log10(finest or 1)), 0), 8)
    ticks = {(place + 1) / (LEVELS + 1): number(levels[place], digits) for place in range(1, LEVELS, 3)}
    return ColourScale(name, _colours(theme), ticks)


def draw_bands(painter: QPainter, plane: Plane, bands: Iterable[list[Floats]]) -> None:
    """Each band is the outlines of where the function is better than one level."""
    for outlines, ink in zip(bands, _colours(plane.theme)[1:], strict=False):
        path = path_of(plane.to_pixels(each) for each in outlines if len(each))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # much quicker, and the contour covers its edge
        painter.fillPath(path, ink)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(path, pen(plane.theme.muted, 0, opacity=0.45))


def draw_axes(painter: QPainter, plane: Plane) -> None:
    (x, y), (_, width, height) = plane.to_pixels(np.zeros(2)), plane.view
    draw_segments(painter, np.array([[0, y], [x, 0]]), np.array([[width, y], [x, height]]), pen(plane.theme.faint))


def draw_region(painter: QPainter, plane: Plane, corners: Floats) -> None:
    if len(corners):
        outline = path_of([plane.to_pixels(np.vstack([corners, corners[:1]]))])
        painter.fillPath(outline, colour(plane.theme.extra, 0.2))
        painter.strokePath(outline, pen(plane.theme.extra, 1.6))


def region_mark(theme: Theme) -> Mark:
    return Mark("square", 10, tint(theme, theme.extra, 0.2).name(), theme.extra)


def optimum_mark(theme: Theme) -> Mark:
    return Mark("diamond", 10, theme.ink, theme.card)


def draw_path(painter: QPainter, plane: Plane, way: Floats, ink: str, opacity: float = 1.0) -> None:
    pixels = plane.to_pixels(way).clip(-FARTHEST, FARTHEST)
    draw_segments(painter, pixels[:-1], pixels[1:], pen(ink, 1.4, opacity=opacity))
    draw_marks(painter, plane, pixels, Mark("circle", 4, ink, opacity=opacity))


def draw_smo(painter: QPainter, plane: Plane, done: Floats, to_come: Floats, optimum: Floats | None) -> None:
    theme = plane.theme
    opacity = 1.0 if len(done) + len(to_come) <= TANGLE else 0.4
    draw_path(painter, plane, to_come, theme.accent, 0.3 * opacity)
    draw_path(painter, plane, done, theme.accent, opacity)
    if optimum is not None:
        draw_marks(painter, plane, plane.to_pixels(optimum[None]), optimum_mark(theme))
    draw_marks(painter, plane, plane.to_pixels(done[-1:]), Mark("circle", 16, None, theme.accent, 2.2))
