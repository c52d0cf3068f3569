import math

import numpy as np
import pytest
from matplotlib.path import Path

from svmstudio.analysis import trail
from svmstudio.analysis.plane_of_w import Primal
from svmstudio.analysis.three_points import FlatDual
from svmstudio.core.arrays import finish
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.models.binary.model import Model
from svmstudio.core.models.binary.problem import Problem
from svmstudio.core.models.binary.run import train
from svmstudio.core.models.specification import Specification
from svmstudio.playground.scenes.samples import FIRST_SAMPLE, SAMPLES, Recipe


def posed(name, weights=None, **settings):
    return Problem(Dataset.of(*Recipe(name, SAMPLES[name].size).draw(), weights), Specification(**settings))


def weighted():
    weights = np.random.default_rng(0).choice([0, 0.3, 1, 2.5], SAMPLES["overlap"].size)
    return posed("overlap", weights, C=0.7, class_weights=(1.0, 3.0))


def primal_by_search(problem, w):
    """The best b puts some point on its margin, so try them all."""
    values = problem.X @ w + (problem.y - problem.X @ w)[:, None]
    return w @ w / 2 + (np.maximum(1 - problem.y * values, 0) @ problem.upper_bounds).min()


def test_the_textbook_polygon_has_two_edges_and_its_nearest_point_is_the_optimum():
    primal = Primal(posed("three", C=math.inf))
    edges = finish(primal.feasible(10)).edges
    assert set(edges) == {(0, 2), (1, 2)}
    assert edges[0, 2] @ (1, 1) == pytest.approx([1, 1]) and edges[1, 2] @ (3, 2) == pytest.approx([2, 2])
    assert [primal.value(np.array(w)) for w in ((0.5, 0.5), (0.5, 0.49), (-1, 2.1))] == [0.25, math.inf, math.inf]
    assert primal.line(np.array([0.5, 0.5]), np.zeros(2)).b == pytest.approx(-2)


def test_the_polygon_is_where_every_pair_is_parted_and_is_empty_with_no_hard_margin():
    problem = posed("clouds", np.r_[0.0, np.ones(29)], C=math.inf)
    X, y, ws = problem.X[1:], problem.y[1:], np.random.default_rng(0).uniform(-5, 5, (2000, 2))
    parted = ((X[y > 0, None] - X[y < 0]) @ ws.T >= 2).all(axis=(0, 1))
    assert parted.any() and np.array_equal(
        Path(finish(Primal(problem).feasible(5)).corners).contains_points(ws), parted
    )
    assert not len(finish(Primal(posed("xor", C=math.inf)).feasible(1e6)).corners)


@pytest.mark.parametrize("problem", [weighted(), posed("outlier", C=1000.0), posed("unequal", C=0.01)])
def test_the_bowl_is_the_primal_at_the_best_b(problem):
    primal, optimum = Primal(problem), finish(train(problem)).optimum
    assert primal.value(optimum.w) == pytest.approx(optimum.dual, rel=1e-3)
    for w in np.random.default_rng(1).normal(size=(20, 2)):
        line = primal.line(w, np.ones(2))
        paid = problem.upper_bounds @ np.maximum(1 - problem.y * (problem.X @ line.w + line.b), 0)
        assert primal.value(w) == pytest.approx(primal_by_search(problem, w)) == w @ w / 2 + paid
    levels = np.array([primal_by_search(problem, share * optimum.w) for share in (-0.5, 0.3, 0.9)])
    for level, outline in zip(levels, finish(primal.bowl(levels, optimum.w, 1e6)), strict=True):
        assert [primal_by_search(problem, w) for w in outline[::9]] == pytest.approx([level] * len(outline[::9]))
        assert Path(outline).contains_point(optimum.w)


def test_smo_starts_at_zero_and_is_infeasible_on_the_way():
    problem = posed("clouds", C=math.inf)
    run, primal = finish(train(problem)), Primal(problem)
    _, ws = finish(trail.follow(run.trace, len(run.trace), problem.y[:, None] * problem.X))
    assert not ws[0].any() and primal.value(ws[1]) == math.inf and ws[-1] == pytest.approx(run.optimum.w)


@pytest.mark.parametrize(
    ("problem", "within"), [(posed(FIRST_SAMPLE), {100: 0.005, 10_000: 0.00002}), (weighted(), {1000: 0.005})]
)
def test_subgradient_descent_reaches_the_bottom(problem, within):
    path, least = finish(Primal(problem).descend(max(within))), finish(train(problem)).optimum.dual
    for steps, share in within.items():
        assert least <= primal_by_search(problem, path[steps]) <= least * (1 + share)


def test_the_textbook_dual_has_an_infeasible_top():
    dual = FlatDual(posed("three", C=math.inf))
    a, b = (alphas := np.random.default_rng(0).normal(size=(9, 2))).T
    assert dual.values(alphas) == pytest.approx(2 * a + 2 * b - 4 * a**2 - 13 / 2 * b**2 - 10 * a * b)
    assert dual.top == pytest.approx([3 / 2, -1]) and not dual.allows(dual.top) and dual.allows(np.array([1 / 4, 0]))
    assert sorted(dual.feasible(2).tolist()) == [[0, 0], [0, 2], [2, 0], [2, 2]]


def test_the_flat_dual_is_that_of_any_kernel_and_weights():
    problem = posed("xor", np.array([0, 1.5, 1, 1]), kernel="rbf", gamma=0.4)
    dual = FlatDual(problem)
    assert dual.values(np.array([0.2, 0.7])) == pytest.approx(
        Model(problem, np.array([0, 0.9, 0.2, 0.7])).optimality.dual
    )
    assert sorted(dual.feasible(8).tolist()) == [[0, 0], [0, 1], [0.5, 1], [1, 0], [1, 0.5]]
