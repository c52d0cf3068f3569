"""With the linear kernel b can be eliminated, so that the whole primal is a function on the plane of w."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.analysis.line import Line
from svmstudio.analysis.polygons import cut, square
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.models.binary.problem import Problem

ROUNDING = 1e-9
BUDGET, CHUNK = 130_000, 12_000  # projections of a point: for one bowl, and between two yields
FEWEST_RAYS, MOST_RAYS = 129, 721


class Polygon(NamedTuple):
    corners: Floats  # none if it is empty
    edges: dict[tuple[int, int], Floats]  # the ends of each, by the rows of its positive and its negative point


class Primal:
    def __init__(self, problem: Problem) -> None:
        self.hard = problem.hard
        self.rows = rows = np.flatnonzero(problem.present)
        self._X, self._y, self._prices = problem.points.T[rows], problem.y[rows], problem.upper_bounds[rows]
        self._centre = problem.centre

    def _best_b(self, w: Floats) -> float:
        """Return it for the centred points. A hard margin's is midway between the classes."""
        wanted, positive = self._y - self._X @ w, self._y > 0  # the b that would put each point on its margin
        if self.hard:
            return float(wanted[positive].max() + wanted[~positive].min()) / 2
        order = np.argsort(wanted)
        quantile = self._prices[positive].sum() * np.array([1 - ROUNDING, 1 + ROUNDING])
        return float(wanted[order.take(np.searchsorted(self._prices[order].cumsum(), quantile), mode="clip")].mean())

    def line(self, w: Floats, near: Floats) -> Line:
        """Return the boundary of a w other than 0 at its best b, anchored as close as it comes to a place."""
        norm = math.hypot(*w)
        offset = ((near - self._centre) @ w + self._best_b(w)) / norm
        return Line(near - offset * w / norm, w / norm, norm)

    def value(self, w: Floats) -> float:
        """Return the primal at the best b, which for a hard margin is infinite unless w is feasible."""
        slack = np.maximum(1 - self._y * (self._X @ w + self._best_b(w)), 0)
        if self.hard:
            return math.inf if slack.max() > ROUNDING else float(w @ w) / 2
        return float(w @ w / 2 + self._prices @ slack)

    def tightest(self, ws: Floats) -> tuple[Indices, Floats]:
        """For each w, return the rows of the positive p and negative q with the least w·(p − q), and that product."""
        along, positive = ws @ self._X.T, self._y > 0
        pairs = np.column_stack(
            [np.where(positive, along, np.inf).argmin(1), np.where(positive, -np.inf, along).argmax(1)]
        )
        ends = np.take_along_axis(along, pairs, axis=1)
        return self.rows[pairs], ends[:, 0] - ends[:, 1]

    def feasible(self, reach: float) -> Work[Polygon]:
        """Return where w·(p − q) ≥ 2 for every pair, within a square. Infeasible corners are cut off in turn."""
        corners, used = square(reach), set[tuple[int, int]]()
        while len(corners):
            pairs, widths = self.tightest(corners)
            p, q = pairs[widths.argmin()].tolist()
            if widths.min() >= 2 - ROUNDING or (p, q) in used:
                break
            used.add((p, q))
            corners = cut(corners, np.subtract(*self._X[np.searchsorted(self.rows, (p, q))]), 2)
            yield None
        sides = np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)
        pairs, widths = self.tightest(sides.mean(axis=1))
        own = np.flatnonzero(widths < 2 + math.sqrt(ROUNDING))  # the others are the square's
        return Polygon(corners, {(int(pairs[each, 0]), int(pairs[each, 1])): sides[each] for each in own})

    def bowl(self, levels: Floats, lowest: Floats, reach: float) -> Work[list[Floats]]:
        """Outline where a soft margin's primal is at most each level, as far as `reach` from the origin.

        Every corner is exact. They lie on rays from the origin, which are densest towards the `lowest` w.
        """
        spread = np.linspace(-1, 1, int(np.clip(BUDGET // len(self._y), FEWEST_RAYS, MOST_RAYS)) | 1)
        angles = math.atan2(lowest[1], lowest[0]) + math.pi * spread * np.abs(spread)
        rays, stride = np.column_stack([np.cos(angles), np.sin(angles)]), max(CHUNK // len(self._y), 1)
        near, far = np.empty((2, len(levels), len(rays)))
        for first in range(0, len(rays), stride):
            some = slice(first, first + stride)
            mass, gap = self._pieces(rays[some])
            for index, level in enumerate(levels):
                near[index, some], far[index, some] = _below(mass, gap, level)
            yield None
        outlines = []
        for start, end in zip(np.maximum(near, 0), np.minimum(far, reach), strict=True):
            met = start <= end
            outer, inner = end[met, None] * rays[met], (start[met, None] * rays[met])[::-1]
            outlines.append(np.vstack([outer, inner, outer[:1]]) if inner.any() else outer)
        return outlines

    def _pieces(self, rays: Floats) -> tuple[Floats, Floats]:
        """At a distance r along a ray, the slack costs the largest of 2·mass − r·gap, or else nothing.

        Each piece takes an equal `mass` of the prices from both classes, from their worst-placed points onward.
        Its `gap` is Σ α y x along the ray for those multipliers.
        """
        placed, totals = [], []
        for sign in (1, -1):
            along = sign * rays @ self._X[self._y == sign].T
            order = np.argsort(along, axis=1)
            placed.append(np.take_along_axis(along, order, axis=1))
            totals.append(self._prices[self._y == sign][order].cumsum(axis=1))
        order = np.argsort(both := np.hstack(totals), axis=1, kind="stable")
        mass = np.minimum(np.take_along_axis(both, order, axis=1), min(each[0, -1] for each in totals))
        gaps = np.zeros(mass.shape)
        for along, ends in zip(placed, (order < placed[0].shape[1], order >= placed[0].shape[1]), strict=True):
            gaps += np.take_along_axis(along, (ends.cumsum(axis=1) - ends).clip(max=along.shape[1] - 1), axis=1)
        return mass, (gaps * np.diff(mass, axis=1, prepend=0)).cumsum(axis=1)

    def descend(self, steps: int) -> Work[Floats]:
        """Return the w of subgradient descent on a soft margin, from 0 and after each step t of 1/(t + n)."""
        path, prices, positive = np.zeros((steps + 1, 2)), self._prices, self._y > 0
        for t in range(1, steps + 1):
            w = path[t - 1]
            order = np.argsort(self._y - self._X @ w)
            # The signed multipliers at the best b: what lies below that quantile is taken from the positives' prices.
            below = (prices[positive].sum() - prices[order].cumsum() + prices[order]).clip(0, prices[order])
            pull = (prices * positive) @ self._X - below @ self._X[order]
            path[t] = w - (w - pull) / (t + len(prices))
            yield None
        return path


def _below(mass: Floats, gap: Floats, level: float) -> tuple[Floats, Floats]:
    """Return the ends of each ray's stretch on which ½r² + 2·mass − r·gap is at most the level, for every piece."""
    with np.errstate(all="ignore"):  # a ray that misses has no roots, and so NaN
        product = 4 * mass - 2 * level
        root = gap + np.copysign(np.sqrt(gap * gap - product), gap)  # the one that does not cancel
        other = product / root
    return np.minimum(root, other).max(axis=1), np.maximum(root, other).min(axis=1).clip(max=math.sqrt(2 * level))
