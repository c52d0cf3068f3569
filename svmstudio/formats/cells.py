"""What the text of a cell means: a number, a class name or a missing value."""

import math
import re
import unicodedata

from svmstudio.core.limits import MAX_COORDINATE

_MISSING = {"", "?", "na", "n/a", "#n/a", "<na>", "nan", "null"}
_MISSING_NUMBER = _MISSING | {"-", "–", "—", ".", "none"}  # these can be the names of classes
_SPACES = " \u00a0\u202f'’"  # what stands between thousands, beside the point and the comma
_WRITTEN_WITH = {
    mark: re.compile(
        rf"[-+−]?(?=[{mark}]?\d)(?:[1-9]\d{{0,2}}(?:[{other}{_SPACES}]\d{{3}})+|\d*)(?:[{mark}]\d*)?(?:[eE][-+−]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_TO_PYTHON = {mark: str.maketrans(mark + "−", ".-", other + _SPACES) for mark, other in (".,", ",.")}


def is_number(cell: str) -> bool:
    return any(style.fullmatch(cell) for style in _WRITTEN_WITH.values())


def is_missing_number(cell: str) -> bool:
    return cell.casefold() in _MISSING_NUMBER


def find_decimal_mark(cells: list[str]) -> str | None:
    """The mark of most cells that can be read in only one way. None if there are commas and no such cell."""
    with_comma = [cell for cell in cells if "," in cell]
    if not with_comma:
        return "."
    sample = with_comma + [cell for cell in cells if "." in cell]
    sample = sample[:: len(sample) // 1000 + 1]
    points, commas = (sum(1 for cell in sample if style.fullmatch(cell)) for style in _WRITTEN_WITH.values())
    return None if points == commas else "." if points > commas else ","


def read_coordinate(cell: str, decimal_mark: str | None) -> float:
    """The cell's number, or NaN if it is missing."""
    mark = decimal_mark or "."
    try:
        if "_" in cell or (mark == "," and "." in cell):  # float() would misread these
            raise ValueError
        value = float(cell.replace(mark, "."))
    except ValueError:
        if is_missing_number(cell):
            return math.nan
        if not is_number(cell):
            raise ValueError(f"{quote(cell)} is not a number") from None
        if decimal_mark is None and "," in cell:
            raise ValueError(f"the comma in {quote(cell)} may mark decimals or thousands; use decimal points") from None
        if not _WRITTEN_WITH[mark].fullmatch(cell):
            raise ValueError(f"{quote(cell)} does not have the decimal mark '{mark}' of the other numbers") from None
        value = float(cell.translate(_TO_PYTHON[mark]))
    if abs(value) > MAX_COORDINATE:
        raise ValueError(f"{quote(cell)} is beyond the limit of ±{MAX_COORDINATE:g}")
    return value


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def class_name(cell: str) -> str:
    """One spelling for 1, +1, 1.0 and 1e0. Empty if the label is missing."""
    name = tidy(cell)
    for mark in ",." if "." not in name else ".,":
        if _WRITTEN_WITH[mark].fullmatch(name):
            return f"{float(name.translate(_TO_PYTHON[mark])) + 0.0:.15g}"  # adding zero turns −0 into 0
    return "" if name.casefold() in _MISSING else name


def quote(text: str) -> str:
    """Text from a file, short and printable enough for a one-line message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")
