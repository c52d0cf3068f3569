"""Read points as people type them or copy them from a book, and write them to be edited."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.data.labels import LABELS, check_class_count, is_negative, sort_by_meaning, sort_classes
from svmstudio.core.limits import MAX_COORDINATE
from svmstudio.core.models.binary.rational import LARGEST_DENOMINATOR
from svmstudio.language import short, tr
from svmstudio.playground.scenes.classes import MAX_CLASS_NAME
from svmstudio.playground.scenes.samples import PLAIN_CLASSES
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.text.typed_numbers import in_plain_characters, parse_number

MAX_TYPED, MAX_CHARACTERS = 1_000, 100_000
LONGEST_NUMBER = 10  # characters that are written in full
SIGNS = "-1", "+1"

_BRACKETS = str.maketrans("[【]】\t|", "(());;", '$"\u200b\ufeff')
_DECORATION = re.compile(r"\\(?:left|right|[{}])|(?<=\))(?: ?\^ ?\{?(?:T|\\top|⊤)\}?|[Tᵀ⊤'′](?![A-Za-z]))|[{}]")
_POINT = re.compile(r"\(( ?[-+]? ?[\d.][^(), ;]*[, ;]+[^(), ;][^()]*)\)")
# A name of a point or a field, as in x₁ = or A(1, 2).
_NAME = re.compile(r"(?<![A-Za-z])(class|label|[A-Za-z]_?[\d₀-₉]*)(?: ?= ?|$)", re.IGNORECASE)
_NUMBERING = re.compile(r"^\d+[.)] ?(?=[A-Za-z(])")
_SEPARATOR = re.compile(r" ?, ?| ")
_FILLER = re.compile(
    r"\b(?:and|are|is|the|with|class|label|points?|examples?|samples?)\b|已知|[点點]?[是为為]$|[点點]$", re.I
)
_EDGES = " ,;:/.()\"'“”→"


class TypedPoints(NamedTuple):
    X: Floats
    y: Floats  # as `LABELS`
    classes: tuple[str, ...]


class LineError(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(tr("Line {line}: {cause}.", line=line, cause=cause))
        self.line, self.cause = line, cause


class _Point(NamedTuple):
    across: float
    up: float
    name: str  # of its class, or empty


def can_be_typed(scene: Scene) -> bool:
    """Say whether its coordinates are numbers, and not dates or text."""
    return all(unit.kind in ("number", "percent") for unit in scene.units)


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        text = tr("This box takes at most {most:,} characters. Open more points as a file.", most=MAX_CHARACTERS)
        raise ValueError(text)


def read_points(text: str, classes: Sequence[str] = PLAIN_CLASSES, otherwise: str = "") -> TypedPoints:
    """The `classes` are kept if they name every point's. A point with no class is of the class `otherwise`."""
    check_length(len(text))
    reader = _Reader(classes)
    points: list[_Point] = []
    names: dict[str, str] = {}  # the first spelling of each class
    for number, line in enumerate(text.splitlines(), 1):
        try:
            for point in reader.read(line):
                if not (name := point.name or otherwise):
                    raise ValueError(tr("a point has no class; add one after it, as in (1, 2) +1"))
                points.append(point._replace(name=names.setdefault(name if name in classes else _key(name), name)))
                check_class_count(len({_key(each) for each in names.values()}))
                if len(points) > MAX_TYPED:
                    raise ValueError(tr("this box takes at most {most:,} points", most=MAX_TYPED))
        except ValueError as error:
            raise LineError(number, str(error)) from None
    if not points:
        raise ValueError(tr("There are no points yet."))
    classes = _classes_for(list(names.values()), classes)
    places = {name: _place(name, classes) for name in names.values()}
    y = np.take(LABELS, [places[point.name] for point in points])
    return TypedPoints(np.array([point[:2] for point in points]), y, classes)


def write_points(X: Floats, y: Floats, classes: Sequence[str]) -> str:
    rows = zip(X.tolist(), y.tolist(), strict=True)
    return "\n".join(
        f"({write_number(across)}, {write_number(up)})"
        + (f" {_on_one_line(classes[int(max(label, 0))])}" if classes else "")
        for (across, up), label in rows
    )


def as_written(X: Floats) -> Floats:
    """Round the coordinates that are too long to read, to a thousandth of the points' extent or finer."""
    rounded = X.copy()
    for column in rounded.T if len(X) else ():
        decimals = 3 - math.floor(math.log10(np.ptp(column) or np.abs(column).max() or 1))
        column[:] = [_shortened(value, decimals) for value in column.tolist()]
    return rounded


def _shortened(value: float, decimals: int) -> float:
    """It keeps a last digit that is not 0, so that 1.00002 does not pass for 1."""
    if len(write_number(value)) <= LONGEST_NUMBER:
        return value
    while value != round(value, decimals) == round(value, decimals - 1):
        decimals += 1
    return round(value, decimals)


def write_number(value: float) -> str:
    decimal, fraction = repr(value + 0.0).removesuffix(".0"), Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    return (
        str(fraction) if len(str(fraction)) <= LONGEST_NUMBER < len(decimal) and float(fraction) == value else decimal
    )


def _on_one_line(name: str) -> str:
    return " ".join(name.split())


class _Reader:
    """It remembers the last heading, which gives the class of the points after it."""

    def __init__(self, classes: Sequence[str]) -> None:
        self._known = {_on_one_line(name): name for name in classes}
        self._heading = ""
        self._has_begun = False

    def read(self, line: str) -> list[_Point]:
        place, _, name = line.strip().partition(") ")
        if name in self._known and (match := _POINT.fullmatch(place + ")")):  # as written, whatever is in the name
            points = [self._named(_in_brackets(in_plain_characters(match[1])), self._known[name])]
        else:
            line = _on_one_line(_DECORATION.sub("", in_plain_characters(line).strip().translate(_BRACKETS)))
            parts = _POINT.split(_NUMBERING.sub("", line))
            points = list(self._bracketed(parts) if len(parts) > 1 else self._bare(line))
        self._has_begun |= bool(points)
        return points

    def _named(self, point: _Point, after: str = "") -> _Point:
        names = [name for name in (point.name, after, self._heading) if name]
        if other := next((name for name in names if _key(name) != _key(names[0])), None):
            text = tr(
                "a point is given two classes, “{first}” and “{second}”", first=short(names[0]), second=short(other)
            )
            raise ValueError(text)
        return point._replace(name=names[0] if names else "")

    def _bracketed(self, parts: list[str]) -> Iterator[_Point]:
        """Classes come either before their points, as headings, or after them."""
        points, between = list(map(_in_brackets, parts[1::2])), parts[::2]
        names = [_class_name(_NAME.sub("", text)) for text in between[:-1]]
        last = _class_name(_NAME.sub("", between[-1] + " "))
        if names[0].strip("+-") == "" != names[0] and ":" not in between[0] and (self._heading or last):
            raise ValueError(
                tr("“{text}” may be a class or a bullet; remove it, or put a colon after it", text=names[0])
            )
        if last:
            self._heading = names[0] or self._heading
            afters = [*names[1:], last]
            for place in reversed(range(len(afters) - 1)):
                afters[place] = afters[place] or afters[place + 1]
            yield from map(self._named, points, afters, strict=True)
            return
        for point, name in zip(points, names, strict=True):
            self._heading = name or self._heading
            yield self._named(point)
        if names[0] and ":" not in between[0] and len(points) == 1:  # that point's own class, and no heading
            self._heading = ""

    def _bare(self, line: str) -> Iterator[_Point]:
        heading, colon, line = line.rpartition(":")
        if colon and len(_SEPARATOR.split(heading.strip())) == 2 and _is_number(_SEPARATOR.split(heading)[0]):
            line = f"{heading} {line.strip()}"  # as in 1, 2: +1
        elif colon:
            self._heading = _class_name(heading)
        if not (line := line.strip(" ,;").rstrip(".")):
            return
        if _is_sign_word(line):
            self._heading = line
            return
        names = [name.lower().replace("_", "") for name in _NAME.findall(line + " ")]
        if len(names) > 1 and names[:2] not in (["x", "y"], ["x1", "x2"], ["x₁", "x₂"]):
            raise ValueError(tr("the order is unclear; put the point in brackets, as in (1, 2) +1"))
        for fields in self._rows(_NAME.sub("", line + " ").strip()):
            names_columns = not self._has_begun and len(fields) == 3 and all(each[:1].isalpha() for each in fields)
            self._has_begun = True
            if not names_columns:
                yield self._named(_point(fields))

    def _rows(self, line: str) -> list[list[str]]:
        """A semicolon may part points, or fields that have decimal commas."""
        cells = [cell.strip(" ,") for cell in line.split(";")]
        rows = [_SEPARATOR.split(cell) for cell in cells]
        if len(cells) == 1 or all(len(row) == 3 for row in rows):
            return rows
        if self._heading and "," in line and all(len(row) <= 2 for row in rows):
            raise ValueError(tr("a comma may be a decimal point here; put each point in brackets, as in (1, 2)"))
        return [cells if len(cells) > 2 else [*rows[0], *rows[1]]]


def _in_brackets(text: str) -> _Point:
    text = re.sub(r"([-+]) (?=\d)", r"\1", text.strip())
    return _point([field.strip(" ,") for field in text.split(";")] if ";" in text else _SEPARATOR.split(text))


def _point(fields: list[str]) -> _Point:
    """Only a sign may come first. Any other word there may as well be a missing coordinate."""
    if len(fields) == 3 and _is_sign_word(fields[0]):
        fields = [*fields[1:], fields[0]]
    if len(fields) < 2:
        raise ValueError(tr("a point needs two coordinates and a class, as in (1, 2) +1"))
    if len(fields) == 3 and fields[0] == "+1" and fields[2][:1].isdigit():
        raise ValueError(tr("the order is unclear; put the point in brackets, as in (1, 2) +1"))
    return _Point(_coordinate(fields[0]), _coordinate(fields[1]), _class_name(" ".join(fields[2:])))


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[-+]?[.,]?\d[\d.,/eE+-]*", text) is not None


def _is_sign_word(text: str) -> bool:
    """Say whether it names a side in a way that no coordinate could, as + and negatives do."""
    return _key(text) in SIGNS and not re.match(r"\W*\d", text)


def _coordinate(text: str) -> float:
    if re.fullmatch(r"0\d\d", text):
        raise ValueError(tr("a comma parts the coordinates, so write thousands without one"))
    above, slash, below = text.partition("/")
    value, divisor = parse_number(above), parse_number(below) if slash else 1.0
    if not (0 < abs(divisor) < math.inf and abs(value / divisor) <= MAX_COORDINATE):
        raise ValueError(tr("“{text}” is not a finite number within ±{most:g}", text=short(text), most=MAX_COORDINATE))
    return value / divisor + 0.0


def _class_name(text: str) -> str:
    name = re.sub(r"^([-+]) (?=\d)", r"\1", text.strip(_EDGES).removeprefix("->").removeprefix("=>").strip(_EDGES))
    name = re.sub(r"^(?:(?:and|class|label)(?: |$)|和$)+", "", name, flags=re.IGNORECASE).strip(_EDGES)
    if not name or _key(name) in SIGNS or re.fullmatch(r"[-+]?\d{1,9}(\.0+)?", name):
        return name
    if re.match(r"[-+.]*\d|[-+] ", name) or re.search(r"[,;:()=]", name):
        text = tr(
            "“{text}” is not a class; a point has two coordinates, and then a name or a whole number", text=short(name)
        )
        raise ValueError(text)
    if len(name) > MAX_CLASS_NAME:
        raise ValueError(tr("a class's name has at most {most} characters", most=MAX_CLASS_NAME))
    return name


@lru_cache(maxsize=64)
def _key(name: str) -> str:
    """Return what all the spellings of one class share, such as +1 for 1, + and positives."""
    name = in_plain_characters(name).casefold()
    words = re.sub(r"[()=]|\by\b", " ", name if len(name) < 2 else _FILLER.sub("", name)).split()
    if len(words) == 2 and words[0][0].isalpha() and _key_of_word(words[0]) == _key_of_word(words[1]):
        del words[1]  # as in positive (+1)
    return sign if len(words) == 1 and (sign := _key_of_word(words[0])) in SIGNS else _key_of_word(name)


def _key_of_word(word: str) -> str:
    if re.fullmatch(r"[-+]?\d{1,9}(\.0+)?", word):
        return f"{int(float(word)):+}"
    word = re.sub(r"(?<=itive|ative)s$", "", word)
    return SIGNS[0] if is_negative(word) else SIGNS[1] if sort_by_meaning([word, ""])[0] != word else word


def _place(name: str, classes: Sequence[str]) -> int:
    return classes.index(name) if name in classes else [*map(_key, classes)].index(_key(name))


def _classes_for(names: list[str], known: Sequence[str]) -> tuple[str, ...]:
    spellings = {_key(name): name for name in reversed(names)}
    for classes in (known, PLAIN_CLASSES):
        if spellings.keys() <= {*map(_key, classes)}:
            return tuple(classes)
    if len(spellings) == 1:
        return (names[0], PLAIN_CLASSES[1]) if is_negative(names[0]) else (f"not {names[0]}", names[0])
    return tuple(sort_classes(spellings.values()))
