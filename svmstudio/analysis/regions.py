"""Find which class wins each part of a view, from every machine's f on one grid."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmstudio.analysis.field import Grid, View
from svmstudio.core.arrays import EPSILON, Floats, Indices, Mask
from svmstudio.core.tasks.multiclass import ClassPair, Decision, decide

CELL = 9  # pixels: coarser than a lone machine's, since there are up to fifteen
FEWEST_CELLS, MOST_CELLS = 40, 130  # along a side
PARTS = 8  # that a cell's side is cut into, twice over, to find where a border crosses it


def vote_axes(view: View, is_slow: bool) -> tuple[Floats, Floats]:
    left, right, bottom, top = view.bounds
    across, up = (int(np.clip(pixels / CELL, FEWEST_CELLS, MOST_CELLS // (1 + is_slow))) + 1 for pixels in view[1:])
    return np.linspace(left, right, across), np.linspace(bottom, top, up)


@dataclass(frozen=True, eq=False)
class Regions:
    view: View
    xs: Floats
    ys: Floats
    machines: list[ClassPair]
    values: list[Floats]  # of each machine, with a row for each of `ys`

    @cached_property
    def decision(self) -> Decision:
        return decide(self.machines, self.values)

    @cached_property
    def undecided(self) -> Grid:
        """Return a function that is positive just where no class wins outright."""
        nearest = np.abs(self.values).min(axis=0) + EPSILON
        return Grid(self.view, self.xs, self.ys, np.where(self.decision.undecided, nearest, -nearest))

    @cached_property
    def outlines(self) -> dict[int, list[Floats]]:
        """Return the closed curves round each class's region, holes included. Together they tile the view."""
        classes, corners, ends, _ = self._traced
        outlines: dict[int, list[Floats]] = {}
        for index, start, end in zip(classes, [0, *ends], ends, strict=False):
            outlines.setdefault(index, []).append(corners[start:end])
        return outlines

    @cached_property
    def borders(self) -> list[Floats]:
        """Return each stretch of border once."""
        _, corners, ends, meets_later = self._traced
        is_step = meets_later[:-1] & meets_later[1:]
        is_step[np.array(ends[:-1], int) - 1] = False
        runs = np.flatnonzero(np.diff(is_step, prepend=False, append=False)).reshape(-1, 2)
        return [corners[first : last + 1] for first, last in runs.tolist()]

    @cached_property
    def _traced(self) -> tuple[list[int], Floats, list[int], Mask]:
        """Trace a staircase round each class's nodes, in half cells, and move its corners to where the vote changes.

        Return each curve's class, all their corners, where each curve ends, and which corners touch a later class.
        """
        winners, axes = (
            self.decision.winners,
            [np.arange(0, 2 * len(axis), 2, dtype=np.float64) for axis in (self.xs, self.ys)],
        )
        staircases = [
            (each, ring)
            for each in np.flatnonzero(np.bincount(winners.ravel())).tolist()
            for ring in Grid(self.view, axes[0], axes[1], (winners == each).astype(float)).region(0.5, 2)
        ]
        classes, rings = map(list, zip(*staircases, strict=True))
        halves, sizes = np.vstack(rings).round().astype(int), list(map(len, rings))
        (across, up), ends = halves.T, np.cumsum(sizes)
        highest = np.maximum(winners[up // 2, across // 2], winners[(up + 1) // 2, (across + 1) // 2])
        moves, is_junction = self._crossings
        on_side = (across + up) % 2 == 1
        steps = np.setdiff1d(np.flatnonzero(on_side[:-1] & on_side[1:]) + 1, ends, assume_unique=True)
        cells = (halves[steps - 1] + halves[steps]) // 4
        meeting = is_junction[cells[:, 1], cells[:, 0]]
        halves = np.insert(halves, steps[meeting], 2 * cells[meeting] + 1, axis=0)
        first, cell = np.array([[axis[0], axis[1] - axis[0]] for axis in (self.xs, self.ys)]).T
        return (
            classes,
            first + cell * (halves / 2 + moves[halves[:, 1], halves[:, 0]]),
            (ends + np.searchsorted(steps[meeting], ends)).tolist(),
            np.insert(highest > np.repeat(classes, sizes), steps[meeting], True),
        )

    @cached_property
    def _crossings(self) -> tuple[Floats, Mask]:
        """Return how far the borders pass from the middles of sides and cells, and the cells where three meet."""
        winners = self.decision.winners
        crossed = np.zeros(2 * np.array(winners.shape) - 1, bool)
        crossed[::2, 1::2], crossed[1::2, ::2] = winners[:, 1:] != winners[:, :-1], winners[1:] != winners[:-1]
        up, across = np.divmod(np.flatnonzero(crossed), crossed.shape[1])
        shares = self._where_the_vote_changes((up // 2, across // 2), ((up + 1) // 2, (across + 1) // 2))
        moves = np.zeros((*crossed.shape, 2), np.float32)
        moves[up, across, up % 2] = shares - 0.5
        sides = [np.s_[:-1:2, 1::2], np.s_[2::2, 1::2], np.s_[1::2, :-1:2], np.s_[1::2, 2::2]]  # of each cell
        is_junction = np.sum([crossed[side] for side in sides], axis=0, dtype=np.int8) > 2
        rows, columns = np.divmod(np.flatnonzero(is_junction), is_junction.shape[1])
        ways = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)])[:, None]
        around = 2 * rows + 1 + ways[..., 1], 2 * columns + 1 + ways[..., 0]
        counted = crossed[around][..., None]
        moves[2 * rows + 1, 2 * columns + 1] = (counted * (ways / 2 + moves[around])).sum(axis=0) / counted.sum(axis=0)
        return moves, is_junction

    def _where_the_vote_changes(self, starts: tuple[Indices, Indices], ends: tuple[Indices, Indices]) -> Floats:
        """Return the share of the way between each two nodes at which the first one's class stops winning."""
        first, last = (np.array([f[at] for f in self.values])[:, None] for at in (starts, ends))
        shares = np.zeros(len(starts[0]))
        for step in (1 / PARTS, 1 / PARTS**2):
            values = first + (shares + step * np.arange(1, PARTS)[:, None]) * (last - first)
            holds = decide(self.machines, list(values)).winners == self.decision.winners[starts]
            shares += step * np.logical_and.accumulate(holds).sum(axis=0)
        return shares + step / 2

    def machine_at(self, position: Floats, reach: Floats) -> ClassPair | None:
        """Return the machine whose stretch of border passes within `reach`, which is given for each axis."""
        turns = np.linspace(0, math.tau, 8, endpoint=False)
        places = position + reach * np.vstack([[0, 0], np.column_stack([np.cos(turns), np.sin(turns)])])
        winners = decide(self.machines, self._at(places)).winners
        if not len(others := winners[winners != winners[0]]):
            return None
        if self.machines[0].negative is None:
            return ClassPair(None, int(winners[0]))
        return ClassPair(*sorted((int(winners[0]), int(np.bincount(others).argmax()))))

    def _at(self, places: Floats) -> list[Floats]:
        """Interpolate each machine's f between the nodes."""
        steps = (
            np.interp(along, axis, np.arange(len(axis)))
            for along, axis in zip(places.T, (self.xs, self.ys), strict=True)
        )
        (across, column), (up, row) = (np.modf(each * (1 - EPSILON)) for each in steps)
        corners = [
            (0, 0, (1 - up) * (1 - across)),
            (0, 1, (1 - up) * across),
            (1, 0, up * (1 - across)),
            (1, 1, up * across),
        ]
        return [
            np.sum([f[row.astype(int) + i, column.astype(int) + j] * share for i, j, share in corners], axis=0)
            for f in self.values
        ]
