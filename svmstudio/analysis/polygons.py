"""Cut convex polygons out of half-planes."""

import numpy as np

from svmstudio.core.arrays import Floats


def square(reach: float) -> Floats:
    return reach * np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])


def cut(corners: Floats, normal: Floats, least: float) -> Floats:
    """Return the corners, in the same order, of the part where normal·x is at least so much."""
    excess, kept = corners @ normal - least, []
    for corner, after, here, there in zip(corners, np.roll(corners, -1, 0), excess, np.roll(excess, -1), strict=True):
        if here >= 0:
            kept.append(corner)
        if min(here, there) < 0 < max(here, there):
            kept.append(corner + here / (here - there) * (after - corner))
    return np.array(kept).reshape(-1, 2)
