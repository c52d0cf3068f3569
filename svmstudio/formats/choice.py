"""Choose two coordinates, a label and two classes from a table, and take out the points."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svmstudio.core.labels import is_negative
from svmstudio.formats.cells import class_name, quote, read_coordinate, tidy
from svmstudio.formats.guess import obvious_label, possible_labels
from svmstudio.formats.table import Table

_MAX_LISTED = 15


class AmbiguousError(ValueError):
    """The table can be read in several ways, so the user must choose."""


@dataclass(frozen=True)
class Choice:
    """Column indices and class names. A class that is None stands for all the rest."""

    x: int
    y: int
    label: int
    positive: str | None
    negative: str | None


@dataclass(frozen=True, eq=False)
class Dataset:
    X: NDArray[np.float64]
    y: NDArray[np.float64]
    classes: tuple[str, str]  # negative, positive
    axes: tuple[str, str]
    skipped_rows: int


def choose(
    table: Table,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    positive: str | None = None,
    negative: str | None = None,
) -> Choice:
    """Complete the command line's options, where there is only one obvious way to."""
    if len(table.sheets) > 1:
        raise AmbiguousError(f"{table.source}: several sheets hold data.\nChoose --sheet from {_list_sheets(table)}.")
    given = [None if name is None else _find_column(table, name) for name in (x, y)]
    axes = {column for column in given if column is not None}
    if label is None:
        candidates = _label_candidates(table, axes)
        wanted = {class_name(name).casefold() for name in (positive, negative) if name is not None}
        holding = [c for c in candidates if wanted and wanted <= {name.casefold() for name in table.classes(c)}]
        label_column = obvious_label(table, holding or candidates)
    else:
        label_column = _find_column(table, label)
    free = [column for column in table.feature_columns if column != label_column and column not in axes]
    spare = len(free) - given.count(None) if None in given else 0
    if label_column is None:
        coordinates = f" and --x and --y from {_list_columns(table, free)}" if spare > 0 else ""
        raise AmbiguousError(
            f"{table.source}: more than one column could be the label.\n"
            f"Choose --label from {_list_columns(table, candidates)}{coordinates}."
        )
    if spare > 0:
        raise AmbiguousError(
            f"{table.source}: more than two columns could be the coordinates.\n"
            f"Choose --x and --y from {_list_columns(table, sorted([*axes, *free]))}."
        )
    if spare < 0:
        raise ValueError(f"{table.source}: two columns of numbers are needed beside the label")
    x_column, y_column = (free.pop(0) if column is None else column for column in given)
    return Choice(x_column, y_column, label_column, *_choose_classes(table, label_column, positive, negative))


def choose_sheet(table: Table, wanted: str) -> Table:
    """By its name in any letter case."""
    if not table.sheets:
        raise ValueError(f"{table.source}: --sheet is for workbooks, and this is text")
    for name, read in table.sheets.items():
        if tidy(name).casefold() == tidy(wanted).casefold():
            return read()
    raise ValueError(
        f"{table.source}: no visible sheet with data is called {quote(wanted)}.\nChoose from {_list_sheets(table)}."
    )


def suggest(table: Table) -> Choice:
    """A best guess, for a dialog to start from."""
    candidates = _label_candidates(table, set())
    label = obvious_label(table, candidates)
    if label is None:
        label = max(candidates, key=lambda column: (len(table.classes(column)) == 2, column))
    features = [column for column in table.feature_columns if column != label]
    return Choice(features[0], features[1], label, *default_classes(table.classes(label)))


def extract(table: Table, choice: Choice) -> Dataset:
    """The rows of the chosen classes. Those with a missing value are skipped and counted."""
    if len({choice.x, choice.y, choice.label}) < 3:
        raise ValueError(f"{table.source}: x, y and the label must be three different columns")
    if choice.positive == choice.negative:
        raise ValueError(f"{table.source}: the positive and the negative class must differ")
    labels = table.labels(choice.label)
    rest = set(labels) - {"", choice.positive, choice.negative}
    rest_sign = 1 if choice.positive is None else -1 if choice.negative is None else 0
    signs = {choice.positive: 1, choice.negative: -1, "": 0}
    y = np.array([signs.get(name, rest_sign) for name in labels], dtype=np.float64)
    rows = np.flatnonzero(y).tolist()
    X = np.column_stack([_read_column(table, column, rows) for column in (choice.x, choice.y)])
    complete = ~np.isnan(X).any(axis=1)
    if not complete.any():
        raise ValueError(f"{table.source}: no row has a value in all three chosen columns")
    rest_name = rest.pop() if len(rest) == 1 else f"not {choice.positive or choice.negative}"
    named = table.has_header or len(set(table.feature_columns) - {choice.label}) > 2  # "feature 8" tells which
    return Dataset(
        X=X[complete],
        y=y[rows][complete],
        classes=(choice.negative or rest_name, choice.positive or rest_name),
        axes=(table.names[choice.x], table.names[choice.y]) if named else ("x₁", "x₂"),
        skipped_rows=labels.count("") + int(np.count_nonzero(~complete)),
    )


def _read_column(table: Table, column: int, rows: list[int]) -> list[float]:
    cells = list(table.columns[column])
    values = []
    for row in rows:
        try:
            values.append(read_coordinate(cells[row], table.decimal_mark))
        except ValueError as error:
            where = f"{table.source}, line {table.lines[row]}"
            raise ValueError(f"{where}: {error} (in {quote(table.names[column])})") from None
    return values


def _label_candidates(table: Table, axes: set[int]) -> list[int]:
    candidates = possible_labels(table, axes)
    if not candidates:
        raise ValueError(
            f"{table.source}: two columns of numbers and one of class labels are needed.\n"
            f"The columns are {_list_columns(table, range(len(table.names)))}."
        )
    return candidates


def _find_column(table: Table, wanted: str) -> int:
    """By its exact name, its name in any letter case, or its number."""
    name = tidy(wanted)
    matches = (
        [column for column, heading in enumerate(table.names) if heading == name]
        or [column for column, heading in enumerate(table.names) if heading.casefold() == name.casefold()]
        or [column for column, number in enumerate(table.numbers) if str(number) == name]
    )
    if len(matches) != 1:
        cause = "several columns are called" if matches else "there is no column"
        choices = _list_columns(table, matches or range(len(table.names)))
        raise ValueError(f"{table.source}: {cause} {quote(wanted)}.\nChoose from {choices}.")
    return matches[0]


def _choose_classes(
    table: Table, label: int, positive: str | None, negative: str | None
) -> tuple[str | None, str | None]:
    classes, heading = table.classes(label), quote(table.names[label])
    if not classes:
        raise ValueError(f"{table.source}: {heading} holds no labels")
    if positive is None and negative is None:
        if len(classes) > 2:
            raise AmbiguousError(
                f"{table.source}: {heading} has {len(classes):,} classes: {_list_classes(table, label)}.\n"
                "Choose two with --positive and --negative, or one against the rest with --positive alone."
            )
        return default_classes(classes)

    def find(wanted: str | None) -> str | None:
        if wanted is None:
            return None
        spelling = class_name(wanted)
        for meant in (spelling, table.numbered_classes.get(spelling, "")):
            for name in classes:
                if name.casefold() == meant.casefold():
                    return name
        choices = _list_classes(table, label)
        raise ValueError(f"{table.source}: {heading} has no class {quote(wanted)}.\nChoose from {choices}.")

    return find(positive), find(negative)


def default_classes(classes: list[str]) -> tuple[str | None, str | None]:
    if len(classes) == 1 and is_negative(classes[0]):
        return None, classes[0]
    return classes[-1], classes[0] if len(classes) == 2 else None


def _list_sheets(table: Table) -> str:
    return _shorten([quote(name) for name in table.sheets])


def _list_columns(table: Table, columns: Sequence[int]) -> str:
    if table.has_header:
        return _shorten([f"{quote(table.names[column])} ({table.numbers[column]})" for column in columns])
    return _shorten([table.names[column].split()[-1] for column in columns])  # a generated name ends in its number


def _list_classes(table: Table, column: int) -> str:
    """A class with one row may be a typo, so its line is given."""
    labels = table.labels(column)
    counts, lines = Counter(labels), dict(zip(labels, table.lines, strict=True))
    return _shorten([quote(c) + (f" (line {lines[c]})" if counts[c] == 1 else "") for c in table.classes(column)])


def _shorten(items: list[str]) -> str:
    more = f" and {len(items) - _MAX_LISTED:,} more" if len(items) > _MAX_LISTED else ""
    return ", ".join(items[:_MAX_LISTED]) + more
