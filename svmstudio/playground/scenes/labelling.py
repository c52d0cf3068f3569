"""Map a scene's classes to the values that a script knows them by."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.core.data.dataset import as_inputs, as_points, as_targets, column_names
from svmstudio.core.data.labels import LABELS, as_labels, classes_of, index_classes, is_negative
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings


@dataclass(frozen=True)
class Labelling:
    """A labelling holds the values that a script gave, and the names that they go by in a scene."""

    values: tuple[Any, ...] = (-1, 1)
    names: tuple[str, ...] = Scene.classes
    columns: tuple[str, ...] | None = None  # of its data frame, of which any two may be on show

    def values_for(self, names: tuple[str, ...]) -> tuple[Any, ...]:
        """A sample or a file that was opened since has classes of its own, and so has a class that was renamed."""
        if names == Labelling.names != self.names:
            return Labelling.values
        known = dict(zip(self.names, self.values, strict=True))
        return tuple(known.get(name, name) for name in names)

    def columns_for(self, scene: Scene) -> tuple[str, ...] | None:
        return scene.axes if set(scene.axes) <= set(self.columns or ()) else None

    def labels(self, scene: Scene) -> NDArray[Any]:
        """Return the labels of the points, and then of the test points."""
        return as_labels(self.values_for(scene.classes))[classes_of(scene.all_y)]


def labelled_scene(X: ArrayLike, y: ArrayLike | None) -> tuple[Scene, Labelling]:
    """With no `y`, all are of the positive class."""
    points = as_points(X)
    places, classes = (np.ones(len(points), np.int64), []) if y is None else index_classes(y, len(points))
    if len(classes) >= 2:
        labelling = Labelling(tuple(classes), tuple(map(str, classes)))
    elif not classes:
        labelling = Labelling()
    elif is_negative(classes[0]):
        other: Any = 1 if isinstance(classes[0], str | bytes) else type(classes[0])(1)
        labelling = Labelling((classes[0], other), (str(classes[0]), Labelling.names[1]))
    else:
        places, other = places + 1, False if classes[0] is True else -1
        labelling = Labelling((other, classes[0]), (Labelling.names[0], str(classes[0])))
    columns = column_names(X)
    details = {"classes": labelling.names, "axes": columns or Scene.axes}
    return edits.new_scene(points, np.take(LABELS, places), Settings(), **details), replace(labelling, columns=columns)


def regression_scene(X: ArrayLike, targets: ArrayLike) -> tuple[Scene, Labelling]:
    if (points := as_inputs(X)).shape[1] != 1:
        raise ValueError(
            tr("X must have one column to be drawn against its targets, not {count}", count=points.shape[1])
        )
    names = (column_names(X) or (getattr(X, "name", None),))[0], getattr(targets, "name", None)
    axes = tuple(
        name if isinstance(name, str) else usual for name, usual in zip(names, edits.REGRESSION_AXES, strict=True)
    )
    points = np.column_stack([points, as_targets(targets, len(points))])
    return edits.as_regression(edits.new_scene(points, np.ones(len(points)), Settings(), axes=axes)), Labelling()
