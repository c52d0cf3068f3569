"""The solver's loops as plain Python: they agree with the compiled ones, and give way to them in time."""

import itertools
import math
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from svmstudio import fit, fit_one_class, processes, tune
from svmstudio.core.compiled import loops
from svmstudio.core.compiled.loops import switch
from svmstudio.core.kernels.families import FAMILIES
from svmstudio.core.solver.rules import RULES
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
    with pytest.MonkeyPatch.context() as patch:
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
        lambda: fit(*Recipe("overlap", 1000).draw(), kernel="rbf").decision_function(PLACES),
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
    with pytest.raises(ValueError, match="too large"):
        fit((points + 10) * 1e20, labels, kernel="poly", gamma=1, degree=4)
    with pytest.raises(ValueError, match="too large"):
        fit([(0, 0), (1e-30, 0), (1, 0)], [0, 1, 1], math.inf)


def test_a_large_problem_does_not_wait_for_the_compiler(monkeypatch):
    points, labels = Recipe("overlap", 5000).draw()
    plain, compiled = both_ways(lambda: fit(points, labels, kernel="rbf").dual)
    assert plain == approx(compiled)


@pytest.mark.parametrize("is_cached", [False, True])
def test_a_long_run_goes_over_to_the_compiled_loops_on_its_way(monkeypatch, is_cached):
    expected = fit(X, Y, C=1e4, pairs_only=True)
    unload(monkeypatch).set()
    switch._is_cached = is_cached
    ticks = itertools.count()

    def clock():
        if switch._loader:
            switch._loader.join()
        return next(ticks) * (0.05 if is_cached else 0.2)

    monkeypatch.setattr(loops, "thread_time", clock)
    solution = fit(X, Y, C=1e4, pairs_only=True)
    assert switch.is_loaded and len(solution.updates.batches[0].duals) <= 1000 < len(solution.updates)
    assert solution.dual == approx(expected.dual)


def script(tmp_path, code, *arguments, **variables):
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")} | variables
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_small_script_starts_no_compiler(tmp_path):
    np.savetxt(path := tmp_path / "points.csv", np.column_stack([X, Y]), delimiter=",")
    code = """
import sys, svmstudio
assert svmstudio.fit([(0, 0), (1, 1)], [0, 1]).converged
assert not {"svmstudio.playground", "svmstudio.formats"} & sys.modules.keys()  # which would triple the time to start
from svmstudio.cli import main
for command in ["fit"], ["suspects"], ["render", "-o", sys.argv[1] + ".png"]:
    assert main([command[0], sys.argv[1], "--kernel", "rbf", *command[1:]]) == 0
assert "numba" not in sys.modules and svmstudio.core.compiled.switch._loader is None
"""
    process = script(tmp_path, code, path)
    errors = process.communicate()[1]
    assert process.returncode == 0, errors


SLOW_FIT = """
import svmstudio
from svmstudio.core.compiled import loops
from svmstudio.playground.scenes.samples import Recipe
loops.LOAD_AFTER_SECONDS = loops.COMPILE_AFTER_SECONDS = 0
print(svmstudio.fit(*Recipe("overlap", 1500).draw(), kernel="rbf").dual, flush=True)
"""


@pytest.mark.parametrize(
    ("before", "variables"), [("import sys; sys.modules['numba'] = None", {}), ("", {"NUMBA_DISABLE_JIT": "1"})]
)
def test_without_numba_it_solves_and_says_that_it_is_slow(tmp_path, before, variables):
    output, errors = script(tmp_path, before + SLOW_FIT, **variables).communicate()
    assert float(output) == approx(fit(*Recipe("overlap", 1500).draw(), kernel="rbf").dual)
    assert errors == loops.NO_NUMBA + "\n" and not (tmp_path / "cache").exists()


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_ends_a_script_while_numba_is_at_work(tmp_path):
    before = "from svmstudio.core.compiled import loops; loops.compile_elsewhere = lambda: None"
    after = """
import signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)  # which a shell's background job does not inherit
while "svmstudio.core.compiled.intrinsics" not in sys.modules:
    time.sleep(0.01)
print("compiling", flush=True)
while True:
    svmstudio.fit(*Recipe("overlap", 1500).draw())
"""
    process = script(tmp_path, before + SLOW_FIT + after)
    assert float(process.stdout.readline()) > 0 and process.stdout.readline() == "compiling\n"
    process.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in process.communicate()[1] and process.returncode == -signal.SIGINT
    assert not list(tmp_path.rglob("complete"))


@pytest.mark.skipif(os.name != "posix", reason="asks for a priority and a session")
def test_the_compiler_has_low_priority_and_is_out_of_reach_of_ctrl_c(monkeypatch):
    seen = []

    def start(*given, **named):
        process = processes.start_process(*given, **named)
        seen.append((process, os.getpriority(os.PRIO_PROCESS, process.pid), os.getsid(process.pid)))
        return process

    monkeypatch.setattr(loops, "start_process", start)
    loops.compile_elsewhere()
    ((process, priority, session),) = seen
    assert process.returncode == 0 and priority >= processes.NICENESS and session != os.getsid(0)
