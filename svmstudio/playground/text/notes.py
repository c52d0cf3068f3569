"""Write the plain text of the card over the canvas: a point's multiplier, and how the solution compares with others."""

from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Indices
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.rational import ExactModel
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.core.tasks.classification import Errors
from svmstudio.language import marked, short, tr, tr_count
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.compared import Summary, degrees_between, no_optimum, too_few
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.solving.what_if import WhatIf
from svmstudio.playground.text.numbers import Number, number, percent
from svmstudio.playground.text.result import errors_by_class
from svmstudio.playground.text.tasks import alpha_symbol, bound_symbol, bound_text

UNTURNED = 0.05  # degrees, which would be shown as 0


class Note(NamedTuple):
    title: str
    text: str
    ink: str = "ink"  # the title's colour, as a field of the theme
    share: float | None = None  # how much of a bar to fill
    table: tuple[tuple[str, ...], ...] = ()  # between the title and the text: a name and its values on each line
    inks: tuple[str, ...] = ()  # of the table's lines, likewise


def multiplier(scene: Scene, model: Model, exact: ExactModel | None, row: int) -> Note:
    numbers = exact or model
    alpha, cap, symbol = numbers.alpha[row], numbers.problem.upper_bounds[row], alpha_symbol(model, row)
    if not cap:
        return Note(tr("#{point} has weight 0", point=scene.number(row)), tr("It counts as absent."), "accent")
    if model.bound[row] or model.problem.hard:
        value = bound_text(model.problem, cap) if model.bound[row] else number(alpha)
        title = tr("#{point} has the multiplier {alpha}", point=scene.number(row), alpha=f"{symbol} = {value}")
    else:
        values = {"point": scene.number(row), "alpha": f"{symbol} = {number(alpha)}", "cap": number(cap)}
        title = tr("#{point} has the multiplier {alpha} of {cap}", **values)
    return Note(
        title,
        _why_so_large(model, numbers.paid_slack[row], row),
        "accent",
        None if model.problem.hard else float(alpha / cap),
    )


def _why_so_large(model: Model, slack: Number, row: int) -> str:
    alpha, C = model.alpha[row], bound_symbol(model.problem)
    if not model.converged:
        return tr("So far: this is not the optimum.")
    if model.problem.task.has_targets:
        return _why_in_regression(model, slack, row)
    if alpha == 0:
        return tr("It is a non-support vector, so it does not affect the boundary.")
    if model.problem.hard:
        share = number(100 * alpha / (model.alpha.sum() / 2))
        return tr("It has {share}% of its class's total α. A hard margin sets no cap.", share=share)
    if model.free[row]:
        return tr("It is on its margin boundary, with α below the cap {C}.", C=C)
    if not slack:
        return tr("It is on its margin boundary, with α at the cap {C}.", C=C)
    if model.problem.kernel.family.typed or not model.problem.task.has_margins:
        text = marked("It has slack ξ = {slack}, so α is at the cap {C}.")
    elif model.problem.kernel.order is None:
        text = marked("It has slack ξ = {slack}. α cannot pass {C}, and this kernel is bounded, so its effect is too.")
    else:
        text = marked("It has slack ξ = {slack}. α cannot pass {C}, but its effect grows with its distance.")
    return tr(text, slack=number(slack), C=C)


def _why_in_regression(model: Model, slack: Number, row: int) -> str:
    if slack:
        text = marked(
            "It is ξ = {slack} outside the tube. Its multiplier is at the cap, so going further changes nothing."
        )
        return tr(text, slack=number(slack))
    return tr("It is on the tube's edge.") if model.alpha[row] else tr("It is in the tube, so it does not affect f.")


def changes(old: Model, new: Model) -> str:
    support, errors = _change(len(old.support), len(new.support)), _change(old.errors, new.errors)
    counts = tr("Support vectors {support}, errors {errors}", support=support, errors=errors)
    if isinstance(old, TubeModel) and isinstance(new, TubeModel):
        text = marked("R² {score}, support vectors {support}, outside the tube {errors}")
        return tr(text, score=_change(old.r_squared, new.r_squared), support=support, errors=errors)
    if old.margin is None and new.margin is None:
        return counts
    margin, degrees = _change(old.margin, new.margin), degrees_between(Summary.of(old), Summary.of(new))
    if degrees is None:
        shape = tr("Margin width {margin}", margin=margin)
    elif degrees < UNTURNED:
        shape = tr("Margin width {margin}, not turned", margin=margin)
    else:
        shape = tr("Margin width {margin}, turned {degrees}°", margin=margin, degrees=number(round(degrees, 1)))
    return f"{shape}\n{counts}"


def _change(before: float | None, after: float | None) -> str:
    if number(before) == number(after):
        return tr("still {value}", value=number(after))
    return f"{number(before)} → {number(after)}"


def what_if_label(scene: Scene, rows: Indices) -> str:
    if len(rows) == 1:
        return tr("without #{point}", point=scene.number(rows[0]))
    return tr("without {count:,} points", count=len(rows))


def what_if(frame: Frame, rows: Indices, answer: WhatIf | None) -> Note:
    if not len(rows) and answer and answer.added:
        title = tr("With a new point of {name} here", name=short(frame.scene.class_title(answer.added[1])))
        title = tr("With a new point here") if frame.scene.task.has_targets else title
        return Note(title, _what_follows(frame, rows, answer), "extra")
    if not len(rows):
        text = tr("Point at a place to preview a click. Select one or more points to see the boundary without them.")
        text = tr("Select one or more points to see what changes without them.") if frame.scene.features else text
        return Note(tr("What if?"), text, "extra")
    if len(rows) == 1:
        title = tr("Without #{point}", point=frame.scene.number(rows[0]))
    else:
        title = tr("Without {count:,} points", count=len(rows))
    return Note(title, _what_follows(frame, rows, answer), "extra")


def _what_follows(frame: Frame, rows: Indices, answer: WhatIf | None) -> str:
    if answer.run is None if answer else not frame.scene.solvable:
        return too_few(frame.scene)
    if answer is None or answer.run is None or answer.run.outcome is None:
        return tr("Solving…")
    if answer.field is None:
        return no_optimum(answer.run.status, frame.scene.task)
    old, new = frame.optimum, answer.field.model
    if old is None and new.margin is None:
        return tr("There is an optimum.")
    if old is None:
        return tr("There is an optimum, with margin width {margin}.", margin=number(new.margin))
    if not _same_values(old, new, rows):
        return changes(old, new)
    if frame.scene.task.has_targets:
        return tr("f stays as it is.")
    if answer.added:
        return tr("The boundary stays where it is: that place is behind its margin boundary.")
    if old.alpha[rows].any():
        return tr("The boundary stays where it is.")
    return tr("The boundary stays where it is: only support vectors matter.")


def _same_values(old: Model, new: Model, gone: Indices) -> bool:
    kept = np.delete(old.values, gone)
    difference = np.abs(kept - new.values[: len(kept)]).max()
    return bool(difference <= 10 * old.resolution) and number(old.margin) == number(new.margin)  # both runs' error


def accuracy(frame: Frame, errors: Errors | float | None) -> Note:
    scene, model = frame.scene, frame.model
    tests = len(scene.test_y)
    if model is None or errors is None:
        title = tr_count("{count} test point", "{count} test points", tests)
        return Note(title, tr("No boundary to test.") if model is None else tr("Testing…"))
    if not isinstance(errors, Errors):
        assert isinstance(model, TubeModel)
        text = tr("In training: {score}.", score=number(model.r_squared))
        return Note(tr("R² on the test points: {score}", score=number(errors)), text)
    if not model.problem.task.has_labels:
        text = tr(
            "{errors:,} of {tests:,}. In training: {training}.",
            errors=errors.total,
            tests=tests,
            training=percent(model.errors, model.problem.data.size),
        )
        return Note(tr("{share} of the test points lie outside", share=percent(errors.total, tests)), text)
    title = marked("Test accuracy {share}") if model.converged else marked("Test accuracy {share} so far")
    values = {
        "errors": errors.total,
        "tests": tests,
        "training": percent(model.problem.data.size - model.errors, model.problem.data.size),
    }
    lines = [tr("{errors:,} of {tests:,} wrong. In training: {training}.", **values)]
    for name, wrong in errors_by_class(scene, scene.test_y, errors):
        lines.append(tr("{name}: {wrong} wrong", name=name, wrong=wrong))
    return Note(tr(title, share=percent(tests - errors.total, tests)), "\n".join(lines))
