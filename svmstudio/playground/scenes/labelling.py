"""A scene's classes as a script knows them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.core.labels import encode, is_negative
from svmstudio.core.problem import as_points, column_names
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene, Settings


@dataclass(frozen=True)
class Labelling:
    """The (negative, positive) values that a script gave, and the names that they go by in a scene."""

    values: tuple[Any, Any] = (-1, 1)
    names: tuple[str, str] = Scene.classes
    columns: tuple[str, ...] | None = None  # of its data frame

    def values_for(self, names: tuple[str, str]) -> tuple[Any, Any]:
        """A sample or a file that was opened since has classes of its own."""
        if names == self.names:
            return self.values
        return Labelling.values if names == Labelling.names else names

    def labels(self, scene: Scene) -> NDArray[Any]:
        """Of the points, and then of the test points."""
        values = self.values_for(scene.classes)
        same_type = type(values[0]) is type(values[1])
        positive = scene.all_y > 0
        return np.array(values, None if same_type else object)[positive.astype(int)]


def labelled_scene(X: ArrayLike, y: ArrayLike) -> tuple[Scene, Labelling]:
    points = as_points(X)
    signs, classes = encode(y, len(points))
    if len(classes) == 2:
        labelling = Labelling((classes[0], classes[1]), (str(classes[0]), str(classes[1])))
    elif not classes:
        labelling = Labelling()
    elif is_negative(classes[0]):
        signs = -signs
        other: Any = 1 if isinstance(classes[0], str | bytes) else type(classes[0])(1)
        labelling = Labelling((classes[0], other), (str(classes[0]), Labelling.names[1]))
    else:
        other = False if classes[0] is True else -1
        labelling = Labelling((other, classes[0]), (Labelling.names[0], str(classes[0])))
    columns = column_names(X)
    scene = edits.new_scene(points, signs, Settings(), classes=labelling.names, axes=columns or Scene.axes)
    return scene, replace(labelling, columns=columns)
