"""Write updates out as an exercise and its answer. Points go by their numbers, and classes by ±1."""

from fractions import Fraction

import numpy as np

from svmstudio.analysis.step import Step, explain
from svmstudio.core.arrays import Work
from svmstudio.core.models.binary.model import model_at
from svmstudio.core.models.binary.rational import replayed
from svmstudio.core.models.binary.run import Run
from svmstudio.language import joined, marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import as_tuple, by_hand
from svmstudio.playground.text.paper import Block, Section, Sentence, formulas, table_of
from svmstudio.playground.text.tasks import WORDS, multiplier_names
from svmstudio.playground.text.working import Passage, Quantities, digits_for, outcome_of, quantities, work_through
from svmstudio.playground.text.written import kernel_sentence, setting

MAX_UPDATES_WORKED, MAX_LISTED = 40, 40  # updates, and points
DIGITS = 8  # of the data


def worked_updates(scene: Scene, run: Run, positions: range) -> Work[list[Section]]:
    """Give the data, and then a section for each update that leads to one of these positions."""
    if len(positions) > MAX_UPDATES_WORKED:
        message = marked("This run has {count:,} updates, and a worked solution holds at most {most}. Copy one step.")
        raise ValueError(tr(message, count=len(positions), most=MAX_UPDATES_WORKED))
    steps = []
    for position in positions:
        if run.trace.is_direct(position) or len(run.trace.rows_of(position)) > 2:
            message = marked("Update {position:,} is no pair update. Choose More ▸ Pair updates only, and restart.")
            raise ValueError(tr(message, position=position))
        after = model_at(run.problem, run.trace, position)
        yield from after.prepare()
        steps.append((yield from explain(run.trace, position, after)))
    numbers = quantities(run.trace, steps)
    sections = [_data(scene, run, steps, numbers[0])]
    sections += [_update(scene, step, found) for step, found in zip(steps, numbers, strict=True)]
    if positions[-1] == len(run.trace) and run.optimum is not None:
        sections[-1].blocks.append(Sentence(tr("Every point now meets its KKT condition, so the run ends.")))
    return sections


def _update(scene: Scene, step: Step, found: Quantities) -> Section:
    blocks: list[Block] = []
    for part in work_through(scene, step, found):
        blocks += [Sentence(part.remark, part.title), formulas(*_equations(part))]
    dual = tr("The dual is now {dual}.", dual=by_hand(found.dual, digits_for(step)))
    blocks += [Sentence(dual, tr("Result")), formulas(*outcome_of(step, found))]
    i, j = multiplier_names(scene, step.rows)
    return Section(tr("Update {position}: i = {i}, j = {j}", position=step.position, i=i, j=j), blocks)


def _equations(part: Passage) -> list[str]:
    lines = []
    for name, formula, numbers, value in part.equations:
        lines.append(f"{name} = {formula}")
        if formula != value:
            lines.append(f"= {numbers} = {value}" if numbers != value else f"= {value}")
    return lines


def _data(scene: Scene, run: Run, steps: list[Step], first: Quantities) -> Section:
    before, problem, in_fractions = steps[0].before, run.problem.by_multiplier, isinstance(first.b, Fraction)
    start = (replayed(run.trace, steps[0].position - 1, before) if in_fractions else None) or before
    rows = np.arange(len(problem.y))
    if len(rows) > MAX_LISTED:
        rows = np.unique(np.concatenate([step.rows for step in steps]))
    numbers = {"y_{k}": start.problem.y, "α_{k}": start.alpha}
    if problem.data.targets is not None:
        numbers = {"t_{k}": problem.data.targets} | numbers
    if problem.weighted:
        numbers["C_{k}"] = start.problem.upper_bounds
    columns = {"x_{k}": [as_tuple(each, DIGITS) for each in start.problem.X[rows]]}
    columns |= {name: [by_hand(each, DIGITS) for each in values[rows]] for name, values in numbers.items()}
    parameter = setting(getattr(problem.specification, problem.task.parameter), in_fractions)
    given = formulas(
        f"{WORDS[problem.task].parameter} = {parameter}",
        *[f"ε = {setting(-problem.level, False)}"] * problem.task.has_targets,
        f"b = {by_hand(first.of_pair['b'], DIGITS)}",
        "f(x) = Σ α_{k}y_{k}K(x_{k}, x) + b",
    )
    notes = [kernel_sentence(problem.kernel, in_fractions)]
    if problem.task.has_targets:
        notes.append(tr("Each point has two multipliers, with y = +1 and y = −1. A star marks the second."))
    if len(rows) < len(problem.y):
        note = marked("Only the points that move are listed. The values of f take in all {count:,}.")
        notes.append(tr(note, count=len(scene.y)))
    table = table_of(scene.number(run.problem.points_of(rows)).tolist(), columns, "k")
    return Section(tr("The data"), [table, Sentence(joined(*notes)), given])
