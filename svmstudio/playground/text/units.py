"""Write an axis's numbers in its own terms: dates, percentages and two-valued text."""

import math
from datetime import UTC, datetime, timedelta

from svmstudio.core.arrays import Floats
from svmstudio.language import short, tr
from svmstudio.playground.scenes.provenance import AxisUnit
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.numbers import number
from svmstudio.playground.text.typed_numbers import in_plain_characters

EPOCH = datetime(1970, 1, 1)
FIRST_DAY, LAST_DAY = -719_000, 2_932_000  # within the years 1 to 9999, which Python's dates have
DAY = 86_400  # seconds
CLOCK_STEPS = 1, 5, 15, 30, 60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600, DAY, 2 * DAY, 7 * DAY, 14 * DAY
MONTH_STEPS = 1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12_000, 120_000
MAX_LEVEL = 9  # characters of a text's value that fit beside the axis


def value_text(unit: AxisUnit, value: float, digits: int | None = None) -> str:
    """With no `digits`, it has them all and other programs can read it."""
    if unit.kind == "date" and FIRST_DAY < value < LAST_DAY:
        moment = EPOCH + timedelta(seconds=round(value * DAY, 0 if digits else 3))
        return moment.isoformat(" ").removesuffix(" 00:00:00")
    if unit.kind == "text" and value in (0, 1):
        return unit.levels[int(value)]
    if digits is None:
        return repr(value + 0.0).removesuffix(".0")
    return f"{number(100 * value, digits)}%" if unit.kind == "percent" else number(value, digits)


def place_text(scene: Scene, place: Floats, digits: int) -> str:
    return ", ".join(value_text(unit, value, digits) for unit, value in zip(scene.units, place.tolist(), strict=True))


def read_in_unit(unit: AxisUnit, text: str) -> float | None:
    """Read what `value_text` wrote, or return None for a plain number."""
    levels = [level.casefold() for level in unit.levels]
    if text.strip().casefold() in levels:
        return float(levels.index(text.strip().casefold()))
    if unit.kind != "date":
        return None
    try:
        moment = datetime.fromisoformat(in_plain_characters(text).strip())
    except ValueError:
        raise ValueError(tr("“{text}” is not a date such as 2024-01-31", text=text)) from None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - EPOCH.replace(tzinfo=UTC)) / timedelta(days=1)


def round_step(span: float, most: float) -> float:
    """Return 1, 2 or 5 times a power of ten, which goes into `span` at most so many times."""
    power = 10.0 ** math.floor(math.log10(span / most))
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power * most >= span)


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [step * each for each in range(math.ceil(low / step), math.floor(high / step) + 1)]


def ticks(unit: AxisUnit, low: float, high: float, most: float) -> dict[float, str]:
    """Return at most about `most` round values, with their labels."""
    if not 0 < high - low < math.inf:
        return {}
    if unit.kind == "text":
        return {float(place): short(name, MAX_LEVEL) for place, name in enumerate(unit.levels) if low <= place <= high}
    if unit.kind == "date" and FIRST_DAY < low < high < LAST_DAY:
        return _date_ticks(low, high, most)
    step = round_step(high - low, most)
    digits = min(max(math.floor(math.log10(max(-low, high))) - math.floor(math.log10(step)) + 1, 3), 15)
    return {value: value_text(unit, value, digits) for value in _multiples(step, low, high)}


def _date_ticks(low: float, high: float, most: float) -> dict[float, str]:
    if step := next((each for each in CLOCK_STEPS if each * most >= (high - low) * DAY), None):
        moments = [EPOCH + timedelta(seconds=each) for each in _multiples(step, low * DAY, high * DAY)]
        clock = slice(11, 16 if step >= 60 else 19)
        labels = [each.isoformat()[clock if each.time() != EPOCH.time() else slice(10)] for each in moments]
    else:
        step = next(each for each in MONTH_STEPS if each * 30.5 * most >= high - low)
        first, last = (EPOCH + timedelta(days=end) for end in (low, high))
        months = _multiples(step, 12 * first.year + first.month, 12 * last.year + last.month - 1)
        moments = [datetime(int(each // 12), int(each % 12) + 1, 1) for each in months]
        labels = [each.isoformat()[: 4 if step >= 12 else 7] for each in moments]
    return {(moment - EPOCH) / timedelta(days=1): label for moment, label in zip(moments, labels, strict=True)}
