"""Follow one scene's regularisation path over a range of C."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats, Work
from svmstudio.core.models.binary.model import Model
from svmstudio.core.selection.path import RegularisationPath
from svmstudio.playground.scenes.scene import Scene

USUAL_DECADES, MOST_DECADES = 3, 8  # on each side of the usual C
STEPS_PER_DECADE = 8  # enough for the curves to look smooth


class PathPoint(NamedTuple):
    """A path point sums up one optimum in numbers. What it does not have is NaN."""

    C: float
    margin: float
    slack: float
    free: int
    bound: int
    shares: Floats  # α/C of each point


def decades(C: float, usual: int = 0) -> tuple[int, int]:
    """Return the powers of ten between which the path runs: the usual ones, widened to take in a finite C."""
    power = 0.0 if math.isinf(C) else float(np.clip(math.log10(C) - usual, -MOST_DECADES, MOST_DECADES))
    return usual + min(math.floor(power), -USUAL_DECADES), usual + max(math.ceil(power), USUAL_DECADES)


def stops(low: int, high: int) -> list[float]:
    return np.logspace(low, high, (high - low) * STEPS_PER_DECADE + 1).tolist()


def measure(model: Model) -> PathPoint:
    return PathPoint(
        model.problem.C,
        math.nan if model.margin is None else model.margin,
        float(model.paid_slack.sum()),
        int(model.free.sum()),
        int(model.bound.sum()),
        model.problem.shares(model.alpha),
    )


def follow(scene: Scene, values: list[float], points: list[PathPoint]) -> Work[None]:
    """Solve at each C that `points` has not reached, and add to them. It ends at the first C with no optimum."""
    path = RegularisationPath(scene.problem, np.array(values))
    yield from path.prepare()
    for row in range(len(points), len(values)):
        if (optimum := (yield from path.optimum(row))) is None:
            return
        points.append(measure(optimum))
        yield None
