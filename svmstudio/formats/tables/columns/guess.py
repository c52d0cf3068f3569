"""Guess which column of a table is the label."""

import numpy as np

from svmstudio.core.data.labels import MAX_CLASSES
from svmstudio.formats.tables.columns.axes import axis_columns, read_axis
from svmstudio.formats.tables.table import LABEL_HEADINGS, Table

MOST_CLASSES = 100  # whole numbers that may still be the names of classes


def possible_labels(table: Table, axes: set[int]) -> list[int]:
    """Return the label columns that leave two coordinates, given those already chosen."""

    def leaving_two(coordinates: set[int]) -> list[int]:
        return [c for c in table.label_columns if c not in axes and len(coordinates) - (c in coordinates) >= 2]

    return leaving_two(axes | set(table.feature_columns)) or leaving_two(axes | set(axis_columns(table)))


def likeliest_label(table: Table, candidates: list[int]) -> int:
    """Tables keep their label at one end, or else it is the last column that has two classes."""
    counts = {column: len(table.classes(column)) for column in candidates}
    ends = [column for column in (len(table.names) - 1, 0) if 2 <= counts.get(column, 0) <= MAX_CLASSES]
    words = [column for column in ends if counts[column] == 2 or column not in table.feature_columns]
    return (words or ends or [max(candidates, key=lambda column: (counts[column] == 2, column))])[0]


def obvious_label(table: Table, candidates: list[int]) -> int | None:
    """Return the one candidate that anyone would take as the label, if there is one."""
    if len(candidates) == 1:
        return candidates[0]
    features = set(table.feature_columns)
    three_numbers = len(features) == 3 and features >= set(candidates)
    named = [column for column in candidates if table.names[column].casefold() in LABEL_HEADINGS]
    # Pupils and passengers have a class too, so that heading alone settles it only for the last column.
    if len(named) == 1 and (
        three_numbers or named[0] == len(table.names) - 1 or table.names[named[0]].casefold() != "class"
    ):
        return named[0]
    classes = {column: table.classes(column) for column in candidates}
    if three_numbers:
        return _among_three_numbers(table.feature_columns, classes)
    # Notes and names, which are all the same or all different, do not group the rows.
    grouping = [
        column
        for column, names in classes.items()
        if column in named
        or (len(names) == 2 if column in features else 1 < len(names) < sum(map(bool, table.labels(column))))
    ]
    return grouping[0] if len(grouping) == 1 else None


def _among_three_numbers(columns: tuple[int, ...], classes: dict[int, list[str]]) -> int | None:
    """In a small typed example a coordinate may have only two values, too. The label is then first or last."""
    _, middle, last = columns
    binary = [column for column, names in classes.items() if len(names) <= 2]
    outer = [column for column in binary if column != middle]
    signs = [column for column in binary if set(classes[column]) <= {"-1", "1"}]
    for shortlist in (outer, signs):
        if len(shortlist) == 1 and shortlist[0] != middle:
            return shortlist[0]
    return last if len(binary) == 3 else None  # a truth table


def is_continuous(table: Table, column: int) -> bool:
    """Say whether a column measures something: its numbers have fractions, or are too many to be classes."""
    if column in table.declared:
        return False
    try:
        read = read_axis(table, column)
    except ValueError:
        return False
    values = read.values[~np.isnan(read.values)]
    distinct = np.unique(values)
    has_fractions = len(distinct) > 2 and np.count_nonzero(distinct % 1) > 1
    is_varied = len(distinct) > MAX_CLASSES and len(distinct) > min(len(values) / 2, MOST_CLASSES)
    return read.kind != "date" and bool(has_fractions or is_varied)


def obvious_target(table: Table) -> int | None:
    """Return the column that anyone would take as the label, if that is a continuous number."""
    if table.roles.axes and not table.label_columns:
        return table.roles.axes[1]
    named = [column for column, name in enumerate(table.names) if name.casefold() in LABEL_HEADINGS]
    candidates = possible_labels(table, set())
    if len(named) != 1 and (not candidates or any(len(table.classes(each)) <= MAX_CLASSES for each in candidates)):
        return None
    column = named[0] if len(named) == 1 else max(*candidates, *table.feature_columns)
    return column if is_continuous(table, column) else None
