"""This widget shows what is on `paper`, and lights what concerns some points."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import accumulate

from PySide6.QtGui import QColor, QFontMetricsF

from svmstudio.playground.text.numbers import NO_BREAK
from svmstudio.playground.text.paper import INLINE, Formulas, Section, Sentence, Table
from svmstudio.ui.kit.painting.appearance import Appearance
from svmstudio.ui.kit.painting.theme import colour
from svmstudio.ui.kit.text.markup import as_html, as_typed, plain_html
from svmstudio.ui.kit.text.prose import Prose
from svmstudio.ui.kit.text.working import formula_font, formula_html, in_face

GAP = 0.9  # between columns, in the size of the type
HAIR_SPACE = "\N{HAIR SPACE}"
_MULTIPLIER = re.compile("𝛼([₀-₉]+)")


class PaperView(Prose):
    def __init__(self, appearance: Appearance, pixels: float) -> None:
        self.sections: list[Section] = []
        self._lit: frozenset[int] = frozenset()
        super().__init__(appearance, pixels)

    def display(self, sections: list[Section], lit: frozenset[int] = frozenset()) -> None:
        """`lit` holds the numbers of points."""
        if (sections, lit) != (self.sections, self._lit):
            self.sections, self._lit = sections, lit
            self._render()

    @property
    def _follows_width(self) -> bool:
        return True

    def _html(self) -> str:
        return self._rich.page(lambda show_latex: "".join(self._parts(show_latex)))

    @staticmethod
    def _tint(ink: str) -> str:
        return f"background-color: {colour(ink, 0.25).name(QColor.NameFormat.HexArgb)}"

    @property
    def _light(self) -> str:
        return self._tint(self._appearance.theme.accent)

    def _parts(self, show_latex: Callable[[str], str]) -> Iterator[str]:
        em, theme = self.type_size, self._appearance.theme
        for place, (title, blocks) in enumerate(self.sections):
            if title:
                yield f'<p style="margin-top: {em * bool(place)}px; color: {theme.accent}"><b>{as_typed(title)}</b></p>'
            for block in blocks:
                match block:
                    case Sentence(text, lead, verbatim):
                        yield plain_html(text, lead) if verbatim else as_html(text, show_latex, lead)
                    case Formulas():
                        yield from self._lines(block)
                    case Table(points=()):
                        yield self._words(block)
                    case Table():
                        yield from self._numbers(block)

    def _lines(self, block: Formulas) -> Iterator[str]:
        em = self.type_size
        for place, (formula, point) in enumerate(block.lines, 1):
            text = formula_html(formula)
            if self._lit:
                text = _MULTIPLIER.sub(self._light_multiplier, text)
            if point is not None:
                text = f'<span style="color: {self._appearance.theme.muted}">#{point}</span>&nbsp;&nbsp; {text}'
            margins = f"margin: 0 0 {em // 2 if place == len(block.lines) else 1}px {2 * em}px"
            indent = f"text-indent: {0 if formula.startswith('=') else -em}px"
            yield f'<p style="{margins}; {indent}; {self._light * (point in self._lit)}">{text}</p>'

    def _light_multiplier(self, found: re.Match[str]) -> str:
        is_lit = int(unicodedata.normalize("NFKC", found[1])) in self._lit
        return f'<span style="{self._light}">{found[0]}</span>' if is_lit else found[0]

    def _words(self, table: Table) -> str:
        def cell(text: str) -> str:
            found = INLINE.fullmatch(text)
            return f"<td valign='middle'>{formula_html(found['formula']) if found else as_typed(text + NO_BREAK)}</td>"

        rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in table.rows)
        return f'<table cellspacing="0" cellpadding="{self.type_size // 5}" style="margin-bottom: 6px">{rows}</table>'

    def _numbers(self, table: Table) -> Iterator[str]:
        """Pad lines of text into columns. Qt's own tables are laid out too slowly to follow a drag."""
        metrics, em = QFontMetricsF(formula_font(self.type_size)), self.type_size
        texts = {cell: in_face(cell.strip("⟦⟧")) for row in (table.head, *table.rows) for cell in row}
        widths = {cell: metrics.horizontalAdvance(text) for cell, text in texts.items()}
        hair = metrics.horizontalAdvance(HAIR_SPACE * 20) / 20
        for head, rows, points in table.in_parts(self._room, lambda cell: widths[cell] + GAP * em):
            edges = list(
                accumulate(max(map(widths.__getitem__, each)) + GAP * em for each in zip(head, *rows, strict=True))
            )
            for row, point in zip((head, *rows), (None, *points), strict=True):
                line, reached = "", 0.0
                for cell, edge in zip(row, edges, strict=True):
                    spaces = round((edge - reached - widths[cell]) / hair)
                    line, reached = line + HAIR_SPACE * spaces + texts[cell], reached + spaces * hair + widths[cell]
                tint = self._tint(self._appearance.theme.faint) if point is None else self._light * (point in self._lit)
                margin = f"margin: 0 0 {em // 2 * (point == points[-1])}px; white-space: pre"
                yield f'<p style="{margin}"><span class="formula" style="{tint}">{line}{NO_BREAK}</span></p>'
