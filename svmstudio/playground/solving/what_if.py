"""The optimum without some of the points or with one more, with nothing edited."""

from typing import NamedTuple

from svmstudio.analysis.field import GHOST_CELLS, Field, View, sample_field
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.run import Run, solve_aside


class WhatIf(NamedTuple):
    run: Run | None  # None when the points that remain are not of two classes
    field: Field | None = None  # None without an optimum
    added: tuple[Floats, float] | None = None  # the new point and its sign


def without(run: Run, rows: Indices, view: View, known: Run | None = None) -> Work[WhatIf]:
    """`known` is the same question already solved, when only the view has changed."""
    return _answer(edits.remove(run.scene, rows), run, view, known)


def with_point(scene: Scene, run: Run | None, position: Floats, sign: float, view: View) -> Work[WhatIf]:
    answer = yield from _answer(edits.add(edits.unwatched(scene), position[None], sign), run, view, None)
    return answer._replace(added=(position, sign))


def _answer(scene: Scene, near: Run | None, view: View, known: Run | None) -> Work[WhatIf]:
    if not scene.solvable:
        return WhatIf(None)
    run = known or (yield from solve_aside(scene, near))
    if run.optimum is None:
        return WhatIf(run)
    return WhatIf(run, (yield from sample_field(run.optimum, view, GHOST_CELLS)))
