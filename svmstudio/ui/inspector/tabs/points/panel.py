"""The Points tab's widgets, and the staircase."""

from functools import partial

import numpy as np
from PySide6.QtGui import QGuiApplication, QPainter

from svmstudio.core.arrays import Floats
from svmstudio.core.model import Model
from svmstudio.language import tr, tr_count
from svmstudio.playground.solving.jobs import AT_ONCE
from svmstudio.playground.text.status import why_no_solution
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.canvas.tools.tool import GRAB
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.inspector.tabs.points.columns import KKT, Cells
from svmstudio.ui.inspector.tabs.points.view import PointsView
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.chart import Chart, padded
from svmstudio.ui.kit.strokes import FEW, Mark, Plane, class_mark, draw_curves, draw_marks, draw_text, mark_size, pen
from svmstudio.ui.state.context import Context


class PointsPanel(Panel):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas)
        self._copier = context.workers.new()
        self.summary = widgets.label(wrap=True)
        self.summary.setMinimumHeight(36)
        tip = tr("Each point's α against its y·f. KKT holds on the grey staircase. Click a point to select it.")
        self.staircase = Chart(self.appearance, tr("KKT staircase"), tip)
        self.staircase.setFixedHeight(160)
        self.staircase.pointed.connect(self._select)
        self.table = PointsView(self.session, self.appearance)
        self.table.edited.connect(self.schedule)
        self.table.rows.refused.connect(context.workers.report)
        self.table.copy_requested.connect(partial(self._copy, selected=True))
        tip = tr("Add a point in the middle of the view, then type its coordinates here")
        add = widgets.push_button(tr("Add"), tip, canvas.add_in_the_middle, name=tr("Add a point"))
        tip = tr("Copy every row for a spreadsheet; Ctrl+C copies the selected ones")
        copy = widgets.push_button(tr("Copy"), tip, partial(self._copy, selected=False), name=tr("Copy the table"))
        buttons = widgets.row(widgets.button(context.commands["keep_support"]), None, add, copy, spacing=4)
        layout = widgets.column(self.summary, self.staircase, self.table, buttons, spacing=4)
        layout.setContentsMargins(0, 4, 0, 0)
        self.setLayout(layout)

    def refresh(self) -> None:
        if self.table.editing:
            return
        frame, cells = self.session.frame, self.table.rows.cells
        model = frame.model
        if cells.scene is not frame.scene or cells.model is not model:
            cells = Cells(frame.scene, model)
        self.table.show_cells(cells, frame.lit)
        self.staircase.setVisible(model is not None)
        self.summary.setText(why_no_solution(frame) or _summary(int(np.count_nonzero(cells.values(KKT)))))
        if model is not None:
            self._show_staircase(model, frame.lit)

    def _show_staircase(self, model: Model, lit: tuple[int, ...]) -> None:
        places, cap, largest = _places(model), model.review.largest_cap, model.review.largest_alpha
        across = padded(min(places[:, 0].min(), 0), max(places[:, 0].max(), 2))
        cap_in_sight = 8 * largest > cap or (not largest and not model.problem.hard)  # a far one would flatten the rest
        up = padded(0, cap if cap_in_sight else 1.2 * largest, 0.1, 0.16)
        paint = partial(_draw_staircase, model, places[self.table.rows.chosen], places[list(lit)])
        self.staircase.display(across, up, paint)

    def _select(self, place: Floats) -> None:
        cells, plane = self.table.rows.cells, self.staircase.plane
        if cells.model is not None:
            distances = np.hypot(*(plane.to_pixels(_places(cells.model)) - plane.to_pixels(place)).T)
            if distances.min() <= GRAB:
                self.session.select_ids(cells.scene.ids[[distances.argmin()]])

    def _copy(self, selected: bool) -> None:
        rows = self.table.rows
        whole = not (selected and rows.chosen.any())
        order = rows.order if whole else rows.order[rows.chosen[rows.order]]
        text = rows.cells.for_spreadsheet(order, with_tests=whole)
        self._copier.submit(text, QGuiApplication.clipboard().setText, at_once=AT_ONCE)


def _summary(broken: int) -> str:
    if not broken:
        return tr("Every point is on the grey staircase, which means that its KKT condition holds.")
    return tr_count(
        "Off the staircase, where the KKT condition fails: {count} point, numbered in red.",
        "Off the staircase, where the KKT condition fails: {count} points, numbered in red.",
        broken,
    )


def _places(model: Model) -> Floats:
    return np.column_stack([model.margins, model.alpha])


def _distinct(plane: Plane, places: Floats) -> Floats:
    """The pixels of these places; of a crowd, only one for each pixel."""
    pixels = plane.to_pixels(places)
    if len(pixels) <= FEW:
        return pixels
    taken = np.zeros((int(plane.view.width) + 1, int(plane.view.height) + 1), bool)
    taken.flat[np.ravel_multi_index(tuple(pixels.astype(int).T), taken.shape, mode="clip")] = True
    return np.argwhere(taken).astype(float) + 0.5


def _draw_staircase(model: Model, chosen: Floats, lit: Floats, painter: QPainter, plane: Plane) -> None:
    theme, (left, right, _, top) = plane.theme, plane.view.bounds
    height, size = min(model.review.largest_cap, 2 * top), max(0.75 * mark_size(len(model.y)), 3)
    stairs = np.array([[left, height], [1, height], [1, 0], [right, 0]])
    draw_curves(painter, plane, [stairs], pen(theme.faint, 3, opacity=0.7))
    draw_text(painter, plane, np.array([plane.view.width, 0]), tr("α against y·f"), theme.muted)
    draw_marks(painter, plane, _distinct(plane, lit), Mark("circle", 20, theme.accent, opacity=0.28))
    places = _places(model)
    for sign in (-1, 1):
        draw_marks(painter, plane, _distinct(plane, places[model.y == sign]), class_mark(theme, sign, size))
    draw_marks(painter, plane, _distinct(plane, chosen), Mark("circle", size + 8, None, theme.accent, 1.8))
