"""Choose two coordinates, a label and two classes from a table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from svmstudio.core.data.labels import MAX_CLASSES, is_negative
from svmstudio.formats.errors import ReadError
from svmstudio.formats.tables.cells import tidy
from svmstudio.formats.tables.columns.axes import axis_columns
from svmstudio.formats.tables.columns.best_pair import best_input, best_pair
from svmstudio.formats.tables.columns.components import COMPONENTS, component_name
from svmstudio.formats.tables.columns.guess import (
    is_continuous,
    likeliest_label,
    obvious_label,
    obvious_target,
    possible_labels,
)
from svmstudio.formats.tables.table import Table, find_class
from svmstudio.formats.text import quote
from svmstudio.language import listing, marked, tr

_MAX_LISTED = 15  # about two lines of a terminal


class AmbiguousError(ReadError):
    """The table can be read in several ways, so the user must choose."""


@dataclass(frozen=True)
class Choice:
    """A choice holds column indices and class names. A class that is None stands for all the rest.

    In regression the label is the target, and so also the vertical axis.
    """

    x: int
    y: int
    label: int
    positive: str | None
    negative: str | None
    weight: int | None = None
    columns: tuple[int, ...] = ()  # that the model takes, if those are more than the axes

    @classmethod
    def of_regression(cls, x: int, target: int, weight: int | None = None) -> Choice:
        return cls(x, target, target, None, None, weight)

    @property
    def is_regression(self) -> bool:
        return self.y == self.label

    @property
    def takes_all(self) -> bool:
        """Say whether each class stands for itself."""
        return self.positive is None and self.negative is None


def choose(
    table: Table,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    positive: str | None = None,
    negative: str | None = None,
    weight: str | None = None,
    most_classes: int = 2,
    any_axes: bool = False,
) -> Choice:
    """Complete the command line's options, where there is only one obvious way to.

    Up to `most_classes` stand for themselves, unless one has a single row and so may be a typo.
    With `any_axes` it does not matter which columns are drawn.
    """
    named = [name for name in (positive, negative) if name is not None]
    check_one_sheet(table, "--sheet")
    target = None if named or y else obvious_target(table) if label is None else find_column(table, label)
    if target is not None and (label is None or is_continuous(table, target)):
        return choose_regression(table, x, label, weight, any_axes)
    across, up, label_column, weight_column = choose_columns(table, x, y, label, weight, named, any_axes)
    if not named and _are_several(table, label_column, most_classes):
        return Choice(across, up, label_column, None, None, weight_column)
    return Choice(across, up, label_column, *choose_classes(table, label_column, positive, negative), weight_column)


def choose_regression(
    table: Table, x: str | None = None, label: str | None = None, weight: str | None = None, any_axes: bool = False
) -> Choice:
    """The target is the last column of numbers, unless another is named or obvious."""
    check_one_sheet(table, "--sheet", labelled=False)
    weights = table.roles.weight if weight is None else find_column(table, weight)
    across = None if x is None else _find_axis(table, x)
    numbers = [each for each in table.roles.axes or table.feature_columns if each not in (weights, across)]
    target = obvious_target(table) if label is None else find_column(table, label)
    target = numbers[-1] if target is None and numbers else target
    inputs = [each for each in numbers if each != target] if across is None else [across]
    inputs = inputs or [each for each in axis_columns(table) if each not in (target, weights)]
    if target is None or not inputs:
        raise ReadError(tr("regression needs two columns of numbers: an input and a target"), source=table.source)
    if len(inputs) > 1 and not any_axes:
        message = marked("more than one column could be the input.\nChoose --x from {choices}, or give --columns all.")
        raise AmbiguousError(tr(message, choices=_list_columns(table, inputs)), source=table.source)
    return Choice.of_regression(inputs[0], target, weights)


def _are_several(table: Table, label: int, most: int) -> bool:
    sizes = Counter(filter(None, table.labels(label))).values()
    return 2 < len(sizes) <= most and (min(sizes) > 1 or label in table.declared)


def choose_columns(
    table: Table,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    weight: str | None = None,
    wanted: Sequence[str] = (),
    any_axes: bool = False,
) -> tuple[int, int, int, int | None]:
    """Return the two axes, the label and the weights. The label is a column that holds the `wanted` classes."""
    check_one_sheet(table, "--sheet")
    weight_column = table.roles.weight if weight is None else find_column(table, weight)
    features, labels = (
        tuple(column for column in columns if column != weight_column)
        for columns in (table.feature_columns, table.label_columns)
    )
    table = replace(table, feature_columns=features, label_columns=labels)
    given = [None if name is None else _find_axis(table, name) for name in (x, y)]
    axes = {column for column in given if column is not None}
    if label is None:
        candidates = _label_candidates(table, axes)
        holding = [c for c in candidates if wanted and all(find_class(table.classes(c), name) for name in wanted)]
        label_column = obvious_label(table, holding or candidates)
    else:
        label_column = find_column(table, label)
    free = [column for column in table.roles.axes or table.feature_columns if column not in (label_column, *axes)]
    if len(free) < given.count(None):  # dates and two-valued text stand in only where numbers are lacking
        taken = {*table.feature_columns, *axes, label_column, weight_column}
        free = sorted([*free, *(column for column in axis_columns(table) if column not in taken)])
    spare = len(free) - given.count(None) if None in given else 0
    spare = min(spare, 0) if any_axes else spare
    if label_column is None and spare > 0:
        raise AmbiguousError(
            tr(
                "more than one column could be the label.\nChoose --label from {labels} and --x and --y from {axes}.",
                labels=_list_columns(table, candidates),
                axes=_list_columns(table, free),
            ),
            source=table.source,
        )
    if label_column is None:
        raise AmbiguousError(
            tr(
                "more than one column could be the label.\nChoose --label from {choices}.",
                choices=_list_columns(table, candidates),
            ),
            source=table.source,
        )
    if spare > 0:
        raise AmbiguousError(
            tr(
                "more than two columns could be the coordinates.\n"
                "Choose --x and --y from {choices}, or give --columns all.",
                choices=_list_columns(table, sorted(each for each in [*axes, *free] if each >= 0)),
            ),
            source=table.source,
        )
    if spare < 0:
        raise ReadError(tr("two columns of numbers are needed beside the label"), source=table.source)
    x_column, y_column = (free.pop(0) if column is None else column for column in given)
    return x_column, y_column, label_column, weight_column


def check_one_sheet(table: Table, option: str, labelled: bool = True) -> None:
    if len(table.sheets) - labelled * len(table.unlabelled_sheets) > 1:
        message = marked("several sheets hold data.\nChoose {option} from {choices}.")
        raise AmbiguousError(tr(message, option=option, choices=_list_sheets(table)), source=table.source)


def choose_sheet(table: Table, wanted: str) -> Table:
    """Find the sheet by its name in any letter case."""
    if not table.sheets:
        raise ReadError(tr("this file holds one table, and has no sheets"), source=table.source)
    for name, read in table.sheets.items():
        if tidy(name).casefold() == tidy(wanted).casefold():
            return read()
    raise ReadError(
        tr(
            "no visible sheet with data is called {wanted}.\nChoose from {choices}.",
            wanted=quote(wanted),
            choices=_list_sheets(table),
        ),
        source=table.source,
    )


def suggest(table: Table, label: int | None = None) -> Choice:
    """Make a best guess, for the window to start from."""
    label = obvious_target(table) if label is None else label
    if label is None and len(table.feature_columns) > 1 and not possible_labels(table, set()):
        return suggest_regression(table, table.feature_columns[-1])
    if label is not None and is_continuous(table, label):
        return suggest_regression(table, label)
    if label is None:
        candidates = _label_candidates(table, set())
        label = obvious_label(table, candidates)
        label = likeliest_label(table, candidates) if label is None else label
    x, y = table.roles.axes or best_pair(table, label)
    return Choice(x, y, label, *default_classes(table.classes(label)), table.roles.weight)


def suggest_regression(table: Table, target: int) -> Choice:
    return Choice.of_regression(best_input(table, target), target, table.roles.weight)


def with_label(table: Table, choice: Choice, label: int) -> Choice:
    """The axes stay, unless the new label is one of them."""
    if label != choice.x and is_continuous(table, label):
        return Choice.of_regression(choice.x, label)
    if label in (choice.x, choice.y) or choice.is_regression:
        return suggest(table, label)
    return Choice(choice.x, choice.y, label, *default_classes(table.classes(label)))


def _label_candidates(table: Table, axes: set[int]) -> list[int]:
    candidates = possible_labels(table, axes)
    if not candidates:
        raise ReadError(
            tr(
                "two columns of numbers and one of class labels are needed.\nThe columns are {choices}.",
                choices=_list_columns(table, range(len(table.names))),
            ),
            source=table.source,
        )
    return candidates


def _find_axis(table: Table, wanted: str) -> int:
    components = {component_name(each).casefold(): each for each in COMPONENTS}
    name = tidy(wanted).casefold()
    if name in components and name not in (heading.casefold() for heading in table.names):
        return components[name]
    return find_column(table, wanted)


def find_column(table: Table, wanted: str) -> int:
    """Find the column by its exact name, its name in any letter case, or its number."""
    name = tidy(wanted)
    matches = (
        [column for column, heading in enumerate(table.names) if heading == name]
        or [column for column, heading in enumerate(table.names) if heading.casefold() == name.casefold()]
        or [column for column, number in enumerate(table.numbers) if str(number) == name]
    )
    if not matches:
        choices = _list_columns(table, range(len(table.names)))
        raise ReadError(
            tr("there is no column {wanted}.\nChoose from {choices}.", wanted=quote(wanted), choices=choices),
            source=table.source,
        )
    if len(matches) > 1:
        choices = _list_columns(table, matches)
        raise ReadError(
            tr("several columns are called {wanted}.\nChoose from {choices}.", wanted=quote(wanted), choices=choices),
            source=table.source,
        )
    return matches[0]


def choose_classes(
    table: Table, label: int, positive: str | None, negative: str | None
) -> tuple[str | None, str | None]:
    classes, heading = table.classes(label), quote(table.names[label])
    if not classes:
        raise ReadError(tr("{heading} holds no labels", heading=heading), source=table.source)
    if positive is None and negative is None:
        if len(classes) > 2:
            raise AmbiguousError(
                tr(
                    "{heading} has {count:,} classes: {choices}.\nChoose two with --positive and --negative,"
                    " one against the rest with --positive alone, or up to six with --multiclass ovo.",
                    heading=heading,
                    count=len(classes),
                    choices=_list_classes(table, label),
                ),
                source=table.source,
            )
        return default_classes(classes)

    def find(wanted: str | None) -> str | None:
        if wanted is None:
            return None
        declared = table.declared.get(label, {})  # which may give a number its name
        for meant in (wanted, declared.get(find_class(declared, wanted) or "", "")):
            if name := find_class(classes, meant):
                return name
        choices = _list_classes(table, label)
        raise ReadError(
            tr(
                "{heading} has no class {wanted}.\nChoose from {choices}.",
                heading=heading,
                wanted=quote(wanted),
                choices=choices,
            ),
            source=table.source,
        )

    return find(positive), find(negative)


def default_classes(classes: list[str]) -> tuple[str | None, str | None]:
    if 2 < len(classes) <= MAX_CLASSES:
        return None, None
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
    return _shorten(
        [
            tr("{name} (line {line})", name=quote(name), line=lines[name]) if counts[name] == 1 else quote(name)
            for name in table.classes(column)
        ]
    )


def _shorten(items: list[str]) -> str:
    return listing(items, _MAX_LISTED)
