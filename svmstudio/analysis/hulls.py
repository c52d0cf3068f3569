"""Find the geometric dual: the classes' convex hulls, reduced ones for a soft margin, and their shortest link."""

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.models.binary.model import Model

BUDGET = 250_000  # projections of a point, for one reduced hull
FEWEST_DIRECTIONS, MOST_DIRECTIONS = 32, 1_024


def share_caps(model: Model) -> Floats:
    """Return the most that each point may weigh in a mean of its class. If that is 1 for all, the hull is whole."""
    return np.minimum(2 * model.problem.upper_bounds / float(model.alpha.sum()), 1.0)


def link(model: Model) -> Floats:
    """Return the closest points of the negative and the positive hull: each class's mean, weighted by α."""
    return np.array([np.average(model.problem.X, axis=0, weights=model.alpha * (model.y == sign)) for sign in (-1, 1)])


def hull(points: Floats, cap: float | Floats = 1.0) -> Floats:
    """Return the corners, anticlockwise, of all weighted means of the points in which no weight exceeds its `cap`.

    Each edge found so far is pushed outwards to the farthest such mean, until none moves. With thousands of points
    the search ends early, and leaves out corners that barely stand out from their neighbours.
    """
    caps = np.broadcast_to(cap, len(points))
    points, caps = points[caps > 0], caps[caps > 0]
    centre, extent = points.mean(axis=0), float(np.ptp(points, axis=0).max())
    if extent == 0:
        return points[:1]
    points = (points - centre) / extent
    # An argmax is much cheaper than a partition, so a whole hull can afford more directions.
    left = int(np.clip(BUDGET * (16 if caps.min() >= 1 else 1) // len(points), FEWEST_DIRECTIONS, MOST_DIRECTIONS))
    corners = _farthest(points, caps, np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]]))
    unsure = np.ones(len(corners), bool)  # of the edge that leaves each corner
    while unsure.any() and left:
        edges = np.roll(corners, -1, axis=0) - corners
        tried = np.flatnonzero(unsure)
        tried = np.sort(tried[np.argsort(-np.hypot(*edges[tried].T))[:left]])
        outward = edges[tried, ::-1] * (1, -1)
        found = _farthest(points, caps, outward)
        beyond = ((found - corners[tried]) * outward).sum(axis=1) > 1e-13
        unsure[tried], left = beyond, left - len(tried)
        corners = np.insert(corners, tried[beyond] + 1, found[beyond], axis=0)
        unsure = np.insert(unsure, tried[beyond] + 1, True)
    return corners * extent + centre


def _farthest(points: Floats, caps: Floats, directions: Floats) -> Floats:
    """For each direction, put full weight on the points farthest along it, and what is left on the next."""
    reach = directions @ points.T
    cap = caps.min()
    if cap >= 1:
        return points[reach.argmax(axis=1)]
    if cap < caps.max():
        order = np.argsort(-reach, axis=1)
        shares = np.diff(np.minimum(caps[order].cumsum(axis=1), 1), axis=1, prepend=0)
        return np.einsum("dp,dpx->dx", shares, points[order])
    full = min(int(1 / cap), len(points) - 1)
    order = np.argpartition(-reach, full, axis=1)[:, : full + 1]
    return np.append(np.full(full, cap), 1 - full * cap) @ points.take(order, axis=0)
