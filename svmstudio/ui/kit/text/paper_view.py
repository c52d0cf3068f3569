"""This widget shows what is on `paper`, and lights what concerns some points."""

from collections.abc import Callable, Iterator

from PySide6.QtGui import QColor

from svmstudio.playground.text.paper import INLINE, Formulas, Section, Sentence, Table, length
from svmstudio.ui.kit.painting.appearance import Appearance
from svmstudio.ui.kit.painting.theme import colour
from svmstudio.ui.kit.text.markup import as_html, as_typed, plain_html
from svmstudio.ui.kit.text.prose import Prose
from svmstudio.ui.kit.text.working import ENLARGED, formula_html

DIGIT = 0.52  # of the size of a formula's type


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

    @property
    def _light(self) -> str:
        return f"background-color: {colour(self._appearance.theme.accent, 0.25).name(QColor.NameFormat.HexArgb)}"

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
                    case Table():
                        parts = block.in_parts(self._room / em, lambda cell: DIGIT * ENLARGED * length(cell) + 0.7)
                        yield from map(self._table, parts)

    def _lines(self, block: Formulas) -> Iterator[str]:
        em = self.type_size
        for place, (formula, point) in enumerate(block.lines, 1):
            text = formula_html(formula)
            for each in self._lit:
                symbol = formula_html(f"α_{{{each}}}").partition(">")[2].removesuffix("</span>")
                text = text.replace(symbol, f'<span style="{self._light}">{symbol}</span>')
            if point is not None:
                text = f'<span style="color: {self._appearance.theme.muted}">#{point}</span>&nbsp;&nbsp; {text}'
            margins = f"margin: 0 0 {em // 2 if place == len(block.lines) else 1}px {2 * em}px"
            indent = f"text-indent: {0 if formula.startswith('=') else -em}px"
            yield f'<p style="{margins}; {indent}; {self._light * (point in self._lit)}">{text}</p>'

    def _table(self, table: Table) -> str:
        em, side = self.type_size, "right" if table.points else "left"
        rule = f"border-bottom: 1px solid {self._appearance.theme.faint}"

        def row(cells: list[str], style: str) -> str:
            start = f'<td align="{side}" valign="middle" style="padding: 0 {em // 3}px; {style}">'
            texts = (
                formula_html(found["formula"]) if (found := INLINE.fullmatch(each)) else as_typed(each)
                for each in cells
            )
            return f"<tr>{''.join(f'{start}{each}</td>' for each in texts)}</tr>"

        lights = [self._light * (point in self._lit) for point in table.points] or [""] * len(table.rows)
        rows = "".join([row(table.head, rule), *map(row, table.rows, lights, strict=True)])
        return f'<table cellspacing="0" style="border-collapse: collapse; margin-bottom: {em // 2}px">{rows}</table>'
