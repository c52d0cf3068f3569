import re
from fractions import Fraction

import numpy as np
import pytest

from svmstudio.core.arrays import finish
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.text.numbers import root, using_fractions
from svmstudio.playground.text.paper import Formulas
from svmstudio.playground.text.written import NotWrittenError, write_out
from tests.playground.paper import homework
from tests.playground.solved import sample, solved

SCENES = [
    homework("hard"),
    homework(C=0.1),
    edits.balance(homework()),
    homework("kernel", kernel="poly", degree=2, C=10),
    homework("kernel", kernel="quadratic"),
    homework("kernel", kernel="rbf"),
    sample("overlap", 12),
]


def sections(scene):
    problem, solution, _ = finish(write_out(scene, solved(scene).optimum))
    return dict([*problem, *solution])


def lines(blocks):
    return [line.formula for block in blocks if isinstance(block, Formulas) for line in block.lines]


def evaluated(formula, names):
    text = re.sub(r"(\w)_\{(\d+)\}", r"(\1\2)", formula.removeprefix("= ")).replace("^{2}", "**2").replace("−", "-")
    return eval(re.sub(r"(?<=[\d)])\(", "*(", text), names)


@pytest.mark.parametrize("scene", SCENES)
def test_the_formulas_as_printed_hold_at_the_optimum(scene):
    written, model = sections(scene), solved(scene).optimum
    vectors = {"α": model.alpha, "ξ": model.slack, "w": () if model.w is None else model.w}
    names = {f"{name}{k}": each for name, values in vectors.items() for k, each in enumerate(values, 1)} | {
        "b": model.b
    }
    assert evaluated(lines(written["The dual problem"])[1], names) == pytest.approx(model.dual, rel=0.01)
    if model.w is not None:
        objective, *constraints = lines(written["The primal problem"])
        assert evaluated(objective, names) == pytest.approx(model.primal, rel=1e-3)
        assert [evaluated(each.split(" ≥")[0], names) for each in constraints] == pytest.approx(model.margins, abs=0.01)
        sums = [evaluated(each.split("= ")[1], names) for each in lines(written["Stationarity"])[1 : 1 + len(model.w)]]
        assert sums == pytest.approx(model.w, abs=0.01)


@pytest.mark.parametrize("fractions", [True, False])
@pytest.mark.parametrize("scene", SCENES)
def test_it_is_all_in_fractions_or_all_in_decimals(scene, fractions):
    with using_fractions(fractions):
        text = str(sections(scene))
    is_exact = fractions and scene in SCENES[:5]
    assert bool(re.search(r"\d/\d", text)) == is_exact != bool(re.search(r"\d\.\d", text))
    assert ("in decimals, because" in text) == (fractions and not is_exact)


def test_it_says_what_is_not_unique():
    square = edits.new_scene(np.array([(0, 0), (0, 1), (1, 0), (1, 1.0)]), np.array([1, 1, -1, -1.0]), Settings("hard"))
    assert "α is not unique" in str(sections(square)) and "not unique" not in str(sections(SCENES[0]))
    assert lines(sections(sample("three", 3, C=0.1))["The bias"]) == ["−2/5 ≤ b ≤ −1/5", "b = −3/10"]
    assert "no hyperplane" in str(sections(sample("xor", 4)))


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (sample("overlap", 13), "up to 12 points, and this has 13"),
        (edits.remove(homework(), np.array([3, 4])), "both classes"),
        (homework("kernel", kernel="sigmoid"), "not a Mercer kernel"),
    ],
)
def test_it_says_why_there_is_none(scene, reason):
    with pytest.raises(NotWrittenError, match=reason):
        finish(write_out(scene, None))


def test_roots():
    assert [root(Fraction(each)) for each in ("4/5", "8", "9/4", "1/2", "0", "1")] == [
        "2√5/5",
        "2√2",
        "3/2",
        "√2/2",
        "0",
        "1",
    ]
