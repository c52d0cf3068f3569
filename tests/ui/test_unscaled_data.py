"""Salaries and timestamps in the window, and what a script gets back from it."""

import numpy as np
import pandas
import pytest
from pytest import approx

import svmstudio
from svmstudio.core.arrays import finish
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.playground.solving.compared import answer_one
from tests.core.test_unscaled import customers
from tests.ui.scenes import scene_of
from tests.ui.user import User


def timestamps(**settings):
    return scene_of([(1.71e9, 21), (1.73e9, 21)], [(1.70e9, 20), (1.72e9, 20)], **settings)


def test_every_tab_shows_an_optimum_that_took_a_direct_step(launch):
    user = launch(timestamps())
    assert user.status.startswith("Converged")
    user.push("More results")
    assert "2.22e−8" in user.window.sidebar.result.formula.text()
    assert "exact arithmetic" in user.tab("Step").prose.toPlainText()
    assert "meet at 1.7778" in user.chart("Problem", "gap").sentence.text()
    assert user.tab("Points").summary.text().startswith("Every point is on the grey staircase")
    for title in ("Tune", "Kernel", "Lift"):
        user.tab(title).grab()
    assert len(user.chart("Tune", "path_slack").points) == 49


def test_a_frozen_model_of_it_survives_saving(launch):
    user = launch(timestamps(C=1e6))
    user.key("P")
    (slide,) = decode(encode([user.session.snapshot()]), "a")
    frozen = finish(answer_one(slide.scene.comparison.others[0], slide.scene)).frame.model
    assert frozen.w == approx(user.settle().model.w, rel=1e-9, abs=1e-20)
    assert frozen.margin == approx(1)


def test_a_script_keeps_its_units_and_columns_under_standardise(qtbot):
    X, y = customers(0, 200, (10, 1e5), (40, 3e5))
    table = pandas.DataFrame(X, columns=["age", "salary"])
    window = svmstudio.show(table, y, block=False)
    user = User(window)
    user.settle()
    assert window.solution.mean is None
    user.key("Ctrl+T")
    errors = user.settle().model.misclassified.sum()
    window.close()
    solution = window.solution
    assert np.array_equal(solution.X, X) and np.count_nonzero(solution.predict(table) != y) == errors < 50
    assert solution.decision_function(X) == approx((X - solution.mean) / solution.scale @ solution.w + solution.b)
    with pytest.raises(ValueError, match="columns"):
        solution.predict(table[["salary", "age"]])


def test_choosing_the_laplacian_keeps_the_reach_of_gamma(launch):
    user = launch(scene_of([(0, 0)], [(4000, 0)], mode="kernel"))
    for kernel, gamma in (("laplacian", 1 / 2000), ("rbf", 1 / 2000**2)):
        user.window.commands[f"kernel_{kernel}"].trigger()
        assert user.settle().model.problem.kernel.gamma == approx(gamma)
