"""The solver takes any targets, bounds and total, not only those of two classes with one C."""

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC, SVR, OneClassSVM

from svmstudio.core import compiled
from svmstudio.core.arrays import finish
from svmstudio.core.compiled.records import Block, KernelSpec, Tolerances
from svmstudio.core.compiled.vector import MAX_TAG
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.kernels.formulas.program import NO_PROGRAM
from svmstudio.core.solver.outcome import Status
from svmstudio.core.solver.smo import MAX_CARRIED, ONE_SET, WIDE_MEMBERS, Route, solve
from svmstudio.playground.scenes.samples import Recipe
from tests.inside import posed

KERNEL = Kernel("rbf", 0.5)


@pytest.mark.parametrize("n", [40, 1500])
def test_a_cap_for_each_point(n):
    X, y = Recipe("moons", n, 1.5).draw()
    upper_bounds = np.random.default_rng(n).choice([0, 0.3, 1, 7], n)
    dual = posed(X, y, KERNEL).dual._replace(low=np.minimum(upper_bounds * y, 0), high=np.maximum(upper_bounds * y, 0))
    outcome = finish(solve(KERNEL, dual, None, 1e-7, Route()))
    peer = SVC(gamma=0.5, tol=1e-9).fit(
        X[upper_bounds > 0], y[upper_bounds > 0], sample_weight=upper_bounds[upper_bounds > 0]
    )
    assert outcome.status is Status.CONVERGED and (outcome.alpha <= upper_bounds).all()
    assert outcome.sums + outcome.optimality.b == approx(peer.decision_function(X), abs=1e-3)


@pytest.mark.parametrize("n", [40, 1500])
def test_targets_of_zero_and_a_total_that_is_not(n):
    X, y = Recipe("moons", n).draw()
    dual = posed(X, y, KERNEL).dual._replace(target=np.zeros(n), low=np.zeros(n), high=np.ones(n), total=n / 5)
    outcome = finish(solve(KERNEL, dual, np.full(n, 1 / 5), 1e-7, Route()))
    peer = OneClassSVM(gamma=0.5, nu=1 / 5, tol=1e-9).fit(X)
    assert outcome.status is Status.CONVERGED and outcome.optimality.gap < 1e-7
    assert outcome.sums + outcome.optimality.b == approx(peer.decision_function(X), abs=1e-3)


@pytest.mark.parametrize("n", [40, 1500])
def test_any_targets_as_in_regression(n):
    rng, epsilon, C = np.random.default_rng(n), 0.3, 2.0
    X = rng.normal(size=(n, 2))
    t = 3 * np.sin(X[:, 0]) + X[:, 1] + rng.normal(0, 0.5, n) + 7
    twice = posed(np.vstack([X, X]), np.repeat([1.0, -1.0], n), KERNEL, C).dual
    outcome = finish(solve(KERNEL, twice._replace(target=np.append(t - epsilon, t + epsilon)), None, 1e-7, Route()))
    peer = SVR(gamma=0.5, C=C, epsilon=epsilon, tol=1e-9).fit(X, t)
    assert outcome.status is Status.CONVERGED and outcome.optimality.gap < 1e-7
    assert outcome.sums[:n] + outcome.optimality.b == approx(peer.predict(X), abs=1e-3)


def test_a_working_set_must_fit_the_tags():
    assert max(MAX_CARRIED + 2 + ONE_SET, WIDE_MEMBERS) <= MAX_TAG
    n = MAX_TAG + 2
    turn = Block(np.arange(n), np.zeros(n), np.zeros(n), 0.0, 0.0)
    with pytest.raises(ValueError, match="tag"):
        compiled.smo.optimise(
            KERNEL.spec, posed(*Recipe("moons", n).draw()).dual, np.zeros(n), turn, Tolerances(1.0, 0.0, 8)
        )


def test_a_kernel_with_no_row_is_an_error():
    with pytest.raises(NotImplementedError):
        compiled.rows.diagonal(KernelSpec(99, 1.0, 3, 1.0, NO_PROGRAM), np.zeros((2, 3)))
