"""Find the optimum with one point less or one point more, for left-out values and influence."""

import math
from dataclasses import replace

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.compiled.dual import Dual
from svmstudio.core.compiled.optimality import SNAP
from svmstudio.core.compiled.records import Block, Swaps, Tolerances
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.run import train
from svmstudio.core.solver.outcome import Status
from svmstudio.core.solver.row_cache import open_set

SHARED_ROWS_SIZE = 2_000  # points whose whole Gram matrix, 32 MB, is kept for all the variations
PATIENCE = 8  # zigzags before a joint step: nobody watches these runs


def is_quick(model: Model) -> bool:
    """Say whether the variations can share one working set, which makes each a hundred times cheaper."""
    problem = model.problem
    well_scaled = model.exact is None and model.optimality.rounding < problem.tol
    return problem.mercer and well_scaled and len(model.y) <= SHARED_ROWS_SIZE


def _rests_on_support(model: Model) -> bool:
    """Say whether points with α = 0 make no difference.

    One can move b if no free point fixes it, or change the route.
    """
    return model.problem.mercer and bool(model.free.any())


def deciding_rows(model: Model) -> Indices:
    """Return the points without which the optimum may differ. Only they can be leave-one-out errors."""
    return model.support if _rests_on_support(model) else np.flatnonzero(model.problem.present)


def left_out(model: Model, values: Floats) -> Work[None]:
    """Fill in f at each point from the optimum without it, the worst off first. Yield the share that is done."""
    problem, y, rows = model.problem, model.y, deciding_rows(model)
    unaffected = np.delete(np.arange(len(y)), rows)
    values[unaffected] = model.values[unaffected]
    for sign in (-1, 1):
        if np.count_nonzero(problem.present & (y == sign)) == 1:  # it is its whole class
            rows = rows[y[rows] != sign]
    rows = rows[np.argsort(model.margins[rows], kind="stable")]
    nothing = np.zeros(len(rows))
    swaps = Swaps(rows, problem.points.take(rows, axis=1), y[rows], nothing, nothing)
    quick, _ = yield from _try_quickly(model, swaps)
    values[rows] = np.where(np.abs(quick) <= model.precision, 0.0, quick)
    slow = rows[np.isnan(quick)].tolist()
    for done, row in enumerate(slow):
        weights = np.ones(len(y)) if problem.weights is None else problem.weights.copy()
        weights[row] = 0.0
        run = yield from _reporting(
            train(problem.varied(replace(problem.data, weights=weights)), model), done / len(slow)
        )
        if optimum := run.optimum:
            values[row] = optimum.values[row]


def influence(model: Model, places: Floats, sign: float) -> Work[Floats]:
    """Return the root mean square change of f over the points, were one of this class added at each place.

    It is infinite where no hard margin would be left, and NaN where the solver would find no optimum.
    """
    problem, result = model.problem, np.zeros(len(places))
    cases = np.arange(len(places))
    if _rests_on_support(model):
        cases = np.flatnonzero(~(sign * (yield from model.values_at(places)) >= 1))
    bound, ones = problem.bound_of_new(sign), np.ones(len(cases))
    added = problem.internal(places[cases])
    spare = np.full(len(cases), len(model.y))
    swaps = Swaps(spare, added, sign * ones, min(sign * bound, 0.0) * ones, max(sign * bound, 0.0) * ones)
    _, result[cases] = yield from _try_quickly(model, swaps)
    slow = np.flatnonzero(np.isnan(result)).tolist()
    for done, case in enumerate(slow):
        result[case] = yield from _reporting(_influence_of(model, places[case], sign), done / len(slow))
    return result


def _influence_of(model: Model, place: Floats, sign: float) -> Work[float]:
    problem = model.problem
    run = yield from train(problem.varied(problem.data.with_point(place, sign)), model)
    if run.optimum is None:
        return math.inf if run.status is Status.NOT_SEPARABLE else math.nan
    return math.sqrt(np.mean(problem.data.of_present(run.optimum.values[:-1] - model.values) ** 2))


def _try_quickly(model: Model, swaps: Swaps) -> Work[tuple[Floats, Floats]]:
    """Return what `try_swaps` gives, or else NaN. The working set has one spare member, which starts absent."""
    values, changes = np.full((2, len(swaps.members)), np.nan)
    if not is_quick(model):
        return values, changes
    problem, dual = model.problem, model.problem.dual
    columns = dual.diagonal, dual.target, dual.low, dual.high, model.alpha * model.y, model.sums
    diagonal, target, low, high, beta, sums = (np.append(column, 0.0) for column in columns)
    roomy = Dual(np.hstack([dual.points, np.zeros((len(dual.points), 1))]), diagonal, target, low, high)
    block = Block(np.arange(len(beta)), sums, beta, objective=0.0, largest_alpha=0.0)
    work = yield from open_set(problem.kernel, roomy, beta, block)
    done = 0
    while done < len(values):
        done = compiled.swaps.try_swaps(work, swaps, done, Tolerances(problem.tol, SNAP, PATIENCE), values, changes)
        yield None
    return values, changes


def _reporting[T](work: Work[T], share: float) -> Work[T]:
    """Do the same work, but yield `share` in place of whatever it yields."""
    try:
        while True:
            yield share
            next(work)
    except StopIteration as stop:
        return stop.value
