"""Make a table's scene, and the link by which its columns can be changed afterwards."""

from dataclasses import dataclass, replace

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.formats.tables.columns.axes import read_axis
from svmstudio.formats.tables.columns.best_pair import best_pair
from svmstudio.formats.tables.columns.choice import Choice
from svmstudio.formats.tables.columns.components import Components
from svmstudio.formats.tables.columns.model_columns import text_columns, usable_columns
from svmstudio.formats.tables.columns.points import TablePoints, extract
from svmstudio.formats.tables.table import Table
from svmstudio.formats.text import quote
from svmstudio.language import listing, tr
from svmstudio.playground.scenes import edits, held_out
from svmstudio.playground.scenes.features import Features
from svmstudio.playground.scenes.provenance import TableLink, file_rows
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.text.status import skipped_rows

REMOVED = -1
MOST_NAMED = 5


@dataclass(frozen=True, eq=False)
class OpenTable:
    """A point's id is its row's place in the table."""

    table: Table
    choice: Choice
    data: TablePoints  # before any edit
    removed: Indices  # the rows that were deleted while other columns were on show
    places: dict[str, int]  # of each of the table's classes among the scene's, which can be renamed; or REMOVED
    tests: Table | None = None  # that the test points come from

    @property
    def classes(self) -> tuple[str, ...]:
        return self.data.classes

    def is_untouched(self, X: Floats, y: Floats, other: TableLink) -> bool:
        is_same_table = isinstance(other, OpenTable) and other.table is self.table
        return is_same_table and np.array_equal(X, self.data.X) and np.array_equal(y, self.data.y)

    def selected_from(self) -> int:
        if self.choice.is_regression or self.choice.columns:
            return 0
        on_show = {self.choice.x, self.choice.y}
        count = len({*self.table.feature_columns, *on_show} - {self.choice.label, self.choice.weight})
        return count if count > 2 and set(best_pair(self.table, self.choice.label)) == on_show else 0

    def best_columns(self, judges: Indices, ids: Indices) -> Floats:
        count = len(self.table.lines)
        X, rows = np.full((len(ids), 2), np.nan), ids[ids < count].tolist()
        for place, column in enumerate(best_pair(self.table, self.choice.label, judges[judges < count])):
            X[ids < count, place] = read_axis(self.table, column, rows).values
        return X

    def in_order(self, order: list[int]) -> OpenTable:
        return replace(self, places=places_in_order(self.places, order))


def places_in_order(places: dict[str, int], order: list[int]) -> dict[str, int]:
    return {name: order.index(place) if place in order else REMOVED for name, place in places.items()}


def link_of(scene: Scene) -> OpenTable | None:
    return scene.table if isinstance(scene.table, OpenTable) else None


def table_scene(table: Table, choice: Choice, settings: Settings, components: Components | None = None) -> Scene:
    data = extract(table, choice, components)
    scene = replace(
        edits.new_scene(data.X, data.y, settings, classes=data.classes, axes=data.axes, units=data.units),
        ids=data.rows,
        next_id=len(table.lines),
        source=table.source,
        skipped_rows=data.skipped_rows,
        file_rows=file_rows(data.rows, data.lines, data.names),
        table=OpenTable(table, choice, data, data.rows[:0], {name: place for place, name in enumerate(data.classes)}),
    )
    if data.features is not None:
        names = tuple(table.names[column] for column in choice.columns)
        scene = edits.with_features(scene, Features(names, scene.ids, data.features))
    if data.weights is not None:
        scene = edits.with_own_weights(scene, data.weights, data.classes)
    if choice.is_regression:
        scene = edits.as_regression(scene)
    if table.roles.split is None:
        return scene
    is_test = np.array([cell.casefold() == "test" for cell in table.columns[table.roles.split]])[data.rows]
    if is_test.all():  # test points that were copied alone
        return scene
    scene = held_out.holding_out(scene, np.flatnonzero(is_test))
    return edits.configure(scene, gamma=scene.default_gamma)


def table_notes(scene: Scene) -> list[str]:
    """Say what of the table was left out."""
    notes, link = [skipped_rows(scene)] * bool(scene.skipped_rows), link_of(scene)
    if link and link.data.gaps:
        notes.append(tr("{name} has the most missing values.", name=quote(link.data.gaps)))
    if (
        link
        and link.choice.columns == usable_columns(link.table, link.choice)
        and (names := text_columns(link.table, link.choice))
    ):
        notes.append(tr("Left out, as not numbers: {names}.", names=listing(list(map(quote, names)), MOST_NAMED)))
    return notes
