import numpy as np
import pytest
from sklearn.model_selection import validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmstudio.core.arrays import finish
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.models.specification import Specification
from svmstudio.core.selection.grid_search import CrossValidation
from svmstudio.core.selection.validation_curve import ValidationCurve
from svmstudio.playground.scenes.samples import Recipe


@pytest.mark.parametrize(("scoring", "theirs"), [("accuracy", "accuracy"), ("balanced", "balanced_accuracy")])
@pytest.mark.parametrize(
    ("sample", "kernel", "name", "values"),
    [
        ("unequal", "linear", "C", [0.2, 1, 3]),
        ("moons", "rbf", "gamma", [0.1, 2, 50]),
        ("three_classes", "poly", "degree", [1, 2, 5]),
    ],
)
def test_the_curves_are_those_of_scikit_learn(sample, kernel, name, values, scoring, theirs):
    recipe = Recipe(sample, 60, 1.5)
    (X, y), tests = recipe.draw(), Dataset.of(*recipe.draw(fresh=1))
    validation = CrossValidation.of(Specification(C=2.0, kernel=kernel), Dataset.of(X, y).standardised(), 5)
    curve = ValidationCurve(validation, 0.7, name, np.array(values, float), tests)
    finish(curve.measure())

    def truth(X, y, folds):
        peer = SVC(C=2, kernel=kernel, gamma=0.7, coef0=1, tol=1e-5, break_ties=True)
        pipeline = make_pipeline(StandardScaler(), peer)
        return validation_curve(pipeline, X, y, param_name=f"svc__{name}", param_range=values, cv=folds, scoring=theirs)

    training, held_out = truth(X, y, validation.folds)
    _, test = truth(np.vstack([X, tests.X]), np.append(y, tests.y), [(np.arange(60), np.arange(60, 120))])
    assert pytest.approx(training) == curve.training[scoring].T
    assert pytest.approx(held_out) == curve.by_fold[scoring].T
    assert pytest.approx(test) == curve.test[scoring].T
    best, means = curve.best(scoring), held_out.mean(axis=1)
    assert best.score == pytest.approx(means.max()) == means[values.index(getattr(best, name))]
