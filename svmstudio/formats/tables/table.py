"""A table holds a data file as columns of text, before the coordinates and the label are chosen."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from svmstudio.core.data.labels import sort_classes
from svmstudio.core.limits import MAX_POINTS
from svmstudio.formats.errors import ReadError
from svmstudio.formats.tables.cells import class_name
from svmstudio.language import tr

LABEL_HEADINGS = {"label", "labels", "class", "target"}


@dataclass(frozen=True)
class Roles:
    """Roles say what the columns of one of our own exports are for."""

    axes: tuple[int, ...] = ()
    weight: int | None = None
    name: int | None = None
    split: int | None = None  # holds "train" or "test"


class TableFile(NamedTuple):
    """It says where a table was read from, and how."""

    path: Path
    sha256: str
    sheet: str = ""
    encoding: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    names: tuple[str, ...]
    numbers: Sequence[int]  # what the command line calls each column
    has_header: bool
    columns: Sequence[Iterable[str]]
    lines: Sequence[int]  # where each row is in the file
    feature_columns: tuple[int, ...]
    label_columns: tuple[int, ...]
    source: str = ""  # the name of its file
    decimal_mark: str | None = "."
    declared: Mapping[int, Mapping[str, str]] = field(default_factory=dict)  # each cell's class, negative first
    roles: Roles = Roles()
    sheets: Mapping[str, Callable[[], Table]] = field(default_factory=dict)  # the file's tables, until one is chosen
    unlabelled_sheets: Collection[str] = ()  # those of two columns, which can only be one class
    places: tuple[str, ...] = ()  # what each column of arrays is, whether they are called X, Xval or X_test
    date_orders: Mapping[int, str] = field(default_factory=dict)  # such as "dmy", for columns whose file says so
    encoding: str = ""  # of a text file that is not Unicode
    read_as: Callable[[str], Table] | None = None  # a text file again, in another encoding
    file: TableFile | None = None

    def classes(self, column: int) -> list[str]:
        """Return the column's classes, sorted so that the last is the positive one."""
        names = set(self._classes_of_cells(column).values()) - {""}
        declared = [name for name in dict.fromkeys(self.declared.get(column, {}).values()) if name in names]
        return declared if len(declared) == len(names) else sort_classes(names)

    def labels(self, column: int) -> list[str]:
        """Return each row's class, which is empty where the label is missing."""
        names = self._classes_of_cells(column)
        return [names[cell] for cell in self.columns[column]]

    def _classes_of_cells(self, column: int) -> dict[str, str]:
        names, declared = name_classes(written(self.columns[column])), self.declared.get(column)
        if not declared:
            return names
        return {cell: declared.get(find_class(declared, cell) or "", name) for cell, name in names.items()}


@dataclass(frozen=True)
class SparseColumn:
    """Only the values in the file are stored, however many features there are."""

    cells: dict[int, str]
    length: int
    omitted: str = "0"

    def __iter__(self) -> Iterator[str]:
        return (self.cells.get(row, self.omitted) for row in range(self.length))


def written(column: Iterable[str]) -> Iterable[str]:
    """Return each value at least once, without filling in a sparse column."""
    if isinstance(column, SparseColumn):
        return [*column.cells.values(), *[column.omitted] * (len(column.cells) < column.length)]
    return column


def find_class(names: Collection[str], wanted: str) -> str | None:
    """Find the class as it is written, or else in another letter case or spelling of its number."""
    if wanted in names:
        return wanted

    def key(name: str) -> str:
        return (class_name(name) or name).casefold()

    return next((name for name in names if key(name) == key(wanted)), None)


def name_classes(cells: Iterable[str]) -> dict[str, str]:
    """Map each distinct cell to its class. Of spellings that differ only in case, the commonest is the name."""
    names = {cell: class_name(cell) for cell, _ in Counter(cells).most_common()}
    spellings: dict[str, str] = {}
    return {cell: spellings.setdefault(name.casefold(), name) for cell, name in names.items()}


def check_row_count(count: int) -> None:
    """Readers stop soon after the limit, so the message gives no total."""
    if count > MAX_POINTS:
        raise ReadError(tr("there are more rows than the limit of {limit:,} points", limit=MAX_POINTS))
