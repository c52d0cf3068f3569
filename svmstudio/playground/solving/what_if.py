"""Find the optimum without some of the points or with one more, and edit nothing."""

from typing import NamedTuple

import numpy as np

from svmstudio.analysis.field import GHOST_CELLS, Field, View, sample_field
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.run import Run, train, warm_start
from svmstudio.core.models.fitting import subproblem
from svmstudio.playground.scenes.scene import Scene


class WhatIf(NamedTuple):
    run: Run | None  # None when the points that remain are not of two classes
    field: Field | None = None  # None without an optimum
    added: tuple[Floats, float] | None = None  # the new point and its sign


def without(run: Run, rows: Indices, view: View, known: Run | None = None) -> Work[WhatIf]:
    """`known` is the same question already solved, when only the view has changed."""
    data = run.problem.data
    return _answer(run.problem.varied(data.subset(np.delete(np.arange(len(data.y)), rows))), run, view, known)


def with_point(scene: Scene, run: Run | None, position: Floats, label: float, view: View) -> Work[WhatIf]:
    data = scene.task.training(scene.whole.data.with_point(position, label))
    problem = subproblem(scene.specification.fastest(), data, scene.sides)
    answer = yield from _answer(problem, run, view, None)
    return answer._replace(added=(position, scene.side_of(label)))


def _answer(problem: Problem, near: Run | None, view: View, known: Run | None) -> Work[WhatIf]:
    if not problem.task.class_pairs(problem.data, problem.specification.multiclass):
        return WhatIf(None)
    run = known or (yield from train(problem, warm_start(problem, near)))
    if run.optimum is None:
        return WhatIf(run)
    return WhatIf(run, (yield from sample_field(run.optimum, view, GHOST_CELLS)))
