"""A frame holds all that is true at one position of one run. Live drawing, scrubbing and export all draw frames."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from svmstudio.analysis.field import MAX_CELLS, AnyField, Bounds, View, along_f, fitted_bounds, sample_field
from svmstudio.core.arrays import Floats, Indices, Work
from svmstudio.core.models.binary.model import Model, model_at
from svmstudio.core.models.fitting import Fit
from svmstudio.core.solver.outcome import Status
from svmstudio.core.solver.trace import Update
from svmstudio.language import tr
from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.scenes.scene import Part, Scene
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

    at_points: Floats | None = None  # f at the whole scene's points and test points, if the field cannot give it
    is_drawn: bool = False

    @property
    def drawn(self) -> Frame:
        """Return it with each point where it is drawn, which for a model of many columns may be at its f."""
        return self._along_f if self.scene.along_f and not self.is_drawn else self

    @cached_property
    def _along_f(self) -> Frame:
        scene, whole, count = self.scene, self.scene.whole, len(self.scene.whole.y)
        X = np.column_stack(
            [np.zeros(len(whole.all_y)) if self.at_points is None else self.at_points, whole.all_X[:, 1]]
        )
        name = "f(x)" if len(whole.pairs) < 2 else tr("f(x) of {machine}", machine=" / ".join(scene.classes))
        axes: dict[str, Any] = {"axes": (name, whole.axes[1]), "units": (AxisUnit(), whole.units[1])}
        placed = replace(whole, X=X[:count], test_X=X[count:], **axes)
        if scene.part is not None:
            own, tests = X[whole.all_rows(scene.ids)], X[whole.all_rows(scene.test_ids)]
            placed = replace(scene, X=own, test_X=tests, part=Part(placed, scene.sides), **axes)
        epsilon = (-self.model.problem.level if self.model else 0.0) if scene.task.has_targets else None
        return replace(self, scene=placed, field=self.field and along_f(self.field, epsilon), is_drawn=True)

    def at_optimum(self) -> Frame:
        """Place this machine's own points as its optimum does, and any others at 0."""
        assert self.optimum is not None
        whole = self.scene.whole
        values = np.zeros(len(whole.all_y))
        values[whole.rows(self.scene.ids)] = self.optimum.values
        return replace(self, at_points=values)

    def bounds(self, own_scales: bool) -> Bounds:
        """Return a view that holds every point. With f across, it also holds both margins."""
        scene = self.drawn.scene.whole
        if not scene.along_f:
            return scene.bounds(own_scales)
        points = scene.all_points
        if scene.task.has_targets:
            return fitted_bounds(np.vstack([points[:, [1, 1]], *[points] * (self.at_points is not None)]), True)
        return fitted_bounds(np.vstack([points, *(points[:1] * (0, 1) + (side, 0) for side in (-1.3, 1.3))]), True)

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
        is_asked_for = self.vote is not None and self.scene.whole.focus not in self.vote.fit.runs
        return is_asked_for and not is_paused and not self.scene.along_f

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
    in_drag: bool = False,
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
    if field is None or field.model is not model or field.view != view or field.is_rough > in_drag:
        field = None if model is None else (yield from sample_field(model, view, most_cells, in_drag))

    vote = None
    if run is not None and scene.part is not None and scene.task.has_labels:
        vote = yield from hold_vote(scene.whole, view, Member(scene.sides, run, model), last.vote)
    at_points = None
    if scene.features and model is not None:
        is_known = last.model is model and last.scene.whole.test_ids is scene.whole.test_ids
        at_points = last.at_points if is_known else (yield from _values_at_all(scene, model))
    return Frame(scene, run, position or 0, total, status, playing, model, field, vote=vote, at_points=at_points)


def _values_at_all(scene: Scene, model: Model) -> Work[Floats]:
    whole = scene.whole
    values, own = np.empty(len(whole.all_y)), whole.rows(scene.ids)
    values[own] = model.values
    if len(others := np.delete(np.arange(len(values)), own)):
        values[others] = yield from model.values_at(whole.all_inputs[others])
    return values
