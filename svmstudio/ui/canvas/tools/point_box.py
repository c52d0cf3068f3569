"""A double click on a point opens a box with its coordinates and class."""

import numpy as np
from PySide6.QtCore import QPoint

from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.text.result import short
from svmstudio.playground.text.typed_points import LineError, as_written, can_be_typed, read_points, write_points
from svmstudio.ui.canvas.surface import Surface
from svmstudio.ui.kit.widgets.dialogs import ask_in_place

BESIDE = QPoint(12, 12)


def edit_point(surface: Surface, row: int) -> None:
    """Dates and text are edited in the Points table, which reads them."""
    session, scene = surface.session, surface.session.scene
    if not can_be_typed(scene):
        session.set_look(tab="points")
        session.show_inspector(True)
        return
    place, label = scene.all_X[[row]], scene.all_y[[row]]
    shown = as_written(np.vstack([place, scene.all_X.min(axis=0), scene.all_X.max(axis=0)]))[:1]

    def take(text: str) -> None:
        try:
            X, y, classes = read_points(text, scene.classes, otherwise=scene.classes[int(max(label[0], 0))])
        except LineError as error:
            raise ValueError(error.cause) from None
        if len(y) > 1 or classes != scene.classes:
            raise ValueError(
                tr("type one point, of one of the classes {names}", names=", ".join(map(short, scene.classes)))
            )
        X, rows, edited = np.where(shown == X, place, X), np.array([row]), session.scene
        if edited is scene and ((place != X).any() or y != label):
            edited = edits.set_values(scene, rows, X)
            while edited.all_y[row] != y[0]:
                edited = edits.flip(edited, rows)
            session.edit(edited)
            if not surface.picture.in_sight(edited.all_points[row]):
                session.show_bounds()

    where = surface.mapToGlobal(surface.widget_position(scene.all_points[row]) + BESIDE)
    ask_in_place(
        surface, where, tr("The point's coordinates and class"), write_points(shown, label, scene.classes), take
    )
