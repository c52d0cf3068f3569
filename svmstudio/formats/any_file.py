"""Read any supported file as its scenes, or as a table whose columns are still to be chosen."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from svmstudio.core.arrays import Work
from svmstudio.formats.compression import COMPRESSED_SUFFIXES, expand
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.schema import EXTENSION
from svmstudio.formats.errors import naming
from svmstudio.formats.files import read_bytes, read_piped_bytes
from svmstudio.formats.json_kind import is_meant_as_document
from svmstudio.formats.resources import SAMPLE_TABLES
from svmstudio.formats.scenes.saved_table import SavedTable
from svmstudio.formats.tables.reader import read_table
from svmstudio.formats.tables.table import Table, TableFile
from svmstudio.language import tr, tr_count
from svmstudio.playground.scenes.scene import PIPED
from svmstudio.playground.scenes.slide import Slide

TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".arff", ".libsvm", ".svm", ".json", ".jsonl", ".ndjson"),
    *(".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".mat", ".npy", ".npz"),
    *COMPRESSED_SUFFIXES,
)


def read_file(path: Path, encoding: str | None = None) -> list[Slide] | Table:
    with naming(path.name):
        data = expand(read_bytes(path))
    if path.suffix.lower() == EXTENSION or is_meant_as_document(data):
        return decode(data, path.name, path.absolute().parent)
    return _from_file(
        read_table(data, path.name, encoding), TableFile(path.absolute(), hashlib.sha256(data).hexdigest())
    )


def _from_file(table: Table, file: TableFile) -> Table:
    """Mark the table, and each other reading of it, with its file."""

    def sheet(name: str) -> Table:
        return _from_file(table.sheets[name](), file._replace(sheet=name))

    def read_as(encoding: str) -> Table:
        assert table.read_as is not None
        return _from_file(table.read_as(encoding), file)

    file = file._replace(encoding=table.encoding or file.encoding)
    sheets = {name: partial(sheet, name) for name in table.sheets}
    return replace(table, file=file, sheets=sheets, read_as=table.read_as and read_as)


def with_tables_opened(slides: list[Slide]) -> Work[list[Slide]]:
    """A scene whose table has moved or changed stays as it is."""

    @cache
    def table_of(file: TableFile) -> Table | None:
        is_built_in = file.path.parent == SAMPLE_TABLES  # whose line endings git may have changed
        with suppress(ValueError, OSError, LookupError):
            found = read_file(file.path, file.encoding or None) if file.path.is_file() else None
            if isinstance(found, Table) and found.file and (found.file.sha256 == file.sha256 or is_built_in):
                return found.sheets[file.sheet]() if file.sheet else found
        return None

    opened = []
    for slide in slides:
        if isinstance(saved := slide.scene.table, SavedTable) and (table := table_of(saved.file)):
            with suppress(ValueError):
                slide = replace(slide, scene=replace(slide.scene, table=saved.opened(table, slide.scene)))
            yield None
        opened.append(slide)
    return opened


def read_standard_input(encoding: str | None = None) -> list[Slide] | Table:
    source = tr(PIPED)
    with naming(source):
        data = expand(read_piped_bytes(source))
    if is_meant_as_document(data):
        return decode(data, source)
    return replace(read_table(data, source, encoding), source=PIPED)


def scene_numbered(slides: list[Slide], number: int, name: str) -> Slide:
    """Return a slide of the file with this name, counted from 1."""
    if not 1 <= number <= len(slides):
        raise ValueError(
            tr_count(
                "{name}: there is no scene {scene}; it has {count} scene, counted from 1",
                "{name}: there is no scene {scene}; it has {count} scenes, counted from 1",
                len(slides),
                name=name,
                scene=number,
            )
        )
    return slides[number - 1]


def one_table(content: list[Slide] | Table, name: str) -> Table:
    """Refuse a document, and a workbook that has several tables."""
    if not isinstance(content, Table) or len(content.sheets) > 1:
        raise ValueError(tr("{name}: the rows to predict must be a file of one table", name=name))
    return content
