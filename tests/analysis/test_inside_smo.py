"""Steps, KKT conditions, objectives, probes and tried lines, against dense matrices and hand calculation."""

import math

import numpy as np
import pytest
from pytest import approx

from svmstudio.analysis import kkt
from svmstudio.analysis.line import Line, score_line, score_optimum
from svmstudio.analysis.objective import MOST, Course, primal_terms
from svmstudio.analysis.probe import classify
from svmstudio.analysis.step import explain
from svmstudio.core.arrays import finish
from svmstudio.core.fitting import fit
from svmstudio.core.model import Model
from svmstudio.playground.samples import Recipe
from tests.core.truth import certify, kernel_matrix

THREE = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1])
CASES = [
    ("clouds", {"C": math.inf}),
    ("overlap", {"C": 1}),
    ("moons", {"C": 5, "kernel": "rbf"}),
    ("rings", {"C": 1, "kernel": "poly", "degree": 2}),
    ("overlap", {"C": 1, "kernel": "sigmoid", "gamma": 1.0}),
]


def solved(name, settings, size=40):
    X, y = Recipe(name, size).draw()
    return fit(X + np.array([1.0, -0.5]), y, **settings)


def model_at(solution, position):
    return Model(solution.problem, solution.updates.alpha_at(position))


def step_at(solution, position):
    return finish(explain(solution.updates, position, model_at(solution, position)))


def dense(solution):
    return kernel_matrix(solution.problem.kernel, solution.X, solution.X)


def dual(K, y, alpha):
    return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


@pytest.mark.parametrize(("name", "settings"), CASES)
def test_a_pair_update_is_explained_as_the_solver_made_it(name, settings):
    solution = solved(name, settings)
    K, y, C = dense(solution), solution.y, settings["C"]
    for position in range(1, min(len(solution.updates), 40) + 1):
        step = step_at(solution, position)
        (i, j), alpha, after = step.rows, step.before.alpha, step.after.alpha
        limits = y - K @ (alpha * y)
        floors, ceilings = np.where(y > 0, alpha < C, alpha > 0), np.where(y > 0, alpha > 0, alpha < C)
        curvatures = K[i, i] + K.diagonal() - 2 * K[i]
        promises = np.maximum(limits[i] - limits, 0) ** 2 / np.maximum(curvatures, 1e-15)
        assert step.limits == approx([limits[floors].max(), limits[j]], abs=1e-9)
        assert (step.higher, step.scope) == (0, len(y))
        assert curvatures[ceilings].min() < 0 or promises[j] == approx(promises[ceilings].max())
        assert (step.slope, step.curvature) == approx((limits[i] - limits[j], curvatures[j]), abs=1e-9)
        assert step.alpha(min(step.top, step.reach)) == approx(after[[i, j]], abs=1e-9)
        assert step.gain == approx(dual(K, y, after) - dual(K, y, alpha), abs=1e-9)
        unclipped = step.alpha(min(step.top, 1e9))
        assert step.clipped == (unclipped.min() < -1e-9 or unclipped.max() > C + 1e-9)


def test_twins_have_no_top_and_go_to_the_bound():
    step = step_at(fit([[1, 2], [1, 2]], [1, -1], C=3), 1)
    assert (step.curvature, step.top, step.taken, step.clipped, step.gain) == (0, math.inf, 3, True, 6)


def test_a_joint_step_gains_what_the_dual_gains():
    solution = solved("moons", {"C": 1000, "kernel": "rbf"}, 400)
    joint = [number for number, update in enumerate(solution.updates, 1) if len(update.indices) > 2]
    assert joint
    K, y = dense(solution), solution.y
    for step in (step_at(solution, position) for position in joint[:10]):
        assert step.joint and step.alpha(step.taken) == approx(step.after.alpha[step.rows], abs=1e-8)
        assert step.gain == approx(dual(K, y, step.after.alpha) - dual(K, y, step.before.alpha), rel=1e-5, abs=1e-6)


def test_floors_outside_a_working_set_are_counted():
    solution = solved("overlap", {"C": 1}, 3000)
    X, y, passed_over = solution.X, solution.y, 0
    for position in np.linspace(2, len(solution.updates) // 2, 12).astype(int):
        step = step_at(solution, position)
        if not step.joint:
            alpha = step.before.alpha
            limits = y - X @ (X.T @ (alpha * y))
            floors = limits[np.where(y > 0, alpha < 1, alpha > 0)]
            assert step.higher == np.count_nonzero(floors > limits[step.rows[0]] + 1e-8)
            assert not step.higher or step.scope < len(y)
            passed_over += step.higher
    assert passed_over


def test_kkt_conditions_fail_on_the_way_and_hold_at_the_end():
    solution = solved("overlap", {"C": 1})
    early = model_at(solution, 6)
    w = (early.alpha * early.y) @ early.problem.X
    margins = early.y * (early.problem.X @ w + early.b)
    expected = [
        max(1 - margin, 0) if alpha == 0 else max(margin - 1, 0) if alpha == 1 else abs(margin - 1)
        for alpha, margin in zip(early.alpha, margins, strict=True)
    ]
    assert max(expected) > 0.1 and kkt.violations(early) == approx(expected, abs=1e-6)
    assert kkt.geometric_margins(early) == approx(margins / np.hypot(*w))
    assert not kkt.violations(solution).any()


@pytest.mark.parametrize(("name", "settings"), CASES[:4])
def test_the_course_of_a_run_matches_its_certificates(name, settings):
    solution = solved(name, settings)
    course = Course(solution.problem, solution.updates, len(solution.updates))
    finish(course.measure())
    assert len(course.positions) == min(len(solution.updates) + 1, MOST)
    for index, position in list(enumerate(course.positions))[1:]:
        alpha = solution.updates.alpha_at(position)
        truth = certify(solution.problem.kernel, solution.X, solution.y, settings["C"], alpha)
        found = course.dual[index], 1 - course.dual[index] / course.primal[index], course.violation[index]
        assert found == approx(truth[:3], abs=1e-8)


def test_the_primal_splits_as_by_hand():
    assert primal_terms(fit(*THREE, C=0.1)) == approx((0.04, 0.1 * 1.2))


@pytest.mark.parametrize(("name", "settings"), CASES)
def test_a_probe_names_the_largest_terms_and_they_add_up(name, settings):
    solution, place = solved(name, settings), np.array([0.7, 0.2])
    beta = solution.alpha * solution.y
    terms = beta * kernel_matrix(solution.problem.kernel, place[None], solution.X)[0]
    verdict = classify(solution, place, 4)
    assert verdict.terms == approx(terms[np.argsort(-np.abs(terms))[: len(verdict.rows)]])
    assert verdict.terms == approx(terms[verdict.rows])
    assert verdict.value == approx(terms.sum() + solution.b) == verdict.terms.sum() + verdict.rest + solution.b
    if settings.get("kernel") == "sigmoid":
        assert verdict.distance is None
    else:
        assert verdict.distance == approx(abs(verdict.value) / math.sqrt(beta @ dense(solution) @ beta))


def test_scaling_a_line_changes_only_its_functional_margin():
    upright = Line(np.array([2.5, 0.0]), np.array([-1.0, 0.0]), 1.0).facing(*THREE)
    assert (*upright.w, upright.b) == (1, 0, -2.5)
    once, more = (score_line(Line(upright.anchor, upright.normal, scale), *THREE) for scale in (1, 4))
    assert (once.functional, once.geometric, once.objective(2)) == (0.5, 0.5, 0.5 + 2 * 0.5)
    assert (more.functional, more.geometric, more.objective(2)) == (2, 0.5, 8)
    best = score_optimum(fit(*THREE, C=math.inf))
    assert (best.functional, best.geometric) == approx((1, math.sqrt(2)))
