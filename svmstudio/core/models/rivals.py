"""Fit other straight boundaries. All but the perceptron minimise ½‖w‖² + Σ Cᵢ loss(y·f), as the SVM does."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmstudio.core import compiled
from svmstudio.core.arrays import EPSILON, Floats, Work
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.run import Run, train, warm_start
from svmstudio.core.models.binary.separability import find_witness
from svmstudio.core.tasks.task import Task
from svmstudio.language import marked, tr

HARD, PERCEPTRON, LEAST_SQUARES = "hard", "perceptron", "least_squares"
MAX_STEPS = 400  # of Newton's method; a logistic fit of separable points needs about ln C
SETTLED = 1e-12  # a gain, or a curvature, this small beside the whole is close to its rounding
SHORTEST_STEP = 1e-12  # of a whole one, below which only rounding is left
MAX_VISITS, SLICE_VISITS = 200_000_000, 1_000_000  # of the perceptron: in all, and between chances to cancel
PLAIN_SLICE_VISITS = 5_000  # until the loops are compiled


class NoAnswerError(ValueError):
    """A rival has no boundary here. The message says why, in a sentence."""


class Loss(NamedTuple):
    """A loss and its derivatives are functions of the margin y·f."""

    value: Callable[[Floats], Floats]
    derivatives: Callable[[Floats], tuple[Floats, Floats]] | None = None


def hinge(margins: Floats) -> Floats:
    return np.maximum(1 - margins, 0)


def _logistic_derivatives(margins: Floats) -> tuple[Floats, Floats]:
    small = np.exp(-np.abs(margins))
    return -np.where(margins > 0, small, 1.0) / (1 + small), small / (1 + small) ** 2


LOSSES = frozendict(
    {
        "logistic": Loss(lambda m: np.maximum(-m, 0) + np.log1p(np.exp(-np.abs(m))), _logistic_derivatives),
        "squared_hinge": Loss(lambda m: hinge(m) ** 2, lambda m: (-2 * hinge(m), np.where(m < 1, 2.0, 0.0))),
        LEAST_SQUARES: Loss(lambda m: (1 - m) ** 2, lambda m: (2 * (m - 1), np.full(len(m), 2.0))),
        PERCEPTRON: Loss(lambda m: np.maximum(-m, 0)),
    }
)


class LinearModel:
    """The model is f(x) = w·x + b. `margin` is 2/‖w‖, and `mistakes` counts the perceptron's updates."""

    def __init__(self, w: Floats, through: Floats, value_there: float, mistakes: int | None = None) -> None:
        self.w = self.gradient = w
        self.flat = not w.any()
        self.b = value_there - float(w @ through)
        self.margin = math.inf if self.flat else 2 / math.hypot(*w)
        self.mistakes = mistakes
        self._through = through  # near the points, since far from the origin b would cancel f's digits
        self._value_there = value_there

    def values_at(self, X: Floats) -> Work[Floats]:
        yield None
        return (X - self._through) @ self.w + self._value_there


def is_rival_for(name: str, task: Task) -> bool:
    return task.has_labels or (task.has_targets and name in (HARD, LEAST_SQUARES))


def fit_rival(name: str, problem: Problem, C: float, earlier: Run | None = None) -> Work[Run | LinearModel]:
    """Give a problem's points and weights to another learner. Those of a straight line take this C."""
    if name != HARD and name not in LOSSES:
        names = ", ".join([HARD, *LOSSES])
        raise ValueError(tr("unknown rival {name!r}: choose from {names}", name=name, names=names))
    if not is_rival_for(name, problem.task):
        raise NoAnswerError(tr("It needs two classes."))
    if name == HARD:
        if not problem.kernel.family.mercer:
            raise NoAnswerError(tr("This kernel has no hard margin."))
        problem = problem.varied(C=math.inf)
        return (yield from train(problem, warm_start(problem, earlier)))
    if not problem.kernel.family.plain:
        raise NoAnswerError(tr("It draws a straight line, so it is compared only with the linear kernel."))
    if (problem := problem.varied(C=C)).hard:
        raise NoAnswerError(tr("It needs a finite C."))
    if problem.data.targets is not None:
        return _least_squares(problem, problem.data.targets)
    return (yield from (_perceptron(problem) if name == PERCEPTRON else _minimise(LOSSES[name], problem)))


def _least_squares(problem: Problem, targets: Floats) -> LinearModel:
    """Fit the ordinary least-squares line, which has no regularisation and so no C."""
    shares = problem.upper_bounds / problem.upper_bounds.sum()
    centre, mean, roots = shares @ problem.X, float(shares @ targets), np.sqrt(shares)
    columns = (problem.X - centre) * roots[:, None]
    varies = np.ptp(problem.X[problem.present], axis=0) > 0
    units = np.where(varies, np.abs(columns).max(axis=0), np.inf)
    return LinearModel(np.linalg.lstsq(columns / units, (targets - mean) * roots)[0] / units, centre, mean)


def _minimise(loss: Loss, problem: Problem) -> Work[LinearModel]:
    """Run Newton's method on (w, b), halving any step that does not lower the cost."""
    assert loss.derivatives is not None
    rows = problem.present
    upper_bounds = problem.upper_bounds[rows]
    signed = np.vstack([problem.points[: problem.X.shape[1], rows], np.ones(len(upper_bounds))]) * problem.y[rows]
    ridge = np.append(np.ones(len(signed) - 1), 0.0)
    line = np.zeros(len(signed))

    def cost_of(candidate: Floats) -> float:
        return float(ridge @ candidate**2 / 2 + upper_bounds @ loss.value(candidate @ signed))

    cost = cost_of(line)
    for _ in range(MAX_STEPS):
        with np.errstate(all="ignore"):
            slopes, bends = loss.derivatives(line @ signed)
            gradient = ridge * line + signed @ (upper_bounds * slopes)
            curvature = np.diag(ridge) + (signed * (upper_bounds * bends)) @ signed.T
            step = _newton_step(curvature, gradient)
            if step is None:
                break
            promised = -float(gradient @ step)
            share = 1.0 if promised > SETTLED * cost else 0.0
            while share > SHORTEST_STEP and not (lower := cost_of(line + share * step)) < cost:
                share /= 2
        if promised <= SETTLED * cost:
            return _rounded_line(line + step, signed, problem.centre)
        if share <= SHORTEST_STEP:
            break
        line, cost = line + share * step, lower
        yield None
    raise NoAnswerError(tr("The numbers are too large for it. Standardise the data, or lower C."))


def _newton_step(curvature: Floats, gradient: Floats) -> Floats | None:
    """Return None where float64 cannot tell the directions apart."""
    if not (np.isfinite(curvature).all() and np.isfinite(gradient).all()):
        return None
    units = np.sqrt(np.where(curvature.diagonal() > 0, curvature.diagonal(), 1.0))
    scaled = curvature / np.outer(units, units)
    np.fill_diagonal(scaled, 1.0)
    step, _, rank, _ = np.linalg.lstsq(scaled, -gradient / units, rcond=SETTLED)
    return step / units if rank == len(step) else None


def _rounded_line(line: Floats, signed: Floats, centre: Floats) -> LinearModel:
    """Set to 0 a term that only rounding made, which would otherwise draw a boundary where w = 0."""
    line = np.where(np.abs(line) * np.abs(signed).max(axis=1) > 64 * EPSILON, line, 0.0)
    return LinearModel(line[:-1], centre, float(line[-1]))


def _perceptron(problem: Problem) -> Work[LinearModel]:
    if (yield from find_witness(problem)) is not None:
        raise NoAnswerError(tr("It never stops here, because no line is free of mistakes."))
    X, y = problem.X[problem.present], problem.y[problem.present]
    line, total = np.zeros(X.shape[1] + 1), 0
    each_round = max(X.size // 2, len(y))  # visits, of two columns each
    rounds_left = MAX_VISITS // SLICE_VISITS * max(SLICE_VISITS // each_round, 1)
    while rounds_left:
        visits = SLICE_VISITS if compiled.switch.is_loaded else PLAIN_SLICE_VISITS
        rounds = min(max(visits // each_round, 1), rounds_left)
        rounds_left -= rounds
        mistakes, in_last_round = compiled.perceptron.sweep(X, y, line, rounds)
        total += mistakes
        if not in_last_round:
            return LinearModel(line[:-1], np.zeros(X.shape[1]), float(line[-1]), total)
        yield None
    message = marked("It has made {count:,} mistakes and not yet stopped: the gap is tiny beside the points' reach.")
    raise NoAnswerError(tr(message, count=total))
