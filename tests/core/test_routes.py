"""A scene has one answer, whatever the route to it."""

import math

import numpy as np
import pytest
from pytest import approx

from svmstudio.core import compiled
from svmstudio.core.arrays import finish
from svmstudio.core.kernels.families import FAMILIES, Kernel
from svmstudio.core.limits import MAX_UPDATES
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.run import Run
from svmstudio.core.models.binary.warm import repair, trustworthy
from svmstudio.core.solver.outcome import Outcome, Status
from svmstudio.playground.scenes.samples import Recipe
from tests.core.truth import BUILT_IN, assert_optimal
from tests.inside import fit, inside, posed

PROBES = np.random.default_rng(0).uniform(-2, 2, (40, 2))
KERNELS = [Kernel(name, 0.5) for name, family in FAMILIES.items() if family.mercer]


def solved(problem, start=None):
    run = Run(problem, None if start is None else Model(problem, start))
    finish(run.perform())
    assert run.trusted
    return inside(run)


def solved_warm(problem, alpha, old_C):
    start, _ = repair(problem, alpha, old_C)
    assert start.min() >= 0 and start.max() <= problem.C and abs(start @ problem.y) <= 1e-11 * start.max()
    warm = solved(problem, start)
    assert (warm.updates.alpha_at(len(warm.updates)) == warm.alpha).all()
    assert_same_boundary(warm, solved(problem))
    return warm


def assert_same_boundary(first, second):
    assert first.converged and second.converged
    assert first.decision_function(PROBES) == approx(second.decision_function(PROBES), abs=2e-4, rel=2e-4)


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
@pytest.mark.parametrize("n", [10, 60, 500])
def test_sweeping_c_down_and_up(kernel, n):
    last = solved(posed(*Recipe("overlap", n, seed=n).draw(), kernel, 100.0))
    for C in [*np.geomspace(70, 1e-3, 14), *np.geomspace(2e-3, 100, 14)]:
        last = solved_warm(last.problem.varied(C=float(C)), last.alpha, last.problem.C)


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
@pytest.mark.parametrize(("n", "C"), [(30, 0.01), (30, 3.0), (1000, 1.0)])
def test_dragging_flipping_and_deleting_support_vectors(kernel, n, C):
    rng, last = np.random.default_rng(n), solved(posed(*Recipe("moons", n, 1.5).draw(), kernel, C))
    for step in range(15):
        X, y, alpha, chosen = last.X.copy(), last.y.copy(), last.alpha.copy(), rng.choice(last.support)
        if step % 3 == 0:
            X[chosen] += rng.normal(0, 0.3, 2)
        elif step % 3 == 1:
            y[chosen], alpha[chosen] = -y[chosen], 0
        else:
            X, y, alpha = (np.delete(each, chosen, axis=0) for each in (X, y, alpha))
        last = solved_warm(posed(X, y, kernel, C), alpha, C)
    assert_optimal(last)


def test_between_hard_and_soft_margins():
    last = solved(posed(*Recipe("clouds", 40).draw(), C=math.inf))
    for C in (0.01, math.inf, 1e6, 0.1, math.inf):
        last = solved_warm(last.problem.varied(C=C), last.alpha, last.problem.C)
    kept = np.arange(40) != last.support[0]
    solved_warm(posed(last.X[kept], last.y[kept], C=math.inf), last.alpha[kept], math.inf)


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
@pytest.mark.parametrize("n", [60, 1000])
def test_points_outside_the_margin_do_not_matter(kernel, n):
    first = solved(posed(*Recipe("moons", n).draw(), kernel, 10.0))
    assert first.free.any()
    extra = first.X[np.argmax(first.y * first.values)] + 1e-3
    more = posed(np.vstack([first.X, extra]), np.append(first.y, first.predict([extra])), kernel, 10.0)
    assert len(solved_warm(more, np.append(first.alpha, 0), 10.0).updates) == 0
    assert_same_boundary(first, solved(more))
    assert_same_boundary(first, solved(posed(first.X[first.support], first.y[first.support], kernel, 10.0)))


@pytest.mark.parametrize("kernel", BUILT_IN)
@pytest.mark.parametrize(("n", "C"), [(40, 0.01), (200, 10), (1200, 1)])
def test_the_order_of_rows_does_not_matter(kernel, n, C):
    X, y = Recipe("moons", n, 1.5).draw()
    for order in (np.arange(n)[::-1], np.random.default_rng(n).permutation(n)):
        assert_same_boundary(fit(X, y, C, kernel), fit(X[order], y[order], C, kernel))


def line_of(y, C):
    return posed(np.column_stack([np.arange(len(y)), np.zeros(len(y))]), np.array(y, float), C=C)


@pytest.mark.parametrize(
    ("y", "alpha", "old_C", "C", "expected"),
    [
        ([1, 1, -1], [0.3, 0.7, 1], 1, 1, None),
        ([1, 1, -1], [0.3, 0.7, 1], 1, 5, None),
        ([1, -1], [0, 0], 1, 0.1, None),
        ([1, 1, -1], [0.3, 0.7, 1], 1, 0.1, [0.03, 0.07, 0.1]),
        ([1, 1, -1], [1, 0.5, 1], 1, 1, [1, 0, 1]),  # the free one gives way
        ([1, -1, -1], [1, 0.25, 0], 1, 1, [1, 1, 0]),
        ([1, 1, 1, -1], [1, 1, 1, 1], 1, 1, [1, 0, 0, 1]),
        ([1, 1, -1], [3, 1, 2], math.inf, math.inf, [1.5, 0.5, 2]),
        ([1, 1, -1], [3, 1, 0], math.inf, math.inf, [0, 0, 0]),
    ],
)
def test_repair(y, alpha, old_C, C, expected):
    given = np.array(alpha, float)
    start, changed = repair(line_of(y, C), given, old_C)
    assert given.tolist() == alpha and changed == (expected is not None)
    assert start.tolist() == (alpha if expected is None else approx(expected, abs=0, rel=1e-12))


@pytest.mark.parametrize(
    ("outcome", "expected"),
    [
        (Outcome(Status.CONVERGED, np.array([0.5, 0.5, 1])), True),
        (Outcome(Status.CONVERGED, np.array([1e-18, 1, 1])), False),
        (Outcome(Status.CONVERGED, np.array([0.5, 0.5 + 1e-8, 1])), False),
        (Outcome(Status.STOPPED_EARLY, np.array([0.5, 0.5, 1]), updates=7), False),
        (Outcome(Status.STOPPED_EARLY, np.array([0.5, 0.5, 1]), updates=MAX_UPDATES), True),
        (Outcome(Status.TOO_LARGE), False),
        (Outcome(Status.NOT_SEPARABLE), True),
    ],
)
def test_which_warm_outcomes_may_stand(outcome, expected):
    assert trustworthy(line_of([1, 1, -1], 1.0), outcome) == expected


def test_a_narrow_kernel_reaches_its_optimum_in_few_rounds(monkeypatch):
    rounds, look = [], compiled.candidates.line_up
    monkeypatch.setattr(compiled.candidates, "line_up", lambda *given: rounds.append(1) or look(*given))
    X, y = Recipe("overlap", 5000, 2.0, 3).draw()
    solution = fit(X, y, kernel="rbf", gamma=150, C=1000, tol=1e-3)
    assert_optimal(solution, 1e-3)
    assert np.count_nonzero((solution.alpha > 0) & (solution.alpha < 1000)) > 2000 and 5 < len(rounds) < 40
