"""Draw the level curves f = 0 and f = ±1, and their labels."""

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.core.arrays import Floats, Indices
from svmstudio.language import marked
from svmstudio.ui.canvas.layers import tube
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.kit.painting.strokes import draw_curves, draw_text, pen

SPOTS = 30  # places tried for each label


def _draw_boundary(painter: QPainter, picture: Picture) -> None:
    if picture.frame.field:
        opacity = 0.6 if picture.model and not picture.model.converged else 1.0  # an unfinished run looks unfinished
        stroke = pen(picture.theme.ink, 2.2 * picture.zoom, opacity=opacity)
        draw_curves(painter, picture, picture.frame.field.curves(0), stroke)


def _draw_margins(painter: QPainter, picture: Picture) -> None:
    if picture.frame.field:
        for sign in picture.levels[1:]:
            stroke = pen(
                picture.theme.of_class(1 if picture.frame.scene.task.has_targets else sign),
                1.4 * picture.zoom,
                (5.0, 3.5),
            )
            draw_curves(painter, picture, picture.frame.field.curves(sign), stroke)


def _draw_labels(painter: QPainter, picture: Picture) -> None:
    """Each label goes at the first place from the top left that is clear of points and of other labels."""
    if picture.frame.field is None or picture.panel is not None:
        return
    theme, room = picture.theme, np.array([34.0, 20.0]) * picture.zoom
    labels = [(0, "f = 0", theme.ink), (1, "f = +1", theme.positive), (-1, "f = −1", theme.negative)]
    if picture.frame.scene.task.has_targets:
        labels = [(level, name, theme.positive if level else theme.ink) for level, name in tube.NAMES.items()]
    points, placed = picture.frame.scene.whole.points, np.empty((0, 2))
    points = picture.to_pixels(points[:: len(points) // (1000 if picture.for_print else 150) + 1])
    points = np.vstack([points, *(box.center().toTuple() for box in picture.label_boxes)])
    for level, text, ink in (label for label in labels if label[0] in picture.levels):
        if not (curves := picture.frame.field.curves(level)):
            continue
        curve = picture.to_pixels(max(curves, key=len))
        spots = _beside(curve, level * 0.65 * room)  # outside the margin, so that a narrow one is not covered
        spots = spots[((spots > room) & (spots < picture.view[1:] - room)).all(axis=1)]
        spots = spots[_neighbours(spots, placed, 1.4 * room) == 0]
        if picture.for_print and level:  # where the points cannot be moved from under it
            spots = spots[_neighbours(spots, points, 0.6 * room) == 0]
        if len(spots) and max(np.ptp(curve[:, 0]), np.ptp(curve[:, 1])) > 3 * room[0]:
            spot = spots[np.lexsort((spots.sum(axis=1), _neighbours(spots, points, room)))[0]]
            draw_text(painter, picture, spot, text, ink, plate=level == 0)
            placed = np.vstack([placed, spot])


def _beside(curve: Floats, distance: Floats) -> Floats:
    """Return places along a level curve, moved towards larger f, which contourpy keeps on the curve's left."""
    path = curve[:, 0] + 1j * curve[:, 1]
    along = np.arange(SPOTS) * ((len(path) - 1) / SPOTS)
    piece = along.astype(int)
    steps = path[piece + 1] - path[piece]
    spots, left = path[piece] + (along - piece) * steps, -1j * np.exp(1j * np.angle(steps))
    spots += left * (np.abs(left.real) * distance[0] + np.abs(left.imag) * distance[1] * 0.8)
    return np.column_stack([spots.real, spots.imag])


def _neighbours(spots: Floats, others: Floats, room: Floats) -> Indices:
    across, down = (np.abs(spots[:, axis, None] - others[:, axis]) < room[axis] for axis in (0, 1))
    return (across & down).sum(axis=1)


BOUNDARY = Layer("boundary", _draw_boundary, floats=True)
MARGINS = Layer(
    "margins", _draw_margins, marked("Margins"), marked("The margin boundaries, where f = +1 and f = −1"), floats=True
)
LEVELS = Layer("levels", _draw_labels, floats=True)
