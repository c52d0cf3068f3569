"""Write what the Step tab says where there is no pair to show: at a run's start, and at a direct step."""

from typing import NamedTuple

import numpy as np

from svmstudio.core.compiled.optimality import MAX_DRIFT
from svmstudio.core.models.binary import warm
from svmstudio.core.models.binary.model import Model
from svmstudio.language import joined, marked, tr, tr_count
from svmstudio.playground.solving.run import SceneRun
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.step import NAMED, from_to
from svmstudio.playground.text.tasks import WORDS, multiplier_names


class Story(NamedTuple):
    heading: str
    markup: str


def direct_step_story(run: SceneRun) -> Story:
    why = tr(
        "Here {w} is the small difference of huge terms, and rounding hides what a pair update would gain. "
        "Large or very unequal columns do that, and so does a large C.",
        w=r"$w = \Sigma\, \alpha y x$",
    )
    what = tr_count(
        "So the solver worked out the optimum in exact arithmetic, and moved {count} multiplier there at once.",
        "So the solver worked out the optimum in exact arithmetic, and moved {count} multipliers there at once.",
        len(run.trace.batches[-1].indices),
    )
    advice = tr("This is not SMO. To watch pair updates to the end, standardise the data or lower C.")
    return Story(tr("The direct step"), f"{why}\n\n{what} {advice}")


def start_story(run: SceneRun) -> Story:
    onward = tr("Step forward to see the first update.")
    if run.optimum is not None and not len(run.trace):
        onward = tr("Every point meets its KKT condition, so no update is needed. Restart plays the run from α = 0.")
    if run.inherited is None:
        text = tr(WORDS[run.problem.task].start, total=number(run.problem.total))
        return Story(tr("The start"), f"{text}\n\n{onward}")
    if run.branch is not None:
        return Story(tr("The start"), tr("This run begins from the multipliers that an earlier one had reached."))
    origin = tr("This run begins from the last run's multipliers; a new or flipped point gets α = 0.")
    if not run.repaired:
        feasible = tr("They still meet the constraints.")
        return Story(tr("A warm start"), f"{origin} {feasible}\n\n{onward}")
    warning = tr("That correction is not an SMO update, and may lower the dual.")
    return Story(tr("A warm start, made feasible"), f"{origin}\n\n{_repair(run, run.inherited)}\n\n{warning} {onward}")


def _repair(run: SceneRun, inherited: Model) -> str:
    problem = run.problem.by_multiplier
    carried, start = warm.carried(inherited.by_multiplier, problem), run.trace.start
    largest, excess = float(carried.max()), float(carried @ problem.y) - problem.total
    sentences = []
    old_C, overflows = inherited.problem.C, (carried > problem.upper_bounds).any()
    if overflows and (problem.weighted or old_C <= problem.C):
        sentences.append(tr("Some were above their new caps, and had to come down."))
    elif overflows:
        text = marked("The largest was {largest}, above C = {C}, so all were scaled down.")
        sentences.append(tr(text, largest=number(largest), C=number(problem.C)))
    elif old_C < problem.C and problem.shares(start).max() > old_C / problem.C:
        sentences.append(tr("C has risen, so all were scaled up with it, which keeps the bound ones bound."))
    if abs(excess) > MAX_DRIFT * largest:
        values = {"sum": r"$\Sigma\, \alpha y$", "excess": number(excess), "total": number(problem.total)}
        sentences.append(tr(WORDS[problem.task].unbalanced, **values))
    changed = np.flatnonzero(carried != start)
    sentences.append(tr_count("That changed {count} multiplier:", "That changed {count} multipliers:", len(changed)))
    names = multiplier_names(run.scene, changed[:NAMED])
    lines = [f"#{name}: α {from_to(carried[row], start[row])}" for row, name in zip(changed, names, strict=False)]
    return "\n".join([joined(*sentences), *lines, *["…"] * (len(changed) > NAMED)])
