"""The Points tab's widgets, and the staircase."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QGuiApplication, QPainter
from PySide6.QtWidgets import QPushButton

from svmstudio.analysis import kkt
from svmstudio.core.arrays import Floats
from svmstudio.core.model import Model
from svmstudio.playground.absence import absence
from svmstudio.playground.words import count
from svmstudio.ui import widgets
from svmstudio.ui.canvas.picture import FEW, Mark, Picture, class_mark, draw_curves, draw_marks, draw_text, pen
from svmstudio.ui.chart import Chart, padded
from svmstudio.ui.inspector import Panel
from svmstudio.ui.panels.points.sheet import KKT, Sheet
from svmstudio.ui.panels.points.table import Table

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

GRAB = 10  # pixels


class PointsPanel(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.worker = window.new_worker()
        self.summary = widgets.label(wrap=True)
        self.summary.setMinimumHeight(36)
        tip = "Each point's α against its y·f. KKT holds on the grey staircase. Click a point to select it."
        self.staircase = Chart(self, "KKT staircase", tip, 160)
        self.staircase.pointed.connect(self._select)
        self.table = Table(self.session, self.appearance)
        self.table.edited.connect(self.schedule)
        self.table.rows.refused.connect(window.report)
        self.table.copy_requested.connect(partial(self._copy, selected=True))
        add, copy = QPushButton("Add"), QPushButton("Copy")
        widgets.describe(add, "Add a point", "Add a point in the middle of the view, then type its coordinates here")
        widgets.describe(copy, "Copy the table", "Copy every row for a spreadsheet; Ctrl+C copies the selected ones")
        add.clicked.connect(window.commands["add_point"].trigger)
        copy.clicked.connect(lambda: self._copy(selected=False))
        buttons = widgets.row(widgets.button(window.commands["keep_support"]), None, add, copy, spacing=4)
        layout = widgets.column(self.summary, self.staircase, self.table, buttons, spacing=4)
        layout.setContentsMargins(0, 4, 0, 0)
        self.setLayout(layout)

    def refresh(self) -> None:
        if self.table.editing:
            return
        frame, sheet = self.session.frame, self.table.rows.sheet
        reason = absence(frame, self.session.look.hidden)
        model = None if reason else frame.model
        if sheet.scene is not frame.scene or sheet.model is not model:
            sheet = Sheet(frame.scene, model)
        lit = frame.lit if model else ()
        self.table.show_sheet(sheet, lit)
        self.staircase.setVisible(model is not None)
        self.summary.setText(reason or _summary(int(np.count_nonzero(sheet.values(KKT)))))
        if model is not None:
            places, C, largest = _places(model), model.problem.C, float(model.alpha.max())
            across = padded(min(places[:, 0].min(), 0), max(places[:, 0].max(), 2))
            height = padded(0, C if 8 * largest > C or (not largest and np.inf > C) else 1.2 * largest, 0.1, 0.16)
            draw = partial(_draw_staircase, model, places[self.table.rows.chosen], places[list(lit)])
            self.staircase.display((*across, *height), draw)

    def _select(self, pixel: Floats) -> None:
        sheet = self.table.rows.sheet
        if sheet.model is not None:
            distances = np.hypot(*(self.staircase.picture.to_pixels(_places(sheet.model)) - pixel).T)
            if distances.min() <= GRAB:
                self.session.select(self.session.scene.rows(sheet.scene.ids[[distances.argmin()]]))

    def _copy(self, selected: bool) -> None:
        rows = self.table.rows
        whole = not (selected and rows.chosen.any())
        order = rows.order if whole else rows.order[rows.chosen[rows.order]]
        self.worker.attempt(rows.sheet.for_spreadsheet(order, with_tests=whole), QGuiApplication.clipboard().setText)


def _summary(broken: int) -> str:
    if not broken:
        return "Every point is on the grey staircase, which means that its KKT condition holds."
    return f"Off the staircase, where the KKT condition fails: {count(broken, 'point')}, numbered in red."


def _places(model: Model) -> Floats:
    return np.column_stack([kkt.functional_margins(model), model.alpha])


def _distinct(picture: Picture, places: Floats) -> Floats:
    """The pixels of these places; of a crowd, only one for each pixel."""
    pixels = picture.to_pixels(places)
    if len(pixels) <= FEW:
        return pixels
    taken = np.zeros((int(picture.view.width) + 1, int(picture.view.height) + 1), bool)
    taken.flat[np.ravel_multi_index(tuple(pixels.astype(int).T), taken.shape, mode="clip")] = True
    return np.argwhere(taken).astype(float) + 0.5


def _draw_staircase(model: Model, chosen: Floats, lit: Floats, painter: QPainter, picture: Picture) -> None:
    theme, (left, right, _, top) = picture.theme, picture.view.bounds
    height, size = min(model.problem.C, 2 * top), max(0.75 * picture.size, 3)
    stairs = np.array([[left, height], [1, height], [1, 0], [right, 0]])
    draw_curves(painter, picture, [stairs], pen(theme.faint, 3, opacity=0.7))
    draw_text(painter, picture, np.array([picture.view.width, 0]), "α against y·f", theme.muted)
    draw_marks(painter, picture, _distinct(picture, lit), Mark("circle", 20, theme.accent, opacity=0.28))
    places = _places(model)
    for sign in (-1, 1):
        draw_marks(painter, picture, _distinct(picture, places[model.y == sign]), class_mark(theme, sign, size))
    draw_marks(painter, picture, _distinct(picture, chosen), Mark("circle", size + 8, None, theme.accent, 1.8))
