"""List what an exercise asks for, and judge what is typed."""

import re
from functools import partial
from typing import NamedTuple

from svmstudio.language import tr
from svmstudio.playground.deck import answers
from svmstudio.playground.deck.answers import Verdict
from svmstudio.playground.deck.exact_values import exact_value
from svmstudio.playground.practice.exercises import Exercise
from svmstudio.playground.text.numbers import Number, by_hand, fractions_wanted, root
from svmstudio.playground.text.typed_numbers import in_plain_characters

SUPPORT = "support"


class Field(NamedTuple):
    name: str  # `SUPPORT`, or that of a live value, such as "alpha 2"
    label: str  # a formula, except for the words of `SUPPORT`
    answer: Number | tuple[int, ...]  # a float only for an irrational width; the support vectors go by their numbers
    written: str  # the answer as a formula, in fractions or decimals as chosen


def fields(exercise: Exercise) -> list[Field]:
    """List them in the order in which they are worked out."""
    model, found = exercise.model, []
    if not exercise.pairs:
        support = tuple(exercise.scene.number(model.support).tolist())
        found.append(Field(SUPPORT, tr("Support vectors"), support, ", ".join(map(str, support))))
    for name, symbol in _symbols(exercise).items():
        answer = exact_value(name, exercise.scene, model)
        assert answer is not None
        written = by_hand(answer if fractions_wanted() else float(answer), 4)
        if name == "margin" and fractions_wanted():
            written = root(2 / model.norm_cost)
        found.append(Field(name, symbol, answer, written))
    return found


def _symbols(exercise: Exercise) -> dict[str, str]:
    points = range(1, len(exercise.scene.y) + 1)
    if exercise.pairs:
        i, j = (row + 1 for row in exercise.pairs[-1])
        symbols = {f"E {k}": f"E_{{{k}}}" for k in (i, j)} | {f"eta {i} {j}": "η", f"L {i} {j}": "L", f"H {i} {j}": "H"}
        return symbols | {f"clipped {other} {k}": f"α_{{{k}}}^{{new}}" for other, k in ((i, j), (j, i))}
    alphas, line = {f"alpha {k}": f"α_{{{k}}}" for k in points}, {"w_1": "w_{1}", "w_2": "w_{2}", "b": "b"}
    if exercise.kind == "kernel":
        return alphas | {"b": "b"}
    if exercise.kind == "hard":
        return line | alphas | {"margin": "2/‖w‖"}
    return line | alphas | {f"slack {k}": f"ξ_{{{k}}}" for k in points}


def rows_named(exercise: Exercise, typed: str) -> set[int]:
    """Read the numbers of some points, or raise ValueError."""
    words = re.findall(r"[^\s,;/#{}()x_]+", in_plain_characters(typed))
    rows = {str(row + 1): row for row in range(len(exercise.scene.y))}
    if not words or not set(words) <= set(rows):
        raise ValueError(tr("Type the points' numbers, from 1 to {count}, such as 1, 3.", count=len(rows)))
    return {rows[each] for each in words}


def judge(exercise: Exercise, name: str, typed: str) -> Verdict:
    """Judge what was typed in the field of this name. Raise ValueError, with advice, if it cannot be read."""
    if name != SUPPORT:
        return answers.judge(typed, name, partial(exact_value, scene=exercise.scene, model=exercise.model))
    model = exercise.optimum
    chosen, support = rows_named(exercise, typed), set(model.support.tolist())
    if chosen == support:
        return Verdict(True)
    if len({model.problem.y[row] for row in chosen}) < 2:
        return Verdict(False, tr("Σ αy = 0, so each class has at least one support vector."))
    if extra := chosen - support:
        return Verdict(False, tr("Point {point} has y·f > 1, so its multiplier is 0.", point=min(extra) + 1))
    if any(model.slack[row] for row in support - chosen):
        return Verdict(False, tr("Points with slack are support vectors too: they have α = C."))
    return Verdict(False, tr("Those are support vectors, but another point lies on a margin boundary too."))
