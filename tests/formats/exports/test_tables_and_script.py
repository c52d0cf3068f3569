"""The CSV files and the scikit-learn script."""

import csv
import importlib.util
import io
import json
import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.metrics import r2_score

from svmstudio.cli import main
from svmstudio.core.arrays import finish
from svmstudio.core.data.dataset import Dataset
from svmstudio.core.models.fitting import fit_model
from svmstudio.formats.documents.writing import save
from svmstudio.formats.exports import python_script
from svmstudio.formats.exports.python_script import as_python
from svmstudio.formats.exports.spreadsheet import as_text, points_csv, trace_csv
from svmstudio.formats.tables.columns.choice import choose
from svmstudio.formats.tables.columns.points import extract
from svmstudio.formats.tables.reader import parse_text
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.held_out import with_test_points
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Slide
from svmstudio.playground.solving.run import SceneRun
from tests.inside import inside


def solved(scene, previous=None):
    finish((run := SceneRun(scene, previous)).perform())
    return run


def rows(chunks):
    return list(csv.DictReader(io.StringIO("".join(chunks))))


def test_formulas_stay_text_and_signs_stay_signs():
    for name in ("=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1+1", "＝1+1"):
        assert as_text(name) == "'" + name
    for name in ("+1", "−1", "-1", "-", "cat", "a=b", ""):
        assert as_text(name) == name


def test_the_points_of_the_textbook_example():
    scene = replace(edits.sample_scene(Recipe("three", 3), Settings("hard")), classes=("=no", 'a,"b"'))
    table = rows(points_csv(scene, inside(solved(scene))))
    assert [row["label"] for row in table] == ['a,"b"', 'a,"b"', "'=no"]
    assert [float(row["alpha"]) for row in table] == pytest.approx([0.25, 0, 0.25])
    assert [float(row["y_f"]) for row in table] == pytest.approx([1, 1.5, 1])
    assert table[1]["role"] == "Outside the margin"


def test_the_points_can_be_read_again_exactly():
    scene = edits.sample_scene(Recipe("moons", 2_500), Settings())
    table = parse_text("".join(points_csv(edits.standardise(scene, True), None)), "a")
    data = extract(table, choose(table))
    assert np.array_equal(data.X, scene.X)
    assert np.array_equal(data.y, scene.y)


def test_replaying_the_trace_of_a_warm_run_gives_its_multipliers():
    scene = edits.sample_scene(Recipe("overlap", 60), Settings())
    run, alpha = solved(edits.configure(scene, C=30), solved(scene)), np.zeros(60)
    assert run.trace.start.any()
    for row in rows(trace_csv(run.trace, run.scene)):
        assert alpha[int(row["index"])] == float(row["alpha_before"])
        alpha[int(row["index"])] = float(row["alpha_after"])
    assert np.array_equal(alpha, run.model.alpha)


@pytest.mark.parametrize(
    ("sample", "settings"),
    [
        ("clouds", Settings("hard")),
        ("overlap", Settings("soft", C=3)),
        ("rings", Settings("kernel", C=math.inf, kernel="rbf")),
        ("moons", Settings("kernel", C=2, kernel="poly", degree=2, coef0=0.5)),
        ("moons", Settings("kernel", C=2, kernel="laplacian")),
        ("moons", Settings("kernel", C=2, kernel="quadratic")),
        ("clouds", Settings("kernel", C=0.1, kernel="sigmoid", coef0=-1)),
    ],
)
@pytest.mark.parametrize("standardised", [False, True])
def test_the_script_finds_the_same_boundary(sample, settings, standardised, monkeypatch):
    scene = edits.standardise(edits.sample_scene(Recipe(sample, 60), settings), standardised)
    scene = replace(scene, classes=("'\n1/0 #", '"""\\'), axes=("{x}", "$^$"))
    if not standardised:
        monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)  # as without Matplotlib
    exec(as_python(scene), found := {})
    values = inside(solved(scene)).values  # of which scikit-learn's are the opposite, since these names sort otherwise
    assert found["model"].decision_function(scene.X) == pytest.approx(-values, abs=1e-3)
    assert found["model"].predict(scene.X).tolist() == [scene.classes[int(f > 0)] for f in values]


def run_script(scene, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    exec(as_python(scene), found := {})
    return found


def split(settings):
    """59 points of a table, without #1, of which 14 are held out."""
    table = replace(edits.sample_scene(Recipe("overlap", 60), settings), recipe=None)
    return with_test_points(edits.remove(replace(table, X=table.X * (1, 50)), [0]))


def share_right(scene):
    values = inside(solved(scene)).decision_function(scene.test_X)
    return np.mean(np.sign(values) == scene.test_y)


def test_the_csv_files_hold_every_row_under_its_number_on_screen():
    scene = split(Settings())
    run = solved(scene)
    table = rows(points_csv(scene, run.model))
    assert list(table[0]) == ["index", "x₁", "x₂", "label", "alpha", "y_f", "slack", "role", "no.", "set"]
    assert [row["set"] for row in table] == ["train"] * 45 + ["test"] * 14
    drawn = Recipe("overlap", 60).draw()[0]
    assert {int(row["no."]): float(row["x₁"]) for row in table} == dict(enumerate(drawn[1:, 0], 2))
    assert all(row["no."] == table[int(row["index"])]["no."] for row in rows(trace_csv(run.trace, scene)))


def test_a_samples_fresh_test_points_are_exported_and_read_again():
    scene = with_test_points(edits.sample_scene(Recipe("moons", 20), Settings()))
    assert [row["no."] for row in rows(points_csv(scene, None))[19:21]] == ["20", "21"]
    table = parse_text("".join(points_csv(scene, None)), "a")
    assert np.array_equal(extract(table, choose(table)).X, np.vstack([scene.X, scene.test_X]))


@pytest.mark.parametrize("kernel", ["rbf", "laplacian"])
def test_the_script_and_fit_report_the_test_score(kernel, monkeypatch, capsys, tmp_path):
    scene = edits.standardise(split(Settings("kernel", kernel=kernel)), True)
    expected = share_right(scene)
    found, printed = run_script(scene, monkeypatch), capsys.readouterr().out
    assert (len(found["train"]), len(found["test"])) == (45, 14)
    assert float(printed.rpartition("test accuracy:")[2]) == pytest.approx(expected)
    assert "stopped early" not in printed
    save([Slide(scene)], path := tmp_path / "a.svmstudio")
    assert main(["fit", str(path), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["n"], result["n_test"], result["test_accuracy"]) == (45, 14, pytest.approx(expected))
    assert main(["fit", str(path)]) == 0
    assert f"Test accuracy    {expected:.2%}" in capsys.readouterr().out


@pytest.mark.filterwarnings("ignore:Solver terminated early")
def test_the_script_ends_on_unscaled_salaries_and_says_so(monkeypatch, capsys):
    monkeypatch.setattr(python_script, "MOST_ITERATIONS", 20_000)
    X, y = Recipe("overlap", 200).draw()
    found = run_script(edits.new_scene(X * (10, 30_000) + (40, 70_000), y, Settings()), monkeypatch)
    assert found["svm"].n_iter_ == 20_000
    assert "scikit-learn stopped early" in capsys.readouterr().out


def test_there_is_no_script_without_two_classes():
    with pytest.raises(ValueError, match="both classes"):
        as_python(Scene())


@pytest.mark.parametrize("settings", [Settings(), Settings("kernel", C=2, kernel="laplacian")])
def test_the_script_and_the_points_carry_the_weights(settings, monkeypatch):
    scene, weights = edits.balance(edits.sample_scene(Recipe("unequal", 60), settings)), np.arange(60.0) % 4
    scene = edits.set_weights(scene, scene.ids, weights)
    found, solution = run_script(scene, monkeypatch), inside(solved(scene))
    assert found["model"].decision_function(scene.X) == pytest.approx(solution.values, abs=1e-3)
    assert [float(row["weight"]) for row in rows(points_csv(scene, solution))] == weights.tolist()


@pytest.mark.parametrize("names", [("ash", "elm"), ("ill", "healthy")])
def test_the_script_prints_the_scenes_own_w_and_b(names, monkeypatch, capsys):
    scene = edits.standardise(replace(split(Settings()), classes=names), True)
    scene = edits.move(scene, np.array([0]), np.array([[9.0, 9.0]]))  # which leaves the scene's mean as it was
    run_script(scene, monkeypatch)
    printed, model = dict(line.split(": ") for line in capsys.readouterr().out.splitlines()), solved(scene).model
    assert [*map(float, printed["w"].strip("[]").split()), float(printed["b"])] == pytest.approx(
        [*model.w, model.b], abs=1e-3
    )


@pytest.mark.parametrize("kernel", ["rbf", "laplacian"])
def test_the_script_of_a_regression(kernel, capsys):
    scene = edits.standardise(with_test_points(edits.usual_sample("line", Settings("kernel", kernel=kernel))), True)
    exec(as_python(scene), found := {})
    model = solved(scene).model
    assert found["model"].predict(scene.X[:, :1]) == pytest.approx(model.values, abs=1e-3)
    expected = r2_score(scene.test_X[:, 1], finish(model.values_at(scene.training.scaled(scene.test_X[:, :1]))))
    assert float(capsys.readouterr().out.rpartition("test R2:")[2]) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("kernel", ["rbf", "laplacian"])
def test_the_script_of_a_model_on_many_columns_has_no_picture(kernel):
    X, y = load_wine(return_X_y=True)
    scene = edits.new_scene(X[:, :2], np.where(y, y, -1.0), Settings("kernel", kernel=kernel), classes=tuple("cab"))
    scene = edits.configure(scene, gamma=0.5, C=0.3)
    vars(scene)["training"] = data = Dataset.of(X, scene.y).standardised()
    exec(script := as_python(scene), found := {})
    rows = X[::-1] * 0.3 + X * 0.7
    expected = finish(finish(fit_model(scene.specification, data)).predict(data.scaled(rows)))
    assert found["model"].predict(rows).tolist() == [scene.classes[each] for each in expected]
    assert "matplotlib" not in script and len(set(expected)) > 1
