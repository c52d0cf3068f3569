import math

import pytest

from svmstudio.playground.deck.answers import is_right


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
