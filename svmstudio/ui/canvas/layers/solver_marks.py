"""Mark the points that the solver singles out: the pair being updated, and the witness that no hard margin exists."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.language import tr
from svmstudio.ui.canvas.picture import GLOW, WITNESS_RING, Layer, Picture
from svmstudio.ui.kit.painting.strokes import Mark, draw_marks, draw_segments, draw_text, pen


def _draw_pair(painter: QPainter, picture: Picture) -> None:
    if not (picture.model and picture.frame.lit):
        return
    pixels, accent = picture.pixels[list(picture.frame.lit)], picture.theme.accent
    is_pair = len(pixels) == 2
    glow = GLOW * picture.zoom if is_pair else 3 * picture.size
    draw_marks(painter, picture, pixels, Mark("circle", glow, accent, opacity=0.28))
    if is_pair:
        draw_segments(painter, pixels[:1], pixels[1:], pen(accent, 1.3 * picture.zoom))
        apart = pixels[0] - pixels[1]
        outward = apart / np.hypot(*apart) if apart.any() else np.array([1.0, 0.0])
        draw_text(painter, picture, pixels[0] + 0.72 * glow * outward, "i", accent, plate=True)
        draw_text(painter, picture, pixels[1] - 0.72 * glow * outward, "j", accent, plate=True)


def _draw_witness(painter: QPainter, picture: Picture) -> None:
    witness, scene = picture.frame.witness, picture.frame.scene
    if witness is None:
        return
    if scene.settings.active_kernel.straight and scene.is_plane:  # the hulls that meet lie in the plane itself
        for sign in (-1, 1):
            corners = picture.pixels[witness[scene.y[witness] == sign]]
            draw_segments(painter, corners, np.roll(corners, 1, 0), pen(picture.theme.of_class(sign), 2 * picture.zoom))
    for mark in (
        _witness_mark(picture, WITNESS_RING * picture.zoom),
        Mark("circle", WITNESS_RING * picture.zoom, picture.theme.warning, opacity=0.15),
    ):
        draw_marks(painter, picture, picture.pixels[witness], mark)


def _witness_mark(picture: Picture, size: float) -> Mark:
    return Mark("circle", size, edge=picture.theme.warning, width=2)


def _witness_legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if picture.frame.witness is not None:
        is_tube = picture.frame.scene.task.has_targets
        text = tr("no tube holds these points") if is_tube else tr("these points cannot be separated")
        yield _witness_mark(picture, 12), text


PAIR = Layer("pair", _draw_pair, floats=True)
WITNESS = Layer("witness", _draw_witness, legend=_witness_legend, floats=True)
