"""Ring the support vectors: free ones with a thin ring that grows with α, and those at the bound with a thick one."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.language import tr
from svmstudio.playground.text.tasks import WORDS, bound_symbol
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.canvas.sizes import crowd_opacity
from svmstudio.ui.kit.painting.strokes import Mark

RING_STEPS = 4  # sizes, so that rings of one size can be stamped together


def _draw(painter: QPainter, picture: Picture) -> None:
    model, size, ink = picture.model, max(picture.size, 4 * picture.zoom), picture.theme.ink
    if model is None:
        if vote := picture.frame.vote:
            rows = picture.frame.scene.whole.rows(vote.support)
            ring = Mark("circle", 1.7 * size, None, ink, min(size / 6, 1.1 * picture.zoom))
            picture.whole.draw_on(painter, rows, ring._replace(opacity=crowd_opacity(picture, len(rows))))
        return
    opacity = crowd_opacity(picture, len(model.support))
    room = 0.5 + opacity / 2  # many rings also keep closer to their points
    thick = Mark("circle", size * (1 + 1.1 * room), None, ink, max(room * size / 4.6, 1.7), opacity)
    picture.draw_on(painter, np.flatnonzero(model.bound), thick)
    if model.free.any():
        free = np.flatnonzero(model.free)
        shares = model.problem.shares(model.alpha) if model.problem.weighted else model.alpha
        steps = np.ceil(RING_STEPS * np.sqrt(shares[free] / shares.max()))
        for step in set(steps.tolist()):
            across = size * (1.3 + room * (0.15 + 0.75 * step / RING_STEPS))
            thin = Mark("circle", across, None, ink, min(size / 6, 1.1 * picture.zoom), opacity)
            picture.draw_on(painter, free[steps == step], thin)


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if model := picture.model:
        ink, C = picture.theme.ink, bound_symbol(model.problem)
        free = tr(WORDS[model.problem.task].free) if model.converged else tr("support vector, below its cap")
        yield (
            Mark("circle", 12, edge=ink),
            tr("support vector") if model.problem.hard else free,
        )
        if not model.problem.hard:
            yield Mark("circle", 12, edge=ink, width=2.4), tr("support vector, at its cap {C}", C=C)
    elif picture.frame.vote:
        yield Mark("circle", 12, edge=picture.theme.ink), tr("support vector")


RINGS = Layer("rings", _draw, legend=_legend)
