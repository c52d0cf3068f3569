"""Another boundary with its margins, for comparison with the one on show."""

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.field import Field
from svmstudio.language import tr
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.strokes import draw_curves, draw_text, pen


def draw_ghost(painter: QPainter, picture: Picture, field: Field, ink: str, opacity: float = 1.0) -> None:
    draw_curves(painter, picture, field.curves(0), pen(ink, 2.2 * picture.zoom, opacity=opacity))
    if "margins" in picture.layers:
        stroke = pen(ink, 1.3 * picture.zoom, (1.5, 2.5), opacity)
        draw_curves(painter, picture, field.curves(-1) + field.curves(1), stroke)


def label_ghost(painter: QPainter, picture: Picture, field: Field, text: str, ink: str, place: float) -> None:
    """`place` is how far along the visible boundary, from 0 at the top left, where its rival's labels are, to 1."""
    if not (curves := field.curves(0)):
        return
    curve = picture.to_pixels(max(curves, key=len))
    along = np.linspace(0, len(curve) - 1, 60)
    spots = np.column_stack([np.interp(along, np.arange(len(curve)), axis) for axis in curve.T])
    spots = spots[((spots > 0) & (spots < picture.view[1:])).all(axis=1)]
    if len(spots):
        draw_text(painter, picture, spots[np.argsort(spots.sum(axis=1))[int(place * len(spots))]], text, ink, True)


def _draw(painter: QPainter, picture: Picture) -> None:
    if field := picture.frame.pinned_field:
        draw_ghost(painter, picture, field, picture.theme.muted, 0.65)


def _draw_label(painter: QPainter, picture: Picture) -> None:
    if field := picture.frame.pinned_field:
        label_ghost(painter, picture, field, tr("pinned"), picture.theme.muted, 0.72)


PINNED = Layer("pinned", _draw, floats=True)
PINNED_LABEL = Layer("pinned_label", _draw_label, floats=True)
