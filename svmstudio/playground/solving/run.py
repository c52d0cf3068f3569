"""Run the solver on a scene, so that the user can watch and branch off."""

from svmstudio.core.arrays import Work
from svmstudio.core.compiled.records import Reason
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.run import Run, warm_start
from svmstudio.core.models.fitting import Fit
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import Branch

MAX_REPLAYED = 500  # updates, each of which takes a call of its own


class SceneRun(Run):
    def __init__(self, scene: Scene, previous: Run | None = None, branch: Branch | None = None) -> None:
        """Begin as `branch` says, or else from the multipliers that `previous` has reached, if they suit this scene."""
        problem = scene.problem
        if branch is None:
            super().__init__(problem, warm_start(problem, previous))
        else:
            problem.pairs = branch.pairs
            start = None if branch.start is None else Model(problem.by_multiplier, branch.start)
            super().__init__(problem, start, branch.replayed)
        self.scene = scene
        self.branch = branch

    def as_fit(self) -> Fit:
        """Return the fit of a scene that has no other machine."""
        return Fit(self.problem.specification, self.scene.whole.training, {self.scene.sides: self})

    def branch_at(self, position: int, pair: tuple[int, int]) -> Branch:
        """Replay this run up to a position, and then that pair. A long way there, or a joint step, is not replayed."""
        trace = self.trace
        earlier = [trace.rows_of(place + 1).tolist() for place in range(min(position, MAX_REPLAYED))]
        if position > MAX_REPLAYED or trace.is_direct(position) or any(len(rows) != 2 for rows in earlier):
            return Branch((pair,), start=trace.alpha_at(position))
        replayed = frozenset(place for place in range(position) if trace.reason_for(place + 1) is not Reason.BY_HAND)
        return Branch((*((i, j) for i, j in earlier), pair), replayed, trace.start if self.warm else None)

    @property
    def hand_moves(self) -> int:
        return len(self.branch.pairs) - len(self.branch.replayed) if self.branch else 0


def solve_from_zero(scene: Scene, branch: Branch | None = None) -> Work[SceneRun | None]:
    """Return None if the scene has nothing to solve."""
    if not scene.solvable:
        return None
    run = SceneRun(scene, branch=branch)
    yield from run.perform()
    return run
