import math
import re
import shutil
import subprocess

import numpy as np
import pytest

from svmstudio.analysis.step import explain
from svmstudio.core.arrays import finish
from svmstudio.core.data.labels import LABELS
from svmstudio.core.models.binary.model import model_at
from svmstudio.formats.exports.worked_solution import Latex, Markdown, worked_solution
from svmstudio.playground.practice import sheet
from svmstudio.playground.practice.exercises import KINDS, exercise
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Branch
from svmstudio.playground.scenes.subproblems import in_focus
from svmstudio.playground.solving.run import solve_from_zero
from svmstudio.playground.text.numbers import using_fractions
from svmstudio.playground.text.working import quantities, work_through
from svmstudio.playground.text.written import write_out
from tests.playground.paper import homework
from tests.ui.scenes import sample

SCENES = [
    sample("three", mode="hard"),
    homework("soft", C=0.3),
    edits.balance(sample("unequal", 60, C=1e4, rule="platt")),
    sample("xor", mode="kernel", kernel="quadratic", rule="random"),
    sample("moons", 12, mode="kernel", kernel="sigmoid", coef0=-1, rule="max-violation"),
    *(sample("rings", 12, mode="kernel", kernel=name, gamma=1e-5) for name in ("rbf", "laplacian")),
    sample("rings", 12, mode="kernel", kernel="poly", pairs_only=True),
]


def written(scene, style, branch=None):
    run = finish(solve_from_zero(scene, branch))
    return finish(worked_solution(scene, run, range(1, min(len(run.trace), 8) + 1), style))


def test_the_three_points_are_written_out_with_their_fractions():
    text = written(SCENES[0], Markdown(), Branch(((1, 2), (0, 1))))
    assert r"| $2$ | $(4,\ 3)$ | $1$ | $0$ |" in text and text.count("### Update") == 3
    assert r"&= 25 + 2 - 2 \cdot 7 = 13" in text and r"b &= -\tfrac{23}{13}" in text and "so the run ends" in text


@pytest.mark.parametrize("scene", SCENES)
def test_the_numbers_on_each_line_give_its_value(scene):
    run = finish(solve_from_zero(scene))
    for position in range(1, min(len(run.trace), 8) + 1):
        step = finish(explain(run.trace, position, model_at(run.problem, run.trace, position)))
        for equation in (
            each for part in work_through(scene, step, *quantities(run.trace, [step])) for each in part.equations
        ):
            plain = (re.sub(r",(?=\d{3})", "", text) for text in (equation.numbers, equation.value))
            numbers, value = (text.translate(str.maketrans({"−": "-", "·": "*", "∞": "inf"})) for text in plain)
            size = max([1e-9, *map(float, re.findall(r"[\d.]+(?:e-?\d+)?", numbers))])
            assert eval(numbers, {"inf": math.inf}) == pytest.approx(
                eval(value, {"inf": math.inf}), rel=0.03, abs=0.02 * size
            )


@pytest.mark.parametrize("fractions", [True, False])
@pytest.mark.parametrize("scene", SCENES[:4])
def test_fractions_and_decimals_are_never_mixed(scene, fractions):
    with using_fractions(fractions):
        text = written(scene, Markdown())
    has_decimals, has_fractions = bool(re.search(r"\d\.\d", text)), bool(re.search(r"\\tfrac|\d/\d", text))
    assert has_decimals != has_fractions == (fractions and scene is not SCENES[2])


def everything_in_latex():
    names = "50% $a_b$ & #1", r"\input{x}^~<"
    several = edits.new_scene(
        np.array([(0, 0), (4, 0), (0, 4.0)]), np.array(LABELS[:3]), Settings(), classes=(*names, "c")
    )
    kernels = [
        sample("moons", 12, mode="kernel", kernel=name) for name in ("rbf", "poly", "quadratic", "custom", "features")
    ]
    parts = []
    for scene in (homework("hard"), edits.balance(homework("soft")), in_focus(several), *kernels):
        problem, solution, _ = finish(write_out(scene, finish(solve_from_zero(scene)).optimum))
        parts.append([*problem, *solution])
    parts += [[sheet.statement(each := exercise(kind, 1)), *finish(sheet.key(each))] for kind in KINDS]
    updates = "\n".join(written(scene, Latex()) for scene in SCENES)
    return Latex().document(*parts).replace(r"\end{document}", updates + r"\end{document}")


def test_latex_is_plain_ascii_and_names_stay_text():
    text = everything_in_latex()
    assert text.isascii() and r"50\% \$a\_b\$ \& \#1" in text and r"\input" not in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_compiles(tmp_path):
    (tmp_path / "a.tex").write_text(everything_in_latex())
    result = subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-600:]


def test_a_long_run_is_refused_by_its_limit():
    run = finish(solve_from_zero(SCENES[2]))
    with pytest.raises(ValueError, match="at most 40"):
        finish(worked_solution(SCENES[2], run, range(1, 42), Markdown()))
