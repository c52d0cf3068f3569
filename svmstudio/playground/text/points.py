"""What one point is to the solution."""

from svmstudio.core.model import Model
from svmstudio.language import marked, tr
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.result import cap_symbol

_ROLES = {  # by its multiplier, and then from the wrong side outward
    "idle": (
        marked("On the wrong side"),
        marked("Inside the margin"),
        marked("On the margin"),
        marked("Outside the margin"),
    ),
    "free": (
        marked("Free support vector, on the wrong side"),
        marked("Free support vector, inside the margin"),
        marked("Free support vector, on the margin"),
        marked("Free support vector, outside the margin"),
    ),
    "bound": (
        marked("Bound support vector, on the wrong side"),
        marked("Bound support vector, inside the margin"),
        marked("Bound support vector, on the margin"),
        marked("Bound support vector, outside the margin"),
    ),
}


def role(model: Model, row: int) -> str:
    if not model.problem.present[row]:
        return tr("Absent, with weight 0")
    margin, blur = float(model.margins[row]), model.resolution
    place = 0 if model.misclassified[row] else 1 + (margin >= 1 - blur) + (margin > 1 + blur)
    return tr(_ROLES["bound" if model.bound[row] else "free" if model.free[row] else "idle"][place])


def short_role(model: Model, row: int) -> str:
    if not model.problem.present[row]:
        return tr("Absent")
    if model.misclassified[row]:
        return tr("Wrong side")
    return tr("Bound SV") if model.bound[row] else tr("Free SV") if model.free[row] else tr("No pull")


def hover_lines(frame: Frame, row: int) -> list[str]:
    """A point's heading, then its role and numbers."""
    scene, model = frame.scene, frame.model
    position = ", ".join(f"{value:.6g}".replace("-", "−") for value in scene.X[row])
    heading = f"#{scene.number(row)} · {scene.class_title(scene.y[row])} · ({position})"
    if (weight := scene.weights_of(scene.ids[[row]])[0]) != 1:
        heading = tr("{point} · weight {weight}", point=heading, weight=number(weight))
    if model is None:
        return [heading]
    slack = model.paid_slack[row]
    if slack and not model.problem.hard:
        sentence = tr("{role}, so it pays slack {slack}.", role=role(model, row), slack=number(slack))
    elif model.alpha[row] == 0 and model.converged:
        sentence = tr("{role}, so it has no pull on the boundary.", role=role(model, row))
    else:
        sentence = tr("{role}.", role=role(model, row))
    alpha = " = ".join(["α", *[cap_symbol(model.problem)] * bool(model.bound[row]), number(model.alpha[row])])
    return [heading, sentence, f"{alpha}    y·f = {number(model.margins[row])}    ξ = {number(slack)}"]
