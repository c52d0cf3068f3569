"""Make a scene from points that were typed over its own."""

from dataclasses import replace

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.playground.scenes.scene import Scene


def retyped(scene: Scene, shown: Floats, X: Floats, y: Floats) -> Scene | None:
    """Return the scene with these points, or None if they are other data: no more than half of those `shown` are left.

    A point that is left, or is changed in its line, keeps its number and its weight. A coordinate that was shown
    rounded keeps its digits.
    """
    origins, unused = np.full(len(X), -1), np.ones(len(shown), bool)
    for row, place in enumerate(X):
        if len(same := np.flatnonzero(unused & (shown == place).all(axis=1))):
            origins[row], unused[same[0]] = same[0], False
    if 2 * np.count_nonzero(~unused) <= len(shown):
        return None
    for row in np.flatnonzero(origins < 0).tolist():
        if (after := origins[row - 1] + 1 if row else 0) < len(shown) and unused[after]:
            origins[row], unused[after] = after, False
    is_old = origins >= 0
    X = np.where(is_old[:, None] & (shown[origins] == X), scene.X[origins], X)
    ids = np.where(is_old, scene.ids[origins], scene.next_id + np.cumsum(~is_old) - 1)
    order = np.argsort(ids)
    if np.array_equal(X[order], scene.X) and np.array_equal(y[order], scene.y):
        return scene
    return replace(scene, X=X[order], y=y[order], ids=ids[order])
