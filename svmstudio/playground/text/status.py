"""The status line gives the state of the run in a sentence, and the way out of it."""

import math
from enum import Enum
from typing import NamedTuple

from svmstudio.core.arrays import Indices
from svmstudio.core.compiled import switch
from svmstudio.core.compiled.optimality import VISIBLE
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.run import Run
from svmstudio.core.solver.outcome import Status
from svmstudio.language import joined, marked, short, tr, tr_count
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.phase import Phase
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.tasks import WORDS

QUICK_UNCOMPILED = 1_000  # points
STILL_COMPILING = marked("It will be quicker once the solver has been compiled.")
UNEQUAL_SPREADS = 10  # one column's spread over the other's, from which the narrow one hardly counts
HUGE_GAMMA = 100  # times the default, past which γ is the likelier cause of trouble


class WayOut(Enum):
    """A sentence may offer one of these actions. The value is the button's text."""

    SAMPLE = marked("Load a sample")
    OUTLIERS = marked("One-class SVM")
    USUAL_KERNEL = marked("Use the RBF kernel")
    REVEAL = marked("Reveal")
    ALLOW_SLACK = marked("Allow slack (Soft)")
    BALANCE = marked("Balance")
    RESTORE_WEIGHTS = marked("Reset the weights")
    KERNEL = marked("Try a kernel")
    STANDARDISE = marked("Standardise")
    DEFAULT_GAMMA = marked("Reset γ")
    LOWER_C = marked("Lower C")
    ALLOW_JOINT = marked("Allow joint steps")
    RESTART = marked("Try again")
    CANCEL = marked("Cancel")


class Sentence(NamedTuple):
    text: str
    way_out: WayOut | None = None
    warning: bool = False


def status(frame: Frame) -> Sentence:
    sentence = _state(frame)
    if switch.is_loaded or len(frame.scene.whole.y) <= QUICK_UNCOMPILED:
        return sentence
    if switch.obstacle or frame.phase is Phase.SOLVING:
        return sentence._replace(text=joined(sentence.text, tr(switch.obstacle or STILL_COMPILING)))
    return sentence


def _state(frame: Frame) -> Sentence:
    scene = frame.scene
    if scene.task.has_targets and not scene.solvable:
        return Sentence(tr("No points to fit. Click the canvas to add one: across is its input, and up its target."))
    if not len(scene.y):
        text = tr("No points yet. Click the canvas to add one, or right-click for the other class.")
        return Sentence(text, WayOut.SAMPLE)
    if not scene.solvable and scene.y.min() < scene.y.max():
        return Sentence(tr("Every point of one class has weight 0, so none of it is left."), WayOut.RESTORE_WEIGHTS)
    if not scene.solvable:
        text = tr("One class only. Right-click to add a point of the other, or look for this one's outliers.")
        return Sentence(text, WayOut.OUTLIERS if scene.present_classes else WayOut.RESTORE_WEIGHTS)
    if frame.hidden:
        question = tr("The solution is hidden. Where would you draw the boundary?")
        is_asked = scene.is_plane and frame.position == frame.total  # a paused run poses another question
        return Sentence(question if is_asked else tr("The solution is hidden."), WayOut.REVEAL)
    if frame.run is None:
        return Sentence(tr("The solver is at work."))
    if frame.status is None:
        return _under_way(frame, frame.run)
    if frame.status is Status.CONVERGED:
        return _converged(frame, frame.run)
    return _without_optimum(frame)


def why_no_solution(frame: Frame) -> str:
    """Return a sentence for a view that has nothing to show, or "" when the frame has a model."""
    if frame.model is not None:
        return ""
    if frame.run is not None and frame.status is None:
        return tr("At this update the numbers are too large to show.") if frame.total else tr("The solver is at work.")
    return status(frame).text


def place_on_timeline(frame: Frame) -> str:
    if frame.run is not None and frame.run.repaired and frame.position == 0:
        return tr("warm start, 0 of {total:,}", total=frame.total)
    if len(frame.lit) > 2:
        return tr("joint step {position:,} of {total:,}", position=frame.position, total=frame.total)
    return tr("update {position:,} of {total:,}", position=frame.position, total=frame.total)


def skipped_rows(scene: Scene) -> str:
    count = scene.skipped_rows
    return tr_count("Skipped {count} row with a missing value.", "Skipped {count} rows with a missing value.", count)


def _under_way(frame: Frame, run: Run) -> Sentence:
    if frame.phase is Phase.CANCELLING:
        return Sentence(tr("Cancelled. Working out the boundary that it had reached."))
    way_out = WayOut.CANCEL if run.outcome is None else None
    if frame.model is not None and frame.position == 0:
        return Sentence(_at_the_start(run, frame.playing), way_out)
    parts = [tr("Running.") if frame.playing else tr("Paused.")]
    if len(frame.lit) > 2:
        parts.append(tr("Joint step: {count} multipliers moved together.", count=len(frame.lit)))
    if frame.model is not None:
        parts.append(_distance_to_go(frame.model))
    return Sentence(joined(*parts), way_out)


def _at_the_start(run: Run, playing: bool) -> str:
    if not run.warm:
        words = WORDS[run.problem.task]
        return tr(words.running_from_start if playing else words.paused_at_start)
    if not run.repaired:
        return tr("Running, from the last multipliers.") if playing else tr("Paused, from the last multipliers.")
    if playing:
        return tr("Running, from the last multipliers made feasible.")
    return tr("Paused, from the last multipliers made feasible.")


def _distance_to_go(model: Model) -> str:
    if model.primal is None:
        return tr("The largest KKT violation is {violation}.", violation=number(model.optimality.violation))
    if math.isinf(model.primal) and model.problem.task.has_targets:
        return tr("A point is still outside the tube.")
    if math.isinf(model.primal):
        return tr("A point is still on the wrong side.")
    return tr("The duality gap is {gap}%.", gap=number(100 * model.optimality.gap))


def _without_optimum(frame: Frame) -> Sentence:
    scene = frame.scene
    way_out = WayOut.STANDARDISE if scene.scaling is None else WayOut.LOWER_C
    if frame.witness is not None:
        return Sentence(_not_separable(scene, frame.witness), WayOut.ALLOW_SLACK, warning=True)
    if frame.status is Status.BAD_KERNEL and frame.run is not None:
        way_out = WayOut.USUAL_KERNEL if frame.run.problem.verdict.fault else WayOut.ALLOW_SLACK
        return Sentence(tr("No answer, because {cause}.", cause=frame.run.problem.fault), way_out, warning=True)
    if frame.status is Status.FAILED:
        return Sentence(tr("The solver failed, so there is no answer."), WayOut.RESTART, warning=True)
    if frame.status is Status.TOO_LARGE and _gamma_is_huge(scene):
        return Sentence(tr("The numbers are too large for this kernel at this γ."), WayOut.DEFAULT_GAMMA, warning=True)
    if frame.status is Status.TOO_LARGE:
        text = tr("The numbers are too large for this kernel. Standardise the data, or lower C or the degree.")
        return Sentence(text, way_out, warning=True)
    if frame.status is Status.CANCELLED:
        text = tr_count(
            "Stopped early at your request, after {count} update, so this is not the optimum.",
            "Stopped early at your request, after {count} updates, so this is not the optimum.",
            frame.total,
        )
    else:
        text = tr_count(
            "Stopped early after {count} update, so this is not the optimum.",
            "Stopped early after {count} updates, so this is not the optimum.",
            frame.total,
        )
    return Sentence(text, WayOut.ALLOW_JOINT if scene.settings.pairs_only else way_out, warning=True)


def _not_separable(scene: Scene, witness: Indices) -> str:
    points = scene.training.points[witness]
    if scene.task.has_targets:
        return tr("No tube this narrow holds the {count} marked points. Widen it, or allow slack.", count=len(points))
    if (points == points[0]).all():
        return tr("Not separable: one location has both labels, and no kernel can part them.")
    if scene.features:
        return tr("Not separable: with this kernel, no hyperplane parts the {count} marked points.", count=len(points))
    if scene.settings.active_kernel.straight:
        return tr("Not separable: no line can part the {count} marked points.", count=len(points))
    return tr("Not separable: no curve of this kernel can part the {count} marked points.", count=len(points))


def _converged(frame: Frame, run: Run) -> Sentence:
    scene = frame.scene
    assert frame.model is not None
    if frame.model.flat and _gamma_is_huge(scene):
        return Sentence(
            tr("The result is w = 0: γ is so large that the kernel no longer varies."), WayOut.DEFAULT_GAMMA
        )
    if advice := unequal_scales(scene):
        return Sentence(joined(_how_it_converged(run, frame.total), advice), WayOut.STANDARDISE)
    if (missed := frame.model.never_predicted) and (_is_outweighed(frame.model, missed) or not frame.model.flat):
        text = marked("{name} is never predicted: all of its points are misclassified.")
        if scene.part is not None:
            text = marked("This machine never chooses {name}: all of its points are on the wrong side.")
        can_balance = _is_outweighed(frame.model, missed) and not scene.whole.is_balanced
        name = short(scene.class_title(missed))
        return Sentence(tr(text, name=name), WayOut.BALANCE if can_balance else None, warning=True)
    if frame.model.flat:
        if scene.task.has_targets and not len(frame.model.support):
            return Sentence(tr("Every point fits in a level tube, so w = 0 and there is no support vector."))
        way_out = None if scene.task.has_margins else WayOut.USUAL_KERNEL
        return Sentence(tr(WORDS[scene.task].flat), way_out if scene.settings.mode == "kernel" else WayOut.KERNEL)
    return Sentence(_how_it_converged(run, frame.total))


def _is_outweighed(model: Model, sign: float) -> bool:
    upper_bounds = model.problem.upper_bounds
    return bool(upper_bounds[model.y == sign].sum() < (1 - VISIBLE) * upper_bounds[model.y != sign].sum())


def _how_it_converged(run: Run, updates: int) -> str:
    if not run.problem.mercer:
        return tr_count(
            "Stationary after {count} update. Not a Mercer kernel, so there may be better points.",
            "Stationary after {count} updates. Not a Mercer kernel, so there may be better points.",
            updates,
        )
    if run.repaired:
        return tr_count(
            "Converged after {count} update from a warm start.",
            "Converged after {count} updates from a warm start.",
            updates,
        )
    if run.warm and not updates:
        return tr("No update needed: the boundary is still the optimum.")
    return tr_count("Converged after {count} update.", "Converged after {count} updates.", updates)


def _gamma_is_huge(scene: Scene) -> bool:
    kernel = scene.settings.active_kernel
    unbounded = "gamma" in kernel.family.parameters and not (kernel.family.radial or kernel.family.typed)
    return unbounded and kernel.gamma > HUGE_GAMMA * scene.default_gamma


def unequal_scales(scene: Scene) -> str:
    is_few = len(scene.y) <= 4 and not scene.file_rows  # which are often in a row by chance
    if scene.scaling is not None or is_few or len(scene.input_names) < 2:
        return ""
    X = scene.data.of_present(scene.training.X)
    spreads = [float(column.std()) if len(X) else 0.0 for column in X[:: len(X) // 2_000 + 1].T]
    ranked = sorted(zip(spreads, scene.input_names, strict=True))
    (narrow, lost), (wide, winner) = ranked[(len(ranked) - 1) // 2], ranked[-1]
    if not 0 < UNEQUAL_SPREADS * narrow < wide:
        return ""
    text = marked("{wide} drowns {narrow}: it spreads {times} times as far.")
    return tr(text, wide=short(winner, 20), narrow=short(lost, 20), times=number(float(f"{wide / narrow:.2g}")))
