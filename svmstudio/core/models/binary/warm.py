"""Start from the last answer, without letting the route decide the next one."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.compiled.optimality import DRIFT, MAX_DRIFT, SNAP, without_residue
from svmstudio.core.limits import MAX_UPDATES
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.solver.outcome import Outcome, Status
from svmstudio.core.solver.smo import TEXTBOOK_SIZE

FEW_BOUND = 0.2  # of the support vectors; where the free ones are so many more, they hardly follow C


class Repaired(NamedTuple):
    alpha: Floats
    changed: bool  # by more than rounding


def can_follow(last: Problem, problem: Problem) -> bool:
    """Say whether the multipliers of one problem are a start for the other, which will not decide its answer."""
    old, new, family = last.specification, problem.specification, problem.kernel.family
    same_space = last.kernel.family is family and last.data.scaling == problem.data.scaling
    return same_space and (old.task, old.rule, old.seed) == (new.task, new.rule, new.seed) and family.mercer


def carried(last: Model, problem: Problem) -> Floats:
    """Return each point's old multiplier, and 0 for one that is new or has changed class."""
    old, new = last.problem.data, problem.data
    if old.ids is new.ids and old.y is new.y:
        return last.alpha.copy()
    rows = np.searchsorted(old.ids, new.ids).clip(max=len(old.ids) - 1)
    return np.where((old.ids[rows] == new.ids) & (old.y[rows] == new.y), last.alpha[rows], 0.0)


def repair(problem: Problem, alpha: Floats, old_C: float) -> Repaired:
    """Find a feasible start, with exact bounds, near multipliers that have been `carried` to the problem."""
    y, upper_bounds = problem.y, problem.upper_bounds
    shares = problem.shares(alpha)
    fullest = float(shares.max(initial=0.0))
    # Scaling all of them keeps Σ αy, and keeps the bound ones bound. A raised C leaves α feasible, but in a large
    # problem it would set so many free at once that the run would be slower than one from zero.
    raised = len(y) > TEXTBOOK_SIZE and 0 < fullest < 1 and math.isclose(fullest, old_C / problem.C, rel_tol=SNAP)
    raised = raised and bool(np.mean(shares[alpha > 0] >= (1 - SNAP) * fullest) > FEW_BOUND)
    overflows = bool((alpha > upper_bounds).any())
    scaled = raised or overflows
    if raised or (old_C > problem.C and fullest > 1):
        alpha = upper_bounds * (shares / fullest)
    elif overflows:  # a weight has fallen
        alpha = np.minimum(alpha, upper_bounds)
    largest = float(alpha.max(initial=0.0))
    excess = float(alpha @ y) - problem.total
    unbalanced = abs(excess) > DRIFT * largest
    if not (scaled or unbalanced):
        return Repaired(alpha, changed=False)
    if unbalanced:
        alpha = problem.task.rebalanced(alpha.copy(), y, excess, upper_bounds)
    return Repaired(without_residue(alpha, upper_bounds), changed=True)


def trustworthy(problem: Problem, outcome: Outcome) -> bool:
    """Say whether a warm run's outcome may stand. If not, solve again from zero."""
    if outcome.alpha is None:
        return outcome.status in (Status.NOT_SEPARABLE, Status.BAD_KERNEL)
    if outcome.exact is not None:
        return True
    if outcome.status is Status.STOPPED_EARLY and outcome.updates < MAX_UPDATES:
        return False
    alpha = outcome.alpha
    if abs(alpha @ problem.y - problem.total) > DRIFT * alpha.max():
        return False
    # Where the bound ones balance by themselves, the free multipliers may all be residues, and they would pin b.
    room = float(np.minimum(alpha, problem.upper_bounds - alpha).max())
    return bool(room <= 0 or room > MAX_DRIFT * alpha.max())
