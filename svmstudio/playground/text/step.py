"""What the Step tab says of an update, as prose markup. Formulas hold symbols only; this update's numbers follow."""

import math
import re

import numpy as np

from svmstudio.analysis.step import Step
from svmstudio.core.model import Model
from svmstudio.core.problem import gram
from svmstudio.language import listing, marked, tr, tr_count
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import NO_BREAK, number, vector
from svmstudio.playground.text.result import cap_symbol

NAMED = 4  # points that a sentence lists
BALANCE = r"$\Sigma\, \alpha y = 0$"
_SHORT_SUM = re.compile(r" = | [+−] t\b")  # a line must not break inside one


def update_heading(step: Step, last: bool) -> str:
    if step.joint:
        text = marked("Joint step {position:,}, the last") if last else marked("Joint step {position:,}")
    else:
        text = marked("Update {position:,}, the last") if last else marked("Update {position:,}")
    return tr(text, position=step.position)


def update_story(scene: Scene, step: Step) -> str:
    parts = _joint_parts(scene, step) if step.joint else [_choose(scene, step), _constrain(step), _solve(step)]
    text = "\n\n".join([*parts, _clip(scene, step)])
    return _SHORT_SUM.sub(lambda found: found[0].replace(" ", NO_BREAK), text)


def from_to(before: float, after: float) -> str:
    return f"{NO_BREAK}→{NO_BREAK}".join(_apart(before, after))


def _apart(first: float, second: float) -> tuple[str, str]:
    """With as many digits as it takes to see the difference."""
    digits = next((each for each in range(3, 10) if number(first, each) != number(second, each)), 3)
    return number(first, digits), number(second, digits)


def _bracketed(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def _weights(model: Model) -> str:
    """w, where it is short enough to work with by hand."""
    return vector(model.shown_w, NO_BREAK) if model.shown_w is not None and model.problem.kernel.family.plain else ""


def _choose(scene: Scene, step: Step) -> str:
    i, j = scene.number(step.rows)
    floor, ceiling = _apart(*step.limits)
    points = len(scene.y)
    if w := _weights(step.before):
        text = marked(
            "**1 Choose.** Each point's KKT condition puts a floor or a ceiling on b, at {limit}, with w = {w}."
        )
        sentences = [tr(text, limit=r"$y - w \cdot x$", w=w)]
    else:
        text = marked("**1 Choose.** Each point's KKT condition puts a floor or a ceiling on b, at {limit}.")
        sentences = [tr(text, limit=r"$y - \Sigma\, \alpha y K$")]
    if step.scope < points:
        text = marked(
            "The solver looked at a working set of {scope:,} of the {points:,} points. "
            "In it, **#{i}** has the highest floor, {floor}, so it breaks KKT most."
        )
        sentences.append(tr(text, scope=step.scope, points=points, i=i, floor=floor))
    elif step.tied:
        sentences.append(
            tr_count(
                "**#{i}** has the highest floor, {floor} (tied with {count} other), so it breaks KKT most.",
                "**#{i}** has the highest floor, {floor} (tied with {count} others), so it breaks KKT most.",
                step.tied,
                i=i,
                floor=floor,
            )
        )
    else:
        sentences.append(tr("**#{i}** has the highest floor, {floor}, so it breaks KKT most.", i=i, floor=floor))
    text = marked("Of the ceilings below that, the {ceiling} of **#{j}** promises the largest gain, {gain}.")
    sentences.append(tr(text, ceiling=ceiling, j=j, gain=r"$s^2/2\eta$"))
    if step.higher and step.scope < points:
        sentences.append(
            tr_count(
                "Outside the set, {count} point had a higher floor.",
                "Outside the set, {count} points had a higher floor.",
                step.higher,
            )
        )
    return " ".join(sentences)


def _constrain(step: Step) -> str:
    first, second = (
        f"α_{{{name}}} {'+' if rate > 0 else '−'} t" for name, rate in zip("ij", step.direction, strict=True)
    )
    text = marked("**2 Constrain.** {balance} keeps the pair on a line: {first} and {second}.")
    end = tr("The box is open, so t has no limit.")
    if math.isfinite(step.reach):
        end = tr("The box ends at t = {reach}.", reach=number(step.reach))
    return " ".join([tr(text, balance=BALANCE, first=first, second=second), end])


def _solve(step: Step) -> str:
    floor, ceiling = _apart(*step.limits)
    problem = step.before.problem
    pair = problem.X[step.rows]
    if problem.kernel.family.plain:
        curvature = rf"$\eta = \|x_i - x_j\|^2$ = ‖{vector(pair[0] - pair[1], NO_BREAK)}‖²"
    else:
        own_i, cross, _, own_j = map(number, gram(problem.kernel, pair, pair).flat)
        curvature = rf"$\eta = K_{{ii}} + K_{{jj}} - 2K_{{ij}}$ = {own_i} + {_bracketed(own_j)} − 2·{_bracketed(cross)}"
    parabola = tr(
        "**3 Solve.** Along it the dual rises by {rise}. The slope is {slope}, and the curvature {curvature}.",
        rise=r"$s\,t - \eta\, t^2/2$",
        slope=f"s = {floor} − {_bracketed(ceiling)} = {number(step.slope)}",
        curvature=f"{curvature} = {number(step.curvature)}",
    )
    if step.curvature > 0:
        top = tr("The top is at {top}.", top=rf"$t = s/\eta$ = **{number(step.top)}**")
    elif step.curvature < 0:
        top = tr("It is negative, as this is not a Mercer kernel: the parabola opens upward and has no top.")
    else:
        top = tr(
            "With zero curvature, as the kernel cannot tell the two apart, the dual is a straight line and has no top."
        )
    return f"{parabola} {top}"


def _joint_parts(scene: Scene, step: Step) -> list[str]:
    if step.scope < len(scene.y):
        choose = marked(
            "**1 Choose.** Pair updates were zigzagging, so the solver moved {count} free multipliers in a working "
            "set of {scope:,} together: {points}."
        )
    else:
        choose = marked(
            "**1 Choose.** Pair updates were zigzagging, so the solver moved {count} free multipliers together: "
            "{points}."
        )
    points = listing([f"#{each}" for each in np.sort(scene.number(step.rows))], NAMED)
    aside = tr("This is not textbook SMO; Run ▸ Pair updates only forbids it.")
    return [
        " ".join([tr(choose, count=len(step.rows), scope=step.scope, points=points), aside]),
        tr(
            "**2 Constrain.** All the others are held, and the changes balance so that {balance} stays.",
            balance=BALANCE,
        ),
        tr(
            "**3 Solve.** The dual is a quadratic in these multipliers, and Newton's direction points to its top. "
            "Along that direction it is a parabola in t, the largest change of any α."
        ),
    ]


def _clip(scene: Scene, step: Step) -> str:
    before, after = step.before, step.after
    landings = ", ".join(
        tr(
            "#{point} meets {wall}",
            point=scene.number(row),
            wall=cap_symbol(after.problem) if after.alpha[row] else "0",
        )
        for row in step.landed[:2]
    )
    if step.clipped:
        text = marked("**4 Clip.** The box cuts the step short at t = **{taken}**, where {landings}.")
        verdict = tr(text, taken=number(step.taken), landings=landings)
    elif landings:
        verdict = tr("**4 Clip.** The top lies on the box's edge, where {landings}.", landings=landings)
    else:
        verdict = tr("**4 Clip.** The top is inside the box, so nothing is cut.")
    sentences = []
    if not step.joint:
        moves = (from_to(before.alpha[row], after.alpha[row]) for row in step.rows)
        sentences.append("α_{{i}}:{space}{}, α_{{j}}:{space}{}.".format(*moves, space=NO_BREAK))
    sentences.append(tr("The dual gains **{gain}**.", gain=number(step.gain)))
    floor, ceiling = (
        number(limit + after.b - after.review.b) for limit in (after.review.b_at_least, after.review.b_at_most)
    )
    if w := _weights(after):
        text = marked(
            "Now w = {w} and b = **{b}**, midway between the highest floor, {floor}, and the lowest ceiling, {ceiling}."
        )
    else:
        text = marked("Now b = **{b}**, midway between the highest floor, {floor}, and the lowest ceiling, {ceiling}.")
    sentences.append(tr(text, w=w, b=number(after.shown_b), floor=floor, ceiling=ceiling))
    return f"{verdict}\n{' '.join(sentences)}"
