"""Read a number that somebody has typed."""

from svmstudio.language import marked, short, tr

# Not NFKC, which would read 10² as 102.
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("。｡、−–—", "../---")


def in_plain_characters(text: str) -> str:
    """A Chinese keyboard gives full-width characters, and 。 and 、 for the point and the slash."""
    return text.translate(_PLAIN)


def parse_number(text: str) -> float:
    """Read a number as people type it: 1e3, 0,5, 0。5, −2 or ∞."""
    cleaned = in_plain_characters(text).strip().replace("∞", "inf")
    whole, comma, decimals = cleaned.partition(",")
    if comma and len(decimals) == 3 and decimals.isdigit() and whole.lstrip("+-0"):
        advice = marked("{text} is ambiguous: type {whole}{decimals} or {whole}.{decimals}")
        raise ValueError(tr(advice, text=short(text), whole=short(whole), decimals=decimals))
    try:
        return float(cleaned.replace(",", "."))
    except ValueError:
        raise ValueError(tr("“{text}” is not a number", text=short(text))) from None


def whole_number(value: float) -> int:
    if not float(value).is_integer():
        raise ValueError(tr("{value:g} is not a whole number", value=value))
    return int(value)
