"""Cross the misclassified points and test points. With several classes, the vote is the judge."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.field import AnyField
from svmstudio.core.arrays import Floats, Indices, finish
from svmstudio.core.data.labels import classes_of
from svmstudio.core.models.binary.model import Model
from svmstudio.core.tasks.classification import is_wrong
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.frame import Frame
from svmstudio.ui.canvas.layers.held_out import drawn_tests
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.canvas.sizes import crowd_opacity
from svmstudio.ui.kit.painting.strokes import Mark, draw_marks

QUICK = 100_000  # kernel values, which no drag notices


def misclassified(frame: Frame) -> Floats:
    """Return where the wrong points are, and the wrong ones among the test points that are drawn."""
    if frame.vote:
        if (predicted := frame.vote.predicted) is None:
            return np.empty((0, 2))
        scene = frame.scene.whole if frame.scene.features else frame.vote.whole
        rows = np.append(scene.data.of_present(np.arange(len(scene.y))), len(scene.y) + drawn_tests(scene))
        rows = rows[(predicted[rows] >= 0) & (predicted[rows] != classes_of(scene.all_y[rows]))]
        return scene.all_points[rows]
    if frame.field is None:
        return np.empty((0, 2))
    scene = frame.scene
    if (values := frame.at_points) is not None:
        rows = np.append(scene.data.of_present(np.arange(len(scene.y))), len(scene.y) + drawn_tests(scene))
        rows = scene.whole.all_rows(scene.all_ids[rows])
        return scene.whole.all_points[
            rows[is_wrong(values[rows], scene.sides.signs(classes_of(scene.whole.all_y[rows])))]
        ]
    if frame.model:
        wrong = scene.points.take(np.flatnonzero(frame.model.misclassified), axis=0)
    else:
        points, y = scene.present_points
        wrong = points[is_wrong(finish(frame.field.model.values_at(points)), y)]
    return np.vstack([wrong, _wrong_tests(scene, frame.field, drawn_tests(scene))]) if len(scene.test_y) else wrong


def _wrong_tests(scene: Scene, field: AnyField, rows: Indices) -> Floats:
    """Where there is much to work out, the field gives the side of each point that is well clear of the boundary."""
    places = scene.to_canvas(scene.test_X[rows])
    values = np.zeros(len(rows))
    if isinstance(field.model, Model) and len(rows) * len(field.model.support) > QUICK:
        column, row = (np.searchsorted(axis[1:-1], at) for axis, at in zip((field.xs, field.ys), places.T, strict=True))
        corners = np.array([field.values[row + up, column + across] for up in (0, 1) for across in (0, 1)])
        is_clear = np.abs(corners).min(axis=0) > np.ptp(corners, axis=0) + field.model.precision
        is_inside = ((places >= (field.xs[0], field.ys[0])) & (places <= (field.xs[-1], field.ys[-1]))).all(axis=1)
        values = np.where(is_inside, corners[0] * is_clear, scene.test_y[rows])  # out of sight, none needs a cross
    if len(doubtful := np.flatnonzero(values == 0)):
        values[doubtful] = finish(field.model.values_at(places[doubtful]))
    return places[is_wrong(values, scene.test_y[rows]) & ~np.isnan(values)]


def _draw(painter: QPainter, picture: Picture) -> None:
    pixels, size = picture.to_pixels(misclassified(picture.frame)), max(picture.size, 4 * picture.zoom)
    opacity = min(3 * crowd_opacity(picture, len(pixels)), 1.0)
    draw_marks(painter, picture, pixels, Mark("cross", 1.1 * size, None, picture.theme.ink, size / 7, opacity))


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    """The entry stays while errors are possible, so that the legend holds still during a drag."""
    frame, model = picture.frame, picture.model
    is_flawless = model and model.problem.hard and model.converged and not len(frame.scene.test_y)
    if frame.vote or (frame.field and not is_flawless):
        text = tr("misclassified") if frame.scene.task.has_labels else tr("outlier")
        yield Mark("cross", 9, edge=picture.theme.ink, width=1.5), text


ERRORS = Layer("errors", _draw, legend=_legend, applies=lambda scene: not scene.task.has_targets)
