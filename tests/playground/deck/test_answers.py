import math
from fractions import Fraction
from functools import partial

import pytest

from svmstudio.playground.deck.answers import fault_of, judge
from svmstudio.playground.deck.captions import live_value
from tests.playground.lessons import frame_of
from tests.playground.solved import sample


def is_right(typed, truth):
    return judge(typed, "it", {"it": truth}.__getitem__).right


@pytest.mark.parametrize("typed", ["2/13", "0.154", "0,15", " 4 / 26 ", ".1538", "1.54e-1", "２／１３"])
def test_two_thirteenths_as_people_type_it(typed):
    assert is_right(typed, 2 / 13) and not is_right(typed, -2 / 13)


@pytest.mark.parametrize("typed", ["0.2", "0.16", "0", "1/6", "∞"])
def test_near_misses_are_wrong(typed):
    assert not is_right(typed, 2 / 13)


def test_signs_infinity_and_nonsense():
    assert is_right("−¼", -0.25) and is_right("inf", math.inf) and not is_right("5", math.inf)
    for typed in ("", "1/0", "__import__('os')"):
        with pytest.raises(ValueError, match="such as"):
            is_right(typed, 1)


@pytest.mark.parametrize("typed", ["2/√5", "2√5/5", "2*sqrt(5)/5", "√(4/5)", "4/(2√5)", "0.89", "2/根号5"])
def test_a_width_may_be_a_root(typed):
    assert is_right(typed, 2 / math.sqrt(5)) and not is_right(typed, 1 / math.sqrt(5))


def test_a_fraction_must_be_the_very_one_and_a_mixed_number_is_not_misread():
    assert not is_right("134/19", Fraction(141, 20)) and not is_right("13", Fraction(63, 5))
    for typed in ("1 1/2", "1½", "√", "2/"):
        with pytest.raises(ValueError, match="such as"):
            is_right(typed, 5.5)


@pytest.mark.parametrize(
    ("name", "typed", "hint"),
    [
        ("half_margin", "2√2", "full width"),
        ("margin", "1.41", "the half"),
        ("margin", "4", "square root"),
        ("alpha 3", "-1/4", "belongs to αy"),
        ("b", "2", "the sign"),
        ("b", "7", "on its margin"),
        ("slack 2", "-0.5", "never negative"),
        ("E 2", "1.5", "subtracted"),
        ("eta 2 3", "-13", "negate"),
        ("L 1 2", "1/4", "swapped"),
        ("clipped 1 2", "-1/2", "unclipped"),
        ("dual", "0.26", "more digits"),
    ],
)
def test_the_usual_slips_are_recognised(name, typed, hint):
    frame = frame_of(sample("three", 3, mode="hard"))
    verdict = judge(typed, name, partial(live_value, frame=frame))
    assert not verdict.right and hint in verdict.hint


def test_a_question_with_no_value_is_not_judged():
    with pytest.raises(ValueError, match="no such value"):
        judge("1", "nothing", {}.__getitem__)


def test_a_plain_number_needs_no_scene():
    def verdict(typed, value):
        return judge(typed, value, {}.__getitem__)

    assert verdict("0.154", "2/13").right and verdict("2/√5", "0.894").right and verdict("0", "0").right
    assert not verdict("1001", "1000").right and "sign" in verdict("3", "-3").hint


def test_a_value_that_cannot_be_asked_for_is_explained():
    fault = partial(fault_of, value_of=partial(live_value, frame=frame_of(sample("three", 3, mode="hard"))))
    assert not any(map(fault, ["margin", "alpha 2", "w_1", "support", "-1/4"]))
    assert all("no live value" in fault(name) for name in ("alfa 2", "alpha", "alpha " + "9" * 30, "b 1 2 3"))
    assert "has no" in fault("alpha 9") and "single number" in fault("w")
