"""The live values that a caption can quote, as {margin} or {alpha 2}. Captions are data: names are only looked up."""

import math
import re
from collections.abc import Callable

import numpy as np

from svmstudio.core.model import Model
from svmstudio.playground import words
from svmstudio.playground.frame import Frame
from svmstudio.playground.scene import Scene

Reading = int | float | str | None  # None when the frame has no such value

HIDDEN = "?"
_PLACEHOLDER = re.compile(r"\$[^$]+\$|(?<![_^])\{(\w+(?: \d{1,9})?)\}")  # formulas, x_{i} and x^{2} are passed over


def _features(scene: Scene) -> Reading:
    kernel = scene.settings.active_kernel
    if kernel.terms is not None:
        return int(np.count_nonzero(kernel.terms))
    return math.inf if kernel.family.mercer else None


def _rounded(model: Model, value: float) -> float:
    """Zero for what only the solver's tolerance keeps from being zero."""
    return float(value) if abs(value) > model.resolution else 0.0


def _weights(model: Model) -> Reading:
    return None if model.shown_w is None else f"({', '.join(map(words.number, model.shown_w))})"


def _end_of_b(model: Model, side: int) -> float:
    return _rounded(model, model.b + side * max(model.review.b_at_most - model.review.b_at_least, 0) / 2)


def _functional(model: Model, row: int) -> float:
    return _rounded(model, model.y[row] * model.values[row])


OF_SCENE: dict[str, Callable[[Scene], Reading]] = {
    "points": lambda scene: len(scene.y),
    "mode": lambda scene: scene.settings.mode,
    "kernel": lambda scene: scene.settings.active_kernel.name,
    "C": lambda scene: float(scene.settings.active_C),
    "gamma": lambda scene: float(scene.settings.gamma),
    "degree": lambda scene: scene.settings.degree,
    "features": _features,
}
OF_RUN: dict[str, Callable[[Frame], Reading]] = {
    "update": lambda frame: frame.position,
    "updates": lambda frame: frame.total,
}
OF_MODEL: dict[str, Callable[[Model], Reading]] = {
    "w": _weights,
    "b": lambda model: model.shown_b,
    "lowest_b": lambda model: _end_of_b(model, -1),
    "highest_b": lambda model: _end_of_b(model, 1),
    "f": lambda model: words.formula(model).splitlines()[0],
    "norm": lambda model: model.norm,
    "margin": lambda model: model.margin,
    "norm_cost": lambda model: None if model.norm is None else model.norm**2 / 2,
    "total_slack": lambda model: float(model.slack[model.slack > model.resolution].sum()),
    "primal": lambda model: model.primal,
    "dual": lambda model: model.dual,
    "violation": lambda model: _rounded(model, model.review.violation),
    "support": lambda model: len(model.support),
    "free": lambda model: int(model.free.sum()),
    "bound": lambda model: int(model.bound.sum()),
    "idle": lambda model: len(model.y) - len(model.support),
    "errors": lambda model: int(model.misclassified.sum()),
}
OF_POINT: dict[str, Callable[[Model, int], Reading]] = {
    "alpha": lambda model, row: float(model.alpha[row]),
    "mu": lambda model, row: None if model.problem.hard else float(model.problem.C - model.alpha[row]),
    "slack": lambda model, row: _rounded(model, model.slack[row]),
    "functional": _functional,
    "geometric": lambda model, row: _functional(model, row) / model.norm if model.norm else None,
}


def read(name: str, frame: Frame) -> Reading:
    """The value called `name`, such as "margin" or "alpha 2". Raises KeyError if there is no such name."""
    model = frame.model
    key, _, number = name.partition(" ")
    if number.isdecimal():
        of_point, row = OF_POINT[key], frame.scene.row_of(int(number))
        return of_point(model, row) if model and row is not None else None
    if name in OF_SCENE:
        return OF_SCENE[name](frame.scene)
    if name in OF_RUN:
        return OF_RUN[name](frame)
    of_model = OF_MODEL[name]
    return of_model(model) if model else None


def fill(caption: str, frame: Frame, hidden: bool = False) -> str:
    """The caption with its placeholders filled in. Braces around anything else stay as they were typed."""

    def value(found: re.Match[str]) -> str:
        try:
            reading = read(found[1] or "", frame)
        except KeyError:
            return found[0]
        if hidden and found[1] not in OF_SCENE:
            return HIDDEN
        if isinstance(reading, str):
            return reading
        return f"{reading:,}" if isinstance(reading, int) else words.number(reading)

    return _PLACEHOLDER.sub(value, caption)
