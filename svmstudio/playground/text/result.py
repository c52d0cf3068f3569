"""The solution in a few numbers, and as a formula."""

from svmstudio.core.kernels import Kernel
from svmstudio.core.model import Model
from svmstudio.language import tr
from svmstudio.playground.text.numbers import NO_BREAK, number, signed_sum


def result_rows(model: Model) -> dict[str, str]:
    rows = {} if model.margin is None else {tr("Margin 2/‖w‖"): number(model.margin)}
    if model.problem.hard:
        rows[tr("Support vectors")] = f"{len(model.support):,}"
    else:
        rows[tr("Free, 0 < α < C")] = f"{model.free.sum():,}"
        rows[tr("Bound, α = C")] = f"{model.bound.sum():,}"
    rows[tr("Misclassified")] = tr("{part:,} of {whole:,}", part=model.errors, whole=len(model.y))
    if model.norm_cost is not None:
        rows["½‖w‖²"] = number(model.norm_cost)
    if not model.problem.hard:
        rows["C·Σξ"] = number(model.slack_cost)
    return rows


def written_out(model: Model) -> str:
    terms = ["Σ αᵢyᵢ K(xᵢ, x)"]
    if model.shown_w is not None:
        names = feature_names(model.problem.kernel)
        terms = [f"{number(weight)}{NO_BREAK}{name}" for weight, name in zip(model.shown_w, names, strict=True)]
    return "f(x) = " + signed_sum([*terms, number(model.shown_b)])


def freedom_of_b(model: Model) -> str:
    """The interval that b may take when no free support vector fixes it; otherwise nothing."""
    low, high = model.b_range
    if not model.converged or high - low <= 2 * model.resolution:
        return ""
    return tr("Any b from {low} to {high} is as good.", low=number(low), high=number(high))


def feature_names(kernel: Kernel) -> list[str]:
    return [_power("₁", first) + _power("₂", second) for first, second in kernel.family.features]


def _power(axis: str, power: int) -> str:
    return ("", f"x{axis}", f"x{axis}²")[power]
