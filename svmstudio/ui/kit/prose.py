"""A widget that shows markup, with its formulas typeset in the background."""

from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QTextBrowser

from svmstudio.ui.kit.appearance import TEXT_SIZE, Appearance, font
from svmstudio.ui.kit.formulas import cached_svg, formula_image, typeset
from svmstudio.ui.kit.markup import as_typed, paragraphs
from svmstudio.ui.kit.worker import Worker


class _Text(NamedTuple):
    markup: str = ""
    lead: str = ""
    styled: bool = True


class Prose(QTextBrowser):
    def __init__(self, appearance: Appearance, pixels: int = TEXT_SIZE) -> None:
        super().__init__(openLinks=False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.document().setDocumentMargin(2)
        self.typesetter = Worker(self)
        self._appearance = appearance
        self._pixels = pixels
        self._text = _Text()
        self._images: dict[str, QImage] = {}
        appearance.changed.connect(self._restyle)
        self._restyle()

    @property
    def markup(self) -> str:
        return self._text.markup

    def set_markup(self, markup: str, lead: str = "", styled: bool = True) -> None:
        """`lead` comes first, in bold, and is never read as markup. Nor is the rest, unless `styled`."""
        if (text := _Text(markup, lead, styled)) != self._text:
            self._text = text
            self._render()

    def set_text_size(self, pixels: int) -> None:
        self._pixels = pixels
        self._restyle()

    def _restyle(self) -> None:
        self._images.clear()
        self.setFont(font(self._pixels))
        self._render()

    def _render(self) -> None:
        formulas: list[str] = []

        def show_formula(formula: str) -> str:
            formulas.append(formula)
            return self._formula_html(formula)

        markup, lead, styled = self._text
        parts = (paragraphs(markup, show_formula) if styled else [as_typed(markup)]) or [""]
        if lead:
            parts[0] = f"<b>{as_typed(lead)}</b> {parts[0]}".rstrip()
        self._images = {formula: image for formula, image in self._images.items() if formula in formulas}
        missing = {formula: None for formula in formulas if cached_svg(formula) is None}
        if missing and not self.typesetter.busy:
            self.typesetter.submit(typeset(missing), lambda _: self._render())
        scrolled = self.verticalScrollBar().value()
        self.setHtml("".join(f'<p style="margin: 0 0 {self._pixels // 2}px">{part}</p>' for part in parts))
        self.verticalScrollBar().setValue(scrolled)
        self.updateGeometry()

    def _formula_html(self, formula: str) -> str:
        if not (svg := cached_svg(formula)):
            return "…" if svg is None else as_typed(formula)
        if formula not in self._images:
            ink = self._appearance.theme.ink
            self._images[formula] = formula_image(svg, self._pixels, ink, self.devicePixelRatioF())
        size = self._images[formula].deviceIndependentSize()
        name = f"formula:{formula.encode().hex()}"
        return f'<img src="{name}" width="{size.width()}" height="{size.height()}" style="vertical-align: middle">'

    def loadResource(self, kind: int, name: QUrl | str) -> QImage | None:
        return self._images.get(bytes.fromhex(QUrl(name).path()).decode())
