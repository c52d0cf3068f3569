import subprocess
import sys

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, svm
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import svmstudio
from svmstudio import estimator
from tests.core.test_tuning import clouds

PLACES = np.random.default_rng(5).uniform(-3, 3, (400, 2))


@pytest.mark.parametrize("name", estimator.__all__)
def test_it_has_the_parameters_and_the_fitted_attributes_of_scikit_learn(name):
    theirs, ours = (getattr(each, name)(kernel="linear") for each in (svm, estimator))
    assert "probability" not in ours.get_params()  # which scikit-learn has deprecated
    assert {key: value for key, value in theirs.get_params().items() if key != "probability"}.items() <= (
        ours.get_params().items()
    )
    for each in (theirs, ours):
        each.set_params(tol=1e-7).fit(*clouds(40))
    fitted = [key for key in [*vars(theirs), "coef_", "n_support_"] if key.endswith("_") and key[0] != "_"]
    assert len(fitted) >= 10
    for key in fitted:
        assert type(getattr(ours, key)) is type(getattr(theirs, key)), key
        assert np.shape(getattr(ours, key))[:1] == np.shape(getattr(theirs, key))[:1], key
    assert not ours.coef_.flags.writeable


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", estimator.__all__)
def test_it_fails_only_the_checks_that_scikit_learns_own_class_fails(name):
    ours, theirs = (
        {each["check_name"] for each in check_estimator(kind(), on_fail=None) if each["status"] == "failed"}
        for kind in (getattr(estimator, name), getattr(svm, name))
    )
    assert ours <= theirs


@pytest.mark.parametrize("table", [datasets.load_wine, datasets.load_breast_cancer, datasets.load_digits])
@pytest.mark.parametrize(
    ("name", "settings"),
    [("SVC", {}), ("SVC", {"kernel": "linear", "C": 0.1}), ("SVR", {"gamma": "auto"}), ("OneClassSVM", {"nu": 0.2})],
)
def test_real_tables_agree_with_scikit_learn(table, name, settings):
    X, y = table(return_X_y=True)
    X = StandardScaler().fit_transform(X)
    settings = settings | ({"decision_function_shape": "ovo"} if name == "SVC" else {})
    ours, theirs = (getattr(each, name)(tol=1e-7, **settings).fit(X[::3], y[::3]) for each in (estimator, svm))
    assert np.allclose(ours.predict(X[1::3]), theirs.predict(X[1::3]), atol=1e-4)
    assert np.array_equal(ours.support_, theirs.support_) and np.array_equal(ours.n_support_, theirs.n_support_)
    assert np.allclose(ours.dual_coef_, theirs.dual_coef_, atol=1e-4)
    assert np.allclose(ours.intercept_, theirs.intercept_, atol=1e-4)
    if name != "SVR":
        assert np.allclose(ours.decision_function(X[1::3]), theirs.decision_function(X[1::3]), atol=1e-4)


@pytest.mark.filterwarnings("ignore:The number of unique classes")
def test_it_takes_up_to_a_hundred_classes():
    X = np.arange(101.0)[:, None]
    fitted = estimator.SVC(gamma=1, multiclass="ovr").fit(X[:100], np.arange(100))
    assert fitted.predict(X[:100]).tolist() == list(range(100))
    with pytest.raises(ValueError, match="101 classes are more than the limit of 100"):
        estimator.SVC().fit(X, np.arange(101))


def test_a_negative_weight_leaves_its_point_out():
    X, y = clouds(30)
    weighted = estimator.SVR(gamma=1, tol=1e-8).fit(X, y, sample_weight=[-1] * 5 + [1] * 25)
    assert np.allclose(weighted.predict(X), svm.SVR(gamma=1, tol=1e-8).fit(X[5:], y[5:]).predict(X), atol=1e-5)
    with pytest.raises(ValueError, match="zero or less"):
        estimator.SVR().fit(X, y, sample_weight=-np.ones(30))


@pytest.mark.parametrize("classes", [2, 3, 6])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"kernel": "linear", "class_weight": "balanced", "decision_function_shape": "ovo"},
        {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": "auto", "break_ties": True},
        {"C": 20, "class_weight": {"a": 3}},
    ],
)
def test_it_gives_the_answers_of_scikit_learn(classes, settings):
    X, y = clouds(150, classes, seed=classes)
    y, weights = np.array(list("afcdeb"))[y], np.random.default_rng(0).uniform(0.5, 2, 150)
    weights = None if settings.get("class_weight") == "balanced" else weights
    tol = 1e-6  # at 1e-8, LIBSVM needs 200 million updates for one of these
    ours, theirs = (each.SVC(tol=tol, **settings).fit(X, y, sample_weight=weights) for each in (estimator, svm))
    assert np.array_equal(ours.predict(PLACES), theirs.predict(PLACES))
    assert np.allclose(ours.decision_function(PLACES), theirs.decision_function(PLACES), atol=2e-3)
    is_unique = classes == 2 or "kernel" not in settings  # a machine with w = 0 has many optimal α
    for name in ("classes_", *["support_", "n_support_"] * is_unique):
        assert np.array_equal(getattr(ours, name), getattr(theirs, name))
    for name in ("intercept_", *["dual_coef_"] * is_unique, *["coef_"] * hasattr(theirs, "coef_")):
        assert np.allclose(getattr(ours, name), getattr(theirs, name), atol=2e-2)
    assert hasattr(ours, "coef_") == hasattr(theirs, "coef_")


def test_one_against_the_rest():
    X, y = clouds(150, 4)
    ours, theirs = estimator.SVC(multiclass="ovr", tol=1e-8), OneVsRestClassifier(svm.SVC(tol=1e-8))
    assert np.allclose(ours.fit(X, y).decision_function(PLACES), theirs.fit(X, y).decision_function(PLACES), atol=1e-4)
    assert np.array_equal(ours.predict(PLACES), theirs.predict(PLACES))


def test_it_works_in_a_pipeline_and_a_grid_search_on_a_data_frame():
    X, y = clouds(120, 3)
    X = pd.DataFrame(X * (1, 900), columns=["age", "salary"])
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), each.SVC(tol=1e-7)), {"svc__C": [0.1, 1, 10]}).fit(X, y)
        for each in (estimator, svm)
    )
    assert np.allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])
    fitted = estimator.SVC().fit(X, y)
    assert list(fitted.feature_names_in_) == ["age", "salary"]
    with pytest.raises(NotFittedError):
        clone(fitted).predict(X)


@pytest.mark.parametrize("classes", [2, 3])
def test_its_boundary_can_be_displayed(classes):
    import matplotlib
    from sklearn.inspection import DecisionBoundaryDisplay

    matplotlib.use("agg")
    X, y = clouds(80, classes)
    shown = [DecisionBoundaryDisplay.from_estimator(each.SVC(tol=1e-8).fit(X, y), X) for each in (estimator, svm)]
    assert np.allclose(shown[0].response, shown[1].response, atol=1e-3)


def test_scikit_learn_stays_optional():
    code = "import sys; sys.modules['sklearn'] = None; import svmstudio.cli; import svmstudio.estimator"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install scikit-learn" in ended.stderr.splitlines()[-1]


def test_errors_of_one_machine_speak_of_the_whole_data():
    X, y = [(0, 0), (1, 0), (0, 5), (3, 3), (9, 5), (3, 3)], list("AABBCC")
    with pytest.raises(svmstudio.NotSeparableError) as caught:
        estimator.SVC(C=float("inf")).fit(X, y)
    assert caught.value.witness.tolist() == [3, 5]
    with pytest.raises(ValueError, match="'C' has weight 0"):
        estimator.SVC().fit(X, y, sample_weight=[1, 1, 1, 1, 0, 0])


def test_points_on_the_boundary_are_no_outliers_at_a_loose_tolerance():
    for count, radius in ((12, 1.0), (12, 2.0), (20, 1.5), (30, 3.0)):
        angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
        ring = (radius * np.column_stack([np.cos(angles), np.sin(angles)])).round(3)
        assert np.count_nonzero(estimator.OneClassSVM(nu=0.2, gamma=1).fit_predict(ring) < 0) <= 0.2 * count


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_it_works_when_mapped_from_a_file_read_only(tmp_path, kernel):
    X, y = clouds(1500)
    fitted = estimator.SVC(kernel=kernel).fit(X, y)
    expected = fitted.predict(X), fitted.solutions_[0].influence(X[:2], 1)
    joblib.dump((fitted, X), tmp_path / "model")
    mapped, points = joblib.load(tmp_path / "model", mmap_mode="r")
    assert not points.flags.writeable and np.array_equal(mapped.predict(points), expected[0])
    assert np.allclose(mapped.solutions_[0].influence(points[:2], 1), expected[1])
    assert np.array_equal(clone(mapped).fit(points, y).predict(points), expected[0])
