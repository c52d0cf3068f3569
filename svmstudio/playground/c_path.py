"""The optimum of one scene over a range of C."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats, Work
from svmstudio.core.model import Model
from svmstudio.playground import edits
from svmstudio.playground.comparisons import count_test_errors, solve_aside
from svmstudio.playground.scene import Scene

USUAL_DECADES, MOST_DECADES = 3, 8  # on each side of C = 1
STEPS_PER_DECADE = 8


class Reading(NamedTuple):
    """One optimum in numbers. What it does not have is NaN."""

    C: float
    margin: float
    slack: float
    free: int
    bound: int
    training_error: float  # per cent
    test_error: float
    shares: Floats  # α/C of each point


def decades(C: float) -> tuple[int, int]:
    """The powers of ten between which the path runs: the usual ones, widened to take in a finite C."""
    power = 0.0 if math.isinf(C) else float(np.clip(math.log10(C), -MOST_DECADES, MOST_DECADES))
    return min(math.floor(power), -USUAL_DECADES), max(math.ceil(power), USUAL_DECADES)


def stops(low: int, high: int) -> list[float]:
    return np.logspace(low, high, (high - low) * STEPS_PER_DECADE + 1).tolist()


def at_C(scene: Scene, C: float) -> Scene:
    """The scene with this finite C, which Hard mode does not have."""
    return edits.configure(scene, C=C, mode="kernel" if scene.settings.mode == "kernel" else "soft")


def same_path(first: Scene, second: Scene) -> bool:
    return at_C(first, 1).poses_same_problem(at_C(second, 1)) and first.test_X is second.test_X


def read(scene: Scene, model: Model) -> Work[Reading]:
    errors, tests = (yield from count_test_errors(scene, model)), len(scene.test_y)
    return Reading(
        model.problem.C,
        math.nan if model.margin is None else model.margin,
        float(model.paid_slack.sum()),
        int(model.free.sum()),
        int(model.bound.sum()),
        100 * float(model.misclassified.mean()),
        100 * errors / tests if tests else math.nan,
        model.alpha / model.problem.C,
    )


def follow(scene: Scene, values: list[float], readings: list[Reading]) -> Work[None]:
    """Solve at each C in turn, each from the last, adding to `readings`. It ends at the first C with no optimum."""
    run = None
    for C in values:
        run = yield from solve_aside(at_C(scene, C), run)
        if run.solution is None or not run.solution.converged:
            return
        readings.append((yield from read(scene, run.solution)))
        yield None
