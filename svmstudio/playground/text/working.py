"""Work a pair update as the textbook does: each formula, then with this update's numbers in it, then its value.

The Step tab and a worked solution share these formulas, which are those of `paper`.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmstudio.analysis.pair import errors_of, of_pair
from svmstudio.analysis.step import Step
from svmstudio.core.arrays import EPSILON
from svmstudio.core.compiled.records import Reason
from svmstudio.core.kernels.gram import gram
from svmstudio.core.models.binary.rational import replayed
from svmstudio.core.solver.trace import Trace
from svmstudio.language import joined, marked, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import Number, as_tuple, by_hand, fractions_wanted, suit_fractions
from svmstudio.playground.text.tasks import WORDS, bound_symbol, multiplier_names

SYMBOLS = frozendict(
    f_i= "f(x_{i})", f_j= "f(x_{j})", y_i= "y_{i}", y_j= "y_{j}", E_i= "E_{i}", E_j= "E_{j}",
    a_i= "α_{i}", a_j= "α_{j}", d_i= "Δα_{i}", d_j= "Δα_{j}", C_i= "C_{i}", C_j= "C_{j}",
    K_ii= "K_{ii}", K_jj= "K_{jj}", K_ij= "K_{ij}", eta= "η", L= "L", H= "H", top= "α_{j}^{top}",
    new_i= "α_{i}^{new}", new_j= "α_{j}^{new}", b= "b", b_1= "b_{1}", b_2= "b_{2}",
    t_i= "t_{i}", t_j= "t_{j}", epsilon= "ε",
)  # fmt: skip
REASONS = frozendict(
    {
        Reason.SECOND_ORDER: marked(
            "#{i} has the lowest E of the points whose yα can rise. Of those that form a violating pair with it, "
            "#{j} promises the largest gain before clipping."
        ),
        Reason.MAX_VIOLATION: marked(
            "#{i} has the lowest E of the points whose yα can rise, and #{j} the highest of those whose yα can fall: "
            "they are the most violating pair."
        ),
        Reason.PLATT_LARGEST: marked(
            "#{i} is the next violator. Of the free points, #{j} has the most different error."
        ),
        Reason.PLATT_FREE: marked(
            "#{i} is the next violator. Its best partner cannot move, so another free one does: #{j}."
        ),
        Reason.PLATT_ANY: marked("#{i} is the next violator. No free point can move with it, so any other does: #{j}."),
        Reason.RANDOM: marked("#{i} is the next violator, and #{j} was drawn at random."),
        Reason.FALLBACK: marked(
            "With its single b the rule found no pair, so the most violating stands in: #{i}, #{j}."
        ),
        Reason.BY_HAND: marked("You chose #{i} and #{j}."),
        Reason.REPLAYED: marked("The rule chose #{i} and #{j}."),
    }
)
FEW_MULTIPLIERS = 8  # that fit on a line
_PLACEHOLDER = re.compile(r"<(\w+)>")


class Equation(NamedTuple):
    name: str
    formula: str
    numbers: str
    value: str


class Passage(NamedTuple):
    title: str
    remark: str
    equations: list[Equation]


class Quantities(NamedTuple):
    """They are an update's numbers: all fractions, or all floats."""

    of_pair: dict[str, Number]  # by their names in `SYMBOLS`; none for a joint step
    vectors: dict[str, list[Number]]  # α and w afterwards, where they fit on a line
    b: Number
    dual: Number
    gain: Number
    taken: Number


def quantities(trace: Trace, steps: Sequence[Step]) -> list[Quantities]:
    """Return the numbers of updates that are shown together, in fractions only if all of them can be."""
    exact = []
    for step in steps:
        if not fractions_wanted() or (found := _exact(trace, step)) is None:
            return [_rounded(each) for each in steps]
        exact.append(found)
    return exact


def _exact(trace: Trace, step: Step) -> Quantities | None:
    before = None if step.joint else replayed(trace, step.position - 1, step.before)
    if before is None or not (after := before.updated(*step.rows.tolist())).agrees_with(step.after):
        return None
    (i, j), problem = step.rows.tolist(), before.problem
    pair, K = before.pair(i, j), problem.gram
    values = {"K_ii": K[i, i], "K_jj": K[j, j], "K_ij": K[i, j], "eta": pair["eta"], "b": before.b}
    values |= {"L": pair["low"], "H": pair["high"], "top": pair["top"]}
    values |= {"b_1": after.b - after.errors[i], "b_2": after.b - after.errors[j]}
    values |= _of_both(step, y=problem.y, E=before.errors, f=before.values, C=problem.upper_bounds)
    values |= _of_both(step, a=before.alpha, new=after.alpha, d=after.alpha - before.alpha)
    vectors = _vectors(step, after.alpha, after.w)
    found = Quantities(values, vectors, after.b, after.dual, pair["gain"], abs(values["d_j"]))
    shown = *values.values(), *(each for vector in vectors.values() for each in vector), found.b, found.dual, found.gain
    return found if suit_fractions(shown) else None


def _rounded(step: Step) -> Quantities:
    before, after, problem, values = step.before, step.after, step.after.problem, {}
    b = after.shown_b
    if not step.joint:
        i, j = step.rows.tolist()
        errors, later, pair = errors_of(before), errors_of(after), of_pair(before, i, j)
        K = gram(problem.kernel, problem.X[[i, j]], problem.X[[i, j]])
        values = {"K_ii": K[0, 0], "K_jj": K[1, 1], "K_ij": K[0, 1], "eta": step.curvature, "b": before.b}
        values |= {"L": pair["low"], "H": pair["high"], "top": pair["top"]}
        values |= {"b_1": after.b - later[i], "b_2": after.b - later[j]}
        values |= _of_both(step, y=problem.y, E=errors, f=errors + problem.target, C=problem.upper_bounds)
        values |= _of_both(step, a=before.alpha, new=after.alpha, d=after.alpha - before.alpha)
        if problem.data.targets is not None:
            values |= _of_both(step, t=problem.data.targets) | {"epsilon": -problem.level}
        noise = 8 * max(before.optimality.rounding, after.optimality.rounding, EPSILON)
        values = {name: 0.0 if name[0] in "bf" and abs(each) <= noise else float(each) for name, each in values.items()}
        free = after.free[step.rows]
        usual = values["b_1"] if free[0] else values["b_2"] if free[1] else (values["b_1"] + values["b_2"]) / 2
        b = usual if abs(after.b - usual) <= 2 * after.resolution else b
    return Quantities(values, _vectors(step, after.alpha, after.shown_w), b, after.dual, step.gain, step.taken)


def _of_both(step: Step, **arrays: np.ndarray) -> dict[str, Number]:
    return {f"{name}_{k}": each[row] for name, each in arrays.items() for k, row in zip("ij", step.rows, strict=True)}


def _vectors(step: Step, alpha: np.ndarray, w: np.ndarray | None) -> dict[str, list[Number]]:
    vectors = {"α": alpha.tolist()} if len(alpha) <= FEW_MULTIPLIERS else {}
    return vectors | ({"w": w.tolist()} if w is not None and step.after.problem.kernel.family.plain else {})


def digits_for(step: Step) -> int:
    """Return enough digits to see the move beside the multipliers."""
    largest = float(np.maximum(step.before.alpha, step.after.alpha)[step.rows].max())
    return int(np.clip(2 + math.log10(largest / step.taken), 3, 8)) if step.taken else 3


def _filled(template: str, numbers: dict[str, str]) -> str:
    """Brackets go round a negative number after a sign, and round a fraction that is multiplied or divided."""

    def fill(found: re.Match[str]) -> str:
        text, left, right = numbers[found[1]], template[: found.start()].rstrip()[-1:], template[found.end() :][:1]
        in_product = left in ("·", "/") or right in ("·", "/")
        needs_brackets = (text[0] == "−" and (in_product or left in ("+", "−"))) or ("/" in text and in_product)
        return f"({text})" if needs_brackets else text

    return _PLACEHOLDER.sub(fill, template)


def work_through(scene: Scene, step: Step, found: Quantities) -> list[Passage]:
    values, digits, problem = found.of_pair, digits_for(step), step.after.problem
    numbers = {name: by_hand(value, min(digits, 4) if name[0] in "Ed" else digits) for name, value in values.items()}
    symbols = SYMBOLS if problem.weighted else SYMBOLS | dict.fromkeys(("C_i", "C_j"), bound_symbol(problem))

    def equation(name: str, template: str) -> Equation:
        formula = _PLACEHOLDER.sub(lambda match: symbols[match[1]], template).replace("·", " ")
        return Equation(symbols[name], formula, _filled(template, numbers), numbers[name])

    i, j = multiplier_names(scene, step.rows)
    why = tr(REASONS[step.reason], i=i, j=j)
    if step.scope < len(problem.y):
        among = marked("The solver looked at a working set of {scope:,} of the {count:,} multipliers.")
        why = joined(tr(among, scope=step.scope, count=len(problem.y)), why)
    choose = [equation(f"E_{k}", WORDS[problem.task].error.format(k=k)) for k in "ij"]
    if values["y_i"] != values["y_j"]:
        line = tr(WORDS[problem.task].unlike_pair)
        ends = [
            equation("L", "max(0, <a_j> − <a_i>)"),
            equation("H", "∞" if problem.hard else "min(<C_j>, <C_i> + <a_j> − <a_i>)"),
        ]
    else:
        line = tr(WORDS[problem.task].like_pair)
        low, high = (
            ("0", "<a_i> + <a_j>") if problem.hard else ("max(0, <a_i> + <a_j> − <C_i>)", "min(<C_j>, <a_i> + <a_j>)")
        )
        ends = [equation("L", low), equation("H", high)]
    solve, shape = [equation("eta", "<K_ii> + <K_jj> − 2·<K_ij>")], _without_top(step)
    if not shape:
        solve.append(equation("top", "<a_j> + <y_j>·(<E_i> − <E_j>)/<eta>"))
    wall = "<H>" if values["d_j"] > 0 else "<L>"
    clip = [
        equation("new_j", wall if shape else "min(<H>, max(<L>, <top>))"),
        equation("d_j", "<new_j> − <a_j>"),
        equation("d_i", "−<y_i>·<y_j>·<d_j>"),
        equation("new_i", "<a_i> + <d_i>"),
    ]
    biases = [
        equation("b_1", "<b> − <E_i> − <y_i>·<d_i>·<K_ii> − <y_j>·<d_j>·<K_ij>"),
        equation("b_2", "<b> − <E_j> − <y_i>·<d_i>·<K_ij> − <y_j>·<d_j>·<K_jj>"),
    ]
    return [
        Passage(tr("1 Choose"), why, choose),
        Passage(tr("2 Constrain"), line, ends),
        Passage(tr("3 Solve"), shape, solve),
        Passage(tr("4 Clip"), clip_verdict(scene, step), clip),
        Passage(tr("5 The new b"), _which_b(scene, step, by_hand(found.b, digits)), biases),
    ]


def _without_top(step: Step) -> str:
    if step.curvature < 0:
        return tr("The curvature is negative, as this is not a Mercer kernel, so the parabola has no top.")
    return "" if step.curvature else tr("With zero curvature the dual is a straight line, and has no top.")


def clip_verdict(scene: Scene, step: Step) -> str:
    landings = ", ".join(
        tr("#{point} meets its cap", point=name) if step.after.alpha[row] else tr("#{point} meets 0", point=name)
        for row, name in zip(step.landed[:2], multiplier_names(scene, step.landed[:2]), strict=True)
    )
    if step.clipped:
        return tr("The box cuts the step short, where {landings}.", landings=landings)
    if landings:
        return tr("The top lies on the box's edge, where {landings}.", landings=landings)
    return tr("The top is inside the box, so nothing is cut.")


def _which_b(scene: Scene, step: Step, b: str) -> str:
    after, free = step.after, step.after.free[step.rows]
    if free.any():
        return tr(WORDS[scene.task].on_margin, point=multiplier_names(scene, step.rows[free])[0], b=b)
    if after.optimality.violation > after.resolution:
        return tr("Neither is free, so b is the mean of the two: {b}.", b=b)
    if after.free.any():
        return tr("Neither is free, but this is the optimum, where another free point fixes b = {b}.", b=b)
    return tr("This is the optimum and no point is free, so b is the middle of its interval: {b}.", b=b)


def outcome_of(step: Step, found: Quantities) -> list[str]:
    """Return the state after an update, as formulas."""
    digits = digits_for(step)
    vectors = (f"{name} = {as_tuple(values, digits)}" for name, values in found.vectors.items())
    return [*vectors, f"b = {by_hand(found.b, digits)}"]
