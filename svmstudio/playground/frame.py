"""A frame: everything that is true at one position of one run. Live drawing, scrubbing and export all draw frames."""

from dataclasses import dataclass
from functools import cached_property

from svmstudio.analysis.field import Field, View, sample_field
from svmstudio.core.arrays import Indices, Work
from svmstudio.core.model import Model
from svmstudio.core.solver import Status
from svmstudio.core.trace import Update
from svmstudio.playground.run import Run
from svmstudio.playground.scene import Scene


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    run: Run | None = None  # None with no points or one class, and while the solver is being prepared
    position: int = 0  # how many updates have been made
    total: int = 0  # how many the run had reported
    status: Status | None = None  # how the run ended; None unless the cursor is at its end
    playing: bool = False
    model: Model | None = None  # None when there is no boundary
    field: Field | None = None
    pinned_field: Field | None = None

    @cached_property
    def update(self) -> Update | None:
        """The update that led here."""
        return self.run.trace[self.position - 1] if self.run and self.position and self.model else None

    @property
    def lit(self) -> tuple[int, ...]:
        """The points to light up: those just updated, unless the run has played to its end."""
        return () if (self.status and self.playing) or self.update is None else self.update.indices

    @property
    def witness(self) -> Indices | None:
        return self.run.outcome.witness if self.status and self.run and self.run.outcome else None


def derive(
    scene: Scene, run: Run | None, position: int | None, view: View, playing: bool = True, last: Frame | None = None
) -> Work[Frame]:
    """The frame at `position`, or at the end of the run if that is None, reusing what it can from `last`."""
    model: Model | None = None
    last, status, total = last or Frame(scene), None, 0
    if run is not None:
        outcome, total = run.outcome, len(run.trace)  # in this order, as the worker may still be writing
        position = total if position is None else min(position, total)
        if outcome is not None and (position == total or outcome.alpha is None):
            status, model, position = outcome.status, run.solution, total
        elif last.run is run and last.position == position and last.model is not None:
            model = last.model
        elif total:
            model = Model(run.problem, run.trace.alpha_at(position))
            yield from model.prepare()
            model = None if model.review.too_large else model
    field = yield from _field(model, view, last.field)
    pinned_field = yield from _field(scene.pinned.model if scene.pinned else None, view, last.pinned_field)
    return Frame(scene, run, position or 0, total, status, playing, model, field, pinned_field)


def _field(model: Model | None, view: View, last: Field | None) -> Work[Field | None]:
    if model is None:
        return None
    if last is not None and last.model is model and last.view == view:
        return last
    return (yield from sample_field(model, view))
