import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmstudio
from svmstudio.core.arrays import finish
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.models.specification import Specification
from svmstudio.core.selection import path
from svmstudio.core.selection.grid_search import CrossValidation, GridSearch

CS, GAMMAS = [10, 0.1, 1, 300], [0.05, 3, 0.6]


def clouds(count=90, classes=2, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.choice(classes, count, p=np.arange(1, classes + 1) / (classes * (classes + 1) / 2))
    return rng.normal(size=(count, 2)) + 1.2 * np.column_stack([np.cos(2 * y), np.sin(2 * y)]), y


def searched(estimator, result, X, y, prefix="", scoring="accuracy"):
    grid = {f"{prefix}C": result.C, f"{prefix}gamma": result.gamma}
    found = GridSearchCV(estimator, grid, cv=result.folds, scoring=scoring, refit=False).fit(X, y).cv_results_
    return (found[f"{name}_test_score"].reshape(result.scores.shape) for name in ("mean", "std"))


@pytest.mark.parametrize("one_set", [True, False])
@pytest.mark.parametrize("kernel", ["rbf", "poly", "linear"])
def test_scores_are_those_of_grid_search(kernel, one_set, monkeypatch):
    monkeypatch.setattr(path, "SHARED_ROWS_SIZE", 2000 * one_set)
    X, y = clouds()
    result = svmstudio.tune(X, y, CS[:3], GAMMAS, kernel=kernel, degree=2)
    mean, spread = searched(SVC(kernel=kernel, degree=2, coef0=1, tol=1e-8), result, X, y)
    assert np.allclose(result.scores, mean) and np.allclose(result.spread, spread)


def test_each_fold_is_standardised_and_balanced_by_itself():
    X, y = clouds(seed=1)
    X *= (1, 5000)
    settings = {"kernel": "rbf", "class_weight": "balanced"}
    result = svmstudio.tune(X, y, CS, GAMMAS, scoring="balanced", standardize=True, **settings)
    peer = make_pipeline(StandardScaler(), SVC(tol=1e-8, **settings))
    assert np.allclose(result.scores, next(searched(peer, result, X, y, "svc__", "balanced_accuracy")))
    solution = svmstudio.fit(X, y, standardize=True, **settings, **result.best)
    peer.set_params(svc__C=result.best["C"], svc__gamma=result.best["gamma"]).fit(X, y)
    assert np.allclose(solution.decision_function(X), peer.decision_function(X), atol=1e-4)
    assert np.allclose(solution.mean, peer[0].mean_) and np.array_equal(solution.X, X)


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
def test_several_classes_are_scored_by_their_vote(scheme):
    X, y = clouds(120, 4, seed=2)
    result = svmstudio.tune(X, y, CS, GAMMAS, list(KFold(3).split(X)), kernel="rbf", multiclass=scheme)
    peer = SVC(tol=1e-8, break_ties=True) if scheme == "ovo" else OneVsRestClassifier(SVC(tol=1e-8))
    assert np.allclose(result.scores, next(searched(peer, result, X, y, "estimator__" * (scheme == "ovr"))))


def test_folds_are_stratified_seeded_and_fewer_for_a_small_class():
    X, y = clouds()
    folds = svmstudio.tune(X, y, [1], seed=3).folds
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(len(y)))
    assert all(np.ptp([np.count_nonzero(y[fold.test] == each) for fold in folds]) <= 1 for each in (0, 1))
    assert [np.array_equal(svmstudio.tune(X, y, [1], seed=seed).folds[0].test, folds[0].test) for seed in (3, 4)] == [
        True,
        False,
    ]
    assert len(svmstudio.tune(X, np.arange(len(y)) < 3, [1]).folds) == 3


def test_a_point_of_weight_0_is_absent():
    X, y = clouds()
    absent = svmstudio.tune(X, y, CS, sample_weight=np.arange(90) < 60)
    assert np.array_equal(absent.scores, svmstudio.tune(X[:60], y[:60], CS).scores)


def test_among_equal_scores_the_cell_nearest_to_the_defaults_is_best():
    X, y = clouds()
    X += 20 * y[:, None]
    result = svmstudio.tune(X, y, [100, 10, 0.5, 0.1], [0.1, 0.01, 0.001], kernel="rbf")
    assert (result.scores[:3] == 1).all() and 0.004 < 1 / X.var(axis=0).sum() < 0.03
    assert result.best == {"C": 0.5, "gamma": 0.01}


def test_a_cell_with_no_answer_has_no_score():
    X, y = clouds()
    result = svmstudio.tune(X, y, [1, np.inf])
    assert result.scores.shape == (2, 1) and np.isnan(result.scores[1, 0]) and result.best == {"C": 1, "gamma": None}
    with pytest.raises(ValueError, match="no C and gamma"):
        svmstudio.tune(X, y, [np.inf])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"folds": 1}, "at least 2 folds"),
        ({"folds": [([0, 1], [900])]}, "pairs of"),
        ({"folds": 2.5}, "pairs of"),
        ({"scoring": "recall"}, "accuracy, balanced, f1, auc"),
        ({"C": []}, "at least one"),
        ({"C": [-1]}, "positive"),
        ({"gamma": ["scale"]}, "must be a number"),
        ({"C": np.ones(200), "gamma": np.ones(200)}, "limit of 10,000"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        svmstudio.tune(*clouds(), **options)


def test_unequal_class_weights_are_scored_by_balanced_accuracy_beside_a_constant_answer():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 2)), np.arange(200) < 10
    X[y] += 1.2
    plain, weighted = (svmstudio.tune(X, y, kernel="rbf", class_weight=each) for each in (None, "balanced"))
    assert (plain.scoring, weighted.scoring) == ("accuracy", "balanced")
    assert (plain.baseline, weighted.baseline) == pytest.approx((0.95, 0.5))
    best = svmstudio.fit(X, y, kernel="rbf", class_weight="balanced", **weighted.best)
    assert weighted.best_score > 0.7 and best.predict(rng.normal(1.2, 1, (500, 2))).mean() > 0.5


def test_a_thinned_sample_estimates_the_scores_at_the_same_C():
    X, y = clouds(2400)
    validation = CrossValidation.of(Specification(kernel="rbf"), Dataset.of(X, 2.0 * y - 1), 5)
    thinned = validation.thinned(4)
    assert [len(fold.train) for fold in thinned.folds] == pytest.approx([480] * 5, abs=2)
    whole, estimate = (GridSearch(each, np.logspace(-3, 0, 7), np.array([0.3])) for each in (validation, thinned))
    finish(whole.measure(2))
    finish(estimate.measure())
    assert np.ptp(whole.mean("accuracy")) > 0.1  # so a C that was four times too small would show
    assert estimate.mean("accuracy") == pytest.approx(whole.mean("accuracy"), abs=0.04)
