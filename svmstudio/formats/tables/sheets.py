"""A file that holds several tables."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from svmstudio.formats.tables.table import Table


def first_readable(readers: Mapping[str, Callable[[], Table]], source: str) -> Table:
    """The first sheet that can be read. It offers the others, so that a fault in one does not bar the rest."""
    errors = []
    for read in readers.values():
        try:
            return replace(read(), source=source, sheets=readers)
        except ValueError as error:
            errors.append(error)
    raise errors[0]


def sheet_source(source: str, name: str, sheet_count: int) -> str:
    return f"{source} [{name}]" if sheet_count > 1 else source
