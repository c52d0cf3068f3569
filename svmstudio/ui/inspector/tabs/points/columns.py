"""Supply the Points table's contents at one frame. Columns are worked out whole, and only when they are asked for."""

import csv
import io
import math
import operator
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmstudio.analysis import kkt
from svmstudio.analysis.suspects import LeftOut
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.data.labels import LABELS
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.rational import ExactModel
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.formats.exports.spreadsheet import as_text, class_order
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import number, root
from svmstudio.playground.text.points import role, short_role, tested_role
from svmstudio.playground.text.units import value_text


class Column(NamedTuple):
    title: str
    tip: str
    width: int
    values: Callable[[Model], Floats] | None = None  # those of the solution; they are also what is sorted


def _mu(model: Model) -> Floats:
    return (math.nan if model.problem.hard else model.problem.upper_bounds) - model.alpha


def _role_rank(model: Model) -> Floats:
    """Rank the bound points, then the free, then the rest, each group from the wrong side outward."""
    edges = sorted([0, model.problem.level - model.resolution, model.problem.level + model.resolution])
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
    Column(marked("Role"), marked("What it is to the solution"), 56, _role_rank),
    Column("KKT", marked("Whether its KKT condition holds, or by how much y·f is off"), 104, kkt.violations),
    Column(marked("Weight"), marked("Its own weight, which multiplies its C. Type one, or press [ and ]"), 50),
    Column(marked("Left out"), marked("Its y·f at the optimum without it. Below 0, the others contradict it"), 66),
    Column(marked("Others say"), marked("The class that the vote gives it, when it is left out"), 72),
    Column(marked("Line"), marked("Its line in the file"), 36),
    Column(marked("Name"), marked("Its name or id in the file"), 70),
)
OF_REGRESSION = frozendict(
    {
        "α": Column(
            "α − α*",
            marked("Its coefficient in f; not 0 for a support vector"),
            52,
            lambda model: model.y * model.alpha,
        ),
        "y·f": Column("t − f", marked("Its residual"), 50, lambda model: -model.y * model.margins),
        "ξ": Column("ξ", marked("Its slack: how far it is outside the tube"), 44, lambda model: model.paid_slack),
    }
)
NUMBER, CLASS, FIRST, SECOND, ALPHA, SLACK, ROLE, KKT, WEIGHT, LEFT_OUT = 0, 1, 2, 3, 4, *range(8, 13)
OTHERS_SAY, LINE, NAME = range(13, 16)
MU, MARGIN, DISTANCE = range(5, 8)
COORDINATES = FIRST, SECOND
# These are orders on screen. A copy keeps the one above.
USUAL_ORDER = NUMBER, CLASS, *COORDINATES, ALPHA, MARGIN, SLACK, ROLE, WEIGHT, LINE, NAME, OTHERS_SAY, LEFT_OUT
SUSPECTS_ORDER = NUMBER, LINE, NAME, CLASS, OTHERS_SAY, LEFT_OUT, ROLE, ALPHA, SLACK


def _distance(model: ExactModel, row: int) -> str:
    margin = model.margins[row]
    return "−" * (margin < 0) + root(margin**2 / (2 * model.norm_cost)) if model.norm_cost else "—"


IN_FRACTIONS: frozendict[int, Callable[[ExactModel, int], str]] = frozendict(
    {
        FIRST: lambda model, row: number(model.problem.X[row, 0]),
        SECOND: lambda model, row: number(model.problem.X[row, 1]),
        ALPHA: lambda model, row: number(model.alpha[row]),
        MU: lambda model, row: number(model.problem.upper_bounds[row] - model.alpha[row]),
        MARGIN: lambda model, row: number(model.margins[row]),
        DISTANCE: _distance,
        SLACK: lambda model, row: number(model.slack[row]),
    }
)


class Cells:
    """It has a row for each point of the whole scene, and then for each test point."""

    def __init__(
        self,
        subproblem: Scene,
        model: Model | None,
        left_out: LeftOut | None = None,
        tested: Floats | None = None,
        exact: ExactModel | None = None,
    ) -> None:
        """`tested` is f at the subproblem's test points, and `exact` the model, if it is shown in fractions."""
        self.subproblem = subproblem
        self.scene = scene = subproblem.whole
        self.own_rows = scene.all_rows(subproblem.ids), scene.all_rows(subproblem.test_ids)
        self.model = model
        self.exact = exact
        self.ids = scene.all_ids
        self._left_out = left_out
        self._tested = tested
        self._is_final = left_out is None or left_out.done
        own = OF_REGRESSION if scene.task.has_targets else frozendict()
        self.columns = [own.get(column.title, column) for column in COLUMNS]
        self.titles = [column.title and tr(column.title) for column in self.columns]
        self.titles[FIRST], self.titles[SECOND] = scene.axes
        rows = scene.file_rows
        self.absent: tuple[int, ...] = (LINE, NAME) if rows is None else () if rows.names else (NAME,)
        self.absent += (OTHERS_SAY,) * (len(scene.pairs) <= 1)
        self.absent += (CLASS, MU, DISTANCE, LEFT_OUT) * scene.task.has_targets
        self._columns: dict[int, Floats] = {
            NUMBER: (self.ids + 1).astype(float),
            CLASS: scene.all_y,
            WEIGHT: scene.weights_of(self.ids),
        }
        self._columns |= dict(zip(COORDINATES, scene.all_X.T, strict=True))
        if left_out is not None and model is not None and model.converged and left_out.fit.data.ids is scene.ids:
            self._columns[LEFT_OUT] = self._spread(left_out.margins, slice(len(scene.y)))
            known = np.flatnonzero((predicted := left_out.predicted) >= 0)
            self._columns[OTHERS_SAY] = self._spread(np.take(LABELS, predicted[known]), known)
        if model is not None and tested is not None:
            margins = np.append(model.margins, subproblem.test_y * tested)
            if isinstance(model, TubeModel):
                margins = np.append(model.residuals, subproblem.test_X[:, 1] - tested)
            self._columns[MARGIN] = self._spread(margins, np.concatenate(self.own_rows))

    def shows(self, *contents: object) -> bool:
        """Say whether it was made from these."""
        held = self.subproblem, self.model, self._left_out, self._tested, self.exact
        return all(map(operator.is_, held, contents, strict=True)) and self._is_final

    def _spread(self, values: Floats, rows: Indices | slice) -> Floats:
        column = np.full(len(self.ids), np.nan)
        column[rows] = values
        return column

    def values(self, column: int) -> Floats:
        if column not in self._columns:
            self._columns[column] = self._measure(column)
        return self._columns[column]

    def _measure(self, column: int) -> Floats:
        if (rows := self.scene.file_rows) and column == LINE:
            return np.where((lines := rows.lines_of(self.ids)) > 0, lines, np.nan)
        if rows and column == NAME:
            return np.unique(np.array(rows.names_of(self.ids), object), return_inverse=True)[1].astype(float)
        measure = self.columns[column].values
        return (
            self._spread(measure(self.model), self.own_rows[0])
            if measure and self.model
            else np.full(len(self.ids), np.nan)
        )

    def amend(self, row: int, column: int, value: float) -> None:
        """Show a typed value before the next frame brings it."""
        self._columns[column] = self._columns[column].copy()
        self._columns[column][row] = value

    def text(self, row: int, column: int, exact: bool = False) -> str:
        """Return what a cell shows or, if `exact`, its value with every digit, in a form that other programs read."""
        scene, is_test = self.scene, row >= len(self.scene.y)
        own = int(np.searchsorted(self.own_rows[is_test], row))
        if column == NAME:
            return scene.file_rows.names_of(self.ids[[row]])[0] if scene.file_rows else ""
        if column == ROLE and is_test:
            if self._tested is None or scene.task.has_targets or math.isnan(self.values(MARGIN)[row]):
                return tr("Test")
            return tested_role(self._tested[own], self.subproblem.test_y[own])
        value = float(self.values(column)[row])
        if math.isnan(value):
            return "" if exact else "—"
        if column in (CLASS, OTHERS_SAY):
            return scene.class_name(value)
        if column == ROLE and self.model:
            return (role if exact else short_role)(self.model, own)
        if column == KKT:
            return tr("off by {distance}", distance=number(value)) if value else tr("holds")
        if self.exact and not (exact or is_test) and column in IN_FRACTIONS and row in self.own_rows[0]:
            return IN_FRACTIONS[column](self.exact, own)
        unit = scene.units[column - FIRST] if column in COORDINATES else AxisUnit()
        return value_text(unit, value, None if exact or column in (NUMBER, LINE) else 3)

    def for_spreadsheet(self, rows: Indices) -> Work[str]:
        """Return the rows tab-separated, under a header. If some are test points, a last column tells them apart."""
        text, count, extras = io.StringIO(), len(self.scene.y), class_order(self.scene)
        if (rows >= count).any():
            extras["Set"] = ["train"] * count + ["test"] * len(self.scene.test_y)
        columns = [column for column in range(len(COLUMNS)) if column not in self.absent]
        writer = csv.writer(text, csv.excel_tab, lineterminator="\n")
        writer.writerow([*(as_text(self.titles[column]) for column in columns), *extras])
        for row in rows.tolist():
            cells = [as_text(self.text(row, column, exact=True)) for column in columns]
            writer.writerow([*cells, *(extra[row] for extra in extras.values())])
            yield None
        return text.getvalue()
