"""Map a scene's classes to the values that a script knows them by."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.core.data.dataset import as_inputs, as_points, as_targets, column_names
from svmstudio.core.data.labels import LABELS, as_labels, classes_of, index_classes, is_negative
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.features import Features
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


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
        return scene.input_names if set(scene.input_names) <= set(self.columns or ()) else None

    def labels(self, scene: Scene) -> NDArray[Any]:
        """Return the labels of the points, and then of the test points."""
        return as_labels(self.values_for(scene.classes))[classes_of(scene.all_y)]


def labelled_scene(X: ArrayLike, y: ArrayLike | None) -> tuple[Scene, Labelling]:
    """With no `y`, all are of the positive class."""
    if (points := as_points(X, None)).shape[1] < 2:
        raise ValueError(tr("X needs two columns or more; for regression on one, give epsilon"))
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
    names = columns or plain_names(points.shape[1])
    scene = edits.new_scene(
        points[:, :2].copy(), np.take(LABELS, places), Settings(), classes=labelling.names, axes=names[:2]
    )
    scene = edits.with_features(scene, Features(names, scene.ids, points)) if len(names) > 2 else scene
    return scene, replace(labelling, columns=columns)


def plain_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{place + 1}".translate(SUBSCRIPTS) for place in range(count))


def regression_scene(X: ArrayLike, targets: ArrayLike) -> tuple[Scene, Labelling]:
    points, columns = as_inputs(X), column_names(X)
    across, up = (name if isinstance(name := getattr(each, "name", None), str) else "" for each in (X, targets))
    names = columns or ((across or edits.REGRESSION_AXES[0],) if points.shape[1] == 1 else plain_names(points.shape[1]))
    drawn = np.column_stack([points[:, 0], as_targets(targets, len(points))])
    scene = edits.new_scene(drawn, np.ones(len(drawn)), Settings(), axes=(names[0], up or edits.REGRESSION_AXES[1]))
    scene = edits.with_features(scene, Features(names, scene.ids, points)) if len(names) > 1 else scene
    return edits.as_regression(scene), Labelling(columns=columns)
