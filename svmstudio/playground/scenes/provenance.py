"""A scene remembers these facts about the table that it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.core.arrays import Floats, Indices, Mask

type UnitKind = Literal["number", "percent", "date", "text"]


@dataclass(frozen=True)
class AxisUnit:
    """A unit says how an axis's numbers are read. A date is days since 1970."""

    kind: UnitKind = "number"
    levels: tuple[str, ...] = ()  # for text: the names of 0 and of 1


@dataclass(frozen=True, eq=False)
class FileRows:
    """Keep each point's place in its file, by id, so that it lasts through edits and test splits."""

    ids: Indices  # ascending; at least one
    lines: Indices
    names: tuple[str, ...] = ()  # none, or one for each

    def _places(self, ids: Indices) -> tuple[Indices, Mask]:
        places = np.searchsorted(self.ids, ids).clip(max=len(self.ids) - 1)
        return places, self.ids[places] == ids

    def lines_of(self, ids: Indices) -> Indices:
        """Return 0 for a point that was added by hand."""
        places, found = self._places(ids)
        return np.where(found, self.lines[places], 0)

    def names_of(self, ids: Indices) -> list[str]:
        places, found = self._places(ids)
        known = zip(places.tolist(), found.tolist(), strict=True)
        return [self.names[place] if is_found and self.names else "" for place, is_found in known]


def file_rows(ids: Indices, lines: ArrayLike, names: Sequence[str]) -> FileRows | None:
    """Take the points in any order, and leave out those with no line."""
    lines = np.asarray(lines, np.int64)
    order = np.argsort(ids)
    order = order[lines[order] > 0]
    if not len(order):
        return None
    return FileRows(ids[order], lines[order], tuple(names[place] for place in order.tolist()) if any(names) else ())


class TableLink(Protocol):
    """A link holds the table itself while it is open, and otherwise the way to its file."""

    @property
    def classes(self) -> tuple[str, ...]:
        """Return the classes' names in the table."""

    def is_untouched(self, X: Floats, y: Floats, other: TableLink) -> bool:
        """Say whether these points are just as the table gives them, and `other` is of the same table."""

    def selected_from(self) -> int:
        """Count the columns among which the two on show part the labels best, or return 0 if they do not."""

    def best_columns(self, judges: Indices, ids: Indices) -> Floats:
        """Return these points' values, or NaN, in the two columns that part the labels of the `judges` best."""

    def in_order(self, order: list[int]) -> TableLink:
        """Return the link once the scene has only these of its classes, in this order."""
