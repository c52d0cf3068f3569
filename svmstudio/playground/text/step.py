"""Write what the Step tab says of an update, as prose markup."""

import numpy as np

from svmstudio.analysis.step import Step
from svmstudio.language import joined, listing, marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.numbers import NO_BREAK, by_hand, number
from svmstudio.playground.text.paper import inline, length
from svmstudio.playground.text.tasks import WORDS, multiplier_names
from svmstudio.playground.text.working import (
    Equation,
    Passage,
    Quantities,
    clip_verdict,
    digits_for,
    outcome_of,
    work_through,
)

EARLY = 12  # updates, among which one is chosen as an example
NAMED = 4  # points that a sentence lists
INDENT = 2 * NO_BREAK
LINE, WIDE = 52, 80  # characters that fit across the tab at its usual width, and on a wide stage


def shown_position(frame: Frame) -> int:
    """Return the update to explain: the cursor's, or an instructive one once the run has played to its end.

    A run's last update hardly moves, and its first is mostly zeros. The best one is clipped, and starts above 0.
    """
    if frame.run is None or not (frame.status and frame.playing) or frame.run.trace.is_direct(frame.position):
        return frame.position
    bounds, early = (
        frame.run.problem.by_multiplier.upper_bounds,
        frame.run.trace[: min(max(frame.position - 1, 0), EARLY)],
    )
    merits = [
        (len(rows) == 2, any(before), any(new in (0, bounds[row]) for row, new in zip(rows, after, strict=True)))
        for rows, before, after, _ in early
    ]
    return 1 + merits.index(max(merits)) if merits else frame.position


def update_heading(step: Step, last: bool) -> str:
    if step.joint:
        text = marked("Joint step {position:,}, the last") if last else marked("Joint step {position:,}")
    else:
        text = marked("Update {position:,}, the last") if last else marked("Update {position:,}")
    return tr(text, position=step.position)


def update_story(scene: Scene, step: Step, found: Quantities, line: int = LINE) -> str:
    parts = (
        _joint_parts(scene, step)
        if step.joint
        else [_paragraph(each, line) for each in work_through(scene, step, found)]
    )
    state = ", ".join(map(inline, outcome_of(step, found)))
    numbers = {"gain": by_hand(found.gain), "dual": by_hand(found.dual, digits_for(step))}
    return "\n\n".join([*parts, tr("Now {state}. The dual gains {gain}, and is **{dual}**.", state=state, **numbers)])


def _paragraph(part: Passage, line: int) -> str:
    """On a wide stage equations stand side by side, which leaves room for larger type."""
    lines: list[str] = []
    for text in (_lines(each, line) for each in part.equations):
        if lines and line > WIDE and length(lines[-1] + text) < line:
            lines[-1] += 3 * INDENT + text
        else:
            lines.append(text)
    return "\n".join([f"**{part.title}.** {part.remark}".rstrip(), *lines])


def _lines(equation: Equation, line: int) -> str:
    """Write the formula, its numbers and its value. Each goes to a line of its own if it does not fit."""
    name, formula, numbers, value = equation
    lines = [name]
    for side in [*(each for each in (formula, numbers) if each != value), value]:
        if length(lines[-1] + side) <= line - len(INDENT):
            lines[-1] += f" = {side}"
        else:
            lines.append(f"= {side}")
    lines = [INDENT * (3 if place else 1) + inline(each) for place, each in enumerate(lines)]
    return "\n".join(lines).removesuffix(f"{value}⟧") + f"⟧**{inline(value)}**"


def from_to(before: float, after: float) -> str:
    return f"{NO_BREAK}→{NO_BREAK}".join(_apart(before, after))


def _apart(first: float, second: float) -> tuple[str, str]:
    """Write both with as many digits as it takes to see the difference."""
    digits = next((each for each in range(3, 10) if number(first, each) != number(second, each)), 3)
    return number(first, digits), number(second, digits)


def _joint_parts(scene: Scene, step: Step) -> list[str]:
    if step.scope < len(step.after.y):
        choose = marked(
            "**1 Choose.** Pair updates were zigzagging, so the solver moved {count} free multipliers in a working "
            "set of {scope:,} together: {points}."
        )
    else:
        choose = marked(
            "**1 Choose.** Pair updates were zigzagging, so the solver moved {count} free multipliers together: "
            "{points}."
        )
    points = listing([f"#{each}" for each in multiplier_names(scene, np.sort(step.rows))], NAMED)
    aside = tr("This is not textbook SMO; More ▸ Pair updates only forbids it.")
    return [
        joined(tr(choose, count=len(step.rows), scope=step.scope, points=points), aside),
        tr(
            "**2 Constrain.** All the others are held, and the changes balance so that {balance} stays.",
            balance=WORDS[step.after.problem.task].equality,
        ),
        tr(
            "**3 Solve.** The dual is a quadratic in these multipliers, and Newton's direction points to its top. "
            "Along that direction it is a parabola in t, the largest change of any α."
        ),
        tr("**4 Clip.** {verdict}", verdict=clip_verdict(scene, step)),
    ]
