"""The command line fits many columns and regressions, and writes whole tables back out."""

import csv
import io
import json

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_digits, load_iris
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC, SVR

from svmstudio import tune
from svmstudio.cli import main
from svmstudio.formats.exports.whole_table import corrected_csv
from svmstudio.formats.resources import SAMPLE_TABLES
from svmstudio.formats.scenes.open_table import table_scene
from svmstudio.formats.tables.columns.choice import suggest
from svmstudio.formats.tables.reader import parse_text
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.settings import Settings

IRIS, FLOWERS = str(SAMPLE_TABLES / "iris.csv"), load_iris()


@pytest.fixture
def run(capsys):
    def as_json(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return as_json


def written(path, text):
    path.write_text(text, "utf-8")
    return path


def test_new_rows_are_predicted_by_their_columns_names(run, tmp_path):
    new = written(
        tmp_path / "new.csv",
        "note,Petal Width,petal length,sepal width,sepal length\n=a,0.2,1.4,3.5,5.1\nb,,5,3,6\nc,2.3,6,3,7\n",
    )
    found = run("fit", IRIS, "--columns", "all", "--predict", new, "-o", out := tmp_path / "out.csv")
    assert found["accuracy"] == SVC(kernel="linear").fit(FLOWERS.data, FLOWERS.target).score(
        FLOWERS.data, FLOWERS.target
    )
    rows = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    assert [(row["note"], row["predicted"]) for row in rows] == [("'=a", "setosa"), ("b", ""), ("c", "virginica")]
    assert main(["fit", IRIS, "--columns", "all", "--predict", str(new), "-o", str(new)]) == 2


def test_an_empty_column_of_the_new_rows_is_named(tmp_path, capsys):
    (new := tmp_path / "new.csv").write_text("sepal length,sepal width,petal length,petal width\n4.6,,1.5,1\n5,,2,1\n")
    assert main(["fit", IRIS, "--columns", "all", "--predict", str(new), "-o", str(tmp_path / "out.csv")]) == 2
    assert "'sepal width' has the fewest" in capsys.readouterr().err and not (tmp_path / "out.csv").exists()


def test_ten_classes_with_no_header_and_test_rows(run, tmp_path):
    digits = load_digits()
    table = np.column_stack([digits.data, digits.target])
    for name, part in (("a", table[:150]), ("b", table[150:250])):
        np.savetxt(tmp_path / name, part, "%d", ",")
    found = run("fit", tmp_path / "a", "--label", 65, "--columns", "all", "--test", tmp_path / "b")
    theirs = SVC(kernel="linear", break_ties=True, tol=1e-8).fit(digits.data[:150], digits.target[:150])
    assert found["test_accuracy"] == theirs.score(digits.data[150:250], digits.target[150:250])


@pytest.mark.parametrize(
    ("options", "inputs"), [(["--x", "petal length"], [2]), (["--columns", "1,2,petal length"], [0, 1, 2])]
)
def test_regression_on_one_column_or_several(run, options, inputs):
    found = run("fit", IRIS, "--label", "petal width", "--epsilon", 0.2, *options)
    X, t = FLOWERS.data[:, inputs], FLOWERS.data[:, 3]
    theirs = SVR(kernel="linear", epsilon=0.2, tol=1e-8).fit(X, t)
    assert found["w"] == approx(theirs.coef_[0], abs=1e-3) and found["r2"] == approx(theirs.score(X, t), abs=1e-3)


def test_tuning_a_regression_scores_r_squared():
    X, t = FLOWERS.data[:, 2], FLOWERS.data[:, 3]
    found = tune(X, t, C=[0.1, 10], gamma=[0.5], kernel="rbf", epsilon=0.2)
    theirs = [
        cross_val_score(SVR(C=C, gamma=0.5, epsilon=0.2, tol=1e-8), X[:, None], t, cv=found.folds).mean()
        for C in found.C
    ]
    assert found.scoring == "r2" and found.scores.ravel() == approx(theirs, abs=1e-3) and -0.3 < found.baseline <= 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--epsilon", "-1", "--x", "1"], "epsilon must be"),
        (["--epsilon", "1", "--x", "1", "--label", "species"], "'setosa'"),
        (["--columns", "1,species", "--label", "species"], "cannot be among"),
        (["--columns", "1"], "2 columns or more"),
        (["--columns", "1,leaf"], "no column 'leaf'"),
        (["--columns", "all", "--kernel", "quadratic"], "two columns"),
    ],
)
def test_bad_options_name_their_cause(capsys, options, cause):
    assert main(["fit", IRIS, *options]) == 2 and cause in capsys.readouterr().err


def test_a_column_of_many_gaps_and_a_column_of_text_are_named(capsys, tmp_path):
    rows = (f"{row}.5,{row % 7}.5,{'' if row % 3 else row},{'NSE'[row % 3]},{'ab'[row % 2]}" for row in range(30))
    path = written(tmp_path / "t.csv", "\n".join(["p,q,sparse,region,label", *rows]))
    assert main(["fit", str(path), "--columns", "all"]) == 0
    report = capsys.readouterr().out
    assert "Skipped 20 rows" in report and "'sparse' has the most" in report and "not numbers: 'region'" in report


def test_the_corrected_table_has_every_row_and_says_what_changed():
    table = parse_text("who;a;b;kind\nAnn;1,5;2;Yes\nBo;2,5;;no\nCy;3,5;1;no\nDi;4,5;5;Yes\nEd;5,5;0;no\n", "t")
    scene = table_scene(table, suggest(table), Settings())
    scene = edits.flip(edits.remove(scene, np.array([3])), np.array([1]))
    scene = edits.add(edits.move(scene, np.array([0]), np.array([[1.25, 2]])), np.array([[7.5, 8]]), -1)
    rows = list(
        csv.reader(io.StringIO("".join(corrected_csv(edits.scale_weights(scene, np.array([2]), 2)))), delimiter=";")
    )
    assert rows == [
        ["who", "a", "b", "kind", "changed"],
        ["Ann", "1,25", "2", "Yes", "a was 1,5"],
        ["Bo", "2,5", "", "no", ""],
        ["Cy", "3,5", "1", "Yes", "kind was no"],
        ["Di", "4,5", "5", "Yes", "weight 2"],
        ["Ed", "5,5", "0", "no", "deleted"],
        ["", "7,5", "8,0", "no", "added"],
    ]
