"""How good a set of multipliers is: the bias, both objectives and the distance from optimal."""

import math
from typing import NamedTuple

SNAP = 1e-13  # an α this close to a bound, relative to the largest α, is on it
FINE_SNAP = 4e-16  # the last resort, where the optimum itself needs multipliers smaller than that
DRIFT = 1e-11  # of Σ αy, relative to the largest α: what the rounding of many runs can add up to
MAX_FLOOR = 1e-2  # rounding above this would show in the picture
VISIBLY = 1.001  # more, in the three digits that are shown


class Review(NamedTuple):
    C: float
    b_at_least: float  # LIBSVM's two bounds on b; they cross until the optimum
    b_at_most: float
    norm2: float  # ‖w‖²
    dual: float
    balance: float  # Σ αy
    slack_sum: float
    nearest: float  # min |f|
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
    def cost(self) -> float:
        """What a soft margin's primal charges for this f."""
        return self.norm2 / 2 + self.C * self.slack_sum

    @property
    def primal(self) -> float:
        """The cost. f is first rescaled to pay no slack if it may not, or if a huge C charges for mere rounding."""
        least = self.smallest_margin
        rescaled = self.norm2 / 2 / least / least if least > 0 else math.inf
        if math.inf == self.C:
            return rescaled
        return rescaled if 0 < 1 - least <= self.floor and self.cost > VISIBLY * rescaled else self.cost

    @property
    def gap(self) -> float:
        """The relative duality gap."""
        return max(1 - self.dual / self.primal, 0.0) if self.primal > 0 else math.inf

    @property
    def strict_gap(self) -> float:
        """The gap with no allowance for rounding."""
        return self._replace(floor=0.0).gap

    @property
    def gap_floor(self) -> float:
        """The gap that rounding alone can open: the floor for each unit of Σα, and C times it on the margins."""
        alpha_sum = self.dual + self.norm2 / 2
        on_margins = 0.0 if math.inf == self.C else min(self.C * self.free * self.floor, (VISIBLY - 1) * self.primal)
        return (self.floor * alpha_sum + on_margins) / self.primal if self.primal > 0 else 0.0

    @property
    def too_large(self) -> bool:
        balanced = abs(self.balance) <= 50 * DRIFT * self.largest
        return not (self.floor <= MAX_FLOOR and math.isfinite(self.norm2) and balanced)

    @property
    def too_coarse(self) -> bool:
        """Whether the range of sizes that multipliers can have explains a violation that would show."""
        return MAX_FLOOR < self.violation <= 8 * FINE_SNAP * self.largest * self.longest**2
