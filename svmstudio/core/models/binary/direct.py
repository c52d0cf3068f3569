"""The direct step ends a run with a straight boundary when rounding keeps SMO from the optimum."""

import math
from dataclasses import replace

import numpy as np

from svmstudio.core.arrays import EPSILON, Floats, Work, maximum_of
from svmstudio.core.compiled.optimality import MAX_ROUNDING
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.limits import DEFAULT_TOL
from svmstudio.core.models.binary.exact import exact_optimum
from svmstudio.core.models.binary.hyperplane import hyperplane_optimum
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.solver.outcome import Outcome, Status
from svmstudio.core.solver.smo import Route, solve
from svmstudio.core.solver.trace import Batch, Trace

STIFFNESS = 1e4  # C × spread², past which ½‖w‖² hardly counts along a direction, so that shrinking it changes little
STRAY = 1e3  # times the usual distance from the median: further out, one point would pass for the spread of all


def applies(problem: Problem) -> bool:
    return problem.kernel.straight and problem.task.has_margins and not problem.specification.only_pairs


def highest_dual(problem: Problem) -> float:
    """Σα is at least the dual, so past this one rounding shows in f, and SMO's updates mean nothing."""
    return MAX_ROUNDING / EPSILON / (maximum_of(problem.dual.diagonal) or 1.0)


def is_needed(problem: Problem, outcome: Outcome) -> bool:
    """Say whether SMO's ending falls short of the tolerance, or could do so by rounding alone."""
    optimality = outcome.optimality
    if outcome.status is not Status.CONVERGED or optimality is None:
        return True
    if max(optimality.rounding, optimality.gap) > problem.tol:
        return True
    if problem.hard:
        return False
    # C multiplies whatever slack the last digits of w and b leave on the margins.
    reach = optimality.longest_point + math.sqrt(problem.kernel.slope) * math.hypot(*problem.centre)
    last_digits = EPSILON * (1 + math.sqrt(abs(optimality.norm_squared)) * reach)
    worst_cost = optimality.cost + (optimality.largest_bound + optimality.free_bounds) * last_digits
    return optimality.dual < (1 - problem.tol) * worst_cost


def step_to_optimum(problem: Problem, trace: Trace) -> Work[Outcome]:
    """Add one update, which leads from the end of `trace` to the exact optimum."""
    before = trace.alpha_at(len(trace))
    near = before if problem.hard else (yield from _nearly_optimal(problem, before))
    try:
        optimum = yield from (exact_optimum if len(problem.points) == 2 else hyperplane_optimum)(problem, near)
    except OverflowError:
        return Outcome(Status.TOO_LARGE)
    if optimum.alpha is None or optimum.exact is None:
        return optimum
    optimality = Model(problem, optimum.alpha, converged=True, exact=optimum.exact).optimality
    if not max(optimality.violation, optimality.gap) <= max(problem.tol, DEFAULT_TOL) or optimality.rounding > 1:
        return Outcome(Status.TOO_LARGE)
    if len(moved := np.flatnonzero(optimum.alpha != before)):
        ends, duals = np.array([0, len(moved)]), np.array([optimum.exact.dual])
        trace.append(Batch(moved, optimum.alpha[moved], ends, duals, len(before), direct=True))
    return optimum


def _nearly_optimal(problem: Problem, start: Floats) -> Work[Floats]:
    """Return SMO's multipliers for the points with their long directions shrunk. Nearly all are the optimum's own."""
    offsets = problem.X - np.median(problem.X, axis=0)
    usual = np.quantile(np.abs(offsets), 0.9, axis=0)
    limit = np.where(usual > 0, STRAY * usual, math.inf)
    directions, lengths, _ = np.linalg.svd(offsets.clip(-limit, limit), full_matrices=False)
    longest = math.sqrt(STIFFNESS * len(offsets) / problem.upper_bounds.mean())
    shrunk = directions * np.minimum(math.sqrt(problem.kernel.slope) * lengths, longest)
    stand_in = problem.varied(replace(problem.data, X=shrunk, scaling=None), kernel=Kernel.name)
    outcome = yield from solve(stand_in.kernel, stand_in.dual, start * problem.y, DEFAULT_TOL, Route())
    return start if outcome.alpha is None else outcome.alpha
