"""`svmstudio.fit` as a script meets it, and the examples in its manual."""

import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas
import pytest

from svmstudio import fit

ROOT = Path(__file__).parents[2]
X, Y = [(0, 0), (1, 0), (4, 0), (5, 0)], [0, 0, 1, 1]


def run_script(code: str) -> str:
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("negative", "positive"),
    [(0, 1), (-1, 1), (2, 10), (-0.5, 0.25), (False, True), ("cat", "dog"), ("-1", "+1"), ("9", "10"), ("−1", "1")],
)
@pytest.mark.parametrize("positive_first", [False, True])
def test_the_label_that_sorts_last_is_positive(negative, positive, positive_first):
    labels = [positive] * 2 + [negative] * 2 if positive_first else [negative] * 2 + [positive] * 2
    solution = fit(X, labels)
    assert solution.classes == (negative, positive)
    assert solution.y.tolist() == [1 if label == positive else -1 for label in labels]
    assert solution.predict(X).tolist() == labels


@pytest.mark.parametrize(
    "points", [np.array(X, np.int8), np.array(X, np.float32), np.asfortranarray(X), np.repeat(X, 2, axis=0)[::2]]
)
def test_any_array_of_points_will_do(points):
    assert fit(points, np.array(Y)[:, None]).w == pytest.approx([2 / 3, 0])


def test_the_callers_array_is_not_kept():
    points = np.array(X, float)
    solution = fit(points, Y)
    points[:] = 0
    assert solution.predict(X).tolist() == Y and solution.X.tolist() == np.array(X).tolist()
    assert solution.predict(np.empty((0, 2))).shape == (0,)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": [1, 2, 3, 4]}, r"shape \(n, d\)"),
        ({"X": [(0, 0), (1,), (2, 2), (3, 3)]}, "real numbers"),
        ({"X": [("a", 0), *X[1:]]}, "real numbers"),
        ({"X": np.array(X) * 1j}, "complex"),
        ({"X": [*X[:3], (math.nan, 0)]}, "point 3.*finite"),
        ({"X": [(0, math.inf), *X[1:]]}, "point 0.*finite"),
        ({"X": np.empty((0, 2)), "y": []}, "two distinct values, not 0"),
        ({"X": np.zeros((100_001, 2)), "y": np.arange(100_001) % 2}, "limit of 100,000"),
        ({"y": [0, 1]}, "one label for each"),
        ({"y": [1, 1, 1, 1]}, "two distinct values, not 1"),
        ({"y": [0, 1, 2, 1], "pairs": [(0, 1)]}, "3 classes have several"),
        ({"y": [0, 0, math.nan, math.nan]}, "missing label"),
        ({"y": ["a", "a", None, None]}, "missing label"),
        *(({"C": C}, "C must be") for C in (0, -1, math.nan, -math.inf, "big", None)),
        *(({"kernel": "rbf", "gamma": gamma}, "gamma must be") for gamma in (0, -1, math.nan, math.inf, "scale")),
        *(({"kernel": "poly", "degree": degree}, "degree must be") for degree in (0, 2.5, math.inf)),
        ({"kernel": "poly", "degree": 11}, "limit of 10"),
        ({"kernel": "poly", "coef0": -1}, "coef0 ≥ 0"),
        ({"kernel": "cubic"}, "unknown kernel 'cubic'.*rbf"),
        *(({"tol": tol}, "tol must") for tol in (0, 1, math.nan)),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        fit(**{"X": X, "y": Y} | change)


def test_a_data_frame_must_keep_its_columns():
    table = pandas.DataFrame(X, columns=["age", "salary"])
    solution = fit(table, Y)
    assert solution.predict(table).tolist() == solution.predict(X).tolist() == Y
    for other in (table[["salary", "age"]], table.rename(columns={"age": "height"})):
        with pytest.raises(ValueError, match=r"the fit had \['age', 'salary'\]"):
            solution.predict(other)


def test_importing_loads_neither_qt_nor_numba():
    loaded = run_script("import sys, svmstudio; print(*sys.modules)").split()
    assert "svmstudio" in loaded and not {"numba", "llvmlite", "PySide6", "pyqtgraph", "scipy"} & set(loaded)


def test_the_examples_in_the_manual_print_what_they_say():
    page = (ROOT / "resources/manual/api.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    expected = re.findall(r"^ *print\(.*\)  # (.*)$", code, re.MULTILINE)
    assert len(expected) > 5 and run_script(code).splitlines() == expected
