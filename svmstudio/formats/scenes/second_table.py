"""Use a second table as a scene's test points. Columns are found by name or by place, and classes by name."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.data.labels import LABELS, classes_of
from svmstudio.formats.errors import ReadError, naming
from svmstudio.formats.scenes.open_table import REMOVED, OpenTable, link_of
from svmstudio.formats.tables.columns.axes import read_axis
from svmstudio.formats.tables.columns.choice import Choice, choose_columns, choose_regression, find_column
from svmstudio.formats.tables.columns.components import Components
from svmstudio.formats.tables.columns.points import TablePoints, extract
from svmstudio.formats.tables.table import Table, find_class
from svmstudio.formats.text import quote
from svmstudio.language import marked, tr
from svmstudio.playground.scenes import edits, held_out
from svmstudio.playground.scenes.provenance import AxisUnit, file_rows
from svmstudio.playground.scenes.scene import Scene

_STRANGER = marked("the class {name} is not one of the training points' classes")


def with_test_table(scene: Scene, tests: Table) -> Scene:
    with naming(tests.source):
        return _with_tests(scene, tests)


def _with_tests(scene: Scene, tests: Table) -> Scene:
    scene, link = held_out.without_test_points(scene), link_of(scene)
    choice, components = _like_the_table(link, tests) if link else (_like_the_scene(scene, tests), None)
    if scene.features:
        choice = replace(choice, columns=input_columns(scene, tests))
    data = extract(tests, choice, components)
    for ours, theirs, name in zip(scene.units, data.units, scene.axes, strict=True):
        if _meaning(ours) != _meaning(theirs):
            message = marked("{name} does not hold the same kind of values as it does in training")
            raise ReadError(tr(message, name=quote(name)))
    if choice.is_regression:
        places = [0, 1]
    elif choice.takes_all:
        places = _places_by_name(scene, data)
    else:
        places = [link.places[name] for name in link.data.classes] if link else [0, 1]
    classes = np.take(places, classes_of(data.y))
    scene = edits.with_new_tests(scene, data.X, np.take(LABELS, classes.clip(0)))
    if scene.features and data.features is not None:
        scene = replace(scene, features=scene.features.extended(scene.test_ids, data.features))
    known, ids = scene.file_rows, scene.ids
    lines, names = (known.lines_of(ids), known.names_of(ids)) if known else (0 * ids, [""] * len(ids))
    rows = file_rows(scene.all_ids, np.append(lines, data.lines), names + (data.names or [""] * len(data.y)))
    scene = replace(scene, test_source=tests.source, file_rows=rows, table=link and replace(link, tests=tests))
    unwanted = len(scene.y) + np.flatnonzero(classes == REMOVED)
    return edits.remove(scene, unwanted) if len(unwanted) else scene


def _meaning(unit: AxisUnit) -> tuple[bool, list[str]]:
    return unit.kind == "date", [level.casefold() for level in unit.levels]


def _counterpart(table: Table, other: Table, column: int, may_lack: Collection[int | None] = ()) -> int:
    """Find a column of one table in another. With no header, that one may lack those columns."""
    if column < 0:
        return column
    if table.places and sorted(table.places) == sorted(set(other.places)):
        return other.places.index(table.places[column])
    if table.has_header and other.has_header:
        return find_column(other, table.names[column])
    lacking = [each for each in may_lack if each is not None]
    if lacking and len(other.names) == len(table.names) - len(lacking):
        return column - sum(each < column for each in lacking)
    if table.names[column] in other.names:
        return other.names.index(table.names[column])
    if len(other.names) != len(table.names):
        message = marked("it has {count} columns and no header, and the first table has {wanted}")
        raise ReadError(tr(message, count=len(other.names), wanted=len(table.names)))
    return column


def input_columns(scene: Scene, other: Table) -> tuple[int, ...]:
    """Find the columns that the scene's model takes in another table, which need have no label."""
    if link := link_of(scene):
        choice = link.choice
        columns = choice.columns or (choice.x, choice.y)[: len(scene.input_names)]
        return tuple(_counterpart(link.table, other, column, [choice.label]) for column in columns)
    has_plain_axes = scene.axes in (Scene.axes, edits.REGRESSION_AXES) and not scene.features
    if (has_plain_axes or not other.has_header) and len(other.feature_columns) == len(scene.input_names):
        return other.feature_columns
    return tuple(find_column(other, name) for name in scene.input_names)


def inputs_in(scene: Scene, other: Table) -> Floats:
    """Return what the scene's model takes of each row of another table, with NaN where a value is missing."""
    link, values = link_of(scene), []
    for place, column in enumerate(input_columns(scene, other)):
        if column < 0 and link and (components := link.data.components):
            own = tuple(_counterpart(link.table, other, each, [link.choice.label]) for each in components.columns)
            values.append(replace(components, columns=own).project(other)[:, -1 - column])
        elif not scene.features and (levels := scene.units[place].levels):
            known = {name.casefold(): float(level) for level, name in enumerate(levels)}
            values.append(np.array([known.get(name.casefold(), np.nan) for name in other.labels(column)]))
        else:
            values.append(read_axis(other, column).values)
    return np.column_stack(values)


def _like_the_table(link: OpenTable, tests: Table) -> tuple[Choice, Components | None]:
    table, choice, components = link.table, link.choice, link.data.components
    counterpart = partial(_counterpart, table, tests)
    if components and min(choice.x, choice.y) < 0:
        components = replace(components, columns=tuple(map(counterpart, components.columns)))
    if choice.is_regression:
        return Choice.of_regression(counterpart(choice.x), counterpart(choice.y)), components
    label, unused = counterpart(choice.label), table.classes(choice.label)
    positive, negative = _same_classes(tests, label, (choice.positive, choice.negative), unused)
    return Choice(counterpart(choice.x), counterpart(choice.y), label, positive, negative), components


def _like_the_scene(scene: Scene, tests: Table) -> Choice:
    headings = {name.casefold() for name in tests.names}
    by_place = (
        scene.axes in (Scene.axes, edits.REGRESSION_AXES) or "[0]" in tests.places
    )  # a matrix's columns have no names of their own
    x, y = (name if name.casefold() in headings or not by_place else None for name in scene.axes)
    if scene.task.has_targets:
        return choose_regression(tests, x, y)
    across, up, label, _ = choose_columns(tests, x, y, wanted=scene.classes if x else ())
    if len(scene.classes) > 2:
        return Choice(across, up, label, None, None)
    negative, positive = scene.classes
    named = _same_classes(tests, label, (positive, negative), [])
    return Choice(across, up, label, named[0], named[1])


def _places_by_name(scene: Scene, data: TablePoints) -> list[int]:
    """Place the second table's classes among the scene's. The first table's names come before those given since."""
    link = link_of(scene)
    places = {name: place for place, name in enumerate(scene.classes)} | (link.places if link else {})
    ours = {name: find_class(link.places if link else (), name) or find_class(places, name) for name in data.classes}
    if strangers := [name for name, found in ours.items() if found is None]:
        raise ReadError(tr(_STRANGER, name=quote(strangers[0])))
    return [places[found] for found in ours.values() if found]


def _same_classes(tests: Table, label: int, chosen: Sequence[str | None], unused: list[str]) -> list[str | None]:
    """Spell the classes as the second table does.

    One that training never met is refused, unless one is all the rest.
    """
    theirs, known = tests.classes(label), [name for name in (*chosen, *unused) if name is not None]
    ours = {name: find_class(known, name) for name in theirs}
    strangers = [name for name in theirs if ours[name] is None]
    spellings = {found: name for name, found in ours.items()}
    if strangers and (None not in chosen or len(unused) <= 2):
        raise ReadError(tr(_STRANGER, name=quote(strangers[0])))
    return [name and spellings.get(name, name) for name in chosen]
