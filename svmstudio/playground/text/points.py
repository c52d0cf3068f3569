"""Describe what one point is to the solution."""

import numpy as np

from svmstudio.core.arrays import finish
from svmstudio.core.data.labels import LABELS
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.rational import ExactModel
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.core.tasks.classification import is_wrong
from svmstudio.language import short, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.fractions import as_fractions
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.tasks import WORDS, alpha_symbol, bound_text
from svmstudio.playground.text.units import place_text

MAX_SOURCE = 32  # characters of a file's name


def role(model: Model, row: int) -> str:
    if not model.problem.present[row]:
        return tr("Absent, with weight 0")
    excess, blur = float(model.margins[row]) - model.problem.level, model.resolution
    place = 0 if model.misclassified[row] else 1 + (excess >= -blur) + (excess > blur)
    return tr(
        WORDS[model.problem.task].roles["bound" if model.bound[row] else "free" if model.free[row] else "idle"][place]
    )


def short_role(model: Model, row: int) -> str:
    if not model.problem.present[row]:
        return tr("Absent")
    if model.misclassified[row]:
        return tr(WORDS[model.problem.task].wrong)
    return tr("Bound SV") if model.bound[row] else tr("Free SV") if model.free[row] else tr("Non-SV")


def tested_role(value: float, sign: float) -> str:
    return tr("Test, wrong") if is_wrong(np.array(value), np.array(sign)) else tr("Test, right")


def whereabouts(scene: Scene, row: int) -> str:
    """Return its name and its line in the file, if it has them."""
    ids = scene.all_ids[[row]]
    if scene.file_rows is None or not (line := scene.file_rows.lines_of(ids)[0]):
        return ""
    source = scene.test_source if row >= len(scene.y) and scene.test_source else scene.source_title
    place = tr("line {line} of {source}", line=line, source=short(source, MAX_SOURCE))
    return " · ".join(filter(None, [scene.file_rows.names_of(ids)[0], place]))


def hover_lines(frame: Frame, row: int) -> list[str]:
    """Return a point's heading, then its role and numbers. The row is the whole scene's."""
    scene, machine, model = frame.scene.whole, frame.scene, frame.model
    sign = scene.all_y[row]
    of_class = [] if scene.task.has_targets else [scene.class_title(sign)]
    heading = " · ".join([f"#{scene.number(row)}", *of_class, f"({place_text(scene, scene.all_X[row], 6)})"])
    if (weight := scene.weights_of(scene.all_ids[[row]])[0]) != 1:
        heading = tr("{point} · weight {weight}", point=heading, weight=number(weight))
    headings = [heading, *filter(None, [whereabouts(scene, row)])]
    if frame.vote and frame.vote.predicted is not None and (winner := frame.vote.predicted[row]) >= 0:
        headings.append(tr("The vote gives it to {name}.", name=scene.class_title(LABELS[winner])))
    if not len(own := machine.all_rows(scene.all_ids[[row]])):
        return [*headings, tr("It has no part in the machine in focus.")]
    if row >= len(scene.y):
        return [*headings, *_about_test_point(model, scene, row, machine.all_y[own[0]])]
    return [*headings, *(_about_point(model, as_fractions(frame), int(own[0])) if model else [])]


def _about_test_point(model: Model | None, scene: Scene, row: int, sign: float) -> list[str]:
    if model is None:
        return [tr("A test point, which is never trained on.")]
    values = finish(model.values_at(scene.training.scaled(scene.raw_test_inputs[[row - len(scene.y)]])))
    if model.problem.task.has_targets:
        return [tr("A test point, which is never trained on."), f"t − f = {number(scene.all_X[row, 1] - values[0])}"]
    wrong = is_wrong(values, np.array([sign]))[0]
    verdict = tr("A test point, on the wrong side.") if wrong else tr("A test point, on its own side.")
    return [verdict, f"y·f = {number(sign * values[0])}"]


def _about_point(model: Model, exact: ExactModel | None, row: int) -> list[str]:
    numbers = exact or model
    slack = numbers.paid_slack[row]
    if slack and not model.problem.hard:
        sentence = tr("{role}, so it pays slack {slack}.", role=role(model, row), slack=number(slack))
    elif model.alpha[row] == 0 and model.converged:
        sentence = tr("{role}, so it is a non-support vector.", role=role(model, row))
    else:
        sentence = tr("{role}.", role=role(model, row))
    alpha = bound_text(model.problem, numbers.alpha[row]) if model.bound[row] else number(numbers.alpha[row])
    if isinstance(model, TubeModel):
        return [
            sentence,
            f"{alpha_symbol(model, row)} = {alpha}    t − f = {number(model.residuals[row])}    ξ = {number(slack)}",
        ]
    return [sentence, f"α = {alpha}    y·f = {number(numbers.margins[row])}    ξ = {number(slack)}"]
