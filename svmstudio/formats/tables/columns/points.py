"""Take the chosen columns and classes out of a table."""

from dataclasses import dataclass

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.data.labels import LABELS, MAX_FITTED_CLASSES, check_class_count
from svmstudio.core.data.weights import MAX_WEIGHT
from svmstudio.formats.errors import ReadError
from svmstudio.formats.tables.cells import tidy
from svmstudio.formats.tables.columns.axes import AxisColumn, name_column, read_axis
from svmstudio.formats.tables.columns.choice import Choice
from svmstudio.formats.tables.columns.components import Components, find_components, mixed_columns
from svmstudio.formats.tables.table import Table
from svmstudio.formats.text import quote
from svmstudio.language import marked, tr
from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.scenes.samples import PLAIN_CLASSES

MANY_GAPS = 0.1  # of the rows
MAX_ROW_NAME = 60  # characters; more is a note, not a name


@dataclass(frozen=True, eq=False)
class TablePoints:
    X: Floats
    y: Floats
    classes: tuple[str, ...]  # negative, positive, and any others
    axes: tuple[str, str]
    units: tuple[AxisUnit, AxisUnit]
    skipped_rows: int
    rows: Indices  # of the table
    lines: list[int]  # where each point is in the file
    names: list[str]  # none, or one for each
    weights: Floats | None
    components: Components | None
    features: Floats | None  # the model's columns, if those are more than the axes
    gaps: str  # the name of a column whose missing values cost many rows


def extract(table: Table, choice: Choice, components: Components | None = None) -> TablePoints:
    """Return the rows of the chosen classes. Those with a missing value are skipped and counted.

    `components` are used, if an axis is one, in place of this table's own.
    """
    if choice.x in (choice.y, choice.label):
        raise ReadError(tr("x, y and the label must be three different columns"), source=table.source)
    y, classes, unlabelled = _read_classes(table, choice)
    rows = np.flatnonzero(y)
    if min(choice.x, choice.y) < 0:
        components = components or find_components(table, mixed_columns(table, choice.label, choice.weight))
    across, up = _read_axes(table, choice, rows, components)
    X = np.column_stack([across.values, up.values])
    listed = rows.tolist()
    used = {choice.x: across.values, choice.y: up.values}
    used |= {column: read_axis(table, column, listed).values for column in choice.columns if column not in used}
    missing = {column: np.isnan(values) for column, values in used.items()}
    complete = ~np.any(list(missing.values()), axis=0)
    worst = max(missing, key=lambda column: missing[column].sum())
    gaps = table.names[worst] if worst >= 0 and missing[worst].sum() > MANY_GAPS * len(rows) else ""
    weights = None if choice.weight is None else _read_weights(table, choice, choice.weight, rows.tolist())
    if weights is not None:
        complete &= ~np.isnan(weights)
    if not complete.any() and choice.columns:
        message = marked("no row has a value in every column; {name} has the fewest")
        raise ReadError(tr(message, name=quote(table.names[worst])), source=table.source)
    if not complete.any():
        raise ReadError(tr("no row has a value in all three chosen columns"), source=table.source)
    kept = rows[complete].tolist()
    return TablePoints(
        X=X[complete],
        y=y[rows][complete],
        classes=classes,
        axes=_axis_names(table, choice, components),
        units=(AxisUnit(across.kind, across.levels), AxisUnit(up.kind, up.levels)),
        skipped_rows=unlabelled + int(np.count_nonzero(~complete)),
        rows=rows[complete],
        lines=[table.lines[row] for row in kept],
        names=_row_names(table, choice, kept),
        weights=None if weights is None else weights[complete],
        components=components,
        features=np.column_stack([used[each][complete] for each in choice.columns]) if choice.columns else None,
        gaps=gaps,
    )


def _read_classes(table: Table, choice: Choice) -> tuple[Floats, tuple[str, ...], int]:
    """Return each row's y, which is 0 if it is left out, the classes' names, and how many rows have no label."""
    if choice.is_regression:
        return np.ones(len(table.lines)), PLAIN_CLASSES, 0
    labels = table.labels(choice.label)
    if choice.takes_all:
        names = table.classes(choice.label)
        check_class_count(len(names), MAX_FITTED_CLASSES)
        codes = dict(zip(names, LABELS, strict=False))
        return np.array([codes.get(name, 0.0) for name in labels]), tuple(names), labels.count("")
    if choice.positive == choice.negative:
        raise ReadError(tr("the positive and the negative class must differ"), source=table.source)
    rest = set(labels) - {"", choice.positive, choice.negative}
    rest_sign = 1 if choice.positive is None else -1 if choice.negative is None else 0
    signs = {choice.positive: 1, choice.negative: -1, "": 0}
    y = np.array([signs.get(name, rest_sign) for name in labels], dtype=np.float64)
    rest_name = rest.pop() if len(rest) == 1 else f"not {choice.positive or choice.negative}"  # data, in any language
    return y, (choice.negative or rest_name, choice.positive or rest_name), labels.count("")


def _read_axes(table: Table, choice: Choice, rows: Indices, components: Components | None) -> list[AxisColumn]:
    projected = components.project(table)[rows] if components and min(choice.x, choice.y) < 0 else np.empty((0, 2))
    return [
        AxisColumn(projected[:, -1 - column], "number") if column < 0 else read_axis(table, column, rows.tolist())
        for column in (choice.x, choice.y)
    ]


def _axis_names(table: Table, choice: Choice, components: Components | None) -> tuple[str, str]:
    if not table.has_header and not choice.is_regression and len(set(table.feature_columns) - {choice.label}) <= 2:
        return "x₁", "x₂"  # among more, "feature 8" tells which
    across, up = (
        components.name(each) if components and each < 0 else table.names[each] for each in (choice.x, choice.y)
    )
    return across, up


def _row_names(table: Table, choice: Choice, rows: list[int]) -> list[str]:
    column = name_column(table)
    if column is None or column in (choice.x, choice.y, choice.label):
        return []
    cells = list(table.columns[column])
    return [tidy(cells[row][:MAX_ROW_NAME]) for row in rows]


def _read_weights(table: Table, choice: Choice, column: int, rows: list[int]) -> Floats:
    if column in (choice.x, choice.y, choice.label):
        raise ReadError(tr("the weights need a column of their own"), source=table.source)
    read = read_axis(table, column, rows)
    if read.kind in ("date", "text"):
        raise ReadError(tr("the weights must be numbers"), source=table.source)
    weights = read.values
    if len(bad := np.flatnonzero((weights < 0) | (weights > MAX_WEIGHT))):
        message = marked("a weight must be from 0 to {most:g}, not {weight:g}")
        line = table.lines[rows[bad[0]]]
        raise ReadError(tr(message, most=MAX_WEIGHT, weight=weights[bad[0]]), line, source=table.source)
    return weights
