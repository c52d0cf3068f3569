"""Write what the Problem tab says."""

import math

import numpy as np

from svmstudio.analysis.three_points import FlatDual
from svmstudio.core.arrays import Floats
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.rational import ExactModel
from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.language import joined, marked, tr
from svmstudio.playground.scenes.labelling import SUBSCRIPTS
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.survey import Survey
from svmstudio.playground.text.kernel import kernel_latex
from svmstudio.playground.text.numbers import NO_BREAK, combination, number, vector

SPELLED_OUT = frozendict(gamma=r"\gamma", coef0=r"\mathrm{coef0}", degree=r"\mathrm{degree}")


def gap_summary(model: Model) -> str:
    dual, gap = number(model.dual, 5), number(100 * model.optimality.gap)
    if model.primal is None:
        return tr("The dual is {dual}. Without a Mercer kernel there is no primal, and so no gap.", dual=dual)
    if math.isinf(model.primal) and model.problem.task.has_targets:
        return tr("The dual is {dual}. The primal is infinite until every point is in the tube.", dual=dual)
    if math.isinf(model.primal):
        return tr("The dual is {dual}. The primal is infinite until every point is on its own side.", dual=dual)
    if not model.converged:
        text = marked("The optimum lies between the dual, {dual}, and the primal, {primal}: a gap of {gap}%.")
        return tr(text, dual=dual, primal=number(model.primal, 5), gap=gap)
    if model.optimality.gap > model.problem.tol:
        text = marked("The dual is {dual}, and the primal {gap}% more: as close as float64 lets them come here.")
        return tr(text, dual=dual, gap=gap)
    return tr("Primal and dual meet at {dual}, which proves that this is the optimum.", dual=dual)


def plane_summary(found: Survey, exact: ExactModel | None) -> str:
    """`exact` is the optimum, if it is to be written in fractions."""
    if (w := found.optimum) is None:
        return tr("The solver has not reached the optimum.")
    shown = vector(np.where(np.abs(w) > found.problem.tol * np.abs(w).max(), w, 0.0), NO_BREAK)
    least = found.primal.value(w) if not found.primal.hard else float(w @ w) / 2
    value = number(exact.primal if exact else least)
    shown = vector(exact.w, NO_BREAK) if exact and exact.w is not None else shown
    if found.primal.hard:
        text = marked("The shortest feasible w is {w}, where the circle ½‖w‖² = {value} touches the region.")
        edges = tr("Each edge is the constraint of two points.")
        return joined(tr(text, w=shown, value=value), edges)
    lowest = tr("The primal is lowest at w = {w}, where it is {value}.", w=shown, value=value)
    if found.descent is None:
        return joined(lowest, tr("Drag here to try another w."))
    excess = number(max(100 * (found.primal.value(found.descent[-1]) / least - 1), 0), 2)
    text = marked("After {steps} steps, subgradient descent is {excess}% above that.")
    return joined(lowest, tr(text, steps=len(found.descent) - 1, excess=excess))


def at_w(found: Survey, w: Floats) -> list[str]:
    if math.isfinite(value := found.primal.value(w)):
        return [f"w = {vector(w)}", tr("{name}: {value}", name=tr("primal"), value=number(value, 4))]
    (pair,), (width,) = found.primal.tightest(w[None])
    p, q = (f"x{each}".translate(SUBSCRIPTS) for each in found.numbers(pair))
    return [
        f"w = {vector(w)}",
        tr("{name}: {value}", name=tr("infeasible"), value=f"w·({p} − {q}) = {number(width)} < 2"),
    ]


def alpha_names(scene: Scene, dual: FlatDual) -> list[str]:
    """Name the two multipliers that are plotted, and then the third."""
    return [f"α{scene.number(row)}".translate(SUBSCRIPTS) for row in [*dual.pair.tolist(), dual.lone]]


def dual_summary(names: list[str], dual: FlatDual, optimum: Floats | None, exact: ExactModel | None) -> str:
    """`exact` is the optimum, if all is to be written in fractions."""
    (i, j, lone), Q, top = names, dual.Q, dual.top
    is_allowed = top is not None and dual.allows(top)
    if exact:
        (Q, top), optimum = dual.in_fractions(exact.problem), exact.alpha[dual.pair]
    factors = {i: 2, j: 2, f"{i}²": -Q[0, 0] / 2, f"{j}²": -Q[1, 1] / 2, i + j: -Q[0, 1]}
    terms = combination((factor, name) for name, factor in factors.items())
    formula = tr("With {balance} the dual is {dual}.", balance=f"{lone} = {i} + {j}", dual=terms)
    if optimum is None:
        return formula
    if top is None:
        return joined(
            formula, tr("It has no single top, and SMO ends at {optimum}.", optimum=vector(optimum, NO_BREAK))
        )
    if is_allowed:
        return joined(
            formula, tr("Its top, {top}, is feasible, and is therefore the optimum.", top=vector(optimum, NO_BREAK))
        )
    text = marked("Its top, {top}, is infeasible, so the optimum {optimum} lies on an edge.")
    return joined(formula, tr(text, top=vector(top, NO_BREAK), optimum=vector(optimum, NO_BREAK)))


def problem_statement(problem: Problem, mercer: bool) -> str:
    """State the primal and the dual, as prose markup."""
    return _STATEMENTS[problem.task](problem, mercer)


def _classification_statement(problem: Problem, mercer: bool) -> str:
    kernel, hard = problem.kernel, problem.hard
    cap, charge = ("C_i", r"\Sigma\, C_i \xi_i") if problem.weighted else ("C", r"C\, \Sigma\, \xi_i")
    image, product = ("x_i", r"\, x_i \cdot x_j") if kernel.family.plain else (r"\phi(x_i)", " K(x_i, x_j)")
    cost, goal = ("", "1") if hard else (f" + {charge}", r"1 - \xi_i, \;\; \xi_i \geq 0")
    box = r"\alpha_i \geq 0" if hard else rf"0 \leq \alpha_i \leq {cap}"
    primal = tr(
        "**Primal:** minimise {objective}\nwith {constraints}",
        objective=rf"$\tfrac{{1}}{{2}}\|w\|^2{cost}$",
        constraints=rf"$y_i (w \cdot {image} + b) \geq {goal}$",
    )
    parts = {
        "objective": rf"$\Sigma\, \alpha_i - \tfrac{{1}}{{2}} \Sigma\Sigma\, \alpha_i \alpha_j y_i y_j{product}$",
        "constraints": rf"${box}, \;\; \Sigma\, \alpha_i y_i = 0$",
    }
    if kernel.family.plain:
        dual = tr("**Dual:** maximise {objective}\nwith {constraints}", **parts)
    else:
        parts["kernel"] = kernel_latex(kernel, SPELLED_OUT)
        dual = tr("**Dual:** maximise {objective}\nwith {constraints}\nand {kernel}", **parts)
    if problem.weighted:
        dual += "\n" + tr("Cᵢ is C times the weights of the point and of its class.")
    if not mercer:
        return "\n\n".join([dual, tr("This K is not a dot product of any φ, so the dual may have several peaks.")])
    rescaled = tr("Until the end, the primal shown is that of the same boundary, rescaled to be feasible.")
    return "\n\n".join([primal, dual, rescaled] if hard else [primal, dual])


def _one_class_statement(problem: Problem, mercer: bool) -> str:
    cap, charge, total = ("C_i", r"C_i \xi_i", r"\nu \Sigma\, C_i") if problem.weighted else ("1", r"\xi_i", r"\nu n")
    primal = tr(
        "**Primal:** minimise {objective}\nwith {constraints}",
        objective=rf"$\tfrac{{1}}{{2}}\|w\|^2 + \Sigma\, {charge} + b\, {total}$",
        constraints=r"$w \cdot \phi(x_i) + b \geq -\xi_i, \;\; \xi_i \geq 0$",
    )
    dual = tr(
        "**Dual:** maximise {objective}\nwith {constraints}\nand {kernel}",
        objective=r"$-\tfrac{1}{2} \Sigma\Sigma\, \alpha_i \alpha_j K(x_i, x_j)$",
        constraints=rf"$0 \leq \alpha_i \leq {cap}, \;\; \Sigma\, \alpha_i = {total}$",
        kernel=kernel_latex(problem.kernel, SPELLED_OUT),
    )
    return "\n\n".join([primal, dual])


def _regression_statement(problem: Problem, mercer: bool) -> str:
    cap, charge = ("C_i", r"\Sigma\, C_i \xi_i") if problem.weighted else ("C", r"C\, \Sigma\, \xi_i")
    cost, slack = ("", "") if problem.hard else (f" + {charge}", r" + \xi_i, \;\; \xi_i \geq 0")
    box = r"\alpha_i, \alpha_i^* \geq 0" if problem.hard else rf"0 \leq \alpha_i, \alpha_i^* \leq {cap}"
    image = "x_i" if problem.kernel.family.plain else r"\phi(x_i)"
    primal = tr(
        "**Primal:** minimise {objective}\nwith {constraints}",
        objective=rf"$\tfrac{{1}}{{2}}\|w\|^2{cost}$",
        constraints=rf"$|t_i - w \cdot {image} - b| \leq \varepsilon{slack}$",
    )
    gain = r"\Sigma\, \beta_i t_i - \varepsilon\, \Sigma\, (\alpha_i + \alpha_i^*)"
    dual = tr(
        "**Dual:** maximise {objective}\nwith {constraints}\nand {kernel}",
        objective=rf"${gain} - \tfrac{{1}}{{2}} \Sigma\Sigma\, \beta_i \beta_j K(x_i, x_j)$",
        constraints=rf"$\beta_i = \alpha_i - \alpha_i^*, \;\; {box}, \;\; \Sigma\, \beta_i = 0$",
        kernel=kernel_latex(problem.kernel, SPELLED_OUT),
    )
    return "\n\n".join([primal, dual] if mercer else [dual])


_STATEMENTS = frozendict(
    {CLASSIFICATION: _classification_statement, ONE_CLASS: _one_class_statement, REGRESSION: _regression_statement}
)
