import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

import svmstudio
from svmstudio.core.arrays import finish
from svmstudio.core.models.binary.rational import ExactProblem, solve
from tests.playground.paper import X, Y, check_kkt, homework, linear, squared


def quadratic(x, z):
    return linear(x, z) + (x[0] * z[0]) ** 2 + (x[1] * z[1]) ** 2 + x[0] * x[1] * z[0] * z[1]


def written(*values):
    return " ".join(map(str, values))


@pytest.mark.parametrize(
    ("C", "row"),
    [
        (math.inf, "1/2 0 2 0 5/2 | -1 2 -2 0 5/2"),
        (2, "2/5 0 8/5 0 2 | -4/5 8/5 -7/5 2/5 12/5"),
        (1, "5/9 0 8/9 4/9 1 | -2/3 4/3 -1 2/3 16/9"),
    ],
)
def test_the_homework(C, row):
    exact = svmstudio.fit(X, Y, C=C).exact()
    assert written(*exact.alpha, "|", *exact.w, exact.b, exact.slack[4], exact.primal) == row and exact.alpha_is_unique


def test_a_typed_tenth_is_a_tenth_and_b_may_be_an_interval():
    exact = svmstudio.fit([(3, 3), (4, 3), (1, 1)], [1, 1, -1], C=0.1).exact()
    assert written(*exact.alpha, exact.b, *exact.b_range) == "1/10 0 1/10 -3/10 -2/5 -1/5"
    assert written(*svmstudio.fit([(0.1, 0), (0.4, 0)], [-1, 1], C=math.inf).exact().w) == "20/3 0"
    assert written(*svmstudio.fit([(1 / 3, 0), (1, 0)], [-1, 1], C=math.inf).exact().w) == "3 0"


def test_balanced_weights_are_fractions_and_an_absent_point_counts_for_nothing():
    exact = svmstudio.fit([*X, (9, 0)], [*Y, 1], class_weight="balanced", sample_weight=[1] * 5 + [0]).exact()
    check_kkt(X, Y, [Fraction(5, 6)] * 3 + [Fraction(5, 4)] * 2, exact.alpha[:5], exact.b, exact.slack[:5], exact.w)
    assert exact.alpha[4:] == (Fraction(5, 4), 0)


@pytest.mark.parametrize(
    ("points", "settings", "reason"),
    [
        (X, {"kernel": "rbf"}, "only the linear"),
        (X, {"standardize": True}, "standardised"),
        (X, {"C": 1 / 3 + 1e-15}, "0.333333 was not typed"),
        (np.divide(X, math.pi), {}, "was not typed"),
        (X * 3, {}, "up to 12 points"),
    ],
)
def test_no_fraction_is_guessed(points, settings, reason):
    with pytest.raises(ValueError, match=reason):
        svmstudio.fit(points, (Y * 3)[: len(points)], **settings).exact()


def test_any_start_leads_to_the_optimum():
    problem = ExactProblem.of(homework().problem)
    for near in np.random.default_rng(0).uniform(-0.3, 1.3, (30, 5)).clip(0, 1):
        assert written(*finish(solve(problem, near)).alpha) == "5/9 0 8/9 4/9 1"


def spread_of_optima(K, y, bounds, alpha):
    """Measure, by linear programs, how far α can move and keep the same f and the same dual."""
    same = np.vstack([K * y, y, np.ones(len(y))])
    direction, box = (
        np.sqrt(np.arange(2, len(y) + 2)) ** 3 % 1 + np.sin(np.arange(len(y))),
        [(0, each) for each in bounds],
    )
    return -sum(linprog(sign * direction, A_eq=same, b_eq=same @ alpha, bounds=box).fun for sign in (1, -1))


def test_a_thousand_small_problems_meet_the_kkt_conditions_exactly():
    random, solved, ambiguous = np.random.default_rng(26), 0, 0
    kernels = [("linear", linear)] * 4 + [("poly", squared), ("quadratic", quadratic)]
    while solved < 1000:
        size, (name, kernel) = random.integers(2, 13 if solved % 8 == 0 else 7), kernels[solved % 6]
        points, y = random.integers(-2, 3, (size, 2)).tolist(), [1, -1, *random.choice([1, -1], size - 2).tolist()]
        C, weights = random.choice(["inf", "0.1", "1", "2.5"]), random.choice([1, 1, 1, 2], size).tolist()
        try:
            solution = svmstudio.fit(points, y, float(C), name, gamma=1, degree=2, sample_weight=weights)
        except svmstudio.NotSeparableError:
            continue
        exact, bounds = solution.exact(), [math.inf if C == "inf" else Fraction(C) * each for each in weights]
        check_kkt(points, y, bounds, exact.alpha, exact.b, exact.slack, exact.w, kernel)
        assert float(exact.primal) == pytest.approx(solution.primal, rel=1e-5)
        if (solved := solved + 1) % 8 == 1:
            K = np.array([[kernel(x, z) for z in points] for x in points])
            spread = spread_of_optima(K, np.array(y), np.array(bounds, float), np.array(exact.alpha, float))
            assert exact.alpha_is_unique == (spread < 1e-7)
            ambiguous += not exact.alpha_is_unique
    assert ambiguous > 10
