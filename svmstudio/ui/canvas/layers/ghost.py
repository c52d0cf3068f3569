"""Draw other boundaries, for comparison with the one on show."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import MAIN, ComparedModel
from svmstudio.playground.solving.compared import Answer
from svmstudio.playground.text.compared import ink_of, model_name
from svmstudio.playground.text.notes import what_if_label
from svmstudio.ui.canvas.labels import Labeller
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.painting.strokes import Mark, class_mark, draw_curves, draw_marks, draw_segments, pen

BEHIND = 0.25  # the opacity of an answer to an earlier scene
MOST_WITH_MARGINS = 2  # compared models; the margins of more could not be told apart
FAINT = 0.3  # the opacity of a resample's boundary


def draw_ghost(
    painter: QPainter, picture: Picture, curves: Callable[[int], list[Floats]], ink: str, opacity: float = 1.0
) -> None:
    """`curves` gives those of a level of f."""
    draw_curves(painter, picture, curves(0), pen(ink, 2.2 * picture.zoom, opacity=opacity))
    stroke = pen(ink, 1.3 * picture.zoom, (1.5, 2.5), opacity)
    for level in picture.levels[1:] if len(picture.others) <= MOST_WITH_MARGINS else ():
        draw_curves(painter, picture, curves(level), stroke)


def label_ghost(labeller: Labeller, picture: Picture, curves: list[Floats], text: str, ink: str, place: float) -> None:
    """`place` runs along the visible boundary, from 0 at the top left, where the answer's labels are, to 1."""
    if not curves:
        return
    curve = picture.to_pixels(max(curves, key=len))
    along = np.linspace(0, len(curve) - 1, 60)
    spots = np.column_stack([np.interp(along, np.arange(len(curve)), axis) for axis in curve.T])
    spots = spots[((spots > 0) & (spots < picture.view[1:])).all(axis=1)]
    if len(spots):
        spots = spots[np.argsort(spots.sum(axis=1))]
        by_preference = np.argsort(np.abs(np.arange(len(spots)) - place * len(spots)))
        labeller.at_best(spots[by_preference], text, ink, plate=True)


def _ink(picture: Picture, model: ComparedModel) -> str:
    return getattr(picture.theme, ink_of(model, picture.frame.scene.whole))


def _draw_compared(painter: QPainter, picture: Picture) -> None:
    for model, answer in picture.others:
        opacity = BEHIND if answer in picture.comparisons.behind else 1.0
        draw_ghost(painter, picture, partial(picture.curves_of, answer), _ink(picture, model), opacity)


def _draw_labels(painter: QPainter, picture: Picture) -> None:
    scene, others, what_if = picture.frame.scene, picture.others, picture.comparisons.what_if
    if not (others or (what_if and what_if.field)):
        return
    labeller = Labeller(painter, picture)
    for number, (model, answer) in enumerate(others):
        name, place = model_name(model, scene.whole), 0.4 + 0.5 * (number + 0.5) / len(others)
        label_ghost(labeller, picture, picture.curves_of(answer), name, _ink(picture, model), place)
    if what_if and what_if.field:
        text = tr("after a click") if what_if.added else what_if_label(scene, scene.rows(picture.comparisons.without))
        label_ghost(labeller, picture, what_if.field.curves(0), text, picture.theme.extra, 0.3)


def _resamples(picture: Picture) -> list[Answer]:
    comparisons = picture.comparisons
    return [
        answer
        for (model, number), answer in comparisons.answers.items()
        if number and model == (picture.panel or MAIN) and answer not in comparisons.behind
    ]


def _draw_resamples(painter: QPainter, picture: Picture) -> None:
    """On screen they are one of the device's pixels wide, which Qt draws far quicker."""
    width = picture.zoom if picture.zoom > 1 or picture.vector or painter.deviceTransform().m11() > 1 else 0
    stroke = pen(picture.theme.ink, width, opacity=FAINT)
    curves = [curve for answer in _resamples(picture) for curve in picture.curves_of(answer)]
    if width:
        draw_curves(painter, picture, curves, stroke)
    elif curves:
        starts, ends = (np.vstack([curve[part] for curve in curves]) for part in (slice(-1), slice(1, None)))
        draw_segments(painter, picture.to_pixels(starts), picture.to_pixels(ends), stroke)


def _resamples_legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if _resamples(picture):
        yield Mark("line", 14, edge=picture.theme.ink, opacity=2 * FAINT), tr("boundary of a resample")


def _draw_what_if(painter: QPainter, picture: Picture) -> None:
    if not (answer := picture.comparisons.what_if):
        return
    ink = picture.theme.extra
    if answer.field:
        draw_ghost(painter, picture, answer.field.curves, ink)
    if answer.added:
        position, sign = answer.added
        mark = class_mark(picture.theme, sign, picture.size)._replace(edge=ink, opacity=0.6)
        draw_marks(painter, picture, picture.to_pixels(position[None]), mark)


RESAMPLES = Layer("resamples", _draw_resamples, legend=_resamples_legend, floats=True)
COMPARED = Layer("compared", _draw_compared, floats=True)
WHAT_IF = Layer("what_if", _draw_what_if, floats=True)
GHOST_NAMES = Layer("ghost_labels", _draw_labels, floats=True)
