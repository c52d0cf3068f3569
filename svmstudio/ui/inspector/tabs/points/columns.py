"""The Points table's contents at one frame. Columns are worked out whole, and only when they are asked for."""

import csv
import io
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from svmstudio.analysis import kkt
from svmstudio.analysis.suspects import LeftOut
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.model import Model
from svmstudio.formats.exports.spreadsheet import as_text
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.points import role, short_role


class Column(NamedTuple):
    title: str
    tip: str
    width: int
    values: Callable[[Model], Floats] | None = None  # those of the solution; they are also what is sorted


def _mu(model: Model) -> Floats:
    return (math.nan if model.problem.hard else model.problem.caps) - model.alpha


def _role_rank(model: Model) -> Floats:
    """Bound, free, then the rest; within each, from the wrong side outward."""
    edges = [0, 1 - model.resolution, 1 + model.resolution]
    return np.digitize(model.margins, edges) - 4.0 * model.free - 8.0 * model.bound


COLUMNS = (
    Column("#", marked("The point's number"), 30),
    Column(marked("Class"), marked("Its class; F flips it"), 40),
    Column("", marked("Its first coordinate, in the data's own units. Double-click, or just type, to change it"), 50),
    Column("", marked("Its second coordinate, in the data's own units. Double-click, or just type, to change it"), 50),
    Column("α", marked("Its multiplier; above 0 for a support vector"), 44, lambda model: model.alpha),
    Column("μ", marked("C − α, the multiplier of its constraint ξ ≥ 0"), 48, _mu),
    Column("y·f", marked("Its functional margin"), 50, lambda model: model.margins),
    Column("y·f/‖w‖", marked("Its geometric margin: the signed distance from the boundary"), 64, kkt.geometric_margins),
    Column("ξ", marked("Its slack: how far y·f falls short of 1"), 44, lambda model: model.paid_slack),
    Column(marked("Role"), marked("What it is to the solution"), 68, _role_rank),
    Column("KKT", marked("Whether its KKT condition holds, or by how much y·f is off"), 104, kkt.violations),
    Column(marked("Weight"), marked("Its own weight, which multiplies its C. Type one, or press [ and ]"), 50),
    Column(marked("Left out"), marked("Its y·f at the optimum without it. Below 0, the others contradict it"), 64),
)
NUMBER, CLASS, FIRST, SECOND, ALPHA, SLACK, ROLE, KKT, WEIGHT, LEFT_OUT = 0, 1, 2, 3, 4, 8, 9, 10, 11, 12
FIRST_ON_SCREEN = NUMBER, CLASS, ROLE, ALPHA, SLACK, LEFT_OUT, WEIGHT  # a copy keeps the order above
COORDINATES = FIRST, SECOND


class Cells:
    def __init__(self, scene: Scene, model: Model | None, left_out: LeftOut | None = None) -> None:
        self.scene = scene
        self.model = model
        self._left_out = left_out
        self._is_final = left_out is None or left_out.done
        self.titles = [column.title and tr(column.title) for column in COLUMNS]
        self.titles[FIRST], self.titles[SECOND] = scene.axes
        self._columns = {NUMBER: scene.number(np.arange(len(scene.y))).astype(float), CLASS: scene.y}
        self._columns |= dict(zip(COORDINATES, scene.X.T, strict=True))
        self._columns[WEIGHT] = scene.weights_of(scene.ids)
        if left_out is not None and left_out.model is model:
            self._columns[LEFT_OUT] = left_out.margins

    def shows(self, scene: Scene, model: Model | None, left_out: LeftOut | None) -> bool:
        return self.scene is scene and self.model is model and self._left_out is left_out and self._is_final

    def values(self, column: int) -> Floats:
        if column not in self._columns:
            measure = COLUMNS[column].values
            self._columns[column] = (
                measure(self.model) if measure and self.model else np.full(len(self.scene.y), np.nan)
            )
        return self._columns[column]

    def amend(self, row: int, column: int, value: float) -> None:
        """Show a typed value before the next frame brings it."""
        self._columns[column] = self._columns[column].copy()
        self._columns[column][row] = value

    def text(self, row: int, column: int, exact: bool = False) -> str:
        """What a cell shows; or, if `exact`, with every digit and in a form that other programs read."""
        value = float(self.values(column)[row])
        if column == CLASS:
            return self.scene.class_name(value)
        if math.isnan(value):
            return "" if exact else "—"
        if column == ROLE and self.model:
            return (role if exact else short_role)(self.model, row)
        if column == KKT:
            return tr("off by {distance}", distance=number(value)) if value else tr("holds")
        if exact or column == NUMBER:
            return _every_digit(value)
        return number(value)

    def for_spreadsheet(self, rows: Indices, with_tests: bool) -> Work[str]:
        """Tab-separated, under a header. If the scene's test points follow, a last column tells them apart."""
        text, split = io.StringIO(), with_tests and len(self.scene.test_y) > 0
        writer = csv.writer(text, csv.excel_tab, lineterminator="\n")
        writer.writerow([*map(as_text, self.titles), *["Set"] * split])
        for row in rows.tolist():
            cells = [self.text(row, column, exact=True) for column in range(len(COLUMNS))]
            cells[CLASS] = as_text(cells[CLASS])
            writer.writerow([*cells, *["train"] * split])
            yield None
        for test_cells in self._test_rows() if split else ():
            writer.writerow(test_cells)
            yield None
        return text.getvalue()

    def _test_rows(self) -> Iterator[list[object]]:
        scene, unsolved = self.scene, [""] * (len(COLUMNS) - ALPHA)
        for point_number, sign, point in zip(scene.test_numbers, scene.test_y, scene.test_X, strict=True):
            yield [point_number, as_text(scene.class_name(sign)), *map(_every_digit, point.tolist()), *unsolved, "test"]


def _every_digit(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")
