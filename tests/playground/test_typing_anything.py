"""Whatever is typed as points or as an answer is either read or refused in a few words."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmstudio.playground.practice.exercises import KINDS, exercise
from svmstudio.playground.practice.fields import fields, judge
from svmstudio.playground.text.typed_points import read_points, write_points
from tests.formats.tables.test_fuzz import seeded

WORDS = (
    "1e400 1e-400 1/0 nan inf ∞ sqrt √ 根号 ½ ² ٣ １ 。 、 − +1 -1 x1= y= positives: 正类： oak 0.25 2/13 9999999999"
)
PIECES = st.sampled_from([*WORDS.split(), *"()[]{},;:=/*.+-e012 \t\n\0"]) | st.characters()
TEXTS = st.lists(PIECES, max_size=12).map("".join)
POINTS = "(1, 2) +1\n(1/2, -3) -1", "positives: (0, 0) (1, 1)\nnegatives: (2, 2)", "1 2 oak\n3,4,elm\n5;6;ash"
FIELDS = [(each, field.name) for each in (exercise(kind, 1) for kind in KINDS) for field in fields(each)]


def check_points(text):
    try:
        points = read_points(text)
    except ValueError as error:
        assert len(str(error)) < 300
        return
    assert np.isfinite(points.X).all() and len(points.X) == len(points.y)
    assert np.array_equal(read_points(write_points(*points), points.classes).X, points.X)


def check_answer(asked, text):
    try:
        verdict = judge(*asked, text)
    except ValueError as error:
        assert str(error).startswith("Type ")
    else:
        assert verdict.right or verdict.hint


@seeded
@given(st.sampled_from(POINTS), st.integers(0, 40), st.integers(0, 5), TEXTS)
def test_points(text, start, length, typed):
    check_points(text[:start] + typed + text[start + length :])


@seeded
@given(st.sampled_from(FIELDS), TEXTS)
def test_answers(asked, text):
    check_answer(asked, text)


@pytest.mark.parametrize("piece", ["1e400", "½", "9", "(", ","])
def test_a_flood_is_refused_in_a_few_words(piece):
    check_points(f"({piece * 15_000}, 2) +1")
    check_points(f"({piece * 15_000},000; 2) +1")
    check_answer(FIELDS[1], piece * 15_000)
