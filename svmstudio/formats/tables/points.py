"""Take the chosen columns and classes out of a table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svmstudio.core.weights import MAX_WEIGHT
from svmstudio.formats.tables.cells import read_coordinate
from svmstudio.formats.tables.choice import Choice
from svmstudio.formats.tables.table import Table
from svmstudio.formats.text import quote
from svmstudio.language import marked, tr


@dataclass(frozen=True, eq=False)
class Dataset:
    X: NDArray[np.float64]
    y: NDArray[np.float64]
    classes: tuple[str, str]  # negative, positive
    axes: tuple[str, str]
    skipped_rows: int
    lines: list[int]  # where each point is in the file
    weights: NDArray[np.float64] | None


def extract(table: Table, choice: Choice) -> Dataset:
    """The rows of the chosen classes. Those with a missing value are skipped and counted."""
    if len({choice.x, choice.y, choice.label}) < 3:
        raise ValueError(tr("{source}: x, y and the label must be three different columns", source=table.source))
    if choice.positive == choice.negative:
        raise ValueError(tr("{source}: the positive and the negative class must differ", source=table.source))
    labels = table.labels(choice.label)
    rest = set(labels) - {"", choice.positive, choice.negative}
    rest_sign = 1 if choice.positive is None else -1 if choice.negative is None else 0
    signs = {choice.positive: 1, choice.negative: -1, "": 0}
    y = np.array([signs.get(name, rest_sign) for name in labels], dtype=np.float64)
    rows = np.flatnonzero(y).tolist()
    X = np.column_stack([_read_column(table, column, rows) for column in (choice.x, choice.y)])
    complete = ~np.isnan(X).any(axis=1)
    weights = None if choice.weight is None else _read_weights(table, choice, choice.weight, rows)
    if weights is not None:
        complete &= ~np.isnan(weights)
    if not complete.any():
        raise ValueError(tr("{source}: no row has a value in all three chosen columns", source=table.source))
    rest_name = rest.pop() if len(rest) == 1 else f"not {choice.positive or choice.negative}"  # data, in any language
    named = table.has_header or len(set(table.feature_columns) - {choice.label}) > 2  # "feature 8" tells which
    return Dataset(
        X=X[complete],
        y=y[rows][complete],
        classes=(choice.negative or rest_name, choice.positive or rest_name),
        axes=(table.names[choice.x], table.names[choice.y]) if named else ("x₁", "x₂"),
        skipped_rows=labels.count("") + int(np.count_nonzero(~complete)),
        lines=[table.lines[row] for row in np.compress(complete, rows).tolist()],
        weights=None if weights is None else weights[complete],
    )


def _read_weights(table: Table, choice: Choice, column: int, rows: list[int]) -> NDArray[np.float64]:
    if column in (choice.x, choice.y, choice.label):
        raise ValueError(tr("{source}: the weights need a column of their own", source=table.source))
    weights = np.array(_read_column(table, column, rows))
    if len(bad := np.flatnonzero((weights < 0) | (weights > MAX_WEIGHT))):
        message = marked("{source}, line {line}: a weight must be from 0 to {most:g}, not {weight:g}")
        line = table.lines[rows[bad[0]]]
        raise ValueError(tr(message, source=table.source, line=line, most=MAX_WEIGHT, weight=weights[bad[0]]))
    return weights


def _read_column(table: Table, column: int, rows: list[int]) -> list[float]:
    cells = list(table.columns[column])
    values = []
    for row in rows:
        try:
            values.append(read_coordinate(cells[row], table.decimal_mark))
        except ValueError as error:
            raise ValueError(
                tr(
                    "{source}, line {line}: {cause} (in {name})",
                    source=table.source,
                    line=table.lines[row],
                    cause=error,
                    name=quote(table.names[column]),
                )
            ) from None
    return values
