import json
import math
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest

from svmstudio.cli import main
from tests.playground.paper import X, Y, check_kkt, linear, squared


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tables = {
        "five": [(*x, y) for x, y in zip(X, Y, strict=True)],
        "xor": [(0, 0, 1), (1, 1, 1), (0, 1, -1), (1, 0, -1)],
        "many": [(k, k % 3, k % 2) for k in range(13)],
        "trees": [(0, 0, "ash"), (4, 0, "elm"), (0, 4, "oak"), (1, 0, "ash"), (5, 0, "elm"), (0, 5, "oak")],
    }
    for name, rows in tables.items():
        Path(f"{name}.csv").write_text("a,b,label\n" + "".join(f"{a},{b},{label}\n" for a, b, label in rows))

    def command(line, code=0):
        assert main(line.split()) == code
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in line and out else out + err

    return command


def test_explain(run):
    found = run("explain five.csv --json")
    assert (found["alpha"], found["w"], found["b"]) == (["5/9", "0", "8/9", "4/9", "1"], ["-2/3", "4/3"], "-1")
    assert found["slack"][4] == "2/3" and found["exact"]
    assert r"-x_{1} + 2x_{2} - 2 = 0" in run("explain five.csv -C inf")
    assert run("explain five.csv --latex").startswith(r"\documentclass")
    assert "0.5556" in run("explain five.csv --decimals")
    rounded, fitted = (run(f"{command} five.csv --kernel rbf --json") for command in ("explain", "fit"))
    assert not rounded["exact"] and float(rounded["b"]) == pytest.approx(fitted["b"])


def test_explain_says_why_not_or_which_machine(run):
    assert run("explain xor.csv -C inf --json", 1)["status"] == "not_separable"
    assert "no solution to write out" in run("explain xor.csv -C inf", 1)
    assert "up to 12 points" in run("explain many.csv", 2)
    assert "two classes" in run("explain five.csv --nu 0.5", 2)
    assert "oak (+1) against ash" in run("explain trees.csv --multiclass ovo --positive oak --negative ash")


@pytest.mark.parametrize("kind", ["hard", "soft", "kernel", "smo"])
def test_practice_as_json_can_be_checked_by_itself(run, kind):
    problems = run(f"practice --kind {kind} --seed 7 --count 3 --json")["problems"]
    assert problems[2] == run(f"practice --kind {kind} --seed 9 --json")["problems"][0]
    for each in problems:
        alpha, slack = ([Fraction(value) for value in each[name]] for name in ("alpha", "slack"))
        bounds = [each["C"] or math.inf] * len(alpha)
        kernel = partial(squared, constant=int(each["coef0"])) if each["kernel"] == "poly" else linear
        check_kkt(each["X"], each["y"], bounds, alpha, Fraction(each["b"]), slack, kernel=kernel)
        assert ("step" in each) == (kind == "smo")


def test_a_sheet_has_its_key_only_when_asked(run):
    run("practice --count 3 -o bare.tex")
    run("practice --count 3 -o full.tex --answers")
    bare, full = Path("bare.tex").read_text(), Path("full.tex").read_text()
    assert bare.count("Exercise ") == full.count("Key to exercise") == 3 and "Key" not in bare
    assert "written as .pdf" in run("practice -o a.doc", 2) and "limit" in run("practice --count 0", 2)
