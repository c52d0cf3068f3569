"""The CSV files and the scikit-learn script."""

import csv
import importlib.util
import io
import math
from dataclasses import replace

import numpy as np
import pytest

from svmstudio.core.arrays import finish
from svmstudio.formats.choice import choose, extract
from svmstudio.formats.python_script import as_python
from svmstudio.formats.reader import parse_text
from svmstudio.formats.spreadsheet import as_text, points_csv, trace_csv
from svmstudio.playground import edits
from svmstudio.playground.run import Run
from svmstudio.playground.samples import Recipe
from svmstudio.playground.scene import Scene, Settings


def solved(scene, previous=None):
    finish((run := Run(scene, previous)).perform())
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
    table = rows(points_csv(scene, solved(scene).solution))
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
    for row in rows(trace_csv(run.trace)):
        assert alpha[int(row["index"])] == float(row["alpha_before"])
        alpha[int(row["index"])] = float(row["alpha_after"])
    assert np.array_equal(alpha, run.solution.alpha)


@pytest.mark.parametrize(
    ("sample", "settings"),
    [
        ("clouds", Settings("hard")),
        ("overlap", Settings("soft", C=3)),
        ("rings", Settings("kernel", math.inf, "rbf")),
        ("moons", Settings("kernel", 2, "poly", degree=2, coef0=0.5)),
        ("moons", Settings("kernel", 2, "laplacian")),
        ("moons", Settings("kernel", 2, "quadratic")),
        ("clouds", Settings("kernel", 0.1, "sigmoid", coef0=-1)),
    ],
)
@pytest.mark.parametrize("standardised", [False, True])
def test_the_script_finds_the_same_boundary(sample, settings, standardised, monkeypatch):
    scene = edits.standardise(edits.sample_scene(Recipe(sample, 60), settings), standardised)
    scene = replace(scene, classes=("'\n1/0 #", '"""\\'), axes=("{x}", "$^$"))
    monkeypatch.setenv("MPLBACKEND", "template")
    if not standardised:
        monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)  # as without Matplotlib
    exec(as_python(scene), found := {})
    inputs = found["kernel"](found["X"], found["X"]) if "kernel" in found else found["X"]
    assert found["svm"].decision_function(inputs) == pytest.approx(solved(scene).solution.values, abs=1e-3)


def test_there_is_no_script_without_two_classes():
    with pytest.raises(ValueError, match="both classes"):
        as_python(Scene())
