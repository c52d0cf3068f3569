"""Probabilities, curves and scores, against worked examples and scikit-learn."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn import metrics
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmstudio
from svmstudio.core.selection.calibration import OutOfFold, couple
from svmstudio.core.selection.roc import Ranking

PLACES = np.random.default_rng(9).normal(0, 2, (40, 2))


def clouds(*sizes, seed=0, apart=1.0):
    y = np.repeat(np.arange(len(sizes)), sizes)
    centres = apart * np.array([[-1, 0], [1, 0.5], [0, 2], [0, -2]])
    return centres[y] + np.random.default_rng(seed).normal(size=(len(y), 2)), y


def calibrated(estimator, X, y, **fitting):
    folds = svmstudio.tune(X, y, C=[1]).folds
    return CalibratedClassifierCV(estimator, method="sigmoid", cv=folds, ensemble=False).fit(X, y, **fitting)


def test_the_worked_example():
    f, signs = np.array([-2, -1, -0.5, 0.5, 1, 2]), np.array([-1.0, -1, 1, -1, 1, 1])
    assert OutOfFold(f, signs, np.ones(6)).fit_sigmoid() == pytest.approx((-0.630416, 0), abs=1e-6)
    assert OutOfFold(1e-9 * f, signs, np.ones(6)).fit_sigmoid() == pytest.approx((-0.630416e9, 0), 1e-6, 1e-6)
    assert Ranking.of(f, signs).auc == pytest.approx(8 / 9)


@pytest.mark.parametrize(
    ("seed", "apart", "settings"),
    [
        (0, 1, {"kernel": "linear"}),
        (1, 5, {"kernel": "linear", "C": 10}),
        (2, 1, {"kernel": "rbf", "gamma": 0.7, "C": 3}),
        (3, 1, {"kernel": "rbf", "gamma": 0.2, "class_weight": {1: 4}}),
    ],
)
def test_probabilities_are_those_of_scikit_learn(seed, apart, settings):
    X, y = clouds(50, 25, seed=seed, apart=apart)
    truth = calibrated(SVC(tol=1e-8, **settings), X, y).predict_proba(PLACES)
    assert svmstudio.fit(X, y, **settings).predict_proba(PLACES) == pytest.approx(truth, abs=1e-4)


def test_weights_and_scaling_reach_the_folds():
    X, y = clouds(40, 30)
    weights = np.random.default_rng(0).uniform(0.5, 3, len(y))
    truth = calibrated(SVC(kernel="linear", tol=1e-8), X, y, sample_weight=weights).predict_proba(PLACES)
    with_absent = svmstudio.fit([*X, (9, 9)], [*y, 0], sample_weight=[*weights, 0])
    assert with_absent.predict_proba(PLACES) == pytest.approx(truth, abs=1e-4)
    truth = calibrated(make_pipeline(StandardScaler(), SVC(gamma=0.5, tol=1e-8)), X * (1, 50), y)
    ours = svmstudio.fit(X * (1, 50), y, kernel="rbf", gamma=0.5, standardize=True)
    assert ours.predict_proba(PLACES) == pytest.approx(truth.predict_proba(PLACES), abs=1e-4)


def test_one_against_the_rest_is_normalised():
    X, y = clouds(30, 25, 20)
    truth = calibrated(OneVsRestClassifier(SVC(gamma=0.5, tol=1e-8)), X, y).predict_proba(PLACES)
    ours = svmstudio.fit(X, y, kernel="rbf", gamma=0.5, multiclass="ovr")
    assert ours.predict_proba(PLACES) == pytest.approx(truth, abs=1e-4)


def test_coupling_recovers_consistent_probabilities_and_minimises_the_disagreement_of_others():
    sides, rng = np.transpose(np.triu_indices(4, 1)), np.random.default_rng(0)
    j, i = sides.T
    p = rng.dirichlet(np.ones(4), 20)
    assert couple(sides, p[:, i] / (p[:, i] + p[:, j])) == pytest.approx(p)
    r, sums_to_one = rng.random(6), {"type": "eq", "fun": lambda p: p.sum() - 1}
    truth = minimize(lambda p: (((1 - r) * p[i] - r * p[j]) ** 2).sum(), p[0], constraints=sums_to_one, tol=1e-14)
    assert couple(sides, r[None])[0] == pytest.approx(truth.x, abs=1e-5)


def test_coupled_probabilities_are_near_the_true_ones():
    X, y = clouds(200, 200, 200)
    densities = np.exp(-((X[:, None] - [[-1, 0], [1, 0.5], [0, 2]]) ** 2).sum(axis=2) / 2)
    solution = svmstudio.fit(X, np.array(list("abc"))[y])
    assert np.abs(solution.predict_proba(X) - densities / densities.sum(axis=1, keepdims=True)).mean() < 0.03
    assert solution.predict_proba([(1e9, -1e9)]).sum() == pytest.approx(1)
    assert solution.predict_proba(X[:0]).shape == (0, 3)


def test_where_w_is_0_the_probability_is_the_share_and_nothing_is_ranked():
    X, y = clouds(190, 10, apart=0.4)
    solution = svmstudio.fit(X, y)
    assert solution.margin == np.inf
    assert solution.predict_proba(PLACES)[:, 1] == pytest.approx((10 * 11 / 12 + 190 / 192) / 200)
    assert svmstudio.tune(X, y, C=[0.1, 1], scoring="auc").scores == pytest.approx(0.5)


def test_logistic_regression_has_its_own_probabilities():
    X, y = clouds(30, 20)
    truth = LogisticRegression(tol=1e-10).fit(X, y).predict_proba(PLACES)
    assert svmstudio.fit(X, y).rival("logistic").predict_proba(PLACES) == pytest.approx(truth, abs=1e-6)


def test_what_cannot_be_calibrated_is_refused():
    with pytest.raises(ValueError, match="at least 5 points of each class, and one class has 4"):
        svmstudio.fit(*clouds(30, 4)).predict_proba(PLACES)
    with pytest.raises(ValueError, match="two classes"):
        svmstudio.fit_one_class(PLACES).predict_proba(PLACES)


@pytest.mark.parametrize("decimals", [0, 1, 9])
def test_the_curves_are_those_of_scikit_learn(decimals):
    X, y = clouds(70, 30, seed=decimals)
    f, signs = X[:, 0].round(decimals), 2.0 * y - 1
    counts = (ranking := Ranking.of(f, signs)).counts(ranking.thresholds)
    across, up, _ = metrics.roc_curve(y, f, drop_intermediate=False)
    assert np.allclose([counts.false_positive_rate[::-1], counts.recall[::-1]], [across, up])
    precision, recall, _ = metrics.precision_recall_curve(y, f)
    assert np.allclose([counts.precision[:-1], counts.recall[:-1]], [precision[:-1], recall[:-1]])
    assert ranking.auc == pytest.approx(metrics.roc_auc_score(y, f))
    assert ranking.average_precision == pytest.approx(metrics.average_precision_score(y, f))
    assert list(ranking.counts(1.0)) == metrics.confusion_matrix(y, f >= 1).ravel().tolist()[::-1]
    assert ranking.counts(1.0).f1 == pytest.approx(metrics.f1_score(y, f >= 1))
    sigmoid = (points := OutOfFold(f, signs, np.ones(100))).fit_sigmoid()
    bins = points.reliability(sigmoid)
    assert np.allclose([bins.observed, bins.predicted], calibration_curve(y, sigmoid(f), n_bins=10, strategy="uniform"))


@pytest.mark.parametrize(
    ("scoring", "theirs", "sizes"),
    [("f1", "f1", (45, 15)), ("auc", "roc_auc", (45, 15)), ("f1", "f1_macro", (25, 20, 15))],
)
def test_tune_scores_as_scikit_learn_does(scoring, theirs, sizes):
    X, y = clouds(*sizes)
    result = svmstudio.tune(X, y, [0.5, 10], [0.1, 1], scoring=scoring, kernel="rbf")
    svc, grid = SVC(tol=1e-8, break_ties=True), {"C": result.C, "gamma": result.gamma}
    truth = GridSearchCV(svc, grid, scoring=theirs, cv=result.folds, refit=False).fit(X, y).cv_results_
    assert result.scores.ravel() == pytest.approx(truth["mean_test_score"])
    constants = (DummyClassifier(strategy="constant", constant=each) for each in range(len(sizes)))
    best = max(cross_val_score(each, X, y, scoring=theirs, cv=result.folds).mean() for each in constants)
    assert result.baseline == pytest.approx(best)
