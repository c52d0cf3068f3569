"""Judge a typed number, and recognise the usual slips."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from svmstudio.language import joined, marked, tr
from svmstudio.playground.text.numbers import Number
from svmstudio.playground.text.typed_numbers import in_plain_characters

CLOSE = 2e-3  # relative; a decimal this near is right however it is written
NEARLY = 0.05  # relative; a wrong decimal this near was probably rounded too soon
MAX_TYPED = 40
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)"
_TERM = rf"([+-]?)(?=[\d.√])({_DECIMAL}(?:e[+-]?\d{{1,2}})?)?(?:\*?√({_DECIMAL}|\({_DECIMAL}(?:/{_DECIMAL})?\)))?"
_QUOTIENT = re.compile(rf"{_TERM}(?:/(\()?{_TERM}(?(4)\)))?")


class Verdict(NamedTuple):
    right: bool
    hint: str = ""


class _Typed(NamedTuple):
    value: float
    leeway: float  # half of a decimal's last place, if it has two digits or more
    is_decimal: bool

    def matches(self, truth: Number) -> bool:
        if math.inf in (abs(truth), abs(self.value)):
            return self.value == truth
        if isinstance(truth, Fraction) and not self.is_decimal:
            return math.isclose(self.value, truth, rel_tol=1e-12)
        return abs(self.value - float(truth)) <= max(CLOSE * abs(float(truth)), 1e-5, self.leeway)


def _read(typed: str) -> _Typed:
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", "?", typed[:MAX_TYPED]))  # 1½ is not 11/2
    text = re.sub(r"(?<=\d) +(?=\d+ */)", "?", in_plain_characters(text).casefold())
    text = re.sub("sqrt|根号", "√", text.translate(str.maketrans({"⁄": "/", ",": ".", "·": "*", "×": "*", " ": None})))
    if text.removeprefix("+") in ("∞", "inf", "infinity"):
        return _Typed(math.inf, 0.0, False)
    try:
        if not (found := _QUOTIENT.fullmatch(text)):
            raise ValueError
        value = _term(*found.group(1, 2, 3)) / _term(*found.group(5, 6, 7))
    except ValueError, ZeroDivisionError:
        raise ValueError(tr("Type a number, such as 0.154, 2/13 or 2/√5.")) from None
    is_rounded = re.fullmatch(rf"[+-]?{_DECIMAL}", text) and len(text.lstrip("+-0.").replace(".", "")) >= 2
    return _Typed(value, 0.5001 * 10 ** -len(text.partition(".")[2]) if is_rounded else 0.0, "." in text)


def _term(sign: str | None, factor: str | None, under_root: str | None) -> float:
    above, _, below = (under_root or "1").strip("()").partition("/")
    return float((sign or "") + (factor or "1")) * math.sqrt(float(above) / float(below or 1))


def plain_number(text: str) -> Number | None:
    """Read a question's value, if that is a number and not a name. One with no decimal point is meant exactly."""
    try:
        value, _, is_decimal = _read(text)
    except ValueError:
        return None
    return value if is_decimal or value == math.inf else Fraction(value)


def fault_of(value: str, value_of: Callable[[str], object]) -> str:
    """Say why no answer could be judged against a question's value, if that is so."""
    try:
        found = value_of(value) if plain_number(value) is None else 0
    except KeyError:
        return tr("“{name}” is no number and no live value. Try 2/13, margin or alpha 2.", name=value[:MAX_TYPED])
    if found is None:
        return tr("This scene has no “{name}” now.", name=value)
    return tr("“{name}” is not a single number.", name=value) if isinstance(found, str) else ""


class _Slip(NamedTuple):
    of: str  # the name of a live value of the same points, or "" for the right answer
    made: Callable[[Number], Number]  # what the slip makes of that value
    hint: str


def _same(value: Number) -> Number:
    return value


_SWAPPED = marked("L and H are swapped: L is the lowest that αⱼ may go, and H the highest.")
_NO_LABEL = marked("Check the label that you subtracted: E = f(x) − y.")
_WRONG_SIGN = _Slip("", lambda truth: -truth, marked("The size is right. Check the sign."))
_SCALED = marked("That is off by a factor of 2. On a margin boundary, y·f must be 1.")
_FACTOR = _Slip("", lambda truth: 2 * truth, _SCALED), _Slip("", lambda truth: truth / 2, _SCALED)
_LOST_HALF = marked("That is off by a factor of 2. Check the ½ in the objective.")
_SIGNED = _Slip("", lambda truth: -truth, marked("A multiplier is never negative. The label's sign belongs to αy."))
_NORM = _Slip("norm", _same, marked("That is ‖w‖. The distance is inversely proportional to it."))
_SQUARED = marked("Take the square root: ‖w‖ = √(w₁² + w₂²).")
_SLIPS: frozendict[str, tuple[_Slip, ...]] = frozendict(
    margin=(
        _Slip("half_margin", _same, marked("That is the half, 1/‖w‖. The margin width is 2/‖w‖.")),
        _NORM,
        _Slip("", lambda width: width**2 / 2, _SQUARED),
    ),
    half_margin=(
        _Slip("margin", _same, marked("That is the full width, 2/‖w‖. A margin boundary is half as far from f = 0.")),
        _NORM,
        _Slip("", lambda half: half**2, _SQUARED),
    ),
    norm=(_Slip("", lambda norm: norm**2, _SQUARED),),
    norm_cost=(_Slip("", lambda cost: 2 * cost, marked("That is ‖w‖². Take half of it.")),),
    dual=(_Slip("", lambda dual: 2 * dual, _LOST_HALF),),
    w_1=(*_FACTOR, _Slip("w_2", _same, marked("That is the other component of w."))),
    w_2=(*_FACTOR, _Slip("w_1", _same, marked("That is the other component of w."))),
    b=_FACTOR,
    alpha=(_SIGNED, *(slip._replace(hint=_LOST_HALF) for slip in _FACTOR)),
    slack=(
        _Slip("functional", lambda margin: 1 - margin, marked("ξ is never negative: ξ = max(0, 1 − y·f).")),
        _Slip("functional", _same, marked("That is y·f. The slack is what it lacks: ξ = max(0, 1 − y·f).")),
    ),
    functional=(_Slip("geometric", _same, marked("That is the distance. The functional margin is y·f, undivided.")),),
    geometric=(_Slip("functional", _same, marked("That is y·f. Divide it by ‖w‖ for the distance.")),),
    E=(_WRONG_SIGN, *(_Slip("", partial(operator.add, label), _NO_LABEL) for label in (1, -1, 2, -2))),
    eta=(_Slip("", lambda eta: -eta, marked("Some notes negate η. Here it is Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ, never negative.")),),
    L=(_Slip("H", _same, _SWAPPED),),
    H=(_Slip("L", _same, _SWAPPED),),
    top=(_Slip("clipped", _same, marked("That is the value after clipping. The top comes before it.")),),
    clipped=(
        _Slip("top", _same, marked("That is the unclipped value. Clip it, so that both stay in the box.")),
        _SIGNED,
    ),
)
_WAY_TO_W = marked("Use w = Σ αyx, or put the free support vectors on their margin boundaries.")
_WAY_TO_ENDS = marked("Both must stay from 0 to C. Their difference is fixed if the labels differ, and else their sum.")
_WAYS = frozendict(  # where no slip explains the answer
    margin=marked("The margin width is 2/‖w‖."),
    half_margin=marked("From f = 0 to a margin boundary is 1/‖w‖."),
    w_1=_WAY_TO_W,
    w_2=_WAY_TO_W,
    b=marked("A free support vector lies on its margin boundary, so f(x) = y there."),
    alpha=marked("Solve Σ αy = 0 together with y·f = 1 on the margin boundaries, where f(x) = Σ αyK + b."),
    slack=marked("Use ξ = max(0, 1 − y·f)."),
    E=marked("Use E = f(x) − y."),
    eta=marked("Use η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ."),
    L=_WAY_TO_ENDS,
    H=_WAY_TO_ENDS,
    top=marked("The top is at αⱼ + yⱼ(Eᵢ − Eⱼ)/η."),
    clipped=marked("Clip αⱼ + yⱼ(Eᵢ − Eⱼ)/η to [L, H]. Then αᵢ moves so that Σ αy stays 0."),
)


class Marking(NamedTuple):
    """A marking holds all that a typed number is compared with."""

    truth: Number
    slips: list[tuple[Number, str]]  # each with its hint
    nearly: str  # the hint for a decimal that is close
    otherwise: str


def marking(name: str, value_of: Callable[[str], object]) -> Marking:
    """Prepare for a plain number, or for the live value of a name such as "alpha 2", which `value_of` gives.

    Raise ValueError if there is no such number.
    """
    key, _, points = name.partition(" ")

    def number_called(other: str) -> Number | None:
        if (plain := plain_number(name)) is not None:
            return plain
        try:
            value = value_of(f"{other or key} {points}".strip())
        except KeyError:
            return None
        return Fraction(value) if isinstance(value, int) else value if isinstance(value, float | Fraction) else None

    if (truth := number_called("")) is None:
        raise ValueError(tr("The scene has no such value now. Press 0 to put it back."))
    slips = [
        (slip.made(value), tr(slip.hint))
        for slip in (*_SLIPS.get(key, ()), _WRONG_SIGN)
        if (value := number_called(slip.of)) is not None
    ]
    way = _WAYS.get(key, "")
    if key == "alpha" and (not truth or number_called("slack")):  # no equation is needed
        way = marked("A point with slack has α = C.") if truth else marked("Only support vectors have α > 0.")
    otherwise = joined(tr("Not quite."), way and tr(way))
    return Marking(truth, slips, tr("Close. Keep more digits, or use fractions."), otherwise)


def judge(typed: str, name: str, value_of: Callable[[str], object]) -> Verdict:
    """Accept a fraction or a root, and a decimal that is rounded correctly to two digits or more.

    Raise ValueError if no number was typed, or if there is none to compare it with.
    A handout's script, `resources/handout/page.js`, reads and compares in the same way.
    """
    truth, slips, nearly, otherwise = marking(name, value_of)
    if (answer := _read(typed)).matches(truth):
        return Verdict(True)
    is_near = answer.is_decimal and math.isclose(answer.value, truth, rel_tol=NEARLY)
    return Verdict(
        False, next((hint for value, hint in slips if answer.matches(value)), nearly if is_near else otherwise)
    )
