"""One run of the solver on a scene. The worker thread fills it in while the GUI thread reads it."""

import numpy as np

from svmstudio.core import warm
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.fitting import record
from svmstudio.core.model import Model
from svmstudio.core.solution import Solution
from svmstudio.core.solver import Outcome, Status
from svmstudio.core.trace import Trace
from svmstudio.playground.scene import Scene


class Run:
    def __init__(self, scene: Scene, previous: "Run | None" = None) -> None:
        """Start from the multipliers that `previous` has reached, if they suit this scene."""
        self.scene, self.problem = scene, scene.problem
        self.trace = Trace(np.zeros(len(scene.y)))
        self.outcome: Outcome | None = None
        self.solution: Solution | None = None
        self.warm = self.repaired = self.cancelled = False
        self.trusted = True  # false when a warm start led somewhere that α = 0 might not
        self.inherited = previous.legacy() if previous and self._can_follow(previous.scene) else None

    def _can_follow(self, old: Scene) -> bool:
        kernel = self.problem.kernel
        return kernel.family.mercer and (old.settings.active_kernel.name, old.scaling) == (
            kernel.name,
            self.scene.scaling,
        )

    def legacy(self) -> tuple[Scene, Floats] | None:
        """The last multipliers, and the scene that they belong to."""
        if self.outcome is not None:
            return None if self.outcome.alpha is None else (self.scene, self.outcome.alpha)
        return (self.scene, self.trace.alpha_at(len(self.trace))) if len(self.trace) else self.inherited

    def perform(self) -> Work[None]:
        if self.inherited is not None:
            old, alpha = self.inherited
            start, self.repaired = warm.repair(self.problem, carry(alpha, old, self.scene), old.settings.active_C)
            self.trace, self.warm = Trace(start), True
        outcome = yield from record(self.problem, self.trace, self.warm)
        self.trusted = not self.warm or outcome.witness is not None or warm.trustworthy(self.problem, outcome)
        self._end(outcome)

    def give_up(self) -> Work[None]:
        """End a cancelled run with the multipliers that it had reached."""
        model = Model(self.problem, self.trace.alpha_at(len(self.trace)))
        yield from model.prepare()
        if self.outcome is None:
            self._end(Outcome(Status.STOPPED_EARLY, model.alpha, model.sums))

    def _end(self, outcome: Outcome) -> None:
        if outcome.alpha is not None:
            self.solution = Solution(self.problem, outcome, self.trace, self.scene.classes)
            if scaling := self.scene.scaling:
                self.solution.set_units(self.scene.X, scaling.mean, scaling.scale)
        self.outcome = outcome


def carry(alpha: Floats, old: Scene, new: Scene) -> Floats:
    """Each point's old multiplier; zero for one that is new or has changed class."""
    if old.ids is new.ids and old.y is new.y:
        return alpha.copy()
    rows = np.searchsorted(old.ids, new.ids).clip(max=len(old.ids) - 1)
    return np.where((old.ids[rows] == new.ids) & (old.y[rows] == new.y), alpha[rows], 0.0)
