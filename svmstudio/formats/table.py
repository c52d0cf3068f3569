"""A data file as columns of text, before anyone has said which are the coordinates and which is the label."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from svmstudio.core.labels import sort_classes
from svmstudio.core.limits import MAX_POINTS
from svmstudio.formats.cells import class_name

LABEL_HEADINGS = {"label", "labels", "class", "target"}


@dataclass(frozen=True, eq=False)
class Table:
    source: str
    names: tuple[str, ...]
    numbers: Sequence[int]  # what the command line calls each column
    has_header: bool
    columns: Sequence[Iterable[str]]
    lines: Sequence[int]  # where each row is in the file
    feature_columns: tuple[int, ...]
    label_columns: tuple[int, ...]
    decimal_mark: str | None = "."

    def classes(self, column: int) -> list[str]:
        """The column's classes, sorted so that the last is the positive one."""
        return sort_classes(set(name_classes(self.columns[column]).values()) - {""})

    def labels(self, column: int) -> list[str]:
        """Each row's class, which is empty where the label is missing."""
        names = name_classes(self.columns[column])
        return [names[cell] for cell in self.columns[column]]


def name_classes(cells: Iterable[str]) -> dict[str, str]:
    """Map each distinct cell to its class. Of spellings that differ only in case, the commonest is the name."""
    names = {cell: class_name(cell) for cell, _ in Counter(cells).most_common()}
    spellings: dict[str, str] = {}
    return {cell: spellings.setdefault(name.casefold(), name) for cell, name in names.items()}


def check_row_count(count: int, source: str) -> None:
    """Readers stop soon after the limit, so the message gives no total."""
    if count > MAX_POINTS:
        raise ValueError(f"{source}: there are more rows than the limit of {MAX_POINTS:,} points")
