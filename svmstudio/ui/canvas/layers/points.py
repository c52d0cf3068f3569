"""Draw the points of every class, and their numbers and coordinates."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from svmstudio.core.arrays import Indices
from svmstudio.core.data.labels import LABELS
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.typed_points import write_number
from svmstudio.playground.text.units import value_text
from svmstudio.ui.canvas.labels import Labeller
from svmstudio.ui.canvas.picture import Layer, Picture
from svmstudio.ui.canvas.stacks import draw_stacks, place_keys
from svmstudio.ui.kit.painting.strokes import Mark, draw_text, mark_of

MAX_NUMBERS, MAX_COORDINATES = 300, 80  # more would cover each other
MAX_SHARING = 3  # numbers that are written at one place
LONGEST_COORDINATE = 7  # characters
SLICES = 8  # turns that the classes take in a crowd


def _draw_rows(painter: QPainter, picture: Picture, rows: Indices) -> None:
    y = picture.frame.scene.y
    slices = SLICES if picture.crowded and len(rows) > SLICES else 1  # in turns, so no class buries the other
    for part in (rows[first::slices] for first in range(slices)):
        for label, mark in picture.class_marks(picture.size):
            picture.draw_on(painter, part[y[part] == label], mark)
    draw_stacks(painter, picture, rows)


def _draw(painter: QPainter, picture: Picture) -> None:
    """In a crowd, the points that stand still are kept as one bitmap."""
    picture = picture.whole
    scene = picture.frame.scene
    if picture.vector or not picture.crowded:
        _draw_rows(painter, picture, np.arange(len(scene.y)))
        return
    ratio = painter.deviceTransform().m11()
    key = (
        id(scene.y),
        scene.along_f and id(scene.X),
        len(scene.classes),
        scene.point_weights,
        picture.view,
        picture.theme,
        picture.size,
        ratio,
    )  # `old` holds that id
    old_key, old, moving, bitmap, used = picture.cache.get("points", (None, scene, np.empty(0, int), None, None))
    moved = np.unique(np.flatnonzero(old.points != scene.points) // 2) if key == old_key else np.empty(0, int)
    if key != old_key or not np.isin(moved, moving).all():
        moving, bitmap = moved, QPixmap((picture.rect.size() * ratio).toSize())
        bitmap.setDevicePixelRatio(ratio)
        bitmap.fill(Qt.GlobalColor.transparent)
        with QPainter(bitmap) as still:
            still.setRenderHint(QPainter.RenderHint.Antialiasing)
            _draw_rows(still, picture, np.delete(np.arange(len(scene.y)), moving))
        reach = 3 * picture.size + 2  # which holds the heaviest mark
        corners = np.clip([picture.pixels.min(axis=0) - reach, picture.pixels.max(axis=0) + reach], 0, picture.view[1:])
        used = QRectF(*(QPointF(*corner) for corner in corners * ratio)).toAlignedRect() & bitmap.rect()
        picture.cache["points"] = key, scene, moving, bitmap, used
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawPixmap(QPointF(used.topLeft()) / ratio, bitmap, QRectF(used))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _draw_rows(painter, picture, moving)
    if len(moving) == 1:  # typed coordinates can put it exactly on one of the bitmap's
        draw_stacks(painter, picture, np.flatnonzero(scene.X[:, 0] == scene.X[moving[0], 0]))


def _legend(picture: Picture) -> Iterator[tuple[Mark, str]]:
    whole = picture.frame.scene.whole
    every = (1, 0) if len(whole.classes) == 2 else range(len(whole.classes))
    for index in every if whole.task.has_labels else () if whole.task.has_targets else whole.present_classes:
        yield mark_of(picture.theme, index, 10), whole.class_title(LABELS[index])
    if picture.frame.scene.point_weights is not None:
        yield Mark("circle", 15, picture.theme.faint), tr("larger is heavier")


def _numbers(scene: Scene, rows: list[int]) -> str:
    return ", ".join([*(str(scene.number(row)) for row in rows[:MAX_SHARING]), *["…"] * (len(rows) > MAX_SHARING)])


def _coordinates(scene: Scene, rows: list[int]) -> str:
    """A short fraction or decimal is written whole, and any other number to three digits."""
    texts = []
    for unit, value in zip(scene.units, scene.X[rows[0]].tolist(), strict=True):
        is_short = unit.kind == "number" and len(whole := write_number(value)) <= LONGEST_COORDINATE
        texts.append(whole.replace("-", "−") if is_short else value_text(unit, value, 3))
    return f"({', '.join(texts)})"


def _draw_labels(
    text_of: Callable[[Scene, list[int]], str], most: int, too_many: str, painter: QPainter, picture: Picture
) -> None:
    """Label each place that has points, if no more than `most` points are in sight."""
    labeller, picture = cache(partial(Labeller, painter, picture)), picture.whole
    visible = np.flatnonzero(((picture.pixels >= 0) & (picture.pixels <= picture.view[1:])).all(axis=1))
    if len(visible) > most:
        top = np.array([picture.view.width / 2, (14 if most == MAX_NUMBERS else 36) * picture.zoom])  # both may show
        draw_text(painter, picture, top, tr(too_many), picture.theme.muted, plate=True)
        return
    are_together = {NUMBERS.name, COORDINATES.name} <= picture.layers and len(visible) <= MAX_COORDINATES
    if are_together and text_of is _numbers:  # apart, a number could be read with its neighbour's coordinates
        return
    places: dict[float, list[int]] = {}
    for row, key in zip(visible.tolist(), place_keys(picture, picture.pixels[visible]).tolist(), strict=True):
        places.setdefault(key, []).append(row)
    for rows in places.values():
        text = text_of(scene := picture.frame.scene, rows)
        text = f"{_numbers(scene, rows)}: {text}" if are_together else text
        labeller().beside(picture.pixels[rows[0]], labeller().radii[rows].max(), text, picture.theme.muted)


POINTS = Layer("points", _draw, legend=_legend)
NUMBERS = Layer(
    "numbers",
    partial(_draw_labels, _numbers, MAX_NUMBERS, marked("Zoom in to see the points' numbers")),
    marked("Numbers"),
    marked("Number the points as the inspector does"),
)
COORDINATES = Layer(
    "coordinates",
    partial(_draw_labels, _coordinates, MAX_COORDINATES, marked("Zoom in to see the points' coordinates")),
    marked("Coordinates"),
    marked("Write each point's coordinates beside it"),
)
