import random
from itertools import product

import numpy as np
import pytest

from svmstudio.core.data.labels import LABELS
from svmstudio.playground.text.typed_points import LineError, read_points, write_points

TWO = [
    "(1,2) +1\n(0.5,-3) -1",
    "1 2 1\n.5 -3 -1",
    "(1, 2), +1\r\n\r\n  (1/2, −3), −1\r\n",
    "x1=(1,2)^T, y1=+1\nx_2 = (1/2, -3)ᵀ, y_2 = - 1",
    r"$x_{1}=(1,2)^{T}, y_{1}=1$; $x_{2}=\left(0.5,-3\right)^\top, y_{2}=-1$",
    '"1","2","+1"\n"0.5","-3","-1"',
    "1;2;+\n0,5;-3;-",
    "x1\tx2\ty\n1\t2\t1.0\n0,5\t-3\t-1.0\t",
    "x,y,class\n1,2,yes\n5e-1,-3,NO",
    "（１，２）＋１\n（0。5，－3），－1。",
    "positives: (1,2)\nnegatives: (0.5,-3)",
    "Positive examples:\n1 2\n\nNegative class (y = -1):\n(0.5 -3)",
    "Class +1: A(1,2)\nClass -1: B(0.5,-3)",
    "positive\n(1,2)\nnegative\n[0.5; -3]",
    "已知正例点是x1=(1,2)^T，负例点是x2=(0.5,-3)^T。",
    "正类：（1，2）；负类：（0.5，-3）",
    "T = {((1,2),+1), ((0.5,-3),-1)}",
    "[[1, 2, 1], [0.5, -3, -1]]",
    "1,2,+1; 0.5,-3,-1",
    "1. (1,2) -> +1\n2) (0.5,-3): class -1",
    "+ 1 2\n- 0.5 -3",
    "+1 (1,2)\n-1 (0.5,-3)",
    "x=1, y=2, class=+1\nx1=0.5 x2=-3 y=-1",
    "1, 2: +1\n0.5,-3;-1",
    "(1,2) is positive\n(0.5,-3) is negative",
]


@pytest.mark.parametrize("text", TWO)
def test_two_points_however_they_are_typed(text):
    X, y, classes = read_points(text)
    assert (X.tolist(), y.tolist(), classes) == ([[1, 2], [0.5, -3]], [1, -1], ("−1", "+1"))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("positives: (1,2) (2,3)、(3,3)\n(4,4) and (5,5)\nnegatives: (0,0)", "+1 +1 +1 +1 +1 −1"),
        ("(1,2), (2,3): +1; (0,0), (0,1): -1", "+1 +1 −1 −1"),
        ("1 2 oak\n2 3 Oak\n3 4 elm\n(4,5) ash", "oak oak elm ash"),
        ("(1,2) A\n(2,3) B\n(3,4)B", "A B B"),
        ("1 2 0\n2 3 1\n3 4 2", "0 1 2"),
        ("1 2 T\n(2,3) F", "T F"),
        ("1 2 oak", "oak"),
    ],
)
def test_classes(text, names):
    _, y, classes = read_points(text)
    assert [classes[LABELS.index(label)] for label in y] == names.split() and len(classes) >= 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("(1,2)", "no class"),
        ("1 2", "no class"),
        ("7", "two coordinates"),
        ("(1,2) +1 (2,3)", "no class"),
        ("1 2 3 1", "not a class"),
        ("(1,2,3) +1", "two classes"),
        ("1 1/2 3 +", "not a class"),
        ("1,5 2,5 1", "not a class"),
        ("1 2 0.5", "not a class"),
        ("(1,2 +1", "not a number"),
        ("(1,x) +1", "not a number"),
        ("(1/0,2) +1", "finite"),
        ("1 nan 1", "finite"),
        ("n/a 2 1", "not a number"),
        ("2 3 1 +", "not a class"),
        ("1e200 2 1", "finite"),
        ("(1,000, 2)", "thousands"),
        ("1,500;2;+", "ambiguous"),
        ("1,,2,1", "not a number"),
        ("+1 2 3", "order"),
        ("y=1, x1=2, x2=3", "order"),
        ("- (1,2) +1", "bullet"),
        ("positives: (1,2) -1", "two classes"),
        ("positives: 1,2; 2,3", "decimal"),
        ("x1=(1,2), x2=(2,3), y1=+1, y2=-1", "not a class"),
        ("find the hyperplane", "not a number"),
        (" ".join(f"(1,2) c{each}x" for each in range(7)), "limit of 6"),
        ("+: " + "(1,2)" * 1000, "1,000 points"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(line, cause):
    with pytest.raises(LineError, match=f"^Line 3: .*{cause}"):
        read_points(f"0 0 1\n\n{line}\n5 5 -1")


@pytest.mark.parametrize("form", ["{} {} {}", "{},{},{}", "({},{}) {}", "({} {} {})", "{};{};{}", "{}\t{}\t{}"])
def test_no_small_point_passes_for_a_heading(form):
    signs = {"1": 1, "+1": 1, "+": 1, "positive": 1, "-1": -1, "-": -1, "no": -1}
    rows = list(product(range(-2, 3), range(-2, 3), signs))
    X, y, _ = read_points("\n".join(form.format(*row) for row in rows))
    assert np.column_stack([X, y]).tolist() == [[across, up, signs[name]] for across, up, name in rows]


def test_a_huge_text_is_refused_unread():
    with pytest.raises(ValueError, match="100,000 characters"):
        read_points("nonsense\n" * 20_000)


@pytest.mark.parametrize("classes", [("−1", "+1"), ("a, b", "(c): 2"), ("yes", "true", "3 星，好"), ("x=1", "<b>\n1")])
def test_what_is_written_reads_back_exactly(classes):
    rng = np.random.default_rng(0)
    X = np.vstack([rng.normal(size=(30, 2)) * 10.0 ** rng.integers(-30, 30, (30, 2)), [(1 / 3, -2 / 7), (0, 100)]])
    y = np.take(LABELS, np.arange(32) % len(classes))
    text = write_points(X, y, classes)
    again = read_points(text, classes)
    assert np.array_equal(again.X, X) and np.array_equal(again.y, y) and again.classes == classes and "1/3" in text


def test_damaged_text_is_read_or_refused():
    rng, read = random.Random(0), 0
    for _ in range(4000):
        text = list(rng.choice(TWO))
        for _ in range(rng.randint(1, 4)):
            place = rng.randrange(len(text))
            text[place : place + rng.randint(0, 2)] = rng.choice("()[],;:=+-./ \t\n019exT{}正²∞\0")
        try:
            X, y, classes = read_points("".join(text))
        except LineError as error:
            assert 1 <= error.line <= "".join(text).count("\n") + 1 + text.count("\r")
        except ValueError as error:
            assert "no points" in str(error)
        else:
            read += 1
            assert np.isfinite(X).all() and len(set(classes)) == len(classes) > max(y.max(), 1)
    assert 400 < read < 3600
