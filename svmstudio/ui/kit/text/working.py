"""Set the formulas of `paper` as rich text in a mathematical face. That is instant, so their numbers may change."""

import html
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_letters

from PySide6.QtGui import QFontDatabase

from svmstudio.playground.text.numbers import NO_BREAK
from svmstudio.playground.text.paper import UPRIGHT, length, terms

ENLARGED = 1.2  # the face is smaller than the text's at the same size
SCRIPTS = 1.22  # Qt takes two thirds of this, and by itself leaves i and j too small to tell apart
LONGEST_UNBROKEN = 24  # characters of a term
_ITALIC = str.maketrans(
    {letter: chr(ord("𝐴") + place) for place, letter in enumerate(ascii_letters.swapcase())}
    | dict(zip("hαγημνξφ∂", "ℎ𝛼𝛾𝜂𝜇𝜈𝜉𝜙𝜕", strict=True))
    | {"/": "\N{WORD JOINER}/\N{WORD JOINER}", "−": "−\N{WORD JOINER}"}
)
_TOKEN = re.compile(rf"(?P<word>{UPRIGHT}|(?<=\d)e(?=−?\d)|&\w+;)|(?P<script>[_^])\{{(?P<inner>[^}}]*)\}}|.")


@cache
def family() -> str:
    """Load the face that the LaTeX typesetter brings, without importing that."""
    typesetter = find_spec("ziamath")
    assert typesetter and typesetter.origin
    QFontDatabase.addApplicationFont(str(Path(typesetter.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"))
    return "STIX Two Math"


def formula_style(pixels: int) -> str:
    size = ENLARGED * pixels
    face = f".formula {{ font-family: '{family()}'; font-size: {round(size)}px }}"
    return f"{face} .script {{ font-size: {round(SCRIPTS * size)}px }}"


@lru_cache(maxsize=1024)
def formula_html(formula: str) -> str:
    """A line breaks between terms, and within a term only if that is long."""
    parts = (each.replace(" ", NO_BREAK, 1 if length(each) > LONGEST_UNBROKEN else -1) for each in terms(formula))
    text = " ".join(parts).replace("ᵢ", "_{i}") + NO_BREAK * formula.endswith(" ")
    return f'<span class="formula">{_set(html.escape(text, quote=False))}</span>'


def _set(text: str) -> str:
    def token(found: re.Match[str]) -> str:
        if found["script"]:
            tag = "sub" if found["script"] == "_" else "sup"
            return f'<{tag} class="script">{_set(found["inner"])}</{tag}>'
        return found["word"] or found[0].translate(_ITALIC)

    return _TOKEN.sub(token, text)
