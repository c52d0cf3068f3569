"""One run of the solver on a scene. The worker thread fills it in while the GUI thread reads it."""

from typing import NamedTuple

import numpy as np

from svmstudio.core import warm
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.model import Model
from svmstudio.core.outcome import Outcome, Status
from svmstudio.core.recording import record
from svmstudio.core.solution import Solution
from svmstudio.core.trace import Trace
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene


class Multipliers(NamedTuple):
    scene: Scene
    alpha: Floats

    def carried_to(self, scene: Scene) -> Floats:
        """Each point's old multiplier; zero for one that is new or has changed class."""
        old = self.scene
        if old.ids is scene.ids and old.y is scene.y:
            return self.alpha.copy()
        rows = np.searchsorted(old.ids, scene.ids).clip(max=len(old.ids) - 1)
        return np.where((old.ids[rows] == scene.ids) & (old.y[rows] == scene.y), self.alpha[rows], 0.0)


class Run:
    def __init__(self, scene: Scene, previous: "Run | None" = None) -> None:
        """Start from the multipliers that `previous` has reached, if they suit this scene."""
        self.scene = scene
        self.problem = scene.problem
        self.trace = Trace(np.zeros(len(scene.y)))
        self.inherited = previous.last_multipliers() if previous and self._can_follow(previous) else None
        self.repaired = False
        self.outcome: Outcome | None = None
        self.solution: Solution | None = None
        self.trusted = True  # false when a warm start led somewhere that α = 0 might not

    @property
    def warm(self) -> bool:
        return self.inherited is not None

    @property
    def optimum(self) -> Solution | None:
        return self.solution if self.solution is not None and self.solution.converged else None

    def _can_follow(self, previous: "Run") -> bool:
        family = self.problem.kernel.family
        return (
            family.mercer and previous.problem.kernel.family is family and previous.scene.scaling == self.scene.scaling
        )

    def last_multipliers(self) -> Multipliers | None:
        if self.outcome is not None:
            return None if self.outcome.alpha is None else Multipliers(self.scene, self.outcome.alpha)
        return Multipliers(self.scene, self.trace.alpha_at(len(self.trace))) if len(self.trace) else self.inherited

    def perform(self) -> Work[None]:
        if (old := self.inherited) is not None:
            start, self.repaired = warm.repair(self.problem, old.carried_to(self.scene), old.scene.settings.active_C)
            self.trace = Trace(start)
        outcome = yield from record(self.problem, self.trace, self.warm)
        self.trusted = not self.warm or warm.trustworthy(self.problem, outcome)
        self._end(outcome)

    def give_up(self) -> Work[None]:
        """End a cancelled run with the multipliers that it had reached."""
        model = Model(self.problem, self.trace.alpha_at(len(self.trace)))
        yield from model.prepare()
        if self.outcome is None or not self.trusted:
            self.trusted = True
            self._end(
                Outcome(Status.CANCELLED)
                if model.review.too_large
                else Outcome(Status.CANCELLED, model.alpha, model.sums)
            )

    def fail(self) -> None:
        self._end(Outcome(Status.FAILED))

    def _end(self, outcome: Outcome) -> None:
        solution = None
        if outcome.alpha is not None:
            solution = Solution(self.problem, outcome, self.trace, self.scene.classes)
            if scaling := self.scene.scaling:
                solution.set_units(self.scene.X, scaling.mean, scaling.scale)
        self.solution = solution
        self.outcome = outcome  # last, since whoever sees it may read the rest


def solve_from_zero(scene: Scene) -> Work[Run | None]:
    """None if the scene has no two classes."""
    if not scene.solvable:
        return None
    run = Run(scene)
    yield from run.perform()
    return run


def solve_aside(scene: Scene, near: Run | None) -> Work[Run]:
    """Solve a scene that is not the one on show, starting from a run `near` it. Nobody watches, so any step will do."""
    scene = edits.configure(scene, pairs_only=False)
    run = Run(scene, near)
    yield from run.perform()
    if not run.trusted:
        run = Run(scene)
        yield from run.perform()
    return run
