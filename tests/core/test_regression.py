"""Regression against the worked examples, scikit-learn's SVR and a linear program."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn.svm import SVR

from svmstudio import NotSeparableError, fit, fit_regression

X5 = np.arange(5.0)


@pytest.mark.parametrize(
    ("last", "w", "b", "coefficients"),
    [
        (4, 3 / 4, 1 / 2, [-3 / 16, 0, 0, 0, 3 / 16]),
        (12, 1, 1 / 2, [0, 0, 0, -1, 1]),
        (100, 1, 1 / 2, [0, 0, 0, -1, 1]),
    ],
)
def test_the_worked_examples(last, w, b, coefficients):
    solution = fit_regression(X5, [0, 1, 2, 3, last], C=1, epsilon=0.5)
    assert [*solution.w, solution.b, *solution.alpha] == approx([w, b, *coefficients], abs=1e-5)
    assert solution.slack == approx([0, 0, 0, 0, max(last - 5, 0)], abs=1e-5) and solution.primal == approx(
        solution.dual
    )


def problem(seed, size, columns):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-3, 3, (size, columns))
    return X, np.sin(X).sum(axis=1) + rng.normal(0, 0.3, size), rng.choice([0, 0.5, 1, 3], size)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize(("size", "columns", "epsilon"), [(40, 1, 0.3), (700, 1, 0.1), (90, 2, 0), (120, 6, 0.2)])
def test_it_agrees_with_scikit_learn(kernel, size, columns, epsilon):
    X, t, weights = problem(size, size, columns)
    settings = {"C": 0.7, "epsilon": epsilon, "kernel": kernel, "gamma": 0.3, "degree": 2, "coef0": 1}
    ours = fit_regression(X, t, sample_weight=weights, **settings)
    theirs = SVR(tol=1e-7, **settings).fit(X, t, sample_weight=weights)
    assert ours.converged and ours.predict(X + 0.1) == approx(theirs.predict(X + 0.1), abs=2e-3)
    assert ours.score(X, t) == approx(theirs.score(X, t), abs=1e-3) and abs(ours.alpha.sum()) < 1e-9


@pytest.mark.parametrize("rule", ["max-violation", "platt", "random"])
def test_every_pair_rule_reaches_the_same_curve(rule):
    X, t, _ = problem(3, 25, 1)
    assert fit_regression(X, t, kernel="rbf", rule=rule).predict(X) == approx(
        fit_regression(X, t, kernel="rbf").predict(X), abs=1e-3
    )


@pytest.mark.parametrize(("unit", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_targets_unit_and_origin_do_not_matter(unit, offset, kernel):
    X, t, _ = problem(1, 60, 1)
    usual, other = fit_regression(X, t, 1, 0.2, kernel), fit_regression(X, unit * t + offset, unit, 0.2 * unit, kernel)
    assert other.converged and (other.predict(X) - offset) / unit == approx(usual.predict(X), abs=2e-3)


def test_standardising_leaves_the_targets_alone():
    X, t, _ = problem(2, 50, 1)
    ours = fit_regression(1e4 * X + 7, 9 * t, epsilon=1, kernel="rbf", gamma=2, standardize=True)
    scaled = (X - X.mean()) / X.std()
    assert ours.predict(1e4 * X + 7) == approx(
        SVR(epsilon=1, gamma=2, tol=1e-7).fit(scaled, 9 * t).predict(scaled), abs=1e-3
    )


@pytest.mark.parametrize(("size", "degree"), [(9, 1), (500, 1), (30, 3)])
def test_a_hard_tube_exists_from_the_minimax_error_on(size, degree):
    X, t, _ = problem(size, size, 1)

    def narrowest(rows):
        powers, ones = np.vander(X[rows, 0], degree + 1), np.ones((len(t[rows]), 1))
        sides = np.block([[powers, -ones], [-powers, -ones]])
        return linprog(np.eye(degree + 2)[-1], sides, np.append(t[rows], -t[rows]), bounds=(None, None)).fun

    least, settings = narrowest(slice(None)), {"kernel": "poly", "degree": degree, "gamma": 1}
    solution = fit_regression(X, t, math.inf, 1.01 * least, **settings)
    assert np.abs(solution.predict(X) - t).max() == approx(1.01 * least, abs=1e-4)
    with pytest.raises(NotSeparableError, match="no tube") as caught:
        fit_regression(X, t, math.inf, 0.99 * least, **settings)
    assert len(caught.value.witness) <= degree + 2 and narrowest(caught.value.witness) > 0.99 * least


def test_no_kernel_has_a_hard_tube_round_two_far_targets_of_one_input():
    with pytest.raises(NotSeparableError) as caught:
        fit_regression([0, 1, 1, 2], [0, 1, 2, 0], math.inf, 0.4, "rbf")
    assert caught.value.witness.tolist() == [1, 2]
    assert fit_regression([0, 1, 1, 2], [0, 1, 2, 0], math.inf, 0.5, "rbf").predict([1]) == approx([1.5], abs=1e-5)


def test_one_point_and_a_wide_tube_have_a_level_answer():
    assert fit_regression([2], [5]).predict([0, 9]) == approx([5, 5])
    wide = fit_regression(X5, X5, epsilon=3)
    assert (len(wide.support), wide.w, wide.b) == (0, [0], 2)


@pytest.mark.parametrize(
    ("targets", "settings", "cause"),
    [
        (X5, {"epsilon": -1}, "epsilon must be"),
        (list("abcde"), {}, "real numbers"),
        ([0, 1, math.nan, 3, 4], {}, "target 2 is nan"),
        (X5[:4], {}, "one target for each"),
        (X5, {"class_weight": "balanced"}, "no class weights"),
        (X5, {"nu": 0.5}, "no nu"),
        (X5, {"kernel": "quadratic"}, "two columns"),
    ],
)
def test_bad_input_is_named(targets, settings, cause):
    with pytest.raises(ValueError, match=cause):
        fit_regression(X5, targets, **settings)


def test_a_classifier_takes_no_epsilon():
    with pytest.raises(TypeError):
        fit([(0, 0), (1, 1)], [0, 1], epsilon=0.1)
