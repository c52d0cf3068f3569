"""Describe the solution in a few numbers, and as a formula."""

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.kernels.formulas.writing import as_factor
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.rational import ExactModel
from svmstudio.core.models.binary.tube import TubeModel
from svmstudio.core.tasks.classification import CLASSIFICATION, Errors
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.language import marked, short, tr
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.vote import Vote
from svmstudio.playground.text.numbers import NO_BREAK, number, root, signed_sum
from svmstudio.playground.text.tasks import WORDS, bound_symbol

INDENT = "    "
BRIEF = (
    marked("Margin width, 2/‖w‖"),
    marked("Support vectors"),
    marked("Misclassified"),
    marked("Outside"),
    marked("Outside the tube"),
    "R²",
)
LONGEST_WIDTH = 7  # characters of an exact one: 2√13/13 says more than a decimal, and 192√745/3725 less
MAX_FEATURE = 30  # characters of a typed one


def errors_by_class(scene: Scene, y: Floats, errors: Errors) -> list[tuple[str, str]]:
    """Return each class's name, and how many of its points among `y` are wrong."""
    return [
        (short(scene.class_title(sign)), tr("{part:,} of {whole:,}", part=wrong, whole=np.count_nonzero(y == sign)))
        for sign, wrong in ((1, errors.positive), (-1, errors.negative))
    ]


def result_rows(
    scene: Scene, model: Model, brief: bool = False, exact: ExactModel | None = None
) -> list[tuple[str, str]]:
    """The `brief` ones are the margin, the support vectors and the errors."""
    rows = _ROWS[model.problem.task](scene, model, exact)
    return [row for row in rows if row[0] in map(tr, BRIEF)] if brief else rows


def weight_rows(scene: Scene, model: Model, most: int) -> list[tuple[str, str]]:
    """List a linear model's weights by column, beginning with those that move f most."""
    if scene.features is None or (w := model.shown_w) is None:
        return []
    order = np.argsort(-np.abs(w) * model.problem.X.std(axis=0), kind="stable")[:most]
    heading = (
        tr("Weights, strongest first"),
        "" if len(w) <= most else tr("{part:,} of {whole:,}", part=most, whole=len(w)),
    )
    return [heading, *((INDENT + short(scene.features.names[each], MAX_FEATURE), number(w[each])) for each in order)]


def vote_rows(vote: Vote) -> list[tuple[str, str]]:
    """Sum up the whole classifier, which has no one margin."""
    if (matrix := vote.confusion()) is None:
        return []
    wrong = tr("{part:,} of {whole:,}", part=matrix.sum() - np.trace(matrix), whole=vote.whole.data.size)
    return [(tr("Support vectors"), f"{len(vote.support):,}"), (tr("Misclassified"), wrong)]


def _classification_rows(scene: Scene, model: Model, exact: ExactModel | None) -> list[tuple[str, str]]:
    C, numbers = bound_symbol(model.problem), exact or model
    width = root(2 / exact.norm_cost) if exact and exact.norm_cost else ""
    width = width if 0 < len(width) <= LONGEST_WIDTH else number(model.margin)
    rows = {} if model.margin is None else {tr("Margin width, 2/‖w‖"): width}
    rows[tr("Support vectors")] = f"{len(model.support):,}"
    if not model.problem.hard:
        rows[INDENT + tr("free, 0 < α < {C}", C=C)] = f"{model.free.sum():,}"
        rows[INDENT + tr("bound, α = {C}", C=C)] = f"{model.bound.sum():,}"
        rows[INDENT + tr("as ν = {formula}", formula="Σα/ΣCᵢ" if model.problem.weighted else "Σα/nC")] = number(
            sum(exact.alpha) / sum(exact.problem.upper_bounds) if exact else model.nu
        )
    rows[tr("Misclassified")] = tr("{part:,} of {whole:,}", part=model.errors, whole=model.problem.data.size)
    by_class = [
        (INDENT + name, wrong)
        for name, wrong in errors_by_class(scene, model.problem.data.of_present(model.y), model.class_errors)
    ]
    by_class = by_class if scene.part is None else []  # the confusion matrix says more
    costs = {} if model.norm_cost is None else {"½‖w‖²": number(numbers.norm_cost)}
    if not model.problem.hard:
        costs[slack_cost_symbol(model.problem)] = number(exact.primal - exact.norm_cost if exact else model.slack_cost)
    return [*rows.items(), *by_class, *costs.items()]


def _outlier_rows(scene: Scene, model: Model, exact: ExactModel | None) -> list[tuple[str, str]]:
    """Put each count beside what ν promises of it. With weights, the promise is of weights."""
    problem, promised = model.problem, number(model.problem.total)
    outside, support = (
        tr("{part:,} of {whole:,}", part=model.errors, whole=model.problem.data.size),
        f"{len(model.support):,}",
    )
    if problem.weighted:
        outside, support = (
            tr("weight {weight}", weight=number(float(problem.upper_bounds[rows].sum())))
            for rows in (model.misclassified, model.support)
        )
    return [
        (tr("Outside"), outside),
        (INDENT + tr("at most νn"), promised),
        (tr("Support vectors"), support),
        (INDENT + tr("at least νn"), promised),
    ]


def _regression_rows(scene: Scene, model: Model, exact: ExactModel | None) -> list[tuple[str, str]]:
    assert isinstance(model, TubeModel)
    problem, residuals = model.problem, model.problem.data.of_present(model.residuals)
    rows = {"R²": number(model.r_squared), INDENT + tr("RMS error"): number(float(np.sqrt(np.mean(residuals**2))))}
    rows[tr("Support vectors")] = f"{len(model.support):,}"
    rows[tr("Outside the tube")] = tr("{part:,} of {whole:,}", part=model.errors, whole=problem.data.size)
    rows |= {} if model.norm_cost is None else {"½‖w‖²": number(model.norm_cost)}
    return [*rows.items(), *[(slack_cost_symbol(problem), number(model.slack_cost))] * (not problem.hard)]


_ROWS = frozendict({CLASSIFICATION: _classification_rows, ONE_CLASS: _outlier_rows, REGRESSION: _regression_rows})


def slack_cost_symbol(problem: Problem) -> str:
    return "ΣCᵢξᵢ" if problem.weighted else "C·Σξ"


def written_out(model: Model, exact: ExactModel | None = None) -> str:
    terms, (w, b) = (
        [WORDS[model.problem.task].expansion],
        (exact.w, exact.b) if exact else (model.shown_w, model.shown_b),
    )
    if w is not None and model.problem.X.shape[1] > 2:
        terms = ["w·x"]
    elif w is not None:
        names = ["x"] if len(w) == 1 else feature_names(model.problem.kernel)
        terms = [f"{number(weight)}{NO_BREAK}{name}" for weight, name in zip(w, names, strict=True)]
    return "f(x) = " + signed_sum([*terms, number(b)])


def in_own_units(scene: Scene, model: Model) -> str:
    """Write a straight boundary under Standardise as a formula in the data's columns. Otherwise return ""."""
    if scene.scaling is None or not model.problem.kernel.straight or model.flat or scene.features:
        return ""
    assert model.problem.data.scaling is not None
    w, b = model.problem.data.scaling.undo_line(
        model.gradient if model.shown_w is None else model.shown_w, model.shown_b
    )
    terms = [f"{number(weight, 4)}{NO_BREAK}{short(name, 24)}" for weight, name in zip(w, scene.axes, strict=False)]
    return "f = " + signed_sum([*terms, number(b, 4)])


def freedom_of_b(model: Model, exact: ExactModel | None = None) -> str:
    """State the interval that b may take when no free support vector fixes it. Otherwise return ""."""
    low, high = (exact or model).b_range
    if not model.converged or high - low <= 2 * model.resolution:
        return ""
    return tr("Any b from {low} to {high} is as good.", low=number(low), high=number(high))


def feature_names(kernel: Kernel) -> list[str]:
    if kernel.family.typed_map:
        return [short(as_factor(feature), MAX_FEATURE) for feature in kernel.family.typed_map]
    return [_power("₁", first) + _power("₂", second) for first, second in kernel.family.features]


def _power(axis: str, power: int) -> str:
    return ("", f"x{axis}", f"x{axis}²")[power]
