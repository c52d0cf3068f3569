"""`load` gives a script the solution of a saved scene."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from svmstudio.api.solutions import AnySolution, check_ending, solution_of
from svmstudio.core.arrays import finish
from svmstudio.core.models.fitting import fit_model
from svmstudio.core.models.options import as_whole_number
from svmstudio.language import tr
lazy from svmstudio.formats.any_file import read_file, scene_numbered
lazy from svmstudio.formats.tables.table import Table
lazy from svmstudio.playground.scenes.edits import REGRESSION_AXES
lazy from svmstudio.playground.scenes.labelling import Labelling
lazy from svmstudio.playground.scenes.scene import Scene


def load(path: str | PathLike[str], scene: int = 1) -> AnySolution:
    """Solve a document's scene, counted from 1, and return its solution as `fit` would.

    It raises `ValueError` for a file that is no document, a scene that it lacks, and one that has no answer.
    """
    number, name = as_whole_number("scene", scene), Path(path).name
    if isinstance(slides := read_file(Path(path)), Table):
        raise ValueError(tr("{name} is a table, not a document: give its columns to fit", name=name))
    chosen = scene_numbered(slides, number, name).scene
    if not chosen.solvable:
        raise ValueError(tr("{name}: scene {scene} has too few points or classes to solve", name=name, scene=number))
    data = replace(chosen.training, ids=np.arange(len(chosen.y)))  # so that a witness indexes `X`
    fitted = finish(fit_model(chosen.specification, data))
    for run in fitted.runs.values():
        check_ending(run)
    return solution_of(fitted, Labelling().values_for(chosen.classes), _columns(chosen))


def _columns(scene: Scene) -> tuple[str, ...] | None:
    """Return the names of the model's columns, if they are a table's."""
    return None if scene.axes in (Scene.axes, REGRESSION_AXES) or scene.input_names[0] == "x₁" else scene.input_names
