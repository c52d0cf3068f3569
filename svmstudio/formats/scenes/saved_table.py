"""A document remembers its table by a path and a hash, and opens it again if it is still the same."""

from dataclasses import dataclass, replace

import numpy as np

from svmstudio.core.arrays import Floats, Indices
from svmstudio.formats.scenes.open_table import OpenTable, places_in_order
from svmstudio.formats.tables.columns.choice import Choice
from svmstudio.formats.tables.columns.points import extract
from svmstudio.formats.tables.table import Table, TableFile
from svmstudio.playground.scenes.provenance import TableLink
from svmstudio.playground.scenes.scene import Scene


@dataclass(frozen=True, eq=False)
class SavedTable:
    """It stands in for a table that has not been opened again, or cannot be."""

    file: TableFile
    choice: Choice
    removed: Indices
    places: dict[str, int]

    @classmethod
    def of(cls, link: TableLink | None) -> SavedTable | None:
        if isinstance(link, OpenTable) and link.table.file:
            return cls(link.table.file, link.choice, link.removed, link.places)
        return link if isinstance(link, SavedTable) else None

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.places)

    def is_untouched(self, X: Floats, y: Floats, other: TableLink) -> bool:
        return False

    def selected_from(self) -> int:
        return 0

    def best_columns(self, judges: Indices, ids: Indices) -> Floats:
        return np.full((len(ids), 2), np.nan)

    def in_order(self, order: list[int]) -> SavedTable:
        return replace(self, places=places_in_order(self.places, order))

    def opened(self, table: Table, scene: Scene) -> OpenTable:
        """Raise a ValueError unless the choice fits the table and the scene, since a document may say anything."""
        choice = self.choice
        columns = [
            *choice.columns,
            choice.label,
            choice.weight or 0,
            *(each for each in (choice.x, choice.y) if each >= 0),
        ]
        if max(columns) >= len(table.names) or max(self.places.values(), default=0) >= len(scene.classes):
            raise ValueError(choice)
        data = extract(table, choice)
        own = scene.ids if scene.test_source else scene.all_ids
        if not (set(data.classes) <= self.places.keys() and np.isin(own[own < len(table.lines)], data.rows).all()):
            raise ValueError(choice)
        if (scene.features and scene.features.names) != (tuple(table.names[each] for each in choice.columns) or None):
            raise ValueError(choice)
        return OpenTable(table, choice, data, self.removed[self.removed < len(table.lines)], self.places)
