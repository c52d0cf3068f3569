"""Turn markup into Qt's rich text, with each formula as an image that fits the line."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QFontMetrics, QImage, QTextCharFormat, QTextCursor, QTextDocument

from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.text.formulas import cached_svg, formula_image, natural_size, pieces, share_below
from svmstudio.ui.kit.text.markup import as_html, as_typed, plain_html
from svmstudio.ui.kit.text.working import formula_style

ADDRESS = "formula:"
TALL, BLANK = 1.7, 0.06  # of the type's size: a centred image, at least, and the typesetter's margin
MOST_SHRINKING = 0.8  # of a formula, before it is broken across lines


class RichText:
    def __init__(self, pixels: int, ink: str, ratio: float, room: float) -> None:
        """`ratio` is the screen's pixel ratio, and `room` the length of a line."""
        self.style = pixels, ink, ratio, room
        self.room = room
        self.images: dict[str, QImage] = {}  # by their address in the text
        self.missing: list[str] = []  # formulas that the last text is still waiting for

    def html(self, markup: str, lead: str = "", styled: bool = True) -> str:
        """`lead` comes first, in bold, and is never read as markup. Nor is the rest, unless `styled`."""
        return self.page(lambda show: as_html(markup, show, lead) if styled else plain_html(markup, lead))

    def page(self, write: Callable[[Callable[[str], str]], str]) -> str:
        """`write` returns the body, given a function that shows a formula's LaTeX."""
        old, self.images, self.missing = self.images, {}, []
        body = write(partial(self._formula, old))
        blocks = f"p, ul, ol {{ margin: 0 0 {self.style[0] // 2}px; -qt-list-indent: 1 }}"
        return f"<style>{blocks} .display {{ text-align: center }} {formula_style(self.style[0])}</style>{body}"

    def _formula(self, old: dict[str, QImage], formula: str, may_break: bool = True) -> str:
        if (svg := cached_svg(formula)) is None:
            self.missing.append(formula)
            return "…"
        if not svg:
            return as_typed(formula)
        pixels, ink, ratio, room = self.style
        name = f"{ADDRESS}{formula.encode(errors='replace').hex()}"
        if name not in old:
            size = natural_size(svg, pixels)
            if may_break and size.width() * MOST_SHRINKING > room and len(parts := pieces(formula)) > 1:
                return " ".join(self._formula(old, part, may_break=False) for part in parts)
            size *= min(room / max(size.width(), 1), 1)
            old[name] = formula_image(svg, size, ink, ratio, *_extent(size.height(), share_below(svg), pixels))
        self.images[name] = old[name]
        size = old[name].deviceIndependentSize()
        style = "vertical-align: middle" * (size.height() >= TALL * pixels)
        return f'<img src="{name}" width="{size.width()}" height="{size.height()}" style="{style}">'


def _extent(height: float, share: float, pixels: int) -> tuple[float, float]:
    """Return the pixels above and below the baseline that a formula's image needs, so that Qt sets it on the line.

    Qt can end an image at the type's descent. It can also centre it in its line, whose middle is a quarter of the
    x-height above the baseline as long as a centred image is the tallest thing there.
    """
    metrics, depth = QFontMetrics(font(pixels)), height * share
    above, below = height - depth, max(depth - BLANK * pixels, metrics.descent())
    if below < metrics.descent() + BLANK * pixels and above + below + 1 < TALL * pixels:
        return above, below
    middle = metrics.xHeight() / 4
    half = max(above - middle, depth + middle, TALL * pixels / 2)
    return half + middle, half - middle


def set_on_the_line(document: QTextDocument) -> None:
    """End the formulas that are not centred at the type's descent, which Qt's HTML has no word for."""
    align, cursor = QTextCharFormat.VerticalAlignment, QTextCursor(document)
    lowered = QTextCharFormat()
    lowered.setVerticalAlignment(align.AlignBaseline)
    cursor.beginEditBlock()
    found = document.find("\N{OBJECT REPLACEMENT CHARACTER}")
    while not found.isNull():
        image = found.charFormat().toImageFormat()
        if image.name().startswith(ADDRESS) and image.verticalAlignment() == align.AlignNormal:
            found.mergeCharFormat(lowered)
        found = document.find("\N{OBJECT REPLACEMENT CHARACTER}", found)
    cursor.endEditBlock()
