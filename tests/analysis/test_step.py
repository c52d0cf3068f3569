import math

import numpy as np
import pytest
from pytest import approx

from svmstudio.analysis.step import explain
from svmstudio.core.arrays import finish
from svmstudio.core.fitting import fit
from tests.analysis.examples import CASES, dense, model_at, solved


def step_at(solution, position):
    return finish(explain(solution.updates, position, model_at(solution, position)))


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
