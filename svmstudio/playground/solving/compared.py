"""Solve the models of a scene's comparison, and their resamples."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from svmstudio.analysis.field import GHOST_CELLS, MAX_CELLS, RESAMPLE_CELLS, View, sample_line, unseen
from svmstudio.core.arrays import Floats, Work
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.core.models.rivals import LinearModel, NoAnswerError, fit_rival
from svmstudio.core.solver.outcome import Status
from svmstudio.core.tasks.classification import Errors
from svmstudio.core.tasks.regression import r_squared
from svmstudio.core.tasks.task import Task
from svmstudio.language import tr
from svmstudio.playground.scenes.comparing import scene_of
from svmstudio.playground.scenes.held_out import score_on_tests, values_at_tests
from svmstudio.playground.scenes.resampling import resample
from svmstudio.playground.scenes.scene import MAIN, ComparedModel, Scene
from svmstudio.playground.scenes.slide import Branch
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.solving.frame import Frame, derive
from svmstudio.playground.solving.run import SceneRun


class Summary(NamedTuple):
    """A summary holds what any two models can be compared by."""

    errors: int
    support: int | None = None  # of an SVM
    margin: float | None = None
    normal: Floats | None = None  # of a straight boundary
    class_errors: Errors | None = None  # of one machine
    test_errors: int | None = None
    r_squared: float | None = None  # of a regression, which is judged by that
    test_r_squared: float | None = None

    @classmethod
    def of(cls, model: Model) -> Summary:
        if isinstance(model, TubeModel):
            return cls(model.errors, len(model.support), r_squared=model.r_squared)
        normal = model.gradient if model.problem.kernel.straight and not model.flat else None
        return cls(model.errors, len(model.support), model.margin, normal, model.class_errors)

    @classmethod
    def of_frame(cls, frame: Frame) -> Summary | None:
        if frame.vote is None or not frame.is_of_whole:
            return cls.of(frame.model) if frame.model else None
        if (matrix := frame.vote.confusion()) is None:
            return None
        return cls(int(matrix.sum() - matrix.trace()), len(frame.vote.support))


@dataclass(frozen=True, eq=False)
class Answer:
    """An answer holds a compared model, or one resample of it, over a view in its own units."""

    frame: Frame  # which has no model if the learner is not an SVM
    reason: str = ""  # why there is no boundary, in a sentence
    summary: Summary | None = None

    @property
    def line(self) -> LinearModel | None:
        """Return the model of a learner that is no SVM."""
        field = self.frame.field
        return field.model if field and isinstance(field.model, LinearModel) else None

    def curves(self, level: float, main: Scene, whole: bool = False) -> list[Floats]:
        """Return where f equals `level`, or the borders of the `whole` vote, in the units of another scene."""
        scene, field, vote = self.frame.scene, self.frame.field, self.frame.vote
        if scene.features or main.features:  # each model's f is another axis
            return []
        if whole and vote:
            curves = vote.regions.borders if vote.regions and not level else []
        else:
            curves = field.curves(level) if field and level in scene.task.levels else []
        return self.in_units_of(main, curves)

    def in_units_of(self, main: Scene, curves: list[Floats]) -> list[Floats]:
        if (scene := self.frame.scene).scaling == main.scaling:
            return curves
        return [main.to_canvas(scene.from_canvas(curve)) for curve in curves]


type Answers = Mapping[tuple[ComparedModel, int], Answer]  # by the number of the resample, where 0 is the model


def wanted_answers(main: Scene) -> Iterator[tuple[ComparedModel, int]]:
    """The main model has the timeline's run, and is solved here only for a panel's count of test errors."""
    comparison = main.comparison
    resamples = 0 if main.features else comparison.resamples
    counts_tests = comparison.side_by_side and len(main.test_y) > 0
    yield from ((model, 0) for model in comparison.models if model != MAIN or counts_tests)
    yield from ((model, number + 1) for number in range(resamples) for model in comparison.panels)


def answer_all(main: Scene, view: View, answers: dict[tuple[ComparedModel, int], Answer]) -> Work[Answers]:
    """Replace the earlier `answers` one by one, so that a caller can show those that are ready."""
    scenes: dict[ComparedModel, Scene] = {}
    for key in wanted_answers(main):
        model, number = key
        try:
            scene = scenes[model] = scenes.get(model) or scene_of(model, main)
        except ValueError as error:
            answers[key] = Answer(Frame(in_focus(main)), tr("No optimum: {cause}.", cause=error))
            continue
        cells = RESAMPLE_CELLS if number else MAX_CELLS if main.comparison.side_by_side else GHOST_CELLS
        alpha = model.frozen.alpha if model.frozen and not number else None
        scene, own_view = resample(scene, number) if number else scene, view_in(scene, view, main)
        answer = yield from _answer(scene, model.learner, own_view, cells, answers.get(key), alpha)
        answers[key] = answer if number else (yield from _summed_up(answer))
    return answers


def answer_one(model: ComparedModel, main: Scene) -> Work[Answer]:
    alone = replace(main, comparison=replace(main.comparison, models=(MAIN, model), side_by_side=False, resamples=0))
    return (yield from answer_all(alone, View(), {}))[model, 0]


def view_in(scene: Scene, view: View, main: Scene) -> View:
    """Return the same part of the data's plane in the units of another scene."""
    if scene.scaling == main.scaling:
        return view
    corners = scene.to_canvas(main.from_canvas(np.reshape(view.bounds, (2, 2)).T))
    (left, bottom), (right, top) = corners.tolist()
    return view._replace(bounds=(left, right, bottom, top))


def _answer(
    whole: Scene, learner: str, view: View, cells: int, last: Answer | None, alpha: Floats | None
) -> Work[Answer]:
    """`last` is an earlier answer, to reuse or start from, and `alpha` the multipliers that a frozen model kept."""
    scene = in_focus(whole)
    if not scene.solvable:
        return Answer(Frame(scene), too_few(scene))
    if learner:
        return (yield from _other_learner(scene, learner, view))
    run = last.frame.run if last else None
    if run is None or not _is_same_problem(run.scene, scene):
        run = yield from solved(scene, run, alpha if len(whole.pairs) == 1 else None)
    frame = yield from derive(scene, run, None, view, last=last.frame if last else None, most_cells=cells)
    if run.optimum is None:
        return Answer(replace(frame, model=None, field=None), no_optimum(run.status, scene.task))
    return Answer(frame)


def _is_same_problem(old: Scene, new: Scene) -> bool:
    """A resample's arrays are new each time, so they are compared by value."""
    if (old.specification, old.scaling, old.sides) != (new.specification, new.scaling, new.sides):
        return False
    pairs = ((getattr(old.whole, name), getattr(new.whole, name)) for name in ("X", "y", "ids", "weights"))
    is_same_table = (old.features and old.features.values) is (new.features and new.features.values)
    return is_same_table and all(first is second or np.array_equal(first, second) for first, second in pairs)


def solved(scene: Scene, earlier: SceneRun | None, alpha: Floats | None = None) -> Work[SceneRun]:
    scene = replace(scene, settings=scene.settings.fastest()) if scene.settings.only_pairs else scene
    run = SceneRun(scene, earlier, None if alpha is None else Branch(start=alpha))
    yield from run.perform()
    return run if run.trusted else (yield from solved(scene, None, None))


def _other_learner(scene: Scene, learner: str, view: View) -> Work[Answer]:
    if len(scene.pairs) > 1 and scene.whole.focus not in scene.pairs:
        return Answer(Frame(scene.whole), tr("It parts two classes: choose a machine under the canvas."))
    try:
        line = yield from fit_rival(learner, scene.problem, scene.settings.C)
    except NoAnswerError as error:
        return Answer(Frame(scene), str(error))
    assert isinstance(line, LinearModel)
    if scene.features:
        at_points = yield from line.values_at(scene.whole.all_inputs)
        return Answer(Frame(scene, field=unseen(line, view), at_points=at_points))
    return Answer(Frame(scene, field=(yield from sample_line(line, view))))


def _summed_up(answer: Answer) -> Work[Answer]:
    frame, line, scene = answer.frame, answer.line, answer.frame.scene
    summary = Summary.of_frame(frame)
    points, y, heights = map(scene.data.of_present, (scene.training.points, scene.y, scene.points[:, 1]))
    if line is not None and scene.task.has_targets:
        summary = Summary(0, r_squared=r_squared(heights, (yield from line.values_at(points))))
    elif line is not None:
        errors = Errors.of((yield from line.values_at(points)), y)
        summary = Summary(errors.total, None, line.margin, None if line.flat else line.w, errors)
    if summary is None or not len(scene.whole.test_y):
        return replace(answer, summary=summary)
    if scene.task.has_targets and frame.field is not None:
        return replace(
            answer, summary=summary._replace(test_r_squared=(yield from score_on_tests(scene, frame.field.model)))
        )
    if frame.vote and frame.is_of_whole and (matrix := frame.vote.confusion(tests=True)) is not None:
        test_errors = int(matrix.sum() - matrix.trace())
    else:
        assert frame.field is not None
        test_errors = Errors.of((yield from values_at_tests(scene, frame.field.model)), scene.test_y).total
    return replace(answer, summary=summary._replace(test_errors=test_errors))


def too_few(scene: Scene) -> str:
    return tr("There is no point to fit.") if scene.task.has_targets else tr("A boundary needs both classes.")


def no_optimum(status: Status | None, task: Task) -> str:
    if status is Status.NOT_SEPARABLE and task.has_targets:
        return tr("No optimum: no tube this narrow holds the points.")
    if status is Status.NOT_SEPARABLE:
        return tr("No optimum: the classes cannot be separated.")
    if status is Status.TOO_LARGE:
        return tr("No optimum: the numbers are too large.")
    if status is Status.BAD_KERNEL:
        return tr("No optimum: the typed kernel does not suit these points.")
    return tr("No optimum: the solver stopped early.")


def degrees_between(first: Summary, second: Summary) -> float | None:
    if first.normal is None or second.normal is None or len(first.normal) != len(second.normal):
        return None
    ours, theirs = (each / np.abs(each).max() for each in (first.normal, second.normal))
    ours, theirs = ours / np.linalg.norm(ours), theirs / np.linalg.norm(theirs)
    return math.degrees(2 * math.atan2(np.linalg.norm(ours - theirs), np.linalg.norm(ours + theirs)))
