"""What the window says: about the run, about a point, and about the result. All of it is plain text."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.core.model import Model
from svmstudio.core.solver import Status
from svmstudio.playground.frame import Frame
from svmstudio.playground.scene import Scene

SLIVER = 30  # one column's spread over the other's, from which the picture is hard to read


def number(value: float | None, digits: int = 3) -> str:
    if value is None or math.isnan(value):
        return "—"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    text = f"{value:,.0f}" if 10**digits - 0.5 <= abs(value) < 1e7 else f"{value + 0.0:.{digits}g}"
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


class Sentence(NamedTuple):
    text: str
    way_out: str | None = None  # the name of the command that helps
    warning: bool = False


def status(frame: Frame, hidden: bool = False) -> Sentence:
    scene, model = frame.scene, frame.model
    if not len(scene.y):
        return Sentence("No points yet. Click the canvas to add one, or right-click for the other class.", "sample")
    if not scene.solvable:
        return Sentence("One class only. A boundary needs both: add a point of the other class.", "other_class")
    if frame.run is None:
        return Sentence("Preparing the solver, which is slow only the first time. You can keep editing.")
    if hidden:
        return Sentence("The solution is hidden. Where would you draw the boundary?", "reveal")
    if frame.status is None:
        return _under_way(frame)
    if frame.status is Status.NOT_SEPARABLE:
        return _not_separable(frame)
    rescale = "standardise" if scene.scaling is None else None
    if model is None and frame.status is Status.STOPPED_EARLY:
        return Sentence("The solver failed, so there is no answer.", "restart", warning=True)
    if model is None:
        if _gamma_is_huge(scene):
            return Sentence("The numbers are too large for this kernel at this γ.", "default_gamma", warning=True)
        text = "The numbers are too large for this kernel. Standardise the data, or lower C or the degree."
        return Sentence(text, rescale or "lower_C", warning=True)
    if frame.status is Status.STOPPED_EARLY:
        text = f"Stopped early after {count(frame.total, 'update')}, so this is not the optimum."
        return Sentence(text, "allow_joint" if scene.settings.pairs_only else rescale or "lower_C", warning=True)
    if model.flat and _gamma_is_huge(scene):
        return Sentence("The result is w = 0: γ is so large that the kernel no longer varies.", "default_gamma")
    if model.flat:
        way_out = None if scene.settings.mode == "kernel" else "kernel"
        return Sentence("The best answer is w = 0: no boundary does better than having none.", way_out)
    if rescale and _is_sliver(scene):
        return Sentence(
            f"{_converged(frame)} The columns' spreads differ so much that the picture is a sliver.", rescale
        )
    return Sentence(_converged(frame))


def _under_way(frame: Frame) -> Sentence:
    assert frame.run is not None
    if frame.run.cancelled and frame.run.outcome is None:
        return Sentence("Cancelled. Working out the boundary that it had reached.")
    verb, way_out = "Running" if frame.playing else "Paused", "cancel" if frame.run.outcome is None else None
    if frame.model is None:
        return Sentence(f"{verb}.", way_out)
    if frame.position == 0:
        start = "after one repair of the last multipliers" if frame.run.repaired else "from the last multipliers"
        return Sentence(f"{verb}, {start if frame.run.warm else 'from α = 0'}.", way_out)
    review, size = frame.model.review, len(frame.lit)
    joint = f" Joint step: {size} multipliers moved together." if size > 2 else ""
    if frame.model.primal is None:
        return Sentence(f"{verb}. The largest KKT violation is {number(review.violation)}.", way_out)
    if math.isinf(review.primal):
        return Sentence(f"{verb}.{joint} A point is still on the wrong side.", way_out)
    return Sentence(f"{verb}.{joint} The duality gap is {number(100 * review.gap)}%.", way_out)


def _not_separable(frame: Frame) -> Sentence:
    assert frame.witness is not None
    points = frame.scene.points[frame.witness]
    if (points == points[0]).all():
        why = "one location has both labels, and no kernel can part them"
    elif frame.scene.settings.active_kernel.order == 1:
        why = f"no line can part the {len(points)} marked points"
    else:
        why = f"no curve of this kernel can part the {len(points)} marked points"
    return Sentence(f"Not separable: {why}.", "soft", warning=True)


def _converged(frame: Frame) -> str:
    assert frame.run is not None
    if not frame.run.problem.kernel.family.mercer:
        return f"Stationary after {count(frame.total, 'update')}. Not a Mercer kernel, so there may be better points."
    repair = "one repair and " if frame.run.repaired else ""
    if frame.run.warm and not frame.total and not repair:
        return "No update needed: every point still meets its KKT condition."
    return f"Converged after {repair}{count(frame.total, 'update')}."


def _gamma_is_huge(scene: Scene) -> bool:
    kernel = scene.settings.active_kernel
    return "gamma" in kernel.family.parameters and not kernel.family.radial and kernel.gamma > 100 * scene.default_gamma


def _is_sliver(scene: Scene) -> bool:
    narrow, wide = sorted(float(np.ptp(column)) for column in scene.X.T)
    return len(scene.y) > 4 and 0 < SLIVER * narrow < wide


def role(model: Model, row: int) -> str:
    """What a point is to the solution, in a few words."""
    margin, blur = model.y[row] * model.values[row], model.resolution
    place = (
        "outside the margin" if margin > 1 + blur else "on the margin" if margin >= 1 - blur else "inside the margin"
    )
    place = "on the wrong side" if model.misclassified[row] else place
    if model.alpha[row] == 0:
        return place.capitalize()
    return f"{'Bound' if model.bound[row] else 'Free'} support vector, {place}"


def story(frame: Frame, row: int, hidden: bool = False) -> list[str]:
    """A point's heading, then its role and numbers."""
    scene, model = frame.scene, frame.model
    position = ", ".join(f"{value:.6g}".replace("-", "−") for value in scene.X[row])
    lines = [f"#{scene.number(row)} · {scene.class_title(scene.y[row])} · ({position})"]
    if model is None or hidden:
        return lines
    slack = model.paid_slack[row]
    if slack and not model.problem.hard:
        ending = f", so it pays slack {number(slack)}."
    else:
        ending = ", so it has no pull on the boundary." if model.alpha[row] == 0 and model.converged else "."
    margin = model.y[row] * model.values[row]
    alpha = f"α = {'C = ' if model.bound[row] else ''}{number(model.alpha[row])}"
    return [*lines, role(model, row) + ending, f"{alpha}    y·f = {number(margin)}    ξ = {number(slack)}"]


def results(model: Model) -> dict[str, str]:
    rows = {} if model.margin is None else {"Margin 2/‖w‖": number(model.margin)}
    if model.problem.hard:
        rows["Support vectors"] = f"{len(model.support):,}"
    else:
        rows |= {"Free, 0 < α < C": f"{model.free.sum():,}", "Bound, α = C": f"{model.bound.sum():,}"}
    rows["Misclassified"] = f"{model.misclassified.sum():,} of {len(model.y):,}"
    if model.norm is not None:
        rows["½‖w‖²"] = number(model.norm**2 / 2)
    if not model.problem.hard:
        rows["C·Σξ"] = number(model.problem.C * model.paid_slack.sum())
    return rows


def formula(model: Model) -> str:
    """f written out, and the interval that b may take when no free support vector fixes it."""
    if model.shown_w is None:
        terms = ["Σ αᵢyᵢ K(xᵢ, x)"]
    else:
        names = (
            "".join(_power(axis, power) for axis, power in zip("₁₂", each, strict=True))
            for each in model.problem.kernel.family.features
        )
        terms = [f"{number(weight)}\N{NO-BREAK SPACE}{name}" for weight, name in zip(model.shown_w, names, strict=True)]
    text = "f(x) = " + " + ".join([*terms, number(model.shown_b)]).replace("+ −", "− ")
    play = (model.review.b_at_most - model.review.b_at_least) / 2
    if model.converged and play > model.resolution:
        text += f"\nAny b from {number(model.b - play)} to {number(model.b + play)} is as good."
    return text


def _power(axis: str, power: int) -> str:
    return ("", f"x{axis}", f"x{axis}²")[power]
