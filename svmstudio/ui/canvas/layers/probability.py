"""Shade by the probability of the positive class, or of each of several, in bands between labelled contours."""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.field import Grid
from svmstudio.core.arrays import Floats
from svmstudio.core.selection.calibration import Calibration, Sigmoid, has_enough
from svmstudio.core.selection.folds import USUAL_FOLDS
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.scene import MAIN, Scene
from svmstudio.playground.solving.probabilities import OWN_SIGMOIDS, PROBABILITY
from svmstudio.playground.text.compared import ink_of
from svmstudio.playground.text.probabilities import probability_of
from svmstudio.playground.text.tuning import percentage
from svmstudio.ui.canvas.labels import Labeller
from svmstudio.ui.canvas.layers.ghost import label_ghost
from svmstudio.ui.canvas.layers.influence import shows_influence
from svmstudio.ui.canvas.layers.regions import regions_of
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.canvas.tints import fill_region
from svmstudio.ui.kit.painting.strokes import Mark, draw_curves, draw_text, pen
from svmstudio.ui.kit.painting.theme import tint

CONTOURS = 0.1, 0.3, 0.5, 0.7, 0.9
LIKELIEST = CONTOURS[2:]  # of each of several classes, which then cannot overlap
OVERLAID = 0.1, 0.9  # the contours of a compared learner, whose boundary is that of 0.5
DEPTH = 0.3  # of the tint, at certainty


def _applies(scene: Scene) -> bool:
    return scene.is_plane or (scene.along_f and scene.task.has_labels)


def _obstacle(picture: Picture) -> str:
    """Say why the picture can have no probabilities, in the words of a legend."""
    scene, learner = picture.frame.scene.whole, (picture.panel or MAIN).learner
    if learner:
        return "" if learner in OWN_SIGMOIDS else tr("this loss gives no probability")
    if not (scene.solvable and scene.task.has_labels):
        return tr("probability needs two classes")
    if not has_enough(scene.data):
        return tr("probability needs {least} points of each class", least=USUAL_FOLDS)
    model, vote = picture.model, picture.frame.vote
    is_final = (model or vote) and (model is None or model.converged) and (vote is None or vote.finished)
    return "" if is_final else tr("probability needs an optimum")


def shows_probability(picture: Picture) -> bool:
    return BANDS.is_on(picture) and bool(picture.frame.field or regions_of(picture)) and not _obstacle(picture)


def _of_each_class(picture: Picture) -> list[tuple[Grid, str]]:
    """Return each class's probability over the view, and its ink, where the whole classifier is drawn."""
    regions, calibration = regions_of(picture), picture.comparisons.calibrations.get(picture.panel or MAIN)
    if picture.frame.field or not (regions and shows_probability(picture) and isinstance(calibration, Calibration)):
        return []
    if list(calibration.sigmoids) != regions.machines:  # it is of the scene before
        return []
    if picture.cache.get("calibrated") != (regions, calibration):
        shares = calibration.probabilities([each.ravel() for each in regions.values]).T
        grids = [Grid(regions.view, regions.xs, regions.ys, each.reshape(regions.values[0].shape)) for each in shares]
        picture.cache.update({"calibrated": (regions, calibration), PROBABILITY: grids})
    inks = (picture.theme.classes[each] for each in picture.frame.scene.present_classes)
    return list(zip(picture.cache[PROBABILITY], inks, strict=True))


def _sigmoid(picture: Picture) -> Sigmoid | None:
    model = picture.panel or MAIN
    if isinstance(calibration := picture.comparisons.calibrations.get(model), Calibration):
        return calibration.sigmoids.get(picture.frame.scene.sides)
    return OWN_SIGMOIDS.get(model.learner)


def _draw_bands(painter: QPainter, picture: Picture) -> None:
    field, sigmoid, theme = picture.frame.field, _sigmoid(picture), picture.theme
    if shows_influence(picture):  # one tint at a time
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # the contours cover the edges
    for (grid, ink), (low, high) in product(_of_each_class(picture), pairwise((*LIKELIEST, 1))):
        fill_region(painter, picture, grid.region(low, high), tint(theme, ink, DEPTH * (low + high - 1)))
    if not (field and sigmoid and shows_probability(picture)):
        return
    for low, high in pairwise((0, *CONTOURS, 1)):
        shade = tint(theme, theme.of_class(low + high - 1), DEPTH * abs(low + high - 1))
        if sigmoid.A:
            fill_region(painter, picture, field.region(*sorted(map(sigmoid.level, (low, high)))), shade)
        elif low <= sigmoid(0) < high:
            painter.fillRect(picture.rect, shade)


def _contours(picture: Picture) -> Iterator[tuple[float, list[Floats], str]]:
    """Yield the probability, the curves and the ink of each."""
    field, sigmoid, theme = picture.frame.field, _sigmoid(picture), picture.theme
    if field and sigmoid and sigmoid.A and shows_probability(picture):
        for each in CONTOURS:
            yield each, field.curves(sigmoid.level(each)), theme.muted if each == 0.5 else theme.of_class(each - 0.5)
    for (grid, ink), each in product(_of_each_class(picture), LIKELIEST):
        yield each, grid.curves(each), ink
    for model, answer in picture.others if picture.frame.scene.is_plane else ():
        own, lines = OWN_SIGMOIDS.get(model.learner), answer.frame.field
        if own and lines and answer.frame.scene.sides == picture.frame.scene.sides:
            ink = getattr(theme, ink_of(model, picture.frame.scene.whole))
            for each in OVERLAID:
                yield each, answer.in_units_of(picture.frame.scene, lines.curves(own.level(each))), ink


def _draw_contours(painter: QPainter, picture: Picture) -> None:
    for _, curves, ink in _contours(picture) if PROBABILITY in picture.layers else ():
        draw_curves(painter, picture, curves, pen(ink, 0.9 * picture.zoom))


def _draw_labels(painter: QPainter, picture: Picture) -> None:
    if PROBABILITY not in picture.layers:
        return
    labeller = Labeller(painter, picture)
    for probability, curves, ink in _contours(picture):
        label_ghost(labeller, picture, curves, percentage(probability), ink, 0.85 - 0.3 * probability)
    if shows_probability(picture) and (remark := _remark(picture)):
        draw_text(painter, picture, np.array([picture.view.width, 0]), remark, picture.theme.ink, plate=True)


def _remark(picture: Picture) -> str:
    """Say why there are no contours, if there are none."""
    if picture.frame.field and (sigmoid := _sigmoid(picture)):
        return "" if sigmoid.A else tr("{share} everywhere", share=percentage(float(sigmoid(0))))
    reason = picture.comparisons.calibrations.get(picture.panel or MAIN, tr("Calibrating…"))
    return reason if isinstance(reason, str) else ""


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    if picture.frame.hidden:
        return
    if obstacle := _obstacle(picture):
        yield Mark("square", 10, edge=picture.theme.faint), obstacle
    elif picture.frame.field is None:
        yield Mark("none", 0), tr("shading: probability of each class")
    else:
        ink = tint(picture.theme, picture.theme.positive, DEPTH).name()
        yield Mark("square", 11, ink), probability_of(picture.frame.scene)


BANDS = Layer(
    PROBABILITY,
    _draw_bands,
    marked("Probability"),
    marked("Shade by the probability of the positive class, calibrated on out-of-fold values of f"),
    _legend,
    applies=_applies,
)
LINES = Layer("probability_contours", _draw_contours, floats=True, applies=_applies)
SHARES = Layer("probability_labels", _draw_labels, floats=True, applies=_applies)
