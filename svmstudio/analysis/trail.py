"""Follow a run in a plane whose two coordinates are linear in the multipliers."""

from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.solver.trace import Trace

SAMPLES = 60  # a long run is sampled at each of its first so many updates, which move furthest, and as often again


class Trail(NamedTuple):
    positions: Indices  # on the timeline
    places: Floats

    def split(self, position: int, place: Floats) -> tuple[Floats, Floats]:
        """Return the way up to a position, which is at this place, and the way on from it."""
        before, after = self.places[self.positions < position], self.places[self.positions > position]
        return np.vstack([before, place]), np.vstack([place, after])


def follow(trace: Trace, total: int, coordinates: Floats) -> Work[Trail]:
    """`coordinates` has a row for each multiplier."""
    first = min(SAMPLES, total)
    positions = np.union1d(np.arange(first), np.linspace(first, total, SAMPLES).round().astype(int))
    places = np.empty((len(positions), 2))
    for index, position in enumerate(positions.tolist()):
        places[index] = trace.alpha_at(position) @ coordinates
        yield None
    return Trail(positions, places)
