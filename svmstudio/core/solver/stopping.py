"""Decide when a run is over, and how hard the next round should try if it is not."""

import math

from svmstudio.core.compiled.optimality import DRIFT, FINE_SNAP, SNAP, Optimality
from svmstudio.core.compiled.smo import UNBOUNDED
from svmstudio.core.limits import DEFAULT_TOL, MAX_UPDATES
from svmstudio.core.solver.outcome import Status

POLISH_ROUNDS = 4  # tries at beating the rounding, of which only a bound is known
MAX_IDLE_ROUNDS = 200  # with no rise of the dual; near the end its rounding hides real progress
DOUBT = 100  # f is rarely further from the optimum's than this many times the KKT violation


class StoppingRule:
    def __init__(self, tol: float, has_primal: bool, has_sides: bool = True) -> None:
        """Without `has_sides` there is one class, whose free points belong on the boundary."""
        self.aim = tol  # the violation at which the next round may stop
        self.snap = SNAP
        self._tol = tol
        self._has_primal = has_primal
        self._has_sides = has_sides
        self._best_dual = -math.inf
        self._idle_rounds = 0
        self._polish_rounds = 0

    def judge(self, optimality: Optimality, moved: bool, updates: int) -> Status | None:
        """Return how the run ends, or None if it goes on. `moved` says whether the last round made any update."""
        if optimality.too_large or (optimality.largest_alpha >= UNBOUNDED and math.isinf(optimality.largest_bound)):
            return Status.TOO_LARGE
        exhausted = self._has_stalled(optimality, moved) or updates >= MAX_UPDATES
        meets_kkt = optimality.violation <= max(self._tol, optimality.rounding)
        if meets_kkt and self._is_optimal(optimality, exhausted):
            return Status.CONVERGED
        if not exhausted:
            return None
        return Status.TOO_LARGE if optimality.too_coarse and not meets_kkt else Status.STOPPED_EARLY

    def _has_stalled(self, optimality: Optimality, moved: bool) -> bool:
        self._idle_rounds = 0 if optimality.dual > self._best_dual else self._idle_rounds + 1
        self._best_dual = max(self._best_dual, optimality.dual)
        stalled = not moved or self._idle_rounds > MAX_IDLE_ROUNDS
        if self.snap == SNAP and (stalled or abs(optimality.imbalance) > 2 * DRIFT * optimality.largest_alpha):
            self.snap = FINE_SNAP  # snapping to the bounds was swallowing the steps
            self._idle_rounds = 0
            return False
        return stalled

    def _is_optimal(self, optimality: Optimality, exhausted: bool) -> bool:
        """Judge multipliers that meet the KKT conditions. If they are not good enough, lower the aim."""
        gap = optimality.strict_gap if self._has_primal else 0.0
        if gap <= self._tol:
            self.aim = optimality.violation / DOUBT
            return exhausted or not self._sign_in_doubt(optimality)
        # The gap is about proportional to the violation, so aim as much lower as it is too wide.
        self.aim = min(self.aim, optimality.violation * min(self._tol / gap, 0.5) / 2)
        self._polish_rounds += optimality.violation <= optimality.rounding
        given_up = exhausted or self._polish_rounds > POLISH_ROUNDS
        return given_up and optimality.gap <= max(self._tol, optimality.rounding_gap)

    def _sign_in_doubt(self, optimality: Optimality) -> bool:
        """Say whether a point is so near the boundary that the tolerance, and so the rows' order, picks its class."""
        can_improve = self._tol <= DEFAULT_TOL and optimality.violation > optimality.rounding
        return self._has_sides and can_improve and optimality.nearest < DOUBT * optimality.violation
