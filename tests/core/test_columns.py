"""Any number of columns: worked examples, scikit-learn, a QP solver, the duality gap, and both forms of the loops."""

import math
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from sklearn import datasets, linear_model, model_selection, svm

import svmstudio
from svmstudio import NotSeparableError
from svmstudio.core.arrays import finish
from svmstudio.core.compiled.vector import SHORT_TAG
from svmstudio.core.kernels.families import Kernel
from svmstudio.core.kernels.gram import gram
from svmstudio.core.models.binary.hyperplane import hyperplane_optimum
from svmstudio.core.models.binary.run import train
from svmstudio.core.solver import row_cache
from svmstudio.core.solver.rules import RULES
from tests.core.families import wide_table
from tests.core.test_plain_loops import both_ways
from tests.core.truth import assert_optimal, kernel_matrix, primal_program, true_cost
from tests.inside import fit, fit_one_class, inside, posed

KERNELS = "linear", "poly", "rbf", "laplacian", "sigmoid"


def bundled(name, standardised=True):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    return ((X - X.mean(axis=0)) / (X.std(axis=0) + (np.ptp(X, axis=0) == 0)) if standardised else X), y


def test_the_unit_vectors_against_the_origin():
    solution = fit(np.vstack([np.eye(3), np.zeros(3)]), [1, 1, 1, -1], math.inf, tol=1e-10)
    assert solution.alpha == approx([2, 2, 2, 6]) and solution.w == approx([2, 2, 2]) and solution.b == approx(-1)
    assert solution.margin == approx(3**-0.5) and solution.shown_w == approx([2, 2, 2])
    exact = solution.solution.exact()
    assert (exact.alpha, exact.w, exact.b) == ((2, 2, 2, 6), (2, 2, 2), Fraction(-1))


def test_one_column():
    solution = fit([[0], [1], [3], [7]], [-1, -1, 1, 1], math.inf)
    assert solution.w == approx([1]) and solution.b == approx(-2) and solution.shown_w == approx([1])
    assert solution.decision_function([[10]]) == approx([8])
    assert solution.rival("perceptron").predict([[0], [7]]).tolist() == [-1, 1]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("name", ["wine", "breast_cancer", "digits"])
def test_agrees_with_scikit_learn(name, kernel):
    X, y = bundled(name)
    ours = svmstudio.fit(X[::2], y[::2], kernel=kernel, tol=1e-8)
    gamma = 1 / X[::2].var(axis=0).sum()
    theirs = svm.SVC(kernel=kernel, gamma=gamma, coef0=1, tol=1e-8, break_ties=True).fit(X[::2], y[::2])
    assert ours.converged and (ours.predict(X) == theirs.predict(X)).all()
    assert ours.decision_function(X[1::2]) == approx(theirs.decision_function(X[1::2]), abs=1e-3)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_one_class_agrees_with_scikit_learn(kernel):
    X = bundled("breast_cancer")[0] + 1
    ours = fit_one_class(X, 0.2, kernel, 0.02, degree=1, tol=1e-9)
    theirs = svm.OneClassSVM(nu=0.2, kernel=kernel, gamma=0.02, degree=1, coef0=1, tol=1e-9).fit(X)
    assert ours.decision_function(X) == approx(theirs.decision_function(X), rel=1e-4, abs=1e-3)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("n", "d", "C"), [(60, 1, 10), (900, 1, 1), (40, 3, 1e4), (30, 300, 1), (700, 7, 30)])
def test_the_duality_gap_closes(n, d, C, kernel):
    assert_optimal(fit(*wide_table("curved", n, d, seed=n), C, kernel))


@pytest.mark.parametrize("room", [row_cache.MAX_VALUES, 100_000], ids=["every row kept", "few rows kept"])
@pytest.mark.parametrize(("kernel", "d"), [("linear", 70), ("poly", 66), ("rbf", 4)])
def test_many_rows_pass_through_several_working_sets(monkeypatch, room, kernel, d):
    monkeypatch.setattr(row_cache, "MAX_VALUES", room)
    solution = fit(*wide_table("overlap", 1_500, d), 0.01 if kernel == "linear" else 1, kernel)
    assert_optimal(solution)
    assert (solution.updates.alpha_at(len(solution.updates)) == solution.alpha).all()


def test_thousands_of_free_points_share_a_working_set():
    solution = fit(*wide_table("overlap", 4_400, 12), 10, "rbf", gamma=1.0, tol=1e-3)
    assert max(batch.scope for batch in solution.updates.batches) > SHORT_TAG + 1
    assert_optimal(solution, 1e-3)


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize("gamma", [0.1, 1e4])
def test_the_gram_matrix_keeps_the_digits_of_near_points(name, gamma):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(150, 5)) * (1, 1, 1, 1, 30 if name in ("rbf", "laplacian") else 1e-4)
    X = np.vstack([X, X + 1e-3 * rng.normal(size=X.shape), X[:10]])
    expected = kernel_matrix(kernel := Kernel(name, gamma), X, X)
    assert np.abs(gram(kernel, X, X) - expected).max() <= 1e-11 * np.abs(expected).max()


@pytest.mark.parametrize("C", [1, 100])
@pytest.mark.parametrize("name", ["breast_cancer", "wine", "salaries and timestamps"])
def test_unscaled_tables_agree_with_a_qp_solver(name, C):
    if " " in name:
        X, y = wide_table("overlap", 300, 6)
        X = np.column_stack([X * (1e5, 1e7, 1, 1e-3, 10, 1e9) + (3e5, 1.7e9, 0, 0, 40, 0), y * 0, X[:, 2]])
    else:
        X, y = bundled(name, standardised=False)
        y = np.where(y == 1, 1.0, -1.0)
    solution = fit(X, y, C)
    assert solution.converged and solution.primal == approx(primal_program(X, y, C), rel=1e-5)
    assert solution.primal == approx(true_cost(X, y, C, solution.w, solution.b), rel=1e-6)
    assert solution.primal * (1 - 1e-6) <= solution.dual <= solution.primal


def test_the_direct_step_forgets_a_start_that_was_far_too_large():
    problem = posed(np.eye(4) * 1e8 + 0.1, np.array([1.0, -1, 1, -1]), C=1e6)
    assert finish(hyperplane_optimum(problem, np.full(4, 25.0))).alpha == approx(1e-16, rel=1e-6, abs=0)


@pytest.mark.parametrize("d", [2, 5])
def test_a_hard_margin_between_tiny_points_ends_at_once(d):
    assert fit(np.eye(2, d) * 1e-99, [1, -1], math.inf).alpha == approx(1e198)


@pytest.mark.parametrize("seed", range(6))
def test_the_direct_step_alone_finds_the_optimum_among_ties(seed):
    X, y = wide_table("overlap", 60, 4, seed)
    X = X.round() * (1, 1, 1e3, 1e6)
    outcome = finish(hyperplane_optimum(posed(X, y, C=10.0), np.zeros(60)))
    assert outcome.exact.dual == approx(primal_program(X, y, 10.0), rel=1e-6)


@pytest.mark.parametrize(("d", "degree"), [(1, 1), (1, 3), (5, 1), (4, 2)])
def test_a_hard_margin_exists_or_has_a_witness(d, degree):
    X, _ = wide_table("overlap", 300, d)
    side = X.sum(axis=1) ** degree - 0.5
    X, y = X[abs(side) > 0.3], np.sign(side[abs(side) > 0.3])
    assert_optimal(fit(X, y, math.inf, "poly", degree=degree))
    with pytest.raises(NotSeparableError) as refusal:
        fit(X, np.where(np.arange(len(y)) % 3, y, -y), math.inf, "poly", degree=degree)
    assert len(refusal.value.witness) <= math.comb(d + degree, d) + 1


def test_a_polynomial_of_too_many_terms_to_list_still_has_a_witness():
    X, y = wide_table("overlap", 40, 100)
    assert_optimal(fit(X, y, math.inf, "poly", degree=2, coef0=0))
    with pytest.raises(NotSeparableError) as refusal:
        fit(np.vstack([X, -X[7]]), np.append(y, -y[7]), math.inf, "poly", degree=2, coef0=0)
    assert refusal.value.witness.tolist() == [7, 40]


@pytest.mark.parametrize(("kernel", "d"), [("linear", 5), ("rbf", 5), ("rbf", 1)])
def test_one_point_less_or_more_is_a_fit_again(kernel, d):
    X, y = wide_table("curved", 40, d)
    settings = {"C": 3, "kernel": kernel, "gamma": 0.3, "tol": 1e-9}
    solution, places = svmstudio.fit(X, y, **settings), X[:4] / 2
    without = [
        svmstudio.fit(np.delete(X, t, 0), np.delete(y, t), **settings).decision_function(X)[t] for t in range(40)
    ]
    assert solution.leave_one_out() == approx(without, abs=1e-5)
    added = [svmstudio.fit(np.vstack([X, each]), np.append(y, 1), **settings).decision_function(X) for each in places]
    changes = np.sqrt(np.mean((added - solution.decision_function(X)) ** 2, axis=1))
    assert solution.influence(places, 1) == approx(changes, abs=1e-5) and changes.any()


def test_a_warm_start_ends_where_a_cold_one_does():
    X, y = wide_table("curved", 500, 8)
    first = finish(train(posed(X, y, Kernel("rbf", 0.1))))
    y = np.append(-y[:3], y[3:])
    warm = finish(train(posed(X, y, Kernel("rbf", 0.1)), first.model))
    assert warm.warm and assert_optimal(inside(warm)).dual == approx(fit(X, y, 1, "rbf", 0.1).dual)


def test_tuning_agrees_with_scikit_learn():
    X, y = bundled("wine")
    ours = svmstudio.tune(X, y, [0.1, 1, 100], [0.01, 0.3], kernel="rbf")
    grid, model = {"C": ours.C, "gamma": ours.gamma}, svm.SVC(tol=1e-7, break_ties=True)
    theirs = model_selection.GridSearchCV(model, grid, cv=list(map(tuple, ours.folds))).fit(X, y)
    assert ours.scores.ravel() == approx(theirs.cv_results_["mean_test_score"])


def test_the_other_learners_agree_with_scikit_learn():
    X, y = bundled("wine")
    solution = svmstudio.fit(X, y == 1)
    for name, model in {
        "logistic": linear_model.LogisticRegression(tol=1e-10),
        "least_squares": linear_model.RidgeClassifier(alpha=0.5),
        "perceptron": linear_model.Perceptron(shuffle=False, tol=None),
    }.items():
        assert solution.rival(name).w == approx(model.fit(X, y == 1).coef_.ravel(), abs=1e-4)


@pytest.mark.parametrize(
    "settings", [*({"kernel": each} for each in KERNELS), *({"rule": each} for each in list(RULES)[1:])], ids=str
)
def test_plain_and_compiled_loops_agree(settings):
    X, y = wide_table("curved", 30 if "rule" in settings else 320, 7)
    plain, compiled = both_ways(lambda: fit(X, y, 0.1, tol=1e-8, **settings).decision_function(X / 2))
    assert plain == approx(compiled, abs=1e-5)


def test_a_hundred_classes():
    X, y = np.repeat(np.eye(100), 2, axis=0), np.repeat(np.arange(100), 2)
    assert svmstudio.fit(X, y, multiclass="ovr").score(X, y) == 1
    with pytest.raises(ValueError, match="101 classes are more than the limit of 100"):
        svmstudio.fit(X, np.append(y[1:], 100))


@pytest.mark.parametrize(
    ("shape", "settings", "message"),
    [
        ((4, 0), {}, r"shape \(n, d\)"),
        ((4, 2_001), {}, "2,001 columns are more than the limit of 2,000"),
        ((10_002, 2_000), {}, "20,004,000 numbers are more than the limit of 20,000,000"),
        ((10, 3), {"kernel": "quadratic"}, "quadratic kernel needs two columns, not 3"),
        ((10, 1), {"kernel": "features", "formula": "x1, x2"}, "features kernel needs two columns, not 1"),
    ],
)
@pytest.mark.parametrize("function", [svmstudio.fit, svmstudio.tune])
def test_refusals(function, shape, settings, message):
    with pytest.raises(ValueError, match=message):
        function(np.broadcast_to(1.0, shape), np.arange(shape[0]) % 2, **settings)


def test_a_prediction_needs_the_columns_of_the_fit():
    with pytest.raises(ValueError, match=r"shape \(n, 3\), not \(1, 2\)"):
        svmstudio.fit(np.eye(3), [0, 1, 1], standardize=True).predict([[1, 2]])
