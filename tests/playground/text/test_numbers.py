import math

import pytest

from svmstudio.playground.text.numbers import number


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (-0.25, "−0.25"), (999.7, "1,000"), (2e-6, "2e−6"), (3e12, "3e12"), (math.inf, "∞")],
)
def test_numbers(value, text):
    assert number(value) == text
