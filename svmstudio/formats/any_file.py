"""From any file that can be opened to its scenes, or to a table whose columns are still to be chosen."""

from pathlib import Path

from svmstudio.core.weights import check_both_weigh
from svmstudio.formats.documents.reading import decode, is_document
from svmstudio.formats.documents.schema import EXTENSION
from svmstudio.formats.files import read_bytes
from svmstudio.formats.tables.choice import Choice
from svmstudio.formats.tables.points import Dataset, extract
from svmstudio.formats.tables.reader import read_table
from svmstudio.formats.tables.table import Table
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene, Settings
from svmstudio.playground.scenes.slide import Slide


def read_file(path: Path) -> list[Slide] | Table:
    data = read_bytes(path)
    if path.suffix.lower() == EXTENSION or is_document(data):
        return decode(data, path.name)
    return read_table(data, path.name)


def table_scene(table: Table, choice: Choice, settings: Settings) -> Scene:
    return scene_of(extract(table, choice), table, settings)


def scene_of(data: Dataset, table: Table, settings: Settings) -> Scene:
    details = {"classes": data.classes, "axes": data.axes, "source": table.source, "skipped_rows": data.skipped_rows}
    scene = edits.new_scene(data.X, data.y, settings, **details)
    if data.weights is None:
        return scene
    check_both_weigh(data.weights, data.y, data.classes)
    return edits.set_weights(scene, scene.ids, data.weights)
