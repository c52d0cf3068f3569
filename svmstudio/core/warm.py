"""Starting from the last answer, without letting the route decide the next one."""

import numpy as np

from svmstudio.core.arrays import Floats, Mask
from svmstudio.core.limits import MAX_UPDATES
from svmstudio.core.problem import Problem
from svmstudio.core.review import DRIFT, SNAP
from svmstudio.core.solver import TEXTBOOK_SIZE, Outcome, Status


def repair(problem: Problem, alpha: Floats, old_C: float) -> tuple[Floats, bool]:
    """A feasible start near `alpha`, with exact bounds, and whether more than rounding had to change.

    `alpha` is the last multipliers mapped onto the problem's points, with 0 for new or flipped ones.
    """
    y, C, largest = problem.y, problem.C, float(alpha.max(initial=0.0))
    # Scaling all of them keeps Σ αy, and keeps the bound ones bound. A raised C leaves α feasible, but in a large
    # problem it would set so many free at once that the run would be slower than one from zero.
    scaled = largest > C or (largest == old_C < C < np.inf and len(y) > TEXTBOOK_SIZE)
    if scaled:
        alpha, largest = np.where(alpha == largest, C, alpha * (C / largest)), C
    excess = float(alpha @ y)
    unbalanced = abs(excess) > DRIFT * largest
    if not (scaled or unbalanced):
        return alpha, False
    if unbalanced:
        alpha = _balanced(alpha.copy(), y * excess > 0, abs(excess), C)
    residue = SNAP * largest
    alpha[alpha <= residue], alpha[alpha >= C - residue] = 0.0, C
    return alpha, True


def _balanced(alpha: Floats, heavy: Mask, excess: float, C: float) -> Floats:
    """Take the excess of the `heavy` class out of the free multipliers, and only then out of the bound ones."""
    free = np.flatnonzero((alpha > 0) & (alpha < C))
    goal = np.where(heavy[free], 0.0, C if np.inf > C else alpha[free])
    room = float(np.abs(goal - alpha[free]).sum())
    if excess < room:
        alpha[free] += (goal - alpha[free]) * (excess / room)
        return alpha
    alpha[free] = goal
    bound = np.flatnonzero(heavy & (alpha > 0))
    # Every multiplier is now 0 or C, so whole ones settle the rest.
    alpha[bound[np.count_nonzero(alpha[~heavy]) :]] = 0.0
    return alpha


def trustworthy(problem: Problem, outcome: Outcome) -> bool:
    """Whether a warm run's outcome may stand. If not, solve again from zero."""
    if outcome.alpha is None:
        return outcome.status is Status.NOT_SEPARABLE
    if outcome.exact is not None:
        return True
    if outcome.status is Status.STOPPED_EARLY and outcome.updates < MAX_UPDATES:
        return False
    alpha = outcome.alpha
    if abs(alpha @ problem.y) > DRIFT * alpha.max():
        return False
    # All the others are multiples of C, so a lone free multiplier is a residue, and it would pin b.
    return np.count_nonzero((alpha > 0) & (alpha < problem.C)) != 1
