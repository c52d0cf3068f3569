"""What the card over the canvas says: a point's pull, and how the solution compares with others. It is plain text."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Indices
from svmstudio.core.model import Model
from svmstudio.core.solver import Status
from svmstudio.playground.frame import Frame
from svmstudio.playground.scene import Scene
from svmstudio.playground.what_if import WhatIf
from svmstudio.playground.words import count, number

NO_OPTIMUM = {
    Status.NOT_SEPARABLE: "the classes cannot be separated",
    Status.TOO_LARGE: "the numbers are too large",
    Status.STOPPED_EARLY: "the solver stopped early",
}


class Note(NamedTuple):
    title: str
    text: str
    ink: str = "ink"  # the title's colour, as a field of the theme
    share: float | None = None  # how much of a bar to fill


def pull(scene: Scene, model: Model, row: int) -> Note:
    alpha, C, slack = model.alpha[row], model.problem.C, model.slack[row]
    if model.problem.hard:
        amount, share = number(alpha), None
    else:
        amount, share = f"C = {number(C)}" if model.bound[row] else f"{number(alpha)} of {number(C)}", alpha / C
    if not model.converged:
        text = "So far: this is not the optimum."
    elif alpha == 0:
        text = "Its margin is met, so it has no pull on the boundary."
    elif model.problem.hard:
        text = f"It bears {number(200 * alpha / model.alpha.sum())}% of its class's pull. A hard margin sets no cap."
    elif model.free[row]:
        text = "It is on its margin, and pulls just enough to stay there: less than the cap C."
    elif slack > model.resolution and model.problem.kernel.order is None:
        text = f"It pays slack ξ = {number(slack)}. α cannot pass C, and this kernel is bounded, so its effect is too."
    elif slack > model.resolution:
        text = f"It pays slack ξ = {number(slack)}. α cannot pass C, but distance is a lever: its harm can grow."
    else:
        text = "It is on its margin, and pulls as hard as the cap C allows."
    return Note(f"#{scene.number(row)} pulls with α = {amount}", text, "accent", share)


def angle(first: Model, second: Model) -> float | None:
    """The degrees between the normals of two straight boundaries."""
    if any(model.problem.kernel.order != 1 or model.flat for model in (first, second)):
        return None
    turn = math.atan2(*first.gradient) - math.atan2(*second.gradient)
    return abs(math.degrees(math.remainder(turn, math.tau)))


def changes(old: Model, new: Model) -> str:
    def change(before: float | None, after: float | None) -> str:
        return f"{number(before)} → {number(after)}" if number(before) != number(after) else f"still {number(after)}"

    shape = [] if old.margin is None and new.margin is None else [f"margin {change(old.margin, new.margin)}"]
    if (degrees := angle(old, new)) is not None:
        shape.append(f"turned {number(round(degrees, 1))}°" if degrees >= 0.05 else "not turned")
    counts = [
        f"support vectors {change(len(old.support), len(new.support))}",
        f"errors {change(old.misclassified.sum(), new.misclassified.sum())}",
    ]
    return "\n".join(", ".join(line).capitalize() for line in (shape, counts) if line)


def since_pin(frame: Frame, pinned: Model) -> Note:
    if frame.model is not None:
        title = "Since the pin" if frame.model.converged else "Since the pin, so far"
        return Note(title, changes(pinned, frame.model), "muted")
    before = "" if pinned.margin is None else f"The margin was {number(pinned.margin)}. "
    now = NO_OPTIMUM.get(frame.status) if frame.status else None
    return Note("Since the pin", f"{before}Now {now or 'there is no boundary'}.", "muted")


def absentees(scene: Scene, rows: Indices) -> str:
    return f"#{scene.number(rows[0])}" if len(rows) == 1 else count(len(rows), "point")


def what_if(frame: Frame, rows: Indices, answer: WhatIf | None) -> Note:
    if not len(rows):
        return Note("What if a point were gone?", "Select one or more to see the boundary without them.", "extra")
    old = frame.run.solution if frame.run else None
    if not frame.scene.solvable or (answer and answer.run is None):
        text = "A boundary needs both classes."
    elif answer is None or answer.run is None or answer.run.outcome is None:
        text = "Solving…"
    elif answer.field is None:
        text = f"No optimum: {NO_OPTIMUM[answer.run.outcome.status]}."
    elif old is None or not old.converged:
        new = answer.field.model
        text = "There is an optimum" + ("." if new.margin is None else f", with margin {number(new.margin)}.")
    elif _same_values(old, answer.field.model, rows):
        why = "" if old.alpha[rows].any() else ": only support vectors matter"
        text = f"The boundary stays where it is{why}."
    else:
        text = changes(old, answer.field.model)
    return Note(f"Without {absentees(frame.scene, rows)}", text, "extra")


def _same_values(old: Model, new: Model, gone: Indices) -> bool:
    same_f = np.abs(np.delete(old.values, gone) - new.values).max() <= 10 * old.resolution
    return bool(same_f) and number(old.margin) == number(new.margin)


def accuracy(frame: Frame, errors: int | None) -> Note:
    tests, model = len(frame.scene.test_y), frame.model
    if model is None or errors is None:
        return Note(count(tests, "test point"), "No boundary to test." if model is None else "Testing…")
    title = f"Test accuracy {_percent(tests - errors, tests)}{'' if model.converged else ' so far'}"
    training = _percent(len(model.y) - int(model.misclassified.sum()), len(model.y))
    return Note(title, f"{errors:,} of {tests:,} wrong. In training: {training}.")


def _percent(part: int, whole: int) -> str:
    """100% means every one."""
    return f"{number(100 if part == whole else min(100 * part / whole, 99.9))}%"
