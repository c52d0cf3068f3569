"""Draw the classes' convex hulls, reduced for a soft margin, with their shortest link or their overlap."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QPainter, QPainterPath

from svmstudio.analysis.hulls import hull, link, share_caps
from svmstudio.core.arrays import Floats
from svmstudio.core.models.binary.model import Model
from svmstudio.language import marked, tr
from svmstudio.playground.text.numbers import number
from svmstudio.ui.canvas.picture import Layer, Picture, in_the_plane
from svmstudio.ui.kit.painting.strokes import Mark, draw_marks, draw_segments, draw_text, path_of, pen
from svmstudio.ui.kit.painting.theme import colour


def _applies(picture: Picture) -> bool:
    """With any other kernel the hulls that matter lie in feature space."""
    scene = picture.frame.scene
    return scene.settings.active_kernel.family.plain and scene.task.has_labels


def _optimum(picture: Picture) -> Model | None:
    return picture.model if picture.model and picture.model.converged and _applies(picture) else None


def _overlapping(picture: Picture) -> bool:
    return picture.frame.witness is not None


def _is_reduced(model: Model | None) -> bool:
    return model is not None and bool((share_caps(model)[model.problem.present] < 1).any())


def _outlines(picture: Picture, key: str, caps: Floats) -> dict[float, QPainterPath]:
    scene = picture.frame.scene
    old, old_caps, corners = picture.cache.get(key, (None, None, None))
    if not (np.array_equal(old_caps, caps) and old.has_same_points(scene)):
        classes = {sign: scene.y == sign for sign in (-1, 1)}
        corners = {sign: hull(scene.points[own], caps[own]) for sign, own in classes.items() if caps[own].any()}
        picture.cache[key] = scene, caps, corners
    return {sign: path_of([picture.to_pixels(np.vstack([ring, ring[:1]]))]) for sign, ring in corners.items()}


def _draw_hulls(painter: QPainter, picture: Picture) -> None:
    if not _applies(picture):
        return
    model, theme, scene = _optimum(picture), picture.theme, picture.frame.scene
    whole = _outlines(picture, "whole hulls", np.sign(scene.weights_of(scene.ids)))
    reduced = _outlines(picture, "reduced hulls", share_caps(model)) if model and _is_reduced(model) else None
    for sign, outline in (reduced or whole).items():
        if reduced:
            painter.strokePath(whole[sign], pen(theme.of_class(sign), picture.zoom, opacity=0.35))
        painter.fillPath(outline, colour(theme.of_class(sign), 0.18))
        painter.strokePath(outline, pen(theme.of_class(sign), 1.5 * picture.zoom))
    if _overlapping(picture):
        painter.fillPath(whole[1].intersected(whole[-1]), colour(theme.warning, 0.4))


def _draw_link(painter: QPainter, picture: Picture) -> None:
    model, ink = _optimum(picture), picture.theme.extra
    if model is None or model.flat or "hulls" not in picture.layers:
        return
    ends = link(model)
    pixels = picture.to_pixels(ends)
    draw_segments(painter, pixels[:1], pixels[1:], pen(ink, 3 * picture.zoom))
    draw_marks(painter, picture, pixels, Mark("circle", 7 * picture.zoom, ink, picture.theme.card))
    if picture.rect.contains(*pixels.mean(axis=0)):
        text = f"{'2/‖w‖' if model.problem.hard else '2‖w‖/Σα'} = {number(np.hypot(*(ends[1] - ends[0])))}"
        draw_text(painter, picture, pixels.mean(axis=0) + _beside(picture, model) * picture.zoom, text, ink, plate=True)


def _beside(picture: Picture, model: Model) -> Floats:
    """Return an offset in pixels along the boundary and to the right, where the band leaves room for a label."""
    along = model.gradient[::-1] * picture.pixels_per_unit
    along /= np.hypot(*along)
    return np.copysign(1, along[0]) * along * (76, 30)


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    theme = picture.theme
    if not _applies(picture):
        yield Mark("square", 10, edge=theme.faint), tr("hulls need two classes and a linear kernel")
    elif _overlapping(picture):
        yield Mark("square", 11, theme.warning, opacity=0.4), tr("the hulls overlap")
    elif model := _optimum(picture):
        if _is_reduced(model):
            yield Mark("square", 10, theme.border, theme.muted), tr("reduced hull")
        yield (
            Mark("line", 14, edge=theme.extra, width=3),
            tr("they meet: no link") if model.flat else tr("shortest link"),
        )


HULLS = Layer(
    "hulls",
    _draw_hulls,
    marked("Hulls"),
    marked("Each class's convex hull, and the shortest link between them"),
    _legend,
    floats=True,
    applies=in_the_plane,
)
LINK = Layer("link", _draw_link, floats=True, applies=in_the_plane)
