"""Make a scene from a script's whole DataFrame."""

from collections.abc import Iterable
from typing import Any

from svmstudio.core.data.dataset import column_names
from svmstudio.formats.scenes.open_table import table_scene
from svmstudio.formats.tables.cells import tidy
from svmstudio.formats.tables.columns.choice import find_column, suggest, suggest_regression
from svmstudio.formats.tables.columns.model_columns import find_columns, with_columns
from svmstudio.formats.tables.readers.frame import table_of_frame
from svmstudio.language import tr
from svmstudio.playground.scenes.labelling import Labelling
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings


def frame_scene(
    frame: Any, label: str, is_target: bool = False, columns: str | Iterable[str] | None = None
) -> tuple[Scene, Labelling]:
    """It starts on the best pair of columns, and its labels come back as the frame holds them."""
    if not hasattr(frame, "columns"):
        raise ValueError(tr("y is a column's name, so X must be a DataFrame"))
    table = table_of_frame(frame, "DataFrame")
    column = find_column(table, label)
    choice = (suggest_regression if is_target else suggest)(table, column)
    if columns is not None:
        choice = with_columns(table, choice, find_columns(table, columns))
    scene = table_scene(table, choice, Settings())
    if scene.task.has_targets:
        return scene, Labelling(columns=column_names(frame))
    heading = next((each for each in frame.columns if tidy(str(each)) == table.names[column]), None)
    given = {} if heading is None else dict(zip(table.labels(column), frame[heading].to_list(), strict=True))
    return scene, Labelling(tuple(given.get(name, name) for name in scene.classes), scene.classes, column_names(frame))
