"""Choose the columns that the model takes, when those are not simply the two on the axes."""

import csv
from collections.abc import Iterable
from dataclasses import replace

from svmstudio.core.limits import check_table_size
from svmstudio.formats.errors import ReadError
from svmstudio.formats.tables.columns.axes import name_column
from svmstudio.formats.tables.columns.choice import Choice, find_column
from svmstudio.formats.tables.inference.grid import ID_HEADING
from svmstudio.formats.tables.table import Table
from svmstudio.language import tr, tr_count

ALL = "all"


def usable_columns(table: Table, choice: Choice) -> tuple[int, ...]:
    """Return every column of numbers but the label, the weights and ids."""
    return tuple(column for column in table.feature_columns if column not in (choice.label, choice.weight))


def text_columns(table: Table, choice: Choice) -> list[str]:
    """Name the columns that even a model of all the others leaves out, but for one that names the rows."""
    used = {*table.feature_columns, *choice.columns, choice.label, choice.weight, name_column(table)}
    others = (column for column in range(len(table.names)) if column not in used and not table.roles.axes)
    return [
        table.names[column]
        for column in others
        if not ID_HEADING.fullmatch(table.names[column]) and table.names[column]
    ]


def find_columns(table: Table, names: str | Iterable[str]) -> tuple[int, ...] | None:
    """Return None for all of them. In one text the names have commas between."""
    if isinstance(names, str):
        if names.strip().casefold() == ALL and ALL not in table.names:
            return None
        names = next(csv.reader([names], skipinitialspace=True), [])
    return tuple(dict.fromkeys(find_column(table, str(name)) for name in names))


def with_columns(table: Table, choice: Choice, columns: tuple[int, ...] | None) -> Choice:
    """None is all of them. No more than the axes can hold go on the axes, and otherwise the axes show two of them."""
    columns = usable_columns(table, choice) if columns is None else columns
    check_table_size(len(table.lines), len(columns))
    axes = 1 if choice.is_regression else 2
    if {choice.label, choice.weight} & {*columns}:
        raise ReadError(tr("the label and the weights cannot be among the model's columns"), source=table.source)
    if len(columns) < axes:
        raise ReadError(
            tr_count("the model needs {count} column or more", "the model needs {count} columns or more", axes),
            source=table.source,
        )
    kept = [each for each in (choice.x, choice.y)[:axes] if each in columns]
    spare = (each for each in columns if each not in kept)
    x, y = (each if each in kept or each == choice.label else next(spare) for each in (choice.x, choice.y))
    return replace(choice, x=x, y=y, columns=columns if len(columns) > axes else ())
