"""Text with typeset formulas. The markup is data: it can format, but never link, load or run anything.

A blank line starts a paragraph; **bold**, *italic*, _{subscript} and ^{superscript} style text; $LaTeX$ is typeset.
Typesetting takes tens of milliseconds, so it is cached and done in the background: keep changing numbers outside it.
"""

import html
import re
from collections.abc import Iterable
from functools import partial
from xml.etree import ElementTree

from PySide6.QtCore import QRectF, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QTextBrowser

from svmstudio.core.arrays import Work
from svmstudio.ui.appearance import Appearance, font
from svmstudio.ui.worker import Worker

MAX_FORMULA = 500  # characters
MAX_NESTING = 5  # each group within a group doubles the typesetter's time
MAX_FORMULAS = 100  # in one text, so that all the texts of a window fit in the cache
MAX_CACHED = 500
MAX_IMAGE = 3_000  # pixels a side
SIZE = 20  # at which formulas are typeset, before scaling to the text
_FORMULA = re.compile(r"\$([^$]+)\$")
_MACRO = re.compile(r"\\(def|(re)?new|DeclareMath)")  # these could expand without end
_GROUPS = {"mrow", "mtd", "mstyle", "mpadded", "mphantom", "menclose"}  # MathML's rows of symbols
_STYLES = {r"\*\*(.+?)\*\*": "b", r"\*(.+?)\*": "i", r"_\{(.*?)\}": "sub", r"\^\{(.*?)\}": "sup"}
_svgs: dict[str, str] = {}  # empty for what cannot be typeset, which then shows as its source


def literal(text: str) -> str:
    """Users' own text, made safe to place in markup."""
    return re.sub(r"[$*_^]", lambda found: f"\ue000{ord(found[0])};", text)


def _is_modest(formula: str) -> bool:
    from ziamath.zmath import tex2mml

    if len(formula) > MAX_FORMULA or _MACRO.search(formula):
        return False
    whole = ElementTree.fromstring(tex2mml(formula))[0]
    return _nesting(whole) <= MAX_NESTING


def _nesting(element: ElementTree.Element) -> int:
    """Counted in MathML, since LaTeX has many ways to nest without braces."""
    return max((_nesting(child) + (child.tag.rpartition("}")[2] in _GROUPS) for child in element), default=0)


def _typeset(formulas: Iterable[str]) -> Work[None]:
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


class Prose(QTextBrowser):
    def __init__(self, appearance: Appearance, pixels: int = 13) -> None:
        super().__init__(openLinks=False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.document().setDocumentMargin(2)
        self.markup, self._appearance, self._pixels = "", appearance, pixels
        self._images: dict[str, QImage] = {}
        self.typesetter = Worker(self)
        appearance.changed.connect(self._restyle)
        self._restyle()

    def set_markup(self, markup: str) -> None:
        if markup != self.markup:
            self.markup = markup
            self._render()

    def set_text_size(self, pixels: int) -> None:
        self._pixels = pixels
        self._restyle()

    def _restyle(self) -> None:
        self._images.clear()
        self.setFont(font(self._pixels))
        self._render()

    def _render(self) -> None:
        formulas = dict.fromkeys(_FORMULA.findall(self.markup)[:MAX_FORMULAS])
        self._images = {name: image for name, image in self._images.items() if name in formulas}
        if (missing := [each for each in formulas if each not in _svgs]) and not self.typesetter.busy:
            self.typesetter.submit(_typeset(missing), lambda _: self._render())
        pieces = _FORMULA.split(self.markup, maxsplit=MAX_FORMULAS)
        text = html.escape("\ue001".join(piece.replace("\ue001", "") for piece in pieces[::2]), quote=False)
        for pattern, tag in _STYLES.items():
            text = re.sub(pattern, rf"<{tag}>\1</{tag}>", text)
        text = re.sub("\ue000(\\d\\d;)", r"&#\1", text)
        opening = f'<p style="margin: 0 0 {self._pixels // 2}px">'
        text = opening + text.strip().replace("\n\n", f"</p>{opening}").replace("\n", "<br>") + "</p>"
        scrolled = self.verticalScrollBar().value()
        self.setHtml(re.sub("\ue001", partial(self._next_formula, iter(pieces[1::2])), text))
        self.verticalScrollBar().setValue(scrolled)
        self.updateGeometry()

    def _next_formula(self, formulas: Iterable[str], _: re.Match[str]) -> str:
        formula = next(iter(formulas))
        if not (svg := _svgs.get(formula)):
            return "…" if svg is None else html.escape(formula)
        if formula not in self._images:
            self._images[formula] = self._draw(svg)
        size = self._images[formula].deviceIndependentSize()
        name = f"formula:{formula.encode().hex()}"
        return f'<img src="{name}" width="{size.width()}" height="{size.height()}" style="vertical-align: middle">'

    def _draw(self, svg: str) -> QImage:
        renderer, ratio = QSvgRenderer(svg.encode()), self.devicePixelRatioF()
        size = renderer.viewBoxF().size() * (1.2 * self._pixels / SIZE)
        whole = QSize(int(size.width()) + 1, int(size.height()) + 1).boundedTo(QSize(MAX_IMAGE, MAX_IMAGE))
        image = QImage(whole.expandedTo(QSize(1, 1)) * ratio, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            renderer.render(painter, QRectF(0, 0, size.width(), size.height()))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(image.rect(), self._appearance.theme.ink)
        return image

    def loadResource(self, kind: int, name: QUrl | str) -> QImage | None:
        return self._images.get(bytes.fromhex(QUrl(name).path()).decode())
