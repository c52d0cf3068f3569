"""Sample the decision function over the visible part of the plane, and trace its level curves."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, cast

import contourpy
import numpy as np

from svmstudio.core.arrays import Floats, Work, nodes
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.rivals import LinearModel

type Bounds = tuple[float, float, float, float]  # left, right, bottom, top
CELL = 6  # pixels: straight pieces this long still look like a curve
MAX_CELLS = 200  # along a side, to bound the cost on a large screen
FEWEST_CELLS = 40  # so that a small panel's curves are smooth in print
GHOST_CELLS = 120  # for a second boundary, which has no shading and thinner lines
RESAMPLE_CELLS = 60  # for one of many faint boundaries
MAX_ANCHORS = 150  # each adds a row and a column to the grid
# Kernel values for a field that has no short cut. A typed kernel's take ten times as long.
DRAG_BUDGET, TYPED_DRAG_BUDGET, TYPED_BUDGET = 4_000_000, 400_000, 1_200_000
FEWEST_BUDGET_CELLS = 64
FAR_OFF = 100  # heights of the view, past which a graph is cut off so that Qt can draw it
SMOOTH = 0.02  # γ × cell², below which straight pieces are within a pixel of a Gaussian's contour
CONTOURS: frozendict[str, Any] = frozendict(
    line_type=contourpy.LineType.Separate,
    fill_type=contourpy.FillType.OuterOffset,
    z_interp=contourpy.ZInterp.Linear,
    corner_mask=True,
    quad_as_tri=False,
)


class View(NamedTuple):
    bounds: Bounds = (-4.0, 4.0, -4.0, 4.0)
    width: float = 600  # pixels
    height: float = 600


@dataclass(frozen=True, eq=False)
class Grid:
    """A grid holds a function's values over a view."""

    view: View
    xs: Floats
    ys: Floats
    values: Floats  # a row for each of `ys`
    _traced: dict[float, list[Floats]] = field(default_factory=dict, init=False)

    @cached_property
    def _contours(self) -> contourpy.ContourGenerator:
        """`contour_generator` gives the same, but its masked arrays take longer than the tracing."""
        xs, ys = np.empty((2, *self.values.shape))
        xs[:], ys[:] = self.xs, self.ys[:, None]
        return contourpy.SerialContourGenerator(xs, ys, self.values, ~np.isfinite(self.values), **CONTOURS)

    def curves(self, level: float) -> list[Floats]:
        """Return the polylines along which f equals `level`."""
        if level not in self._traced:
            self._traced[level] = cast(list[Floats], self._contours.lines(level)) if np.ptp(self.values) != 0 else []
        return self._traced[level]

    def region(self, low: float, high: float) -> list[Floats]:
        """Return the outlines, holes included, of the region where f lies between two levels."""
        outlines, offsets = cast(tuple[list[Floats], list[Floats]], self._contours.filled(low, high))
        return [
            ring
            for points, ends in zip(outlines, offsets, strict=True)
            for ring in np.split(points, ends[1:-1].astype(int))
        ]


@dataclass(frozen=True, eq=False)
class Field[Fitted: Model | LinearModel = Model](Grid):
    """A field holds a model's f over a view."""

    model: Fitted
    even: Floats  # the evenly spaced part of `values`, from edge to edge of the view
    is_rough: bool = field(default=False, kw_only=True)  # to keep up with a drag

    def curves(self, level: float) -> list[Floats]:
        return [] if self.model.flat else super().curves(level)


@dataclass(frozen=True, eq=False)
class Tube[Fitted: Model | LinearModel = Model](Field[Fitted]):
    """In regression f is a height. Level 0 is its graph, and ±1 are the edges of the tube."""

    epsilon: float

    def curves(self, level: float) -> list[Floats]:
        low, high = self.ys
        reach = FAR_OFF * (high - low)
        heights = (self.values[0] + level * self.epsilon).clip(low - reach, high + reach)
        return [np.column_stack([self.xs, heights])] if self.epsilon or not level else []

    def region(self, low: float, high: float) -> list[Floats]:
        return [np.vstack([under, over[::-1]]) for under, over in zip(self.curves(low), self.curves(high), strict=True)]


class Unseen[Fitted: Model | LinearModel = Model](Field[Fitted]):
    """A model of many columns has no boundary among two of them: a slice or a shadow of it would be untrue."""

    def curves(self, level: float) -> list[Floats]:
        return []

    def region(self, low: float, high: float) -> list[Floats]:
        return []


def unseen[Fitted: Model | LinearModel](model: Fitted, view: View) -> Unseen[Fitted]:
    xs, ys = np.reshape(view.bounds, (2, 2))
    return Unseen(view, xs, ys, np.zeros((2, 2)), model, np.zeros((2, 2)))


def along_f(field: AnyField, epsilon: float | None) -> AnyField:
    """Return the field of a picture that has f itself across. With an ε, it has the target up."""
    view, xs, ys, model = field.view, field.xs, field.ys, cast(Model, field.model)
    if epsilon is None:
        return Field(view, xs, ys, np.array([xs, xs]), model, np.array([xs, xs]))
    xs = np.linspace(xs[0], xs[-1], int(view.width / CELL) + 2)
    return Tube(view, xs, ys, xs[None], model, xs[None], epsilon)


type AnyField = Field[Model] | Field[LinearModel]


def sample_graph[Fitted: Model | LinearModel](
    model: Fitted, view: View, epsilon: float, knots: Floats
) -> Work[Tube[Fitted]]:
    """`knots` are inputs at which f may have a corner."""
    left, right, *ys = view.bounds
    xs = np.linspace(left, right, int(2 * view.width / CELL) + 2)
    xs = np.union1d(xs, knots[(knots > left) & (knots < right)][:MAX_ANCHORS])
    values = (yield from model.values_at(xs[:, None]))[None]
    return Tube(view, xs, np.array(ys), values, model, values, epsilon)


def sample_line(line: LinearModel, view: View) -> Work[Field[LinearModel]]:
    if len(line.w) == 1:
        return (yield from sample_graph(line, view, 0.0, np.empty(0)))
    xs, ys = np.reshape(view.bounds, (2, 2))
    corners = (yield from line.values_at(nodes(xs, ys))).reshape(2, 2)
    return Field(view, xs, ys, corners, line, corners)


def sample_field(model: Model, view: View, most_cells: int = MAX_CELLS, in_drag: bool = False) -> Work[Field]:
    yield from model.prepare()
    if model.problem.X.shape[1] + model.problem.task.has_targets > 2:
        return unseen(model, view)
    if model.problem.task.has_targets:
        return (yield from sample_graph(model, view, -model.problem.level, model.problem.X[model.free, 0]))
    left, right, bottom, top = view.bounds
    straight = model.problem.kernel.straight  # then the four corners say everything
    is_rough = in_drag and _affordable_cells(model, True) < most_cells
    most_cells = min(most_cells, _affordable_cells(model, in_drag))
    cells = [
        1 if straight else int(np.clip(pixels / CELL, FEWEST_CELLS, most_cells)) for pixels in (view.width, view.height)
    ]
    even_xs, even_ys = np.linspace(left, right, cells[0] + 1), np.linspace(bottom, top, cells[1] + 1)
    even = yield from model.surface_on(even_xs, even_ys)
    if straight or not len(anchors := _anchors(model, view)):
        return Field(view, even_xs, even_ys, even, model, even, is_rough=is_rough)
    xs, ys = np.union1d(even_xs, anchors[:, 0]), np.union1d(even_ys, anchors[:, 1])
    values = _stretched(_stretched(even.T, even_xs, xs).T, even_ys, ys)
    near = np.zeros(values.shape, bool)
    for row, column in zip(_around(anchors[:, 1], even_ys, ys), _around(anchors[:, 0], even_xs, xs), strict=True):
        near[row, column] = True
    rows, columns = np.divmod(np.flatnonzero(near), len(xs))
    values[rows, columns] = yield from model.surface_at(np.column_stack([xs[columns], ys[rows]]))
    return Field(view, xs, ys, values, model, even, is_rough=is_rough)


def _affordable_cells(model: Model, in_drag: bool) -> int:
    kernel = model.problem.kernel
    if kernel.family.typed and not kernel.family.typed_map:
        budget = TYPED_DRAG_BUDGET if in_drag else TYPED_BUDGET
    elif in_drag and not kernel.family.gaussian and kernel.terms is None:
        budget = DRAG_BUDGET
    else:
        return MAX_CELLS
    return max(math.isqrt(budget // max(len(model.support), 1)), FEWEST_BUDGET_CELLS)


def _stretched(rows: Floats, old: Floats, new: Floats) -> Floats:
    """Insert rows by linear interpolation, which is enough for a new grid line away from its anchor."""
    stretched, is_new = np.empty((len(new), rows.shape[1])), ~np.isin(new, old)
    after = np.searchsorted(old, new[is_new])
    share = ((new[is_new] - old[after - 1]) / (old[after] - old[after - 1]))[:, None]
    stretched[np.searchsorted(new, old)] = rows
    stretched[is_new] = (1 - share) * rows[after - 1] + share * rows[after]
    return stretched


def _around(places: Floats, even: Floats, lines: Floats) -> list[slice]:
    """Return the grid lines within a cell of each place."""
    cell = even[1] - even[0]
    return list(map(slice, np.searchsorted(lines, places - cell), np.searchsorted(lines, places + cell), strict=True))


def _anchors(model: Model, view: View) -> Floats:
    """Choose free support vectors for grid lines to cross, so that the margins meet them even at a sharp peak of f."""
    kernel = model.problem.kernel
    left, right, bottom, top = view.bounds
    cell = CELL * max((right - left) / view.width, (top - bottom) / view.height)
    if kernel.family.gaussian and kernel.gamma * cell**2 < SMOOTH:
        return np.empty((0, 2))
    free = model.problem.X[model.free]
    most = MAX_ANCHORS // 5 if kernel.family.typed else MAX_ANCHORS
    return free[((free > (left, bottom)) & (free < (right, top))).all(axis=1)][:most]


def fitted_bounds(points: Floats, own_scales: bool = False) -> Bounds:
    """Return a padded view of these points. With `own_scales`, each axis is padded by its own extent."""
    if not len(points):
        return View().bounds
    if own_scales:
        return *fitted_bounds(points[:, [0, 0]])[:2], *fitted_bounds(points[:, [1, 1]])[:2]
    low, high = points.min(axis=0), points.max(axis=0)
    extent = float((high - low).max()) or 8.0
    air = max(extent * (0.09 if len(points) > 12 else 0.5), 1e-9 * float(np.abs(points).max()), 1e-100)
    return float(low[0] - air), float(high[0] + air), float(low[1] - air), float(high[1] + air)
