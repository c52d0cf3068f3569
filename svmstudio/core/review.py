"""How good a set of multipliers is: the bias, both objectives and the distance from optimal."""

import math
from typing import NamedTuple

SNAP = 1e-13  # an α this close to a bound, relative to the largest α, is on it
FINE_SNAP = 4e-16  # the last resort, where the optimum itself needs multipliers smaller than that
DRIFT = 1e-11  # of Σ αy, relative to the largest α: what the rounding of many runs can add up to
MAX_FLOOR = 1e-2  # rounding above this would show in the picture


class Review(NamedTuple):
    C: float
    b_at_least: float  # LIBSVM's two bounds on b; they cross until the optimum
    b_at_most: float
    norm2: float  # ‖w‖²
    alpha_sum: float
    balance: float  # Σ αy
    slack_sum: float
    rounding_slack: float  # the slack below the floor, which counts as zero
    smallest_margin: float  # min y·f
    floor: float  # what rounding alone can put into f
    free: float  # how many have 0 < α < C
    largest: float  # max α
    longest: float  # max ‖φ(x)‖

    @property
    def b(self) -> float:
        return (self.b_at_least + self.b_at_most) / 2

    @property
    def violation(self) -> float:
        return max(self.b_at_least - self.b_at_most, 0.0)

    @property
    def dual(self) -> float:
        return self.alpha_sum - self.norm2 / 2

    @property
    def primal(self) -> float:
        if math.inf > self.C:
            return self.norm2 / 2 + self.C * self.slack_sum
        # The same line, rescaled until it is feasible.
        return self.norm2 / 2 / self.smallest_margin / self.smallest_margin if self.smallest_margin > 0 else math.inf

    @property
    def gap(self) -> float:
        """The relative duality gap."""
        return max(1 - self.dual / self.primal, 0.0) if self.primal > 0 else math.inf

    @property
    def strict_gap(self) -> float:
        """The gap with no allowance for rounding."""
        return self._replace(slack_sum=self.slack_sum + self.rounding_slack).gap

    @property
    def gap_floor(self) -> float:
        return self.floor * self.alpha_sum / self.primal if self.primal > 0 else 0.0

    @property
    def too_large(self) -> bool:
        balanced = abs(self.balance) <= 50 * DRIFT * self.largest
        return not (self.floor <= MAX_FLOOR and math.isfinite(self.norm2) and balanced)

    @property
    def too_coarse(self) -> bool:
        """Whether the range of sizes that multipliers can have explains a violation that would show."""
        return MAX_FLOOR < self.violation <= 8 * FINE_SNAP * self.largest * self.longest**2
