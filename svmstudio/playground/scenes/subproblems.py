"""Make the two-class scene of one subproblem. It is what the timeline, the tabs and the tools are given."""

from dataclasses import replace
from typing import Any

import numpy as np

from svmstudio.core.data.labels import classes_of
from svmstudio.core.tasks.multiclass import ClassPair
from svmstudio.playground.scenes.scene import Part, Scene


def in_focus(scene: Scene, like: Scene | None = None) -> Scene:
    """Return the scene itself if it has two classes. `like` is an earlier result, whose equal arrays are kept."""
    if not (pairs := scene.pairs) or scene.task.has_targets or (len(scene.classes) == 2 and pairs == [scene.sides]):
        return scene
    return subproblem_scene(scene, scene.focus if scene.focus in pairs else pairs[0], like)


def subproblem_scene(whole: Scene, pair: ClassPair, like: Scene | None = None) -> Scene:
    arrays: dict[str, Any] = {}
    for prefix in ("", "test_"):
        signs = pair.signs(classes_of(getattr(whole, prefix + "y")))
        own = np.flatnonzero(signs)
        for name, values in (
            ("X", getattr(whole, prefix + "X")),
            ("y", signs),
            ("ids", getattr(whole, prefix + "ids")),
        ):
            new, old = values.take(own, axis=0), getattr(like, prefix + name, None)
            arrays[prefix + name] = old if old is not None and np.array_equal(old, new) else new
    return replace(whole, **arrays, classes=pair.names(whole.classes), part=Part(whole, pair), focus=None)
