"""Work out all that the plane of w shows of one run, wherever its timeline is."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from svmstudio.analysis import trail
from svmstudio.analysis.plane_of_w import Polygon, Primal
from svmstudio.analysis.trail import Trail
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.models.binary.problem import Problem
from svmstudio.playground.solving.frame import Frame

DESCENT_STEPS = 100
FARTHEST = 3  # times the length of the last w: the view takes in no more of a path
REACH = 8  # times the view's, which a chart of another shape widens


class Survey(NamedTuple):
    problem: Problem
    primal: Primal
    optimum: Floats | None
    box: Floats  # the lowest and the highest corner of what must be in view
    smo: Trail
    polygon: Polygon | None  # of a hard margin
    levels: Floats  # of a soft margin's bowl, from the highest down
    outlines: list[Floats]
    descent: Floats | None

    def numbers(self, rows: Iterable[int]) -> list[int]:
        """Return the numbers that the user knows these points by."""
        return [int(self.problem.data.ids[row]) + 1 for row in rows]


def survey(frame: Frame, levels: int, descends: bool, held: Floats | None) -> Work[Survey]:
    """The box stays the `held` one while the last w is within it."""
    run, total = frame.run, frame.total
    assert run is not None
    problem, primal = run.problem, Primal(run.problem)
    smo = yield from trail.follow(run.trace, total, (problem.y * problem.points).T)
    optimum = run.optimum.gradient if run.optimum else None
    if optimum is not None and total == len(run.trace):
        smo.places[-1] = optimum  # a direct step's rounded multipliers do not give its w
    last = smo.places[-1]
    size = math.hypot(*last) or 1 / (float(np.ptp(problem.points[:, primal.rows], axis=1).max()) or 1)
    shown = np.vstack([smo.places[np.hypot(*smo.places.T) <= FARTHEST * size], 0 * last, 1.5 * last])
    box = np.array([shown.min(axis=0) - 0.3 * size, shown.max(axis=0) + 0.3 * size])
    if held is not None and (held[0] < last).all() and (last < held[1]).all():
        box = held
    reach = REACH * float(np.abs(box).max())
    if problem.hard:
        return Survey(problem, primal, optimum, box, smo, (yield from primal.feasible(reach)), np.empty(0), [], None)
    heights = _levels(primal, last, size, levels)
    outlines = yield from primal.bowl(heights, last, reach)
    descent = (yield from primal.descend(DESCENT_STEPS)) if descends else None
    return Survey(problem, primal, optimum, box, smo, None, heights, outlines, descent)


def _levels(primal: Primal, lowest: Floats, size: float, count: int) -> Floats:
    """Rise geometrically, from a small band round the lowest w to one that takes in the origin."""
    outward, least = lowest if lowest.any() else np.array([size, 0.0]), primal.value(lowest)
    highest, nearest = (
        max(primal.value(lowest + step * outward) - least, (step * size) ** 2 / 2) for step in (-1.2, 0.12)
    )
    return least + np.geomspace(highest, nearest, count)
