"""The solver's loops as plain Python: they agree with the compiled ones, and give way to them in time."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from svmstudio import fit, fit_one_class, tune
from svmstudio.cli import main
from svmstudio.core.compiled import loops
from svmstudio.core.compiled.loops import SMALL, switch
from svmstudio.core.kernels import FAMILIES
from svmstudio.core.rules import RULES
from svmstudio.playground.scenes.samples import Recipe
from tests.core.plain import unload

X, Y = Recipe("moons", 40, 1.5).draw()
PLACES = np.random.default_rng(0).uniform(-3, 3, (9_000, 2))  # more than one strip of either form
EVERY_STEP = (
    "exp(-gamma*((x1-z1)^2+abs(x2-z2))) + (sin(x1)*sin(z1) + cos(x2)*cos(z2) + tanh(x1)*tanh(z1)) / 2"
    " + min(sqrt(abs(x1)), sqrt(abs(z1))) + log(1+x2^4)*log(1+z2^4) + max(x1, 0)*max(z1, 0)"
)
SETTINGS = [
    *({"kernel": name, "formula": family.example or None} for name, family in FAMILIES.items()),
    *({"kernel": "rbf", "rule": rule, "seed": 7} for rule in RULES),
    {"kernel": "custom", "formula": EVERY_STEP},
    {"kernel": "rbf", "C": math.inf},
    {"kernel": "poly", "C": 1e6},  # joint steps
    {"class_weight": "balanced", "sample_weight": np.arange(40) % 4},
    {"pairs": [(i, j) for i in range(5) for j in range(5) if i != j]},  # some of which cannot move
]


def both_ways(work):
    with pytest.MonkeyPatch.context() as patch, switch.held():
        unload(patch)
        plain = work()
        assert not switch.is_loaded
    return plain, work()


@pytest.mark.parametrize("settings", SETTINGS, ids=lambda settings: " ".join(map(str, settings.values()))[:30])
def test_both_forms_reach_the_same_optimum(settings):
    def solved():
        solution = fit(X, Y, tol=1e-8, **settings)
        assert solution.converged and type(solution.b) is float
        return np.append(solution.decision_function(PLACES), solution.dual)

    plain, compiled = both_ways(solved)
    assert plain == approx(compiled, rel=1e-5, abs=1e-5)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("rule", RULES)
def test_a_short_run_takes_the_same_pairs(kernel, rule):
    points, labels = Recipe("overlap", 12).draw()
    plain, compiled = both_ways(lambda: [u.indices for u in fit(points, labels, kernel=kernel, rule=rule).updates])
    assert plain == compiled and len(plain) > 5


@pytest.mark.parametrize(
    "work",
    [
        lambda: fit_one_class(X, 0.3).decision_function(PLACES),
        lambda: fit(*Recipe("overlap", SMALL).draw(), kernel="rbf").decision_function(PLACES),
        lambda: fit(X, Y, kernel="rbf").leave_one_out(),
        lambda: fit(X, Y, kernel="rbf").influence(PLACES[:20], 1),
        lambda: fit(*Recipe("clouds", 20).draw()).rival("perceptron").decision_function(PLACES),
        lambda: tune(X, Y, kernel="rbf", C=[0.1, 10], gamma=[0.5, 2]).scores,
    ],
    ids=["one class", "several working sets", "left out", "influence", "perceptron", "tune"],
)
def test_both_forms_give_the_same_answers(work):
    plain, compiled = both_ways(work)
    assert plain == approx(compiled, abs=1e-4)


@pytest.mark.parametrize("formula", ["1/(x1-z1)", "sqrt(x1*z1)", "log(x1*z1)", "(x1*z1)^0.5", "exp(1000*x1*z1)"])
def test_a_formula_that_is_not_finite_is_refused_alike(formula):
    def refusal():
        with pytest.raises(ValueError, match="not finite") as caught:
            fit(X, Y, kernel="custom", formula=formula)
        return str(caught.value)

    plain, compiled = both_ways(refusal)
    assert plain == compiled


def test_numbers_that_overflow_are_refused(monkeypatch):
    unload(monkeypatch)
    points, labels = Recipe("overlap", 80).draw()
    with switch.held(), pytest.raises(ValueError, match="too large"):
        fit((points + 10) * 1e20, labels, kernel="poly", gamma=1, degree=4)
    with switch.held(), pytest.raises(ValueError, match="too large"):
        fit([(0, 0), (1e-30, 0), (1, 0)], [0, 1, 1], math.inf)


def test_a_large_problem_loads_the_compiled_loops_first(monkeypatch):
    unload(monkeypatch)
    monkeypatch.setattr(switch, "run_plainly", None)
    assert fit(*Recipe("overlap", SMALL + 1).draw()).converged and switch.is_loaded


def test_a_long_run_goes_over_to_the_compiled_loops_on_its_way(monkeypatch):
    expected = fit(X, Y, C=1e4, pairs_only=True)
    unload(monkeypatch)
    seconds = iter(range(1000))
    monkeypatch.setattr(loops, "perf_counter", lambda: next(seconds))  # so each call takes one
    monkeypatch.setattr(switch, "_allowance", 4)
    solution = fit(X, Y, C=1e4, pairs_only=True)
    assert switch.is_loaded and len(solution.updates.batches[0].duals) <= 1000 < len(solution.updates)
    assert solution.dual == approx(expected.dual)


def test_the_hidden_option_loads_the_loops_and_says_nothing(monkeypatch, capsys):
    unload(monkeypatch)
    assert main(["--prepare-solver"]) == 0 and switch.is_loaded and capsys.readouterr() == ("", "")


def test_a_new_machine_fits_a_small_file_without_numba(tmp_path):
    np.savetxt(path := tmp_path / "points.csv", np.column_stack([X, Y]), delimiter=",")
    script = """
import sys, svmstudio
from svmstudio.cli import main
assert svmstudio.fit([(0, 0), (1, 1)], [0, 1]).converged
for command in ["fit"], ["suspects"], ["render", "-o", sys.argv[1] + ".png"]:
    assert main([command[0], sys.argv[1], "--kernel", "rbf", *command[1:]]) == 0
assert not {"numba", "llvmlite"} & set(sys.modules)
"""
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    done = subprocess.run([sys.executable, "-c", script, path], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
