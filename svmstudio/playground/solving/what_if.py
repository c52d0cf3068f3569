"""The optimum without some of the points, with nothing edited."""

from typing import NamedTuple

from svmstudio.analysis.field import Field, View, sample_field
from svmstudio.core.arrays import Indices, Work
from svmstudio.playground.scenes import edits
from svmstudio.playground.solving.run import Run, solve_aside


class WhatIf(NamedTuple):
    run: Run | None  # None when the points that remain are not of two classes
    field: Field | None = None  # None without an optimum


def without(run: Run, rows: Indices, view: View, known: Run | None = None) -> Work[WhatIf]:
    """`known` is the same question already solved, when only the view has changed."""
    scene = edits.remove(run.scene, rows)
    if not scene.solvable:
        return WhatIf(None)
    rest = known or (yield from solve_aside(scene, run))
    if rest.optimum is None:
        return WhatIf(rest)
    return WhatIf(rest, (yield from sample_field(rest.optimum, view)))
