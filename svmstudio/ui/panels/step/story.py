"""What the Step tab says, as `Prose` markup. Formulas hold symbols only; this update's numbers follow them."""

import math
import re

import numpy as np

from svmstudio.analysis.step import Step
from svmstudio.core.arrays import Floats, Indices
from svmstudio.core.model import Model
from svmstudio.core.problem import gram
from svmstudio.playground.run import Run, carry
from svmstudio.playground.scene import Scene
from svmstudio.playground.words import count, number

NAMED = 4  # points that a sentence lists
_SHORT_SUM = re.compile(r" = | [+−] t\b")  # a line must not break inside one


def of_update(scene: Scene, step: Step) -> str:
    if step.joint:
        parts = _gather(scene, step), _hold_the_rest(), _climb()
    else:
        parts = _choose(scene, step), _constrain(step), _solve(step)
    text = "\n\n".join([*parts, _clip(scene, step)])
    return _SHORT_SUM.sub(lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), text)


def _names(scene: Scene, rows: Indices) -> str:
    more = f" and {len(rows) - NAMED:,} more" if len(rows) > NAMED else ""
    return ", ".join(f"#{scene.number(row)}" for row in rows[:NAMED]) + more


def _vector(values: Floats) -> str:
    return "({})".format(",\N{NO-BREAK SPACE}".join(map(number, values)))


def _signed(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def _weights(model: Model) -> Floats | None:
    """w, where it is short enough to work with by hand."""
    return model.shown_w if model.problem.kernel.name == "linear" else None


def _apart(first: float, second: float) -> tuple[str, str]:
    """With as many digits as it takes to see the difference."""
    digits = next((each for each in range(3, 10) if number(first, each) != number(second, each)), 3)
    return number(first, digits), number(second, digits)


def _change(before: float, after: float) -> str:
    return "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}".join(_apart(before, after))


def _choose(scene: Scene, step: Step) -> str:
    (i, j), (floor, ceiling), n = scene.number(step.rows), _apart(*step.limits), len(step.before.y)
    w = _weights(step.before)
    limit = r"$y - \Sigma\, \alpha y K$" if w is None else rf"$y - w \cdot x$, with w = {_vector(w)}"
    text = f"**1 Choose.** Each point's KKT condition puts a floor or a ceiling on b, at {limit}. "
    if step.scope < n:
        text += f"The solver looked at a working set of {step.scope:,} of the {n:,} points. In it, "
    tie = f" (tied with {count(step.tied, 'other')})" if step.tied and step.scope == n else ""
    text += (
        f"**#{i}** has the highest floor, {floor}{tie}, so it breaks KKT most. "
        f"Of the ceilings below that, the {ceiling} of **#{j}** promises the largest gain, $s^2/2\\eta$."
    )
    if step.higher and step.scope < n:
        text += f" Outside the set, {count(step.higher, 'point')} had a higher floor."
    return text


def _constrain(step: Step) -> str:
    first, second = ("+" if rate > 0 else "−" for rate in step.direction)
    end = (
        "The box is open, so t has no limit" if math.isinf(step.reach) else f"The box ends at t = {number(step.reach)}"
    )
    return (
        rf"**2 Constrain.** $\Sigma\, \alpha y = 0$ keeps the pair on a line: "
        f"α_{{i}} {first} t and α_{{j}} {second} t. {end}."
    )


def _solve(step: Step) -> str:
    floor, ceiling = _apart(*step.limits)
    model = step.before
    pair = model.problem.X[step.rows]
    if model.problem.kernel.name == "linear":
        curvature = rf"$\eta = \|x_i - x_j\|^2$ = ‖{_vector(pair[0] - pair[1])}‖²"
    else:
        own_i, cross, _, own_j = map(number, gram(model.problem.kernel, pair, pair).flat)
        curvature = rf"$\eta = K_{{ii}} + K_{{jj}} - 2K_{{ij}}$ = {own_i} + {_signed(own_j)} − 2·{_signed(cross)}"
    return (
        rf"**3 Solve.** Along it the dual rises by $s\,t - \eta\, t^2/2$. The slope is "
        f"s = {floor} − {_signed(ceiling)} = {number(step.slope)}, and the curvature "
        f"{curvature} = {number(step.curvature)}. {_summit(step)}"
    )


def _summit(step: Step) -> str:
    if step.curvature > 0:
        return rf"The top is at $t = s/\eta$ = **{number(step.top)}**."
    if step.curvature < 0:
        return "It is negative, as this is not a Mercer kernel: the parabola opens upward and has no top."
    why = "" if step.joint else ", as the kernel cannot tell the two apart,"
    return f"With zero curvature{why} the dual is a straight line and has no top."


def _gather(scene: Scene, step: Step) -> str:
    within = f" in a working set of {step.scope:,}" if step.scope < len(step.before.y) else ""
    return (
        f"**1 Choose.** Pair updates were zigzagging, so the solver moved {len(step.rows)} free multipliers{within} "
        f"together: {_names(scene, np.sort(step.rows))}. This is not textbook SMO; Run ▸ Pair updates only forbids it."
    )


def _hold_the_rest() -> str:
    return r"**2 Constrain.** All the others are held, and the changes balance so that $\Sigma\, \alpha y = 0$ stays."


def _climb() -> str:
    return (
        "**3 Solve.** The dual is a quadratic in these multipliers, and Newton's direction points to its top. "
        "Along that direction it is a parabola in t, the largest change of any α."
    )


def _clip(scene: Scene, step: Step) -> str:
    before, after = step.before, step.after
    stopped = " and ".join(f"#{scene.number(row)} meets {'C' if after.alpha[row] else '0'}" for row in step.landed[:2])
    if step.clipped:
        verdict = f"The box cuts the step short at t = **{number(step.taken)}**, where {stopped}."
    elif stopped:
        verdict = f"The top lies on the box's edge, where {stopped}."
    else:
        verdict = "The top is inside the box, so nothing is cut."
    changes = (
        []
        if step.joint
        else [
            f"α_{{{name}}}:\N{NO-BREAK SPACE}{_change(before.alpha[row], after.alpha[row])}"
            for name, row in zip("ij", step.rows, strict=True)
        ]
    )
    w, review = _weights(after), after.review
    floor, ceiling = (limit + after.b - review.b for limit in (review.b_at_least, review.b_at_most))
    return (
        f"**4 Clip.** {verdict}\n{', '.join(changes) + '. ' if changes else ''}"
        f"The dual gains **{number(step.gain)}**. Now {'' if w is None else f'w = {_vector(w)} and '}"
        f"b = **{number(after.shown_b)}**, midway between the highest floor, {number(floor)}, "
        f"and the lowest ceiling, {number(ceiling)}."
    )


def of_direct_step(run: Run) -> tuple[str, str]:
    """A heading and the story of a run's last update."""
    moved = count(len(run.trace.batches[-1].indices), "multiplier")
    return "The direct step", (
        r"Here $w = \Sigma\, \alpha y x$ is the small difference of huge terms, and rounding hides what a pair update "
        "would gain. Large or very unequal columns do that, and so does a large C.\n\n"
        f"So the solver worked out the optimum in exact arithmetic, and moved {moved} there at once. "
        "This is not SMO. To watch pair updates to the end, standardise the data or lower C."
    )


def of_start(run: Run) -> tuple[str, str]:
    """A heading and the story of position 0."""
    settled = run.outcome is not None and not len(run.trace)
    onward = (
        "Every point meets its KKT condition, so no update is needed. Restart plays the run from α = 0."
        if settled and run.solution and run.solution.converged
        else "Step forward to see the first update."
    )
    if not run.warm:
        return "The start", (
            "Every multiplier is 0, so w = 0 and the dual is 0.\n\n"
            "Each update takes the pair of points that promises most, moves their two multipliers as far as helps, "
            f"and holds all the others. The run ends when no pair can raise the dual.\n\n{onward}"
        )
    origin = "This run begins from the last run's multipliers; a new or flipped point gets α = 0."
    if not run.repaired:
        return "A warm start", f"{origin} They still meet the constraints.\n\n{onward}"
    return "A repair", f"{origin}\n\n{_repair(run)}\n\nA repair is not an SMO update, and may lower the dual. {onward}"


def _repair(run: Run) -> str:
    assert run.inherited is not None
    old, alpha = run.inherited
    carried, C = carry(alpha, old, run.scene), run.problem.C
    largest, excess = float(carried.max()), float(carried @ run.problem.y)
    reasons = []
    if largest > C:
        reasons.append(f"The largest was {number(largest)}, above C = {number(C)}, so all were scaled down.")
    elif run.trace.start.max() > old.settings.active_C:
        reasons.append("C has risen, so all were scaled up with it, which keeps the bound ones bound.")
    if abs(excess) > 1e-9 * largest:
        reasons.append(
            rf"With a support vector gone or flipped, $\Sigma\, \alpha y$ was {number(excess)} and not 0. "
            "The free multipliers made up the difference first, and bound ones only if that was not enough."
        )
    changed = np.flatnonzero(carried != run.trace.start)
    listing = "\n".join(
        f"#{run.scene.number(row)}: α {_change(carried[row], run.trace.start[row])}" for row in changed[:NAMED]
    )
    return f"{' '.join(reasons)} That changed {count(len(changed), 'multiplier')}:\n{listing}" + (
        "\n…" if len(changed) > NAMED else ""
    )
