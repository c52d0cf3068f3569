"""A frame holds all that is true at one position of one run. Live drawing, scrubbing and export all draw frames."""

from dataclasses import dataclass
from functools import cached_property

from svmstudio.analysis.field import MAX_CELLS, AnyField, View, sample_field
from svmstudio.core.arrays import Indices, Work
from svmstudio.core.models.binary.model import Model, model_at
from svmstudio.core.models.fitting import Fit
from svmstudio.core.solver.outcome import Status
from svmstudio.core.solver.trace import Update
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.slide import Look
from svmstudio.playground.solving.phase import Phase
from svmstudio.playground.solving.run import SceneRun
from svmstudio.playground.solving.vote import Member, Vote, hold_vote


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    run: SceneRun | None = None  # None with no points or one class, and before the first run
    position: int = 0  # how many updates have been made
    total: int = 0  # how many the run had reported
    status: Status | None = None  # how the run ended; None unless the cursor is at its end
    playing: bool = False
    model: Model | None = None  # None when there is no boundary
    field: AnyField | None = None  # of the model, or of a compared learner that is no SVM
    phase: Phase = Phase.SOLVED
    hidden: bool = False
    vote: Vote | None = None  # with several classes, of which `scene` then holds one machine's

    def as_seen(self, look: Look) -> Frame:
        """Hide the solution if the look asks. Only this does so, and views get a frame that holds none of it."""
        if not look.hidden:
            return self
        return Frame(
            self.scene, position=self.position, total=self.total, playing=self.under_way, phase=self.phase, hidden=True
        )

    @property
    def under_way(self) -> bool:
        """Say whether the timeline is moving."""
        return self.playing and self.status is None and (self.run is not None or self.hidden)

    @property
    def optimum(self) -> Model | None:
        """Return the run's optimum, wherever the cursor is."""
        return self.run.optimum if self.run else None

    @property
    def fit(self) -> Fit | None:
        """Return all the machines once their runs are over, wherever the cursor is."""
        if self.run is None or self.run.outcome is None:
            return None
        return self.vote.fit if self.vote else self.run.as_fit()

    @property
    def is_of_whole(self) -> bool:
        """Say whether it stands for the vote of all machines, which it does unless one is in focus or paused."""
        is_paused = not self.playing and self.status is None
        return self.vote is not None and self.scene.whole.focus not in self.vote.fit.runs and not is_paused

    @cached_property
    def update(self) -> Update | None:
        """Return the update that led here."""
        return self.run.trace[self.position - 1] if self.run and self.position and self.model else None

    @property
    def lit(self) -> tuple[int, ...]:
        """Return the points to light up: those just updated, unless the run has played to its end."""
        if (self.status and self.playing) or self.run is None or self.update is None:
            return ()
        return tuple(map(self.run.problem.points_of, self.update.indices))

    @property
    def witness(self) -> Indices | None:
        return self.run.outcome.witness if self.status and self.run and self.run.outcome else None


def derive(
    scene: Scene,
    run: SceneRun | None,
    position: int | None,
    view: View,
    playing: bool = True,
    last: Frame | None = None,
    most_cells: int = MAX_CELLS,
) -> Work[Frame]:
    """Return the frame at `position`, or at the end of the run if that is None, reusing what it can from `last`."""
    last = last or Frame(scene)
    model: Model | None = None
    status = None
    total = 0
    if run is not None:
        outcome = run.outcome  # before the length, as the worker may still be writing
        total = len(run.trace)
        position = total if position is None else min(position, total)
        if outcome is not None and (position == total or outcome.alpha is None):
            status = outcome.status
            model = run.model
            position = total
        elif last.run is run and last.position == position and last.model is not None:
            model = last.model
        elif total:
            model = model_at(run.problem, run.trace, position)
            yield from model.prepare()
            model = None if model.optimality.too_large else model
    field = last.field
    if field is None or field.model is not model or field.view != view:
        field = None if model is None else (yield from sample_field(model, view, most_cells))

    vote = None
    if run is not None and scene.part is not None and scene.task.has_labels:
        vote = yield from hold_vote(scene.whole, view, Member(scene.sides, run, model), last.vote)
    return Frame(scene, run, position or 0, total, status, playing, model, field, vote=vote)
