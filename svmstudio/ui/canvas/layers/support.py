"""Rings on the support vectors: thin and growing with α for the free ones, thick for those at the bound."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.language import tr
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.strokes import Mark, draw_marks

RING_STEPS = 4  # sizes, so that rings of one size can be stamped together


def _draw(painter: QPainter, picture: Picture) -> None:
    model, size, ink = picture.model, picture.size, picture.theme.ink
    if model is None:
        return
    bound, size = picture.pixels[model.bound], max(size, 4 * picture.zoom)
    opacity = 1.0 if len(bound) < 100 else 0.6 if len(bound) < 500 else 0.3  # a crowd must not hide the classes
    draw_marks(painter, picture, bound, Mark("circle", 2.1 * size, None, ink, max(size / 4.6, 1.7), opacity))
    if model.free.any():
        alpha, pixels = model.alpha[model.free], picture.pixels[model.free]
        steps = np.ceil(RING_STEPS * np.sqrt(alpha / model.alpha.max()))
        for step in set(steps.tolist()):
            ring = Mark(
                "circle", size * (1.45 + 0.75 * step / RING_STEPS), None, ink, min(size / 6, 1.1 * picture.zoom)
            )
            draw_marks(painter, picture, pixels[steps == step], ring)


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if model := picture.model:
        ink = picture.theme.ink
        yield Mark("circle", 12, edge=ink), tr("support vector") if model.problem.hard else tr("free: 0 < α < C")
        if not model.problem.hard:
            yield Mark("circle", 12, edge=ink, width=2.4), tr("bound: α = C")


RINGS = Layer("rings", _draw, legend=_legend)
