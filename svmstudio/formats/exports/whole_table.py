"""Write a whole table back out as CSV with a column or two more: its corrections, or a model's predictions."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from svmstudio.core.arrays import Work
from svmstudio.core.data.labels import classes_of
from svmstudio.core.models.fitting import Fit
from svmstudio.core.tasks.multiclass import class_scores, winners_at
from svmstudio.formats.errors import ReadError, naming
from svmstudio.formats.exports.spreadsheet import as_text, csv_chunks
from svmstudio.formats.scenes.open_table import REMOVED, OpenTable, link_of
from svmstudio.formats.scenes.second_table import inputs_in
from svmstudio.formats.tables.table import Table
from svmstudio.formats.text import quote
from svmstudio.language import tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.units import value_text

CHANGED = "changed"


def delimiter_for(table: Table) -> str:
    """A table with decimal commas keeps them, and so gets semicolons."""
    return ";" if table.decimal_mark == "," else ","


def _as_csv(table: Table, columns: Sequence[Iterable[str]], extras: dict[str, Sequence[object]]) -> Iterator[str]:
    has_commas = table.decimal_mark == ","

    def written(value: object) -> str:
        text = as_text(value) if isinstance(value, str) else str(value)
        return text.replace(".", ",") if has_commas and isinstance(value, float) else text

    taken = {name.casefold() for name in table.names}
    added = [
        next(each for count in itertools.count() if (each := name + "_" * count).casefold() not in taken)
        for name in extras
    ]
    rows = (list(map(written, row)) for row in zip(*columns, *extras.values(), strict=True))
    return csv_chunks(itertools.chain([[*map(as_text, table.names), *added]], rows), delimiter_for(table))


def corrected_csv(scene: Scene) -> Iterator[str]:
    """Every row and column is there. `changed` says what was edited, and a point that was added gets a new row."""
    if (link := link_of(scene)) is None:
        raise ValueError(tr("No table is open."))
    table, choice, count = link.table, link.choice, len(link.table.lines)
    own = np.arange(len(scene.y) if scene.test_source else len(scene.all_y))
    own = own[np.argsort(scene.all_ids[own])]
    added = int(np.count_nonzero(scene.all_ids[own] >= count))
    places = np.append(scene.all_ids[own[: len(own) - added]], count + np.arange(added))
    columns: list[list[Any]] = [[*column, *[""] * added] for column in table.columns]
    changes: list[list[str]] = [[] for _ in range(count)] + [["added"] for _ in range(added)]
    for row in np.union1d(link.removed, np.setdiff1d(link.data.rows, places)).tolist():
        changes[row].append("deleted")

    def edit(column: int, row: int, value: object) -> None:
        if row < count:
            changes[row].append(f"{table.names[column]} was {columns[column][row]}")
        columns[column][row] = value

    before = np.searchsorted(link.data.rows, places).clip(max=len(link.data.rows) - 1)
    if not choice.is_regression:
        was, now = (
            np.take([link.places[name] for name in link.data.classes], classes_of(link.data.y[before])),
            classes_of(scene.all_y[own]),
        )
        spellings = _spellings(link, scene)
        for place in np.flatnonzero((was != now) | (places >= count)).tolist():
            edit(choice.label, places[place], spellings[now[place]])
    for axis, (column, unit) in enumerate(zip((choice.x, choice.y), scene.units, strict=True)):
        values = scene.all_X[own, axis]
        for place in np.flatnonzero((values != link.data.X[before, axis]) | (places >= count)).tolist():
            if column >= 0:
                edit(
                    column,
                    places[place],
                    float(values[place]) if unit.kind == "number" else value_text(unit, values[place]),
                )
            else:
                changes[places[place]].append(f"{scene.axes[axis]} is {values[place]:g}")
    weights = scene.weights_of(scene.all_ids[own])
    for place in np.flatnonzero(weights != (1 if link.data.weights is None else link.data.weights[before])).tolist():
        if choice.weight is None:
            changes[places[place]].append(f"weight {weights[place]:g}")
        else:
            edit(choice.weight, places[place], float(weights[place]))
    return _as_csv(table, columns, {CHANGED: ["; ".join(each) for each in changes]})


def _spellings(link: OpenTable, scene: Scene) -> list[str]:
    """Return a cell for each of the scene's classes, as the table writes it even if the class has been renamed."""
    cells = dict(zip(link.table.labels(link.choice.label), link.table.columns[link.choice.label], strict=True))
    known = {place: cells.get(name, name) for name, place in link.places.items() if place != REMOVED}
    return [known.get(place, name) for place, name in enumerate(scene.classes)]


def predictions_csv(scene: Scene, fitted: Fit, table: Table) -> Work[Iterator[str]]:
    """Add `predicted` and `f`, which stay empty where an input is missing. Of several classes, f is the winner's."""
    with naming(table.source):
        inputs = inputs_in(scene, table)
        if not len(rows := np.flatnonzero(~np.isnan(inputs).any(axis=1))):
            name = quote(scene.input_names[np.isnan(inputs).sum(axis=0).argmax()])
            raise ReadError(tr("no row has a value in every column; {name} has the fewest", name=name))
    values = yield from fitted.values_at(fitted.data.scaled(inputs[rows]))
    predicted: list[Any] = values[0].tolist()
    f = values[0] if len(values) == 1 else class_scores(fitted.pairs, values)[fitted.data.classes].max(axis=0)
    if scene.task.has_labels:
        predicted = [scene.classes[each] if each >= 0 else "" for each in winners_at(fitted.pairs, values).tolist()]
    elif not scene.task.has_targets:
        predicted = np.where(f >= 0, 1, -1).tolist()
    extras = np.full((2, len(inputs)), "", object)
    extras[0, rows], extras[1, rows] = predicted, f.tolist()
    return _as_csv(table, table.columns, {"predicted": extras[0], "f": extras[1]})
