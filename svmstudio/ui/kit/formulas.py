"""LaTeX as pictures. Typesetting takes tens of milliseconds, so it is cached: keep changing numbers outside it."""

import re
from collections.abc import Iterable
from xml.etree import ElementTree

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from svmstudio.core.arrays import Work

MAX_FORMULA = 500  # characters
MAX_GROUP_DEPTH = 5  # each group within a group doubles the typesetter's time
MAX_CACHED = 500  # formulas: those of five full captions
MAX_IMAGE = 3_000  # pixels a side, beyond any screen
SIZE = 20  # at which formulas are typeset, before scaling to the text
ENLARGED = 1.2  # the formulas' face is smaller than the text's at the same size
_MACRO = re.compile(r"\\(def|(re)?new|DeclareMath)")  # these could expand without end
_GROUPS = {"mrow", "mtd", "mstyle", "mpadded", "mphantom", "menclose"}  # MathML's rows of symbols
_svgs: dict[str, str] = {}


def cached_svg(formula: str) -> str | None:
    """None until it has been typeset, and empty if it cannot be."""
    return _svgs.get(formula)


def typeset(formulas: Iterable[str]) -> Work[None]:
    import ziamath

    ziamath.config.svg2 = False  # QtSvg does not draw symbols
    for formula in formulas:
        try:
            svg = ziamath.Latex(formula, size=SIZE, color="black").svg() if _is_modest(formula) else ""
        except Exception:  # the parser has no error type of its own
            svg = ""
        if len(_svgs) >= MAX_CACHED:
            _svgs.pop(next(iter(_svgs)), None)
        _svgs[formula] = svg
        yield None


def formula_image(svg: str, pixels: int, ink: str, ratio: float) -> QImage:
    """To go with text of that many pixels, on a screen of that pixel ratio."""
    renderer = QSvgRenderer(svg.encode())
    size = renderer.viewBoxF().size() * (ENLARGED * pixels / SIZE)
    whole = QSize(int(size.width()) + 1, int(size.height()) + 1).boundedTo(QSize(MAX_IMAGE, MAX_IMAGE))
    image = QImage(whole.expandedTo(QSize(1, 1)) * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        renderer.render(painter, QRectF(0, 0, size.width(), size.height()))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), ink)
    return image


def _is_modest(formula: str) -> bool:
    from ziamath.zmath import tex2mml

    if len(formula) > MAX_FORMULA or _MACRO.search(formula):
        return False
    whole = ElementTree.fromstring(tex2mml(formula))[0]
    return _nesting(whole) <= MAX_GROUP_DEPTH


def _nesting(element: ElementTree.Element) -> int:
    """Counted in MathML, since LaTeX has many ways to nest without braces."""
    return max((_nesting(child) + (child.tag.rpartition("}")[2] in _GROUPS) for child in element), default=0)
