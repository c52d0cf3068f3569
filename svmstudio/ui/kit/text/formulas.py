"""Typeset LaTeX as pictures. That takes tens of milliseconds, so it is cached: keep changing numbers outside it."""

import math
import re
import threading
from collections.abc import Iterable
from itertools import pairwise
from xml.etree import ElementTree

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
lazy import ziamath
lazy from ziamath.zmath import tex2mml

from svmstudio.core.arrays import Work
from svmstudio.ui.kit.painting.appearance import CHINESE_FAMILY

MAX_FORMULA = 500  # characters
MAX_GROUP_DEPTH = 7  # each group within a group doubles the typesetter's time
MAX_CACHED = 500  # formulas: those of five full captions
MAX_IMAGE = 4_000  # pixels a side, beyond any screen
SIZE = 20  # at which formulas are typeset, before scaling to the text
ENLARGED = 1.2  # the formulas' face is smaller than the text's at the same size
_MACRO = re.compile(r"\\(def|(re)?new|DeclareMath)")  # these could expand without end
_GROUPS = {"mrow", "mtd", "mstyle", "mpadded", "mphantom", "menclose"}  # MathML's rows of symbols
_WIDE = re.compile("([\u2e80-\ud7a3\uf900-\ufaff\uff00-\uffef]+)")  # Chinese and its like, which that face lacks
_GAP = re.compile(r'(<rect x="([^"]+)" y="([^"]+)" width="[^"]+" height="([^"]+)" )fill="#fe(\w{4})"')
_OPENS_OR_BREAKS = re.compile(
    r"\\(?:begin|left|end|right|qquad|quad|leq?|geq?|approx|Rightarrow)(?![a-z])|\\.|[{}()=+,<>-]"
)
_OPERATOR = re.compile(r"\\operatorname\s*(?P<star>\*?)\s*\{(?P<name>[^{}]*)\}")
_SPACE = re.compile(r"\\[,:; ]|\\q?quad|\s")
_TAG = re.compile(r"\\tag(\*?)\s*\{([^{}]*)\}")
_SIGNS, _RELATIONS = frozenset("+-−±∓"), frozenset("=<>≤≥≠≈∈→⇒")
_BEFORE_A_SIGN = _SIGNS | _RELATIONS | frozenset("([{⟨,;:×·⋅/∑∏")
_SCRIPTED = {"msub", "msubsup", "munder", "munderover"}
_svgs: dict[str, str] = {}
_typesetting = threading.Lock()  # two workers at once garble the glyphs that ziamath keeps


def cached_svg(formula: str) -> str | None:
    """Return None until the formula has been typeset, and an empty string if it cannot be."""
    return _svgs.get(formula)


def typeset(formulas: Iterable[str]) -> Work[None]:
    for formula in formulas:
        try:
            with _typesetting:
                svg = _svg(formula)
        except Exception:  # the parser has no error type of its own
            svg = ""
        if len(_svgs) >= MAX_CACHED:
            _svgs.pop(next(iter(_svgs)), None)
        _svgs[formula] = svg
        yield None


def natural_size(svg: str, pixels: float) -> QSizeF:
    """Return the formula's size beside text of that many pixels."""
    return QSvgRenderer(svg.encode()).viewBoxF().size() * (ENLARGED * pixels / SIZE)


def share_below(svg: str) -> float:
    """Return the share of the formula's height that is below its baseline."""
    box = QSvgRenderer(svg.encode()).viewBoxF()
    return box.bottom() / (box.height() or 1)


def formula_image(svg: str, size: QSizeF, ink: str, ratio: float, above: float, below: float) -> QImage:
    """Render the formula for a screen of that pixel ratio, with so many pixels above and below its baseline."""
    top = math.ceil(above + below) - below - size.height() * (1 - share_below(svg))
    whole = QSize(int(size.width()) + 1, math.ceil(above + below)).boundedTo(QSize(MAX_IMAGE, MAX_IMAGE))
    image = QImage(whole.expandedTo(QSize(1, 1)) * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(svg.encode()).render(painter, QRectF(0, top, size.width(), size.height()))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), ink)
    return image


def pieces(formula: str) -> list[str]:
    """Cut wherever a line may break, outside all brackets: after a relation, a sign or a comma, as TeX does."""
    cuts, depth = [0], 0
    for found in _OPENS_OR_BREAKS.finditer(formula):
        token, before = found[0], _SPACE.sub("", formula[cuts[-1] : found.start()])
        if token in ("{", "(", r"\{", r"\begin", r"\left"):
            depth += 1
        elif token in ("}", ")", r"\}", r"\end", r"\right"):
            depth -= 1
        elif not depth and len(token) != 2 and before and before[-1] not in "^_":
            cuts.append(found.start() if token.endswith("quad") else found.end())
    parts = (formula[start:end].strip() for start, end in zip(cuts, [*cuts[1:], len(formula)], strict=True))
    return [part for part in parts if part]


def _svg(formula: str) -> str:
    if len(formula) > MAX_FORMULA or _MACRO.search(formula):
        return ""
    tree = ElementTree.fromstring(tex2mml(_with_tags_set(_OPERATOR.sub(_named_operator, formula))))
    for element in tree.iter():
        element.tag = element.tag.rpartition("}")[2]
    if _depth(tree[0]) > MAX_GROUP_DEPTH:
        return ""
    ziamath.config.svg2 = False  # QtSvg does not draw symbols
    _space_operators(tree)
    words = _leave_gaps(tree)
    svg = ziamath.Math(tree, size=SIZE).svg()
    for box, text in {gap[1]: _written_in(gap, words) for gap in _GAP.finditer(svg)}.items():
        svg = re.sub(f"{re.escape(box)}[^>]*>", "", svg).replace("</svg>", f"{text}</svg>")  # it may be drawn twice
    return svg


def _named_operator(found: re.Match[str]) -> str:
    """The typesetter knows no commands for spaces within a name."""
    name = re.sub(r"\\[,:; ]\s*", "\N{THIN SPACE}", found["name"])
    return rf"\operatorname{found['star']}{{{name}}}"


def _with_tags_set(formula: str) -> str:
    """The typesetter would put a tag right against the formula. Unless it numbers one of several rows, it goes last."""

    def apart(tag: re.Match[str]) -> str:
        return rf"\qquad\text{{{tag[2] if tag[1] else f'({tag[2]})'}}}"

    tags = list(_TAG.finditer(formula))
    return _TAG.sub("", formula) + apart(tags[0]) if len(tags) == 1 else _TAG.sub(apart, formula)


def _space_operators(tree: ElementTree.Element) -> None:
    """The typesetter goes by an operator's place in its row, so it takes the sign in (−x) for a subtraction."""
    for parent in tree.iter():
        symbols = [each for each in parent if each.tag != "mspace"] if parent.tag in _GROUPS else []
        for before, each in pairwise(symbols):
            base = before[0] if before.tag in _SCRIPTED else before
            is_named = base.tag == "mo" and (base.text or "").replace("\N{THIN SPACE}", "").isalpha()  # as min is
            if each.text in _SIGNS and (is_named or base.text in _BEFORE_A_SIGN):
                each.attrib |= {"lspace": "0", "rspace": "0"}
            elif each.text in _SIGNS | _RELATIONS and each is symbols[-1]:  # a space joins it to the next piece
                each.attrib |= {"form": "infix", "rspace": "0"}
            if is_named and base is not before:
                base.attrib |= {"lspace": "0.17em", "rspace": "0.17em"}


def _depth(element: ElementTree.Element) -> int:
    """Count the nesting in MathML, since LaTeX has many ways to nest without braces."""
    return max((_depth(child) + (child.tag in _GROUPS) for child in element), default=0)


def _leave_gaps(tree: ElementTree.Element) -> list[str]:
    """Put a box, whose colour is its number, in the place of each run of wide characters, and return those."""
    words: list[str] = []
    for element in [each for each in tree.iter() if _WIDE.search(each.text or "")]:
        runs = _WIDE.split(element.text or "")
        element.clear()
        element.tag = "mrow"
        for place, run in enumerate(runs):
            if place % 2:
                box = ElementTree.SubElement(element, "mrow", mathbackground=f"#fe{len(words):04x}")
                ElementTree.SubElement(box, "mspace", width=f"{0.64 * len(run)}em", height="0.56em", depth="0.08em")
                words.append(run)
            elif run:
                ElementTree.SubElement(element, "mtext").text = run
    return words


def _written_in(gap: re.Match[str], words: list[str]) -> str:
    x, y, height = map(float, gap.group(2, 3, 4))
    style = f'font-size="{height:.2f}" font-family="{CHINESE_FAMILY}, sans-serif"'
    return f'<text x="{x}" y="{y + 0.88 * height:.2f}" {style}>{words[int(gap[5], 16)]}</text>'
