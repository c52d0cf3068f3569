"""Run each pair rule on one problem, from α = 0."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats, Work
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.run import Run
from svmstudio.core.solver.rules import RULES

MOST_UPDATES = 200_000  # after which a rule has lost clearly enough
SAMPLES_KEPT = 200


class Lap(NamedTuple):
    updates: int
    finished: bool
    duals: Floats  # rows of (update, dual), spaced evenly in the logarithm


def race(problem: Problem, laps: dict[str, Lap]) -> Work[None]:
    """Add each rule's lap as it ends."""
    for rule in RULES:
        run = Run(type(problem)(problem.data, replace(problem.specification, rule=rule, pairs_only=True)))
        trace = run.trace
        for _ in run.perform():
            if len(trace) >= MOST_UPDATES:
                break
            yield None
        duals = np.concatenate([batch.duals for batch in trace.batches] or [np.zeros(1)])
        places = np.unique(np.geomspace(1, len(duals), SAMPLES_KEPT).round().astype(int))
        laps[rule] = Lap(len(trace), run.optimum is not None, np.column_stack([places, duals[places - 1]]))
