"""Write and read what a document remembers of its table."""

import os
from dataclasses import asdict
from pathlib import Path, PureWindowsPath

import numpy as np

from svmstudio.formats.documents.schema import TableEntry
from svmstudio.formats.resources import SAMPLE_TABLES
from svmstudio.formats.scenes.saved_table import SavedTable
from svmstudio.formats.tables.columns.choice import Choice
from svmstudio.formats.tables.table import TableFile
from svmstudio.playground.scenes.provenance import TableLink


def table_entry(link: TableLink | None, folder: Path | None) -> TableEntry | None:
    """With no `folder` to start from, only a built-in table can be remembered."""
    if (saved := SavedTable.of(link)) is None:
        return None
    file, is_built_in = saved.file, saved.file.path.parent == SAMPLE_TABLES
    if folder is None and not is_built_in:
        return None
    try:
        path = (
            file.path.stem
            if is_built_in
            else Path(os.path.relpath(file.path.resolve(), folder and folder.resolve())).as_posix()
        )
    except ValueError:  # it is on another drive
        path = file.path.name
    return TableEntry(
        path.encode(errors="replace").decode(),
        file.sha256,
        **asdict(saved.choice),
        classes=saved.places,
        removed=saved.removed.tolist(),
        sheet=file.sheet,
        encoding=file.encoding,
        built_in=is_built_in,
    )


def saved_table(entry: TableEntry, folder: Path | None) -> SavedTable | None:
    """A path with a drive or a server in it is not followed, since even a look at it would go over the network."""
    start, name = (SAMPLE_TABLES, f"{entry.path}.csv") if entry.built_in else (folder, entry.path)
    if start is None or PureWindowsPath(name).anchor or "\0" in name:
        return None
    choice = Choice(entry.x, entry.y, entry.label, entry.positive, entry.negative, entry.weight, entry.columns)
    file = TableFile(start / name, entry.sha256, entry.sheet, entry.encoding)
    return SavedTable(file, choice, np.array(entry.removed, np.int64), entry.classes)
