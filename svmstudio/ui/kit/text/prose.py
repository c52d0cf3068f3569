"""This widget shows markup, and typesets its formulas in the background."""

import math
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QFontMetrics, QImage, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QTextBrowser

from svmstudio.ui.kit.painting.appearance import TEXT_SIZE, Appearance, font
from svmstudio.ui.kit.painting.zoom import zoom_of
from svmstudio.ui.kit.platform.worker import Worker
from svmstudio.ui.kit.text.formulas import typeset
from svmstudio.ui.kit.text.rich_text import RichText, set_on_the_line

EDGE = 2  # pixels round the text


class _Text(NamedTuple):
    markup: str = ""
    lead: str = ""
    styled: bool = True


def _room_in(width: int, pixels: int) -> float:
    """Return the width that a formula may take, leaving room for a scroll bar or a list's bullet."""
    return max(width - 2 * EDGE - 2.5 * pixels, 40)


def _set_type(document: QTextDocument, pixels: int) -> None:
    if document.defaultFont() != font(pixels):  # which lays the old text out again
        document.setDefaultFont(font(pixels))
    document.setIndentWidth(1.6 * pixels)


def height_of(markup: str, pixels: int, width: int, lead: str = "") -> float:
    """Return the height that prose would need. A formula counts once it has been typeset."""
    document = QTextDocument(documentMargin=EDGE, textWidth=width)
    _set_type(document, pixels)
    rich = RichText(pixels, "black", 1.0, _room_in(width, pixels))
    html = rich.html(markup, lead)
    for name, image in rich.images.items():
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    document.setHtml(html)
    set_on_the_line(document)
    return document.size().height()


class Prose(QTextBrowser):
    formulas_arrived = Signal()

    def __init__(self, appearance: Appearance, pixels: float = TEXT_SIZE) -> None:
        """`pixels` is the size of its type, before any zoom of the part that it is in."""
        super().__init__(openLinks=False)
        self.typesetter = Worker(self)
        self._appearance = appearance
        self._pixels = pixels
        self._text = _Text()
        self._scrolled = 0
        self._rich = RichText(0, "", 1.0, 0.0)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.document().setDocumentMargin(EDGE)
        self.verticalScrollBar().actionTriggered.connect(self._note_scrolling)
        appearance.changed.connect(self._render)
        self.formulas_arrived.connect(self._render)

    def _note_scrolling(self) -> None:
        """Note only the reader's own scrolling, since Qt scrolls by itself while the widget is still small."""
        self._scrolled = self.verticalScrollBar().sliderPosition()

    @property
    def markup(self) -> str:
        return self._text.markup

    @property
    def type_size(self) -> int:
        return round(self._pixels * zoom_of(self))

    def set_markup(self, markup: str, lead: str = "", styled: bool = True) -> None:
        """`lead` comes first, in bold, and is never read as markup. Nor is the rest, unless `styled`."""
        if (text := _Text(markup, lead, styled)) != self._text:
            self._text = text
            self._render()

    def scroll_to_top(self) -> None:
        self.verticalScrollBar().triggerAction(QAbstractSlider.SliderAction.SliderToMinimum)

    def set_text_size(self, pixels: float) -> None:
        if pixels != self._pixels:
            self._pixels = pixels
            self._render()

    @property
    def _room(self) -> float:
        return _room_in(self.width(), self.type_size)

    @property
    def _follows_width(self) -> bool:
        return "$" in self._text.markup or "\\" in self._text.markup

    def _html(self) -> str:
        return self._rich.html(*self._text)

    def _render(self) -> None:
        pixels, room = self.type_size, self._room
        if (style := (pixels, self._appearance.theme.ink, self.devicePixelRatioF(), room)) != self._rich.style:
            self._rich = RichText(*style)
        html = self._html()
        if self._rich.missing and not self.typesetter.busy:
            self.typesetter.submit(typeset(dict.fromkeys(self._rich.missing)), lambda _: self.formulas_arrived.emit())
        _set_type(self.document(), pixels)
        self.setHtml(html)
        if self._rich.images:
            set_on_the_line(self.document())
        self.verticalScrollBar().setValue(self._scrolled)
        self.updateGeometry()

    def loadResource(self, kind: int, name: QUrl | str) -> QImage | None:
        return self._rich.images.get(QUrl(name).toString())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._render()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._follows_width and self._room != self._rich.room:
            self._render()
        self.verticalScrollBar().setValue(self._scrolled)


class FittedProse(Prose):
    """It is as tall as its text, up to a limit. It does not shrink when a number does, so its neighbours hold still."""

    def __init__(self, appearance: Appearance, lines: int, pixels: float = TEXT_SIZE) -> None:
        self.lines = lines
        self._tallest = self._width = 0
        super().__init__(appearance, pixels)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.document().documentLayout().documentSizeChanged.connect(self._grow)

    def _grow(self) -> None:
        needed = math.ceil(self.document().size().height())
        if needed > self._tallest or self.width() != self._width:
            self._tallest, self._width = needed, self.width()
            self.updateGeometry()

    def refit(self) -> None:
        self._tallest = 0
        self._grow()

    def _at_most(self, lines: int) -> QSize:
        return QSize(0, min(self._tallest, lines * QFontMetrics(font(self.type_size)).lineSpacing()))

    def sizeHint(self) -> QSize:
        return self._at_most(self.lines)

    def minimumSizeHint(self) -> QSize:
        return self._at_most(3)
