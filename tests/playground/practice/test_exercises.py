import math
from fractions import Fraction
from functools import partial

import pytest

from svmstudio.core.arrays import finish
from svmstudio.formats.exports.worked_solution import Markdown
from svmstudio.playground.practice import sheet
from svmstudio.playground.practice.exercises import KINDS, exercise
from svmstudio.playground.practice.fields import fields, judge
from svmstudio.playground.text.numbers import using_fractions
from tests.playground.paper import check_kkt, linear, squared, values


def data(each):
    C = each.scene.settings.active_C
    return each.scene.X.astype(int).tolist(), each.scene.y.astype(int).tolist(), C if math.inf == C else Fraction(C)


@pytest.mark.parametrize(("kind", "count"), [("hard", 500), ("soft", 200), ("kernel", 250), ("smo", 50)])
def test_a_thousand_exercises_are_right_and_fit_for_paper(kind, count):
    seen = set()
    for seed in range(count):
        each = exercise(kind, seed)
        (X, y, C), best = data(each), each.optimum
        kernel = partial(squared, constant=int(each.scene.settings.coef0)) if kind == "kernel" else linear
        margins = check_kkt(X, y, [C] * len(y), best.alpha, best.b, best.slack, best.w, kernel)
        assert 3 <= len(y) <= 6 and each.scene.X.tolist() == X and abs(each.scene.X).max() <= 5
        assert max(value.denominator for value in (*best.alpha, best.b, *best.slack)) <= 20
        assert len(y) == 3 or kind == "kernel" or max(margins) > 1
        assert any(best.slack) == (kind in ("soft", "smo")) and any(0 < a < C for a in best.alpha)
        if kind == "smo":
            check_update(each)
        seen.add(str((X, y, C)))
    assert len(seen) > count / 2


def check_update(each):
    """Platt's formulas, as the notes have them."""
    (X, y, C), (i, j), alpha = data(each), each.pairs[-1], each.model.alpha
    E = [f - label for f, label in zip(values(X, y, alpha, each.model.b), y, strict=True)]
    eta = (X[i][0] - X[j][0]) ** 2 + (X[i][1] - X[j][1]) ** 2
    L, H = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
    if y[i] == y[j]:
        L, H = max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
    new = min(H, max(L, alpha[j] + y[j] * (E[i] - E[j]) / eta))
    assert [field.answer for field in fields(each)] == [
        E[i],
        E[j],
        eta,
        L,
        H,
        new,
        alpha[i] + y[i] * y[j] * (alpha[j] - new),
    ]
    assert new != alpha[j]


def test_a_seed_always_gives_the_same_exercise():
    assert {kind: data(exercise(kind, 1)) for kind in KINDS} == {
        "hard": ([[4, 0], [0, 5], [1, 3], [2, 0], [4, 3]], [1, -1, -1, -1, -1], math.inf),
        "soft": ([[2, 4], [0, 0], [1, 3], [3, 2]], [1, -1, -1, -1], Fraction(1, 1)),
        "kernel": ([[-1, -1], [0, 1], [-1, 0], [0, 0]], [1, 1, -1, -1], math.inf),
        "smo": ([[1, 1], [2, 3], [3, 1], [4, 2]], [1, -1, -1, -1], Fraction(1, 4)),
    }


@pytest.mark.parametrize("fractions", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_the_key_is_accepted_and_the_working_reaches_it(kind, fractions):
    for each in (exercise(kind, seed) for seed in range(4)):
        with using_fractions(fractions):
            asked, (_, *working) = fields(each), finish(sheet.key(each))
        assert all(judge(each, field.name, field.written).right for field in asked)
        text = str(working)
        assert all(field.written in text for field in asked) and ("/" in "".join(f.written for f in asked)) <= fractions
        assert all(f"({a},\\ {b})" in Markdown().fragment([sheet.statement(each)]) for a, b in data(each)[0])


def test_support_vectors_are_judged_as_a_set():
    each = exercise("soft", 1)
    support = fields(each)[0].answer
    assert judge(each, "support", "，".join(f"#{k}" for k in reversed(support))).right
    assert "each class" in judge(each, "support", "1").hint
    assert "multiplier is 0" in judge(each, "support", " ".join(str(k + 1) for k in range(len(each.scene.y)))).hint
    with pytest.raises(ValueError, match="numbers, from 1"):
        judge(each, "support", "1, 9")
