"""Write numbers as people read them."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction

type Number = float | Fraction  # a float may be rounded, and a fraction never is

LARGEST_IN_FULL = 1e7  # with its commas, a longer one would not fit a table's cell
LONGEST_FRACTION = 100_000  # above or below the bar
NO_BREAK = "\N{NO-BREAK SPACE}"

_fractions = True


def number(value: Number | None, digits: int = 3) -> str:
    if isinstance(value, Fraction):
        return str(value).replace("-", "−")
    if value is None or math.isnan(value):
        return "—"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    text = f"{value:,.0f}" if 10**digits - 0.5 <= abs(value) < LARGEST_IN_FULL else f"{value + 0.0:.{digits}g}"
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def vector(values: Iterable[Number], space: str = " ") -> str:
    return _bracketed([*map(number, values)], space)


def _bracketed(entries: list[str], space: str = " ") -> str:
    return entries[0] if len(entries) == 1 else f"({f',{space}'.join(entries)})"


def percent(part: int, whole: int) -> str:
    """100% means every one."""
    return f"{number(100 if part == whole else min(100 * part / whole, 99.9))}%"


def signed_sum(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ −", "− ")


def use_fractions(wanted: bool) -> None:
    """Choose fractions or decimals for all the working that is written from now on."""
    global _fractions
    _fractions = wanted


@contextmanager
def using_fractions(wanted: bool) -> Iterator[None]:
    """Choose for a while. No other thread may be making text."""
    usual = _fractions
    use_fractions(wanted)
    try:
        yield
    finally:
        use_fractions(usual)


def fractions_wanted() -> bool:
    return _fractions


def suit_fractions(values: Iterable[Number]) -> bool:
    """Say whether a display of these values is in fractions. If one is rounded or too long, all are decimals."""
    return _fractions and all(
        abs(each) == math.inf if isinstance(each, float) else max(map(abs, each.as_integer_ratio())) < LONGEST_FRACTION
        for each in values
    )


def by_hand(value: Number, digits: int = 3) -> str:
    """Write a fraction as one, and a float as a decimal, which is not rounded if it is short."""
    if not isinstance(value, float):
        return str(value).replace("-", "−")
    return number(value, max(digits, 6) if math.isclose(float(f"{value:.5g}"), value, rel_tol=1e-11) else digits)


def as_tuple(values: Iterable[Number], digits: int = 3) -> str:
    return _bracketed([by_hand(each, digits) for each in values])


def root(square: Number, digits: int = 3) -> str:
    """Write a square root: that of a fraction as 2√5/5."""
    if isinstance(square, float):
        return by_hand(math.sqrt(square), digits)
    outside, inside = Fraction(1, square.denominator), square.numerator * square.denominator
    for factor in (math.isqrt(inside), *range(2, min(math.isqrt(inside), 1000) + 1)):
        while factor > 1 and inside % factor**2 == 0:
            outside, inside = outside * factor, inside // factor**2
    if inside <= 1:
        return by_hand(outside * inside)
    above, below = outside.as_integer_ratio()
    return f"{above if above > 1 else ''}√{inside}{f'/{below}' if below > 1 else ''}"


def combination(terms: Iterable[tuple[Number, str]], digits: int = 3) -> str:
    """Write a sum of multiples as a textbook does, with no term of 0 and no factor of 1."""
    written = []
    for factor, symbol in (each for each in terms if each[0]):
        size = by_hand(factor, digits).removeprefix("−")
        if symbol:
            size = "" if size == "1" else f"({size})" if "/" in size or "e" in size else size
        written.append("−" * bool(factor < 0) + size + symbol)
    return signed_sum(written) or "0"
