"""Write a handout as one PDF. Each scene begins a page, and its pictures and words run through two columns."""

import math
from collections.abc import Callable, Iterator
from itertools import batched, cycle, pairwise

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFontMetricsF,
    QImage,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from svmstudio.core.arrays import finish
from svmstudio.language import tr
from svmstudio.playground.scenes.slide import Slide
from svmstudio.playground.text.numbers import NO_BREAK
from svmstudio.playground.text.paper import Sentence, Table, inline
from svmstudio.ui.files.devices import Drawable, memory_file, pdf_writer, searchable_pdf
from svmstudio.ui.handouts.paper import Gallery, Heading, Illustration, Listing, Part, Style, paper_html, table_html
from svmstudio.ui.handouts.questions import Asked
from svmstudio.ui.handouts.sheets import Medium, Sheet, Still, introduction, keys, sheets, title_of
from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.painting.strokes import pen
from svmstudio.ui.kit.painting.theme import LIGHT, palette
from svmstudio.ui.kit.text.formulas import typeset
from svmstudio.ui.kit.text.markup import as_typed
from svmstudio.ui.kit.text.rich_text import RichText, set_on_the_line

PAGE, MARGIN, GAP = QSizeF(1122, 793), 40, 22  # A4 on its side, at 96 pixels to the inch
TITLE_HEIGHT = 46
BODY = QRectF(MARGIN, MARGIN + TITLE_HEIGHT, PAGE.width() - 2 * MARGIN, PAGE.height() - 2 * MARGIN - TITLE_HEIGHT)
TEXT_SIZES = range(16, 10, -1)  # the largest that takes the fewest pages is used
TABLE_TEXT, CELL_PADDING = 10, 3  # pixels, of a listing
SHARP = 4  # pixels of a formula for each of the page's
STYLE = f"""
h3 {{ margin: 8px 0 3px; font-size: medium; color: {LIGHT.accent} }}
h3, b, strong {{ font-weight: 600 }} /* the bundled weight; Qt fakes a heavier one by writing the words twice */
p.line {{ margin: 0 0 3px 28px; text-indent: -14px }}
table {{ border-collapse: collapse; margin: 6px 0 }}
td, th {{ border: 1px solid #c4c8d2; padding: 2px {CELL_PADDING + 1}px; font-weight: normal }}
th {{ background-color: #eef0f4 }}
.listing td, .listing th {{ font-size: {TABLE_TEXT}px; padding: 1px {CELL_PADDING}px }}
table.gallery {{ margin: 0 }}
.gallery td {{ border: none; font-size: 11px; color: {LIGHT.muted} }}
.term {{ white-space: nowrap }}
"""
_IMAGE = "\N{OBJECT REPLACEMENT CHARACTER}"
_PICTURE = "picture:"  # the address of a blank image that keeps a picture's place, with its number


def _columns(count: int, top: float = 0) -> list[QRectF]:
    width = (BODY.width() + GAP) / count
    return [
        QRectF(BODY.left() + place * width, BODY.top() + top, width - GAP, BODY.height() - top)
        for place in range(count)
    ]


def _sizes(slide: Slide, is_result: bool) -> list[QSize]:
    """A picture with nothing to go with it fills the page. Panels take its width, and others a column."""
    comparison, width = slide.scene.comparison, int(_columns(2)[0].width())
    if len(comparison.panels) > 1:
        return [QSize(int(BODY.width()), 520 if len(comparison.panels) > 3 else 400)]
    if not (slide.has_words or slide.shows_tab or slide.scene.pairs[1:] or comparison.others):
        return [BODY.size().toSize()]
    return [QSize(width, 380 if slide.shows_tab or is_result else 480)]


def pdf_handout(slides: list[Slide], title: str, answers: bool) -> bytes:
    buffer = memory_file()
    writer = pdf_writer(buffer, PAGE)
    writer.setTitle(title)
    with QPainter(writer) as painter:
        pages = _Pages(painter, writer)
        if len(slides) > 1 and not all(each.exercise for each in slides):  # exercises are handed out a page at a time
            titles = (f"{number}.{NO_BREAK} {title_of(each, number)}" for number, each in enumerate(slides, 1))
            contents: list[Part] = [Heading(tr("Contents")), *(Sentence(each, verbatim=True) for each in titles)]
            pages.begin(title)
            pages.fill([[Sentence(introduction(slides, answers), verbatim=True), *contents]], _columns(2))
        for number, sheet in enumerate(sheets(slides, answers, Medium(_sizes, can_step=False)), 1):
            _write_scene(pages, sheet, f"{number}. {sheet.title}", f"{number} / {len(slides)}")
        for key in keys(slides, answers):
            pages.begin(key.title)
            pages.fill([key.parts], _columns(3))
    return searchable_pdf(buffer)


def _write_scene(pages: _Pages, sheet: Sheet, title: str, place: str) -> None:
    """A result shares the scene's page if it can, under the words."""
    (still,), result = sheet.stills, sheet.result
    words = [*still.words, *(part for each in sheet.asked for part in _blank(each, bool(sheet.answer))), *sheet.answer]
    if result and not (result.tab or result.beside or len(result.frame.scene.whole.comparison.panels) > 1):
        words, result = [*words, Heading(tr("The result")), *result.words, result.figure], None
    pages.begin(title, place)
    _write_still(pages, still, words)
    if result:
        pages.begin(title, place)
        _write_still(pages, result, [Heading(tr("The result")), *result.words])


def _write_still(pages: _Pages, still: Still, words: list[Part]) -> None:
    size = still.figure.drawable.size
    if size.width() < BODY.width():
        figure = [still.figure, *still.beside]
        pages.fill([[*figure, *words], still.tab] if still.tab else [figure, words], _columns(2))
    else:
        pages.paint(still.figure.drawable, BODY.topLeft())
        if parts := [*words, *still.beside]:
            pages.fill([parts], _columns(2, size.height() + GAP / 2))
        if still.tab:
            pages.turn()
            pages.fill([still.tab], _columns(2))


def _blank(asked: Asked, is_answered: bool) -> Iterator[Sentence]:
    if asked.choices:
        yield Sentence("\n".join(f"☐ {each}" for each in asked.choices), verbatim=True)
    elif not is_answered:
        yield Sentence(f"{inline(f'{asked.symbol} =') if asked.symbol else asked.name} {'_' * 16}")


class _Pages:
    def __init__(self, painter: QPainter, writer: QPdfWriter) -> None:
        self._painter, self._writer = painter, writer
        self._heading: tuple[str, str] | None = None

    def begin(self, title: str, place: str = "") -> None:
        if self._heading:
            self._writer.newPage()
        self._heading, painter = (title, place), self._painter
        area = QRectF(MARGIN, MARGIN, BODY.width(), TITLE_HEIGHT)
        painter.setFont(font(13))
        painter.setPen(pen(LIGHT.muted))
        painter.drawText(area, Qt.AlignmentFlag.AlignRight, place)
        painter.setFont(font(24, bold=True))
        painter.setPen(pen(LIGHT.ink))
        line = " ".join(title[:500].splitlines())
        painter.drawText(
            area, painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, int(area.width()) - 90)
        )

    def turn(self) -> None:
        assert self._heading is not None
        self.begin(*self._heading)

    def paint(self, drawable: Drawable, corner: QPointF) -> None:
        self._painter.save()
        self._painter.translate(corner)
        finish(drawable.paint_with(self._painter, vector=True))
        self._painter.restore()

    def fill(self, groups: list[list[Part]], rooms: list[QRectF]) -> None:
        """Each group begins a column, if that costs no page."""
        flow = _best_flow(groups, rooms)
        painter, pictures = self._painter, list(flow.places())
        for column, room in zip(range(flow.text.pageCount()), cycle(rooms)):
            if column and room is rooms[0]:
                self.turn()
            context = QAbstractTextDocumentLayout.PaintContext()
            part = QRectF(QPointF(0, column * room.height()), room.size())
            context.clip = part.adjusted(-2, 1, 2, -1)  # or the next part's first line is there too, unseen
            context.palette = palette(LIGHT)
            painter.save()
            painter.translate(room.topLeft() - part.topLeft())
            painter.setClipRect(part.adjusted(-2, 0, 2, 0))
            flow.text.documentLayout().draw(painter, context)
            painter.setClipping(False)
            for drawable, corner in pictures:
                if (corner.y() + drawable.size.height() / 2) // room.height() == column:
                    self.paint(drawable, corner)
            painter.restore()


def _best_flow(groups: list[list[Part]], rooms: list[QRectF]) -> _Flow:
    groups = [each for each in groups if each]
    arrangements = [groups, *[[[part for group in groups for part in group]]] * (len(groups) > 1)]
    columns = _Flow(arrangements[-1], TEXT_SIZES[-1], rooms[0]).text.pageCount()
    most = math.ceil(columns / len(rooms)) * len(rooms)
    sizes = TEXT_SIZES if most == len(rooms) else TEXT_SIZES[-3:]
    flows = (_Flow(each, pixels, rooms[0]) for each in arrangements for pixels in sizes)
    return next(each for each in flows if each.text.pageCount() <= most)


class _Flow:
    """Qt lays out the text round blank images, so that the pictures can be painted in their places as vectors."""

    def __init__(self, groups: list[list[Part]], pixels: int, room: QRectF) -> None:
        self.text = text = QTextDocument()
        self._width = room.width()
        self._pictures: list[Drawable] = []
        rich = RichText(pixels, LIGHT.ink, SHARP, room.width() - 2 * pixels)

        def body(show_formula: Callable[[str], str]) -> str:
            style = Style(show_formula, self._picture, self._gallery, self._listing)
            apart = '<p style="page-break-before: always; margin: 0; font-size: 1px">&nbsp;</p>'
            return apart.join(paper_html(each, style) for each in groups)

        html = rich.page(body)
        for _ in range(2):  # for the formulas, and then for the pieces of those that are too long
            if rich.missing:
                finish(typeset(rich.missing))
                html = rich.page(body)
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(Qt.GlobalColor.transparent)
        for name, image in (rich.images | {f"{_PICTURE}{each}": blank for each in range(len(self._pictures))}).items():
            text.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        text.setDefaultFont(font(pixels))
        text.setDocumentMargin(0)
        text.setIndentWidth(1.6 * pixels)
        text.setHtml(html.replace("</style>", f"{STYLE}</style>", 1))
        set_on_the_line(text)
        text.setPageSize(room.size())
        if text.pageCount() > 1:
            self._keep_together()

    def _picture(self, picture: Illustration) -> str:
        self._pictures.append(picture.drawable)
        size = picture.drawable.size
        return f'<img src="{_PICTURE}{len(self._pictures) - 1}" width="{size.width()}" height="{size.height()}">'

    def _gallery(self, gallery: Gallery) -> str:
        across = int(self._width // (max(each.drawable.size.width() for each in gallery.pictures) + 10))
        cells = (
            f'<td align="center" width="{each.drawable.size.width()}"><p style="margin: 0">{self._picture(each)}</p>'
            f"{as_typed(each.name)}</td>"
            for each in gallery.pictures
        )
        rows = batched(cells, max(across, 1), strict=False)
        return "".join(f'<table class="gallery"><tr>{"".join(each)}</tr></table>' for each in rows)

    def _listing(self, listing: Listing) -> str:
        metrics = QFontMetricsF(font(TABLE_TEXT))
        table = Table(*listing, tuple(range(len(listing.rows))))
        parts = table.in_parts(self._width, lambda cell: metrics.horizontalAdvance(cell) + 2 * CELL_PADDING + 2)
        return f'<div class="listing">{"".join(table_html(head, rows, "right") for head, rows, _ in parts)}</div>'

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.text.begin()
        while block.isValid():
            yield block
            block = block.next()

    def _corner(self, block: QTextBlock) -> QPointF:
        corner = self.text.documentLayout().blockBoundingRect(block).topLeft()
        return corner + block.layout().lineAt(0).naturalTextRect().topLeft()

    def places(self) -> Iterator[tuple[Drawable, QPointF]]:
        """A picture has a block to itself."""
        for block in self._blocks():
            if block.text() == _IMAGE:
                name = block.begin().fragment().charFormat().toImageFormat().name()
                if name.startswith(_PICTURE):
                    yield self._pictures[int(name.removeprefix(_PICTURE))], self._corner(block)

    def _keep_together(self) -> None:
        """A heading stays with its text, and a row of small pictures with their names."""
        height = self.text.pageSize().height()
        for block, following in pairwise(self._blocks()):
            table = QTextCursor(block).currentTable() if block.text() == _IMAGE else None
            form = table.format() if table else block.blockFormat()
            is_bound = table or block.blockFormat().headingLevel()
            if is_bound and self._corner(block).y() // height < self._corner(following).y() // height:
                form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                if table:
                    table.setFormat(form.toTableFormat())
                else:
                    QTextCursor(block).setBlockFormat(form.toBlockFormat())
