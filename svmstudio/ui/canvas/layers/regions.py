"""With several classes, draw the region that each wins, the borders between them, and where none wins outright."""

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from svmstudio.analysis.regions import Regions
from svmstudio.language import marked, tr
from svmstudio.ui.canvas.picture import Layer, Picture, in_the_plane
from svmstudio.ui.canvas.tints import fill_region
from svmstudio.ui.kit.painting.strokes import Mark, draw_curves, draw_segments, path_of, pen
from svmstudio.ui.kit.painting.theme import tint

TIES = "ties"  # the layer
DEPTH = 0.2  # of the tint


def regions_of(picture: Picture) -> Regions | None:
    return picture.frame.vote.regions if picture.frame.vote else None


def draw_winners(painter: QPainter, picture: Picture, regions: Regions) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # the borders cover the edges
    for each, outlines in regions.outlines.items():
        ink = tint(picture.theme, picture.theme.classes[each], DEPTH)
        fill_region(painter, picture, outlines, ink)


def _draw_borders(painter: QPainter, picture: Picture) -> None:
    """They are the whole classifier's boundary, and step back behind that of a machine in focus."""
    if not (regions := regions_of(picture)):
        return
    if picture.model is None:
        draw_curves(painter, picture, regions.borders, pen(picture.theme.ink, 1.6 * picture.zoom))
    elif picture.zoom > 1 or picture.vector:
        draw_curves(painter, picture, regions.borders, pen(picture.theme.muted, picture.zoom))
    else:  # one of the device's pixels wide, which Qt draws far quicker
        painter.strokePath(path_of(map(picture.to_pixels, regions.borders)), pen(picture.theme.muted, 0))


def _draw_ties(painter: QPainter, picture: Picture) -> None:
    if (regions := regions_of(picture)) and (rings := regions.undecided.region(0, math.inf)):
        painter.setClipPath(path_of(map(picture.to_pixels, rings)), Qt.ClipOperation.IntersectClip)
        width, height = picture.view[1:]
        tops = np.arange(0, width + height, 7 * picture.zoom)[:, None] * (1, 0)
        draw_segments(painter, tops, tops + np.array([-height, height]), pen(picture.theme.muted, opacity=0.55))


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if regions := regions_of(picture):
        text = tr("no machine claims it") if regions.machines[0].negative is None else tr("the vote is tied")
        yield Mark("none", 0), tr("hatched: {meaning}", meaning=text)


BORDERS = Layer("borders", _draw_borders, floats=True)
UNDECIDED = Layer(
    TIES,
    _draw_ties,
    marked("Ties"),
    marked("Hatch where the vote is tied, or no machine claims a place"),
    _legend,
    in_panel=False,
    applies=in_the_plane,
)
