"""Set the formulas of `paper` as rich text in a mathematical face. That is instant, so their numbers may change."""

import html
import re
from functools import cache, lru_cache
from string import ascii_letters

from PySide6.QtGui import QFont, QFontDatabase

from svmstudio.formats.resources import RESOURCES
from svmstudio.playground.text.numbers import NO_BREAK
from svmstudio.playground.text.paper import UPRIGHT, length, terms

ENLARGED = 1.2  # the face is smaller than the text's at the same size
LONGEST_UNBROKEN = 36  # characters of a term
_ITALIC = str.maketrans(
    {letter: chr(ord("𝐴") + place) for place, letter in enumerate(ascii_letters.swapcase())}
    | dict(zip("hαγημνξφ∂", "ℎ𝛼𝛾𝜂𝜇𝜈𝜉𝜙𝜕", strict=True))
    | {"/": "\N{WORD JOINER}/\N{WORD JOINER}", "−": "−\N{WORD JOINER}"}
)
_SCRIPTS = frozendict({"_": dict(zip("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ", strict=True)), "^": {"2": "²"}})  # in the face
_TOKEN = re.compile(rf"(?P<word>{UPRIGHT}|(?<=\d)e(?=−?\d)|&\w+;)|(?P<script>[_^])\{{(?P<inner>[^}}]*)\}}|.")


@cache
def _family() -> str:
    QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / "Formulas.ttf"))
    return "SVM Studio Formulas"


def formula_font(pixels: int) -> QFont:
    """Return the face that goes with text of that size."""
    face = QFont(_family())
    face.setPixelSize(round(ENLARGED * pixels))
    return face


def formula_style(pixels: int) -> str:
    return f".formula {{ font-family: '{_family()}', serif; font-size: {round(ENLARGED * pixels)}px }}"


def formula_html(formula: str) -> str:
    return f'<span class="formula">{in_face(formula)}</span>'


@lru_cache(maxsize=1024)
def in_face(formula: str) -> str:
    """Return HTML in the face's characters. A line breaks between terms, after = and within a long term."""
    parts = (each.replace(" ", NO_BREAK, 1 if length(each) > LONGEST_UNBROKEN else -1) for each in terms(formula))
    text = " ".join(parts).replace(f" ={NO_BREAK}", f"{NO_BREAK}= ") + NO_BREAK * formula.endswith(" ")
    return re.sub(
        r"(?<=√)\d+", r'<span style="text-decoration: overline">\g<0></span>', _set(html.escape(text, quote=False))
    )


def _set(text: str) -> str:
    def token(found: re.Match[str]) -> str:
        if script := found["script"]:
            if set(found["inner"]) <= set(_SCRIPTS[script]):
                return "".join(_SCRIPTS[script][each] for each in found["inner"])
            return ("<sub>{}</sub>" if script == "_" else "<sup>{}</sup>").format(_set(found["inner"]))
        return found["word"] or found[0].translate(_ITALIC)

    return _TOKEN.sub(token, text)
