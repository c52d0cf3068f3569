import pytest

from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.text.units import read_in_unit, ticks, value_text

DATE, PLAIN = AxisUnit("date"), AxisUnit()
NEW_YEAR_2024 = 19_723


@pytest.mark.parametrize(
    ("unit", "low", "high", "labels"),
    [
        (PLAIN, 14_000, 151_000, ["50,000", "100,000", "150,000"]),
        (PLAIN, 1000.001, 1000.0045, ["1000.001", "1000.002", "1000.003", "1000.004"]),
        (AxisUnit("percent"), -0.01, 0.7, ["0%", "20%", "40%", "60%"]),
        (AxisUnit("text", ("no", "yes")), -0.2, 1.2, ["no", "yes"]),
        (DATE, NEW_YEAR_2024 - 100, NEW_YEAR_2024 + 1200, ["2024", "2025", "2026", "2027"]),
        (DATE, NEW_YEAR_2024 - 9, NEW_YEAR_2024 + 100, ["2024-01", "2024-02", "2024-03", "2024-04"]),
        (DATE, NEW_YEAR_2024 - 0.3, NEW_YEAR_2024 + 0.6, ["18:00", "2024-01-01", "06:00", "12:00"]),
    ],
)
def test_ticks_are_round_in_the_axis_own_terms(unit, low, high, labels):
    assert list(ticks(unit, low, high, 5).values()) == labels


def test_what_is_written_can_be_typed_back():
    assert value_text(DATE, NEW_YEAR_2024 + 0.5) == "2024-01-01 12:00:00"
    assert read_in_unit(DATE, "2024-01-01 12:00:00") == NEW_YEAR_2024 + 0.5
    assert read_in_unit(AxisUnit("text", ("no", "yes")), "YES") == 1
