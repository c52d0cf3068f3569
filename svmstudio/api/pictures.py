"""Get the pictures that a notebook shows of solutions and tunings.

Another process draws them, since a Qt application that was started with no display can never open a window.
"""

import pickle
import subprocess
import warnings
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.data.labels import MAX_CLASSES
from svmstudio.core.data.scaling import Scaling
from svmstudio.core.models.specification import Specification
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.features import Features
from svmstudio.playground.scenes.labelling import Labelling, plain_names
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Branch, Look, Slide
from svmstudio.processes import start_process

type Png = tuple[bytes, dict[str, int]]  # with the size to show it at, as IPython takes it from `_repr_png_`


def solution_picture(
    specification: Specification,
    data: Dataset,
    classes: Sequence[Any],
    columns: tuple[str, ...] | None,
    alpha: Floats | None = None,
) -> Png | None:
    """Draw a model as the canvas does. Where `alpha` gives its multipliers, it need not be solved again."""
    if (scene := scene_of(specification, data, classes, columns)) is None:
        return None
    return drawn(Slide(scene, Look(branch=None if alpha is None else Branch(start=alpha))))


def scene_of(
    specification: Specification, data: Dataset, classes: Sequence[Any], columns: tuple[str, ...] | None
) -> Scene | None:
    """Return the scene that poses this problem, or None if the canvas cannot show it."""
    count, is_regression = data.X.shape[1], data.targets is not None
    if count + is_regression < 2 or len(classes) > MAX_CLASSES:
        return None
    inputs = columns or (edits.REGRESSION_AXES[:1] if count == 1 else plain_names(count))
    X, axes = data.X[:, :2].copy(), inputs[:2]
    if data.targets is not None:
        X, axes = np.column_stack([data.X[:, 0], data.targets]), (inputs[0], edits.REGRESSION_AXES[1])
    features = Features(inputs, data.ids, data.X, data.scaling) if count + is_regression > 2 else None
    scaling = data.scaling and Scaling((*data.scaling.mean, 0.0)[:2], (*data.scaling.scale, 1.0)[:2])
    values = {each.name: getattr(specification.fastest(), each.name) for each in fields(Specification)}
    settings = Settings("kernel", **{name: value for name, value in values.items() if value is not None})
    names = Labelling.names if tuple(classes) == Labelling.values else tuple(map(str, classes))
    scene = Scene(X, data.y, data.ids, settings, names, (axes[0], axes[1]), scaling, features=features)
    scene = edits.draw_along_f(scene, True)
    scene = scene if data.weights is None else edits.set_weights(scene, scene.ids, data.weights)
    return edits.specify(scene, {"C": settings.C})  # which picks the mode


def drawn(subject: object) -> Png | None:
    """Return the picture of a slide or a tuning, or warn that there is none."""
    code = "from svmstudio.ui.handouts.notebook import main; main()"
    with start_process(code, **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)) as process:
        try:
            picture, errors = process.communicate(pickle.dumps(subject))
        finally:
            process.kill()
    if process.returncode == 0:
        return pickle.loads(picture)
    cause = errors.decode(errors="replace").strip().rpartition("\n")[2] or process.returncode
    warnings.warn(tr("the picture could not be drawn: {cause}", cause=cause), RuntimeWarning, stacklevel=2)
    return None
