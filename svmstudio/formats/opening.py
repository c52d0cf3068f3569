"""From any file that can be opened to its scenes, or to a table whose columns are still to be chosen."""

from pathlib import Path

from svmstudio.formats import document_file
from svmstudio.formats.choice import Choice, extract
from svmstudio.formats.files import read_bytes
from svmstudio.formats.reader import read_table
from svmstudio.formats.table import Table
from svmstudio.playground import edits
from svmstudio.playground.scene import Scene, Settings
from svmstudio.playground.slide import Slide


def read_file(path: Path) -> list[Slide] | Table:
    data = read_bytes(path)
    is_document = path.suffix.lower() == document_file.EXTENSION or document_file.is_document(data)
    return document_file.decode(data, path.name) if is_document else read_table(data, path.name)


def table_scene(table: Table, choice: Choice, settings: Settings) -> Scene:
    data = extract(table, choice)
    details = {"classes": data.classes, "axes": data.axes, "source": table.source, "skipped_rows": data.skipped_rows}
    return edits.new_scene(data.X, data.y, settings, **details)
