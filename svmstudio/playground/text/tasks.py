"""Each task has its own words. They are templates, which go through `tr` where they are shown."""

from dataclasses import dataclass

from svmstudio.core.arrays import Indices
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.tasks.classification import CLASSIFICATION
from svmstudio.core.tasks.one_class import ONE_CLASS
from svmstudio.core.tasks.regression import REGRESSION
from svmstudio.language import marked
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import Number, number


@dataclass(frozen=True)
class Words:
    title: str
    parameter: str  # the symbol of what sets the price of slack
    upper_bound: str  # of α, where there are no weights
    expansion: str  # f − b
    error: str  # E, as a template of the worked step
    equality: str  # in LaTeX
    wrong: str  # of a point, in a table's cell
    roles: frozendict[str, tuple[str, ...]]  # by its multiplier, and then from the wrong side outward
    on_margin: str  # why a free multiplier fixes b, in a worked step
    unlike_pair: str  # how two multipliers move whose y differ
    like_pair: str
    free: str  # a free support vector at the optimum, in the legend
    places: tuple[str, str] | None  # where f is negative and positive, unless those are classes
    running_from_start: str
    paused_at_start: str
    start: str
    unbalanced: str  # why a warm start had to be made feasible
    flat: str  # why the answer is w = 0


_UNLIKE = marked("The classes differ, so the two multipliers rise or fall together.")
_LIKE = marked("They are of one class, so one multiplier gains what the other loses.")
_TUBE = marked("Outside the tube"), marked("Outside the tube"), marked("On the tube's edge"), marked("Inside the tube")
_PLACES = (
    marked("Outside the boundary"),
    marked("On the boundary"),
    marked("On the boundary"),
    marked("Inside the boundary"),
)
WORDS = frozendict(
    {
        CLASSIFICATION: Words(
            title=marked("Classification"),
            parameter="C",
            upper_bound="C",
            expansion="Σ αᵢyᵢ K(xᵢ, x)",
            error="<f_{k}> − <y_{k}>",
            equality=r"$\Sigma\, \alpha y = 0$",
            wrong=marked("Wrong side"),
            roles=frozendict(
                idle=(
                    marked("On the wrong side"),
                    marked("Inside the margin"),
                    marked("On the margin boundary"),
                    marked("Outside the margin"),
                ),
                free=(
                    marked("Free support vector, on the wrong side"),
                    marked("Free support vector, inside the margin"),
                    marked("Free support vector, on the margin boundary"),
                    marked("Free support vector, outside the margin"),
                ),
                bound=(
                    marked("Bound support vector, on the wrong side"),
                    marked("Bound support vector, inside the margin"),
                    marked("Bound support vector, on the margin boundary"),
                    marked("Bound support vector, outside the margin"),
                ),
            ),
            on_margin=marked("#{point} is free, so it must lie on its margin boundary: b = {b}."),
            unlike_pair=_UNLIKE,
            like_pair=_LIKE,
            free=marked("support vector, on a margin boundary"),
            places=None,
            running_from_start=marked("Running, from α = 0."),
            paused_at_start=marked("Paused, from α = 0."),
            start=marked(
                "Every multiplier is 0, so w = 0 and the dual is 0. So is b.\n\n"
                "Each update takes a pair of points that violates the KKT conditions, moves their two multipliers as "
                "far as helps, and holds all the others. The run ends when no pair can raise the dual."
            ),
            unbalanced=marked(
                "With a support vector gone or flipped, {sum} was {excess} and not 0. "
                "The free multipliers made up the difference first, and bound ones only if that was not enough."
            ),
            flat=marked("The best answer is w = 0: no boundary does better than having none."),
        ),
        ONE_CLASS: Words(
            title=marked("One class"),
            parameter="ν",
            upper_bound="1",
            expansion="Σ αᵢ K(xᵢ, x)",
            error="<f_{k}>",
            equality=r"$\Sigma\, \alpha = \nu n$",
            wrong=marked("Outside"),
            roles=frozendict.fromkeys(("idle", "free", "bound"), _PLACES),
            on_margin=marked("#{point} is free, so it must lie on the boundary: b = {b}."),
            unlike_pair=_UNLIKE,
            like_pair=_LIKE,
            free=marked("support vector, on the boundary"),
            places=(marked("({place}) is outside"), marked("({place}) is inside")),
            running_from_start=marked("Running, from the first few points."),
            paused_at_start=marked("Paused, from the first few points."),
            start=marked(
                "The multipliers must add up to νn = {total}, so the first few points begin with all of it.\n\n"
                "Each update hands some from one point to another. It ends up on the points that are most alone."
            ),
            unbalanced=marked("They had to add up to νn = {total} again."),
            flat=marked("The best answer is w = 0: this kernel cannot part the points from its origin."),
        ),
        REGRESSION: Words(
            title=marked("Regression"),
            parameter="C",
            upper_bound="C",
            expansion="Σ (αᵢ − αᵢ*) K(xᵢ, x)",
            error="<f_{k}> − <t_{k}> + <y_{k}>·<epsilon>",
            equality=r"$\Sigma\, (\alpha - \alpha^*) = 0$",
            wrong=marked("Outside"),
            roles=frozendict.fromkeys(("idle", "free", "bound"), _TUBE),
            on_margin=marked("#{point} is free, so it must lie on the tube's edge: b = {b}."),
            unlike_pair=marked(
                "One is an α, with y = +1, and one an α\\*, with y = −1, so they rise or fall together."
            ),
            like_pair=marked("Both have one y, +1 for α and −1 for α\\*, so one gains what the other loses."),
            free=marked("support vector, on the tube's edge"),
            places=None,
            running_from_start=marked("Running, from α = 0."),
            paused_at_start=marked("Paused, from α = 0."),
            start=marked(
                "Each point has two multipliers: α raises f towards it, and α\\* lowers f. All are 0, so f is flat.\n\n"
                "Each update moves a pair of them that violates the KKT conditions, as far as helps, and holds all the "
                "others. The run ends when no pair can raise the dual."
            ),
            unbalanced=marked("The α and the α\\* had to add up to the same again."),
            flat=marked("The best answer is w = 0: no slope is worth its cost, with this tube and this C."),
        ),
    }
)


def bound_symbol(problem: Problem) -> str:
    return "Cᵢ" if problem.weighted else WORDS[problem.task].upper_bound


def bound_text(problem: Problem, bound: Number) -> str:
    """Write an upper bound as "C = 2", or as its number alone where it has no other name."""
    return " = ".join(dict.fromkeys([bound_symbol(problem), number(bound)]))


def multiplier_names(scene: Scene, rows: Indices) -> list[str]:
    """Name each multiplier by its point's number, and an α* with a star."""
    each = 1 + scene.task.has_targets
    return [f"{scene.number(row // each)}{'*' * (row % each)}" for row in rows.tolist()]


def alpha_symbol(model: Model, row: int) -> str:
    return "α*" if model.problem.task.has_targets and model.y[row] < 0 else "α"
