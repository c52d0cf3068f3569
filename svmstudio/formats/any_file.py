"""Read any supported file as its scenes, or as a table whose columns are still to be chosen."""

from dataclasses import replace
from pathlib import Path

from svmstudio.formats.compression import COMPRESSED_SUFFIXES, expand
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.schema import EXTENSION
from svmstudio.formats.errors import naming
from svmstudio.formats.files import read_bytes, read_piped_bytes
from svmstudio.formats.json_kind import is_meant_as_document
from svmstudio.formats.tables.reader import read_table
from svmstudio.formats.tables.table import Table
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
        return decode(data, path.name)
    return read_table(data, path.name, encoding)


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
