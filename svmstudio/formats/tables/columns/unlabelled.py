"""Take all of a table's rows as one class."""

from dataclasses import replace

from svmstudio.formats.tables.columns.choice import Choice, check_one_sheet, choose
from svmstudio.formats.tables.columns.guess import obvious_label, possible_labels
from svmstudio.formats.tables.table import Table

ONE_LABEL = "1"


def as_one_class(
    table: Table, x: str | None, y: str | None, weight: str | None, any_axes: bool = False
) -> tuple[Table, Choice]:
    """Any label that it has is set aside, and a constant one takes its place."""
    check_one_sheet(table, "--sheet", labelled=False)
    features = table.feature_columns
    if len(features) > 2 and (candidates := possible_labels(table, set())) and not (x and y):
        features = tuple(column for column in features if column != obvious_label(table, candidates))
    label = len(table.names)
    table = replace(
        table,
        names=(*table.names, ""),
        numbers=[*table.numbers, max(table.numbers) + 1],
        columns=[*table.columns, [ONE_LABEL] * len(table.lines)],
        feature_columns=features,
        label_columns=(label,),
    )
    return table, choose(table, x, y, weight=weight, any_axes=any_axes)
