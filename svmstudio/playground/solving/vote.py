"""Train all the machines of a scene with several classes, and hold their vote."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from svmstudio.analysis.field import View
from svmstudio.analysis.regions import Regions, vote_axes
from svmstudio.core.arrays import Floats, Indices, Work, finish
from svmstudio.core.data.labels import classes_of
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.run import Run
from svmstudio.core.models.fitting import Fit, fit_model
from svmstudio.core.tasks.multiclass import ClassPair, confusion, winners_at
from svmstudio.playground.scenes.scene import Scene


class Member(NamedTuple):
    """A member is one machine of the vote."""

    pair: ClassPair
    run: Run
    model: Model | None
    on_grid: Floats | None = None  # its f
    at_points: Floats | None = None  # of all classes, and the test points


@dataclass(frozen=True, eq=False)
class Vote:
    whole: Scene
    view: View
    fit: Fit
    members: list[Member]
    regions: Regions | None  # None unless every machine has a boundary in the plane

    @property
    def finished(self) -> bool:
        return all(member.model is not None and member.model.converged for member in self.members)

    @cached_property
    def predicted(self) -> Indices | None:
        """Return the class of each point and test point, and −1 where a typed formula is not finite."""
        values = [member.at_points for member in self.members if member.at_points is not None]
        return winners_at(self.fit.pairs, values) if len(values) == len(self.members) else None

    @property
    def support(self) -> Indices:
        """Return the ids of the points that are support vectors of any machine."""
        each = (member.run.problem.data.ids[member.model.support] for member in self.members if member.model)
        return np.unique(np.concatenate([np.empty(0, np.int64), *each]))

    def confusion(self, tests: bool = False) -> Indices | None:
        return None if self.predicted is None else confusion_in(self.whole, self.predicted, tests)

    def at(self, position: Floats) -> list[Floats]:
        """Return each machine's f. The vote must have regions."""
        return [finish(cast(Model, member.model).values_at(position[None])) for member in self.members]


def confusion_in(whole: Scene, predicted: Indices, tests: bool) -> Indices:
    count = len(whole.y)
    rows = np.arange(count, len(predicted)) if tests else whole.data.of_present(np.arange(count))
    rows = rows[predicted[rows] >= 0]
    return confusion(classes_of(whole.all_y)[rows], predicted[rows], len(whole.classes))


def hold_vote(whole: Scene, view: View, given: Member | None, last: Vote | None = None) -> Work[Vote]:
    """`given` is the machine in focus, as far as its run has come. Only a machine whose points changed is solved."""
    earlier = {member.pair: member for member in last.members} if last else {}
    xs, ys = vote_axes(view, whole.settings.active_kernel.family.typed)
    watched = {given.pair: given.run} if given else {}
    fitted = yield from fit_model(whole.specification.fastest(), whole.training, last.fit if last else None, watched)
    members = []
    for pair, run in fitted.runs.items():
        old, member = earlier.get(pair), given if given and given.pair == pair else Member(pair, run, run.optimum)
        if member.model is not None:
            known = old if old and old.model is member.model else None
            if whole.features:
                on_grid = None
            elif known and last and last.view == view:
                on_grid = known.on_grid
            else:
                on_grid = np.nan_to_num((yield from member.model.surface_on(xs, ys)))
            at_points = yield from _at_points(whole, member.model, known and known.at_points, last)
            member = member._replace(on_grid=on_grid, at_points=at_points)
        members.append(member)
    values = [member.on_grid for member in members if member.on_grid is not None]
    regions = Regions(view, xs, ys, fitted.pairs, values) if len(values) == len(members) else None
    return Vote(whole, view, fitted, members, regions)


def _at_points(whole: Scene, model: Model, known: Floats | None, last: Vote | None) -> Work[Floats]:
    points = whole.all_inputs
    if known is None or last is None or len(known) != len(points):
        return (yield from model.values_at(points))
    values, moved = known.copy(), np.unique(np.flatnonzero(last.whole.all_inputs != points) // points.shape[1])
    if len(moved):
        values[moved] = yield from model.values_at(points[moved])
    return values
