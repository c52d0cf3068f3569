"""Weights, rivals, suspects and influence from the command line."""

import json
import re

import numpy as np
import pytest
from PIL import Image, ImageColor
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from svmstudio import fit
from svmstudio.cli import main
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.ui.kit.painting.theme import LIGHT

X, Y = Recipe("unequal", 80, 1.2).draw()
WEIGHTS = np.arange(80) % 3 + 0.5


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = [
        f"{weight},{a!r},{b!r},{'ill' if y > 0 else 'fit'}"
        for weight, (a, b), y in zip(WEIGHTS, X.tolist(), Y, strict=True)
    ]
    (tmp_path / "a.csv").write_text("\n".join(["A title", "", "w,a,b,label", "1,,2,fit", *rows]))

    def command(line, code=0):
        assert main(line.split()) == code
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in line and out else out + err

    return command


@pytest.mark.parametrize(("option", "class_weight"), [("balanced", "balanced"), ("5:1", {1: 5, -1: 1})])
def test_weights_and_a_rival_agree_with_scikit_learn(run, option, class_weight):
    result = run(f"fit a.csv --weight w --class-weight {option} --rival logistic --json")
    peer = SVC(kernel="linear", class_weight=class_weight, tol=1e-8).fit(X, Y, WEIGHTS)
    assert (*result["w"], result["b"]) == pytest.approx((*peer.coef_[0], *peer.intercept_), abs=1e-4)
    wrong = Y[peer.predict(X) != Y]
    assert result["class_errors"] == [(wrong < 0).sum(), (wrong > 0).sum()]
    rival = LogisticRegression(tol=1e-10).fit(X, Y, WEIGHTS * peer.class_weight_[(Y > 0).astype(int)])
    assert result["rival"]["w"] == pytest.approx(rival.coef_[0], abs=1e-4)


def test_a_class_that_is_never_predicted_and_a_rival_with_no_answer_are_told(run):
    text = run("fit a.csv --x a --y b -C 0.001 --rival perceptron")
    assert (
        "'ill' is never predicted" in text and "10 of 10 positive, 0 of 70 negative" in text and "never stops" in text
    )


def test_suspects_come_worst_first_with_their_lines(run):
    result = run("suspects a.csv --x a --y b --json")
    truth = [
        Y[t] * SVC(kernel="linear", tol=1e-8).fit(np.delete(X, t, 0), np.delete(Y, t)).decision_function(X[[t]])[0]
        for t in range(80)
    ]
    assert [row["left_out"] for row in result["rows"]] == pytest.approx(sorted(truth), abs=1e-3)
    assert result["rows"][0]["line"] == np.argmin(truth) + 5 and result["errors"] == (np.array(truth) < 0).sum()
    assert run("suspects a.csv --x a --y b").splitlines()[5].split()[0] == str(np.argmin(truth) + 5)
    assert run("suspects a.csv --x a --y b -C inf --json", code=1)["status"] == "not_separable"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("fit a.csv --weight a", "line \\d+: a weight must be from 0"),
        ("fit a.csv --x a --y b --weight b", "column of their own"),
        ("fit a.csv --x a --y b --class-weight 0:1", "above 0"),
        ("fit a.csv --x a --y b --class-weight even", "such as 5:1"),
        ("render a.csv --x a --y b -o a.png --influence cat", "'fit', 'ill'"),
        ("render a.csv --x a --y b -o a.png --without 82", "no point 82"),
    ],
)
def test_bad_input_is_named(run, options, words):
    assert re.search(words, run(options, code=2))


@pytest.mark.parametrize(
    ("option", "ink"),
    [("--rival logistic", LIGHT.rival), ("--without 2,3", LIGHT.extra), ("--influence ILL", "#ae99e1")],
)
def test_render_draws_each_question(run, qapp, option, ink):
    counts = []
    for asked in ("", option):
        run(f"render a.csv --x a --y b -o a.png {asked}")
        distance = np.abs(np.asarray(Image.open("a.png").convert("RGB"), int) - ImageColor.getrgb(ink)).max(axis=2)
        counts.append((distance < 6).sum())
    assert counts[0] == 0 and counts[1] > 1000


def test_a_rule_and_its_seed(run):
    runs = [run(f"fit a.csv --x a --y b --rule random --seed {seed} --json") for seed in (1, 2)]
    assert [each["updates"] for each in runs] == [len(fit(X, Y, rule="random", seed=seed).updates) for seed in (1, 2)]


def test_render_draws_a_grid_with_resamples(run, tmp_path):
    run("render a.csv --x a --y b --kernel rbf --vary c=0.1,10,inf --vary gamma=0.5,5 --resample 3 -o a.svg")
    text = re.sub(r"\s*<[^>]*>\s*", " ", (tmp_path / "a.svg").read_text("utf-8"))
    assert re.findall(r"(C = [\d.]+|hard margin), +γ = ([\d.]+)", text) == [
        (C, gamma) for gamma in ("0.5", "5") for C in ("C = 0.1", "C = 10", "hard margin")
    ]
    assert f"{len(SVC(C=10, gamma=5, tol=1e-8).fit(X, Y).support_)} support vectors" in text
    assert "boundary of a resample" in text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--vary size=1,2", "NAME=A,B,C"),
        ("--vary C=1,2 --vary C=3", "NAME=A,B,C"),
        ("--vary C=1,x", "numbers with commas"),
        ("--vary C=1,-1", "C must be positive"),
        ("--vary gamma=1,2", "has no gamma"),
        ("--vary kernel=rbf,tree", "unknown kernel"),
        ("--kernel rbf --vary C=1,2,3,4,5 --vary gamma=1,2", "limit of 9"),
        ("--resample 51", "limit of 50"),
    ],
)
def test_a_comparison_that_cannot_be_is_refused(run, tmp_path, options, words):
    assert words in run(f"render a.csv --x a --y b {options} -o a.png", code=2) and not (tmp_path / "a.png").exists()
