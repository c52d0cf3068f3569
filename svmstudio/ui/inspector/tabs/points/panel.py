"""Lay out the Points tab's widgets, and draw the staircase."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPainter

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.language import tr, tr_count
from svmstudio.playground.scenes.held_out import values_at_tests
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.jobs import AT_ONCE, LatestAnswer
from svmstudio.playground.text.fractions import as_fractions
from svmstudio.playground.text.status import why_no_solution
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.inspector.panel import Panel
from svmstudio.ui.inspector.scatter import Scatter, ScatterChart
from svmstudio.ui.inspector.tabs.points.columns import KKT, LEFT_OUT, SUSPECTS_ORDER, USUAL_ORDER, Cells
from svmstudio.ui.inspector.tabs.points.left_out import LeftOutLine
from svmstudio.ui.inspector.tabs.points.view import PointsView
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.painting.strokes import Plane, draw_curves, pen
from svmstudio.ui.kit.widgets import Paragraph
from svmstudio.ui.kit.widgets.chart import Notes, padded
from svmstudio.ui.state.context import Context


class PointsPanel(Panel):
    def __init__(self, context: Context, canvas: Canvas) -> None:
        super().__init__(context, canvas)
        self._copier = context.workers.new()
        self.summary = Paragraph(2)
        tip = tr("Each point's α against its y·f. KKT holds on the grey staircase. Click a point to select it.")
        self.staircase = ScatterChart(context, tr("KKT staircase"), tip, 126)
        self._sorted_for = 0, False
        self._tested: LatestAnswer[Floats] = self.in_background(lambda _: self.schedule())
        self.left_out = LeftOutLine(context, self.schedule)
        for signal in (context.suspects.changed, self.session.gesture_ended):
            signal.connect(self.schedule)
        self.table = PointsView(self.session, self.appearance)
        self.session.other_data_shown.connect(partial(self.table.begin_with, USUAL_ORDER))
        self.table.edited.connect(self.schedule)
        self.table.rows.refused.connect(context.workers.report)
        self.table.copy_requested.connect(partial(self._copy, selected=True))
        tip = tr("Add a point in the middle of the view, then type its coordinates here")
        self._add = add = widgets.push_button(tr("Add"), tip, canvas.add_in_the_middle, name=tr("Add a point"))
        tip = tr("Copy every row for a spreadsheet; Ctrl+C copies the selected ones")
        copy = widgets.push_button(tr("Copy"), tip, partial(self._copy, selected=False), name=tr("Copy the table"))
        buttons = widgets.row(widgets.button(context.commands["keep_support"]), None, add, copy, spacing=4)
        layout = widgets.column(self.summary, self.staircase, self.left_out, self.table, buttons, spacing=4)
        layout.setStretchFactor(self.staircase, 1)
        layout.setStretchFactor(self.table, 3)
        layout.setContentsMargins(0, 4, 0, 0)
        self.setLayout(layout)

    def refresh(self) -> None:
        if self.table.editing:
            return
        frame, suspects = self.session.frame, self.context.suspects
        if self._sorted_for != (asked := (suspects.times_asked, suspects.selecting)):  # again once they are found
            self._sorted_for = asked
            self.table.sortByColumn(LEFT_OUT, Qt.SortOrder.AscendingOrder)
            self.table.begin_with(SUSPECTS_ORDER)
            self.table.scrollToTop()
        self.left_out.refresh()
        self._add.setVisible(not frame.scene.features)
        model, cells = frame.model, self.table.rows.cells
        if model is not None and len(frame.scene.test_y):
            self._tested.ask((frame.scene, model), partial(values_at_tests, frame.scene, model))
        else:
            self._tested.forget()
        contents = frame.scene, model, suspects.left_out, self._tested.answer
        if not cells.shows(*contents, exact := as_fractions(frame)):  # new ones are worked out and sorted again
            cells = Cells(*contents, exact)
        self.table.show_cells(cells, frame.lit)
        self.staircase.setVisible(model is not None)
        self.summary.setText(why_no_solution(frame) or _summary(int(np.count_nonzero(cells.values(KKT) > 0))))
        if model is not None:
            self._show_staircase(frame, model)

    def rest(self) -> None:
        self._tested.forget()
        self.staircase.clear()
        self.table.rows.show(Cells(self.session.frame.scene, None), ())
        if not self.context.suspects.selecting:
            self.context.suspects.cancel()

    def _show_staircase(self, frame: Frame, model: Model) -> None:
        self.staircase.scatter = Scatter(frame, _places(model), model.problem.present)
        places, cap = self.staircase.scatter.places[model.problem.present], model.problem.C
        largest = float(np.abs(places[:, 1]).max())
        across = padded(min(places[:, 0].min(), 0), max(places[:, 0].max(), 2 * model.problem.level))
        cap_in_sight = 8 * largest > cap or (not largest and not model.problem.hard)  # a far one would flatten the rest
        up = padded(0, cap if cap_in_sight else 1.2 * largest, 0.1, 0.16)
        along, name = "y·f", tr("α/weight") if model.problem.weighted else "α"
        if model.problem.task.has_targets:
            reach = max(float(np.abs(places[:, 0]).max()), -1.5 * model.problem.level) or 1.0
            across, up = padded(-reach, reach), padded(-(up.high or 1.0), up.high or 1.0, 0, 0)
            along, name = "t − f", name.replace("α", "(α − α*)") if model.problem.weighted else "α − α*"
        self.staircase.display(
            across, up, partial(_draw_staircase, model, self.staircase.scatter, self.session.selected_ids)
        )
        self.staircase.annotate(Notes(along, name, partial(self.staircase.read, along, name)))

    def _copy(self, selected: bool) -> None:
        rows = self.table.rows
        whole = not (selected and rows.chosen.any())
        order = rows.order if whole else rows.order[rows.chosen[rows.order]]
        tests_last = np.argsort(order >= len(rows.cells.scene.y), kind="stable")
        text = rows.cells.for_spreadsheet(order[tests_last])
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
    """With weights, each α is divided by its point's weight, so that all the upper bounds make one step."""
    problem = model.problem
    heights = problem.C * problem.shares(model.alpha) if problem.weighted else model.alpha
    if isinstance(model, TubeModel):
        return np.column_stack([model.residuals, model.y * heights])
    return np.column_stack([model.margins, heights])


def _draw_staircase(model: Model, scatter: Scatter, selected_ids: Indices, painter: QPainter, plane: Plane) -> None:
    theme, (left, right, _, top) = plane.theme, plane.view.bounds
    height, level = min(model.problem.C, 2 * top), model.problem.level
    stairs = np.array([[left, height], [level, height], [level, 0], [right, 0]])
    if model.problem.task.has_targets:
        half = np.array([[left, -height], [level, -height], [level, 0]])
        stairs = np.vstack([half, -half[::-1]])
    draw_curves(painter, plane, [stairs], pen(theme.faint, 3, opacity=0.7))
    scatter.draw(painter, plane, selected_ids)
