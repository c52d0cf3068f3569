"""Write a handout as one PDF, with a page for each scene and each key."""

from itertools import cycle

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from svmstudio.core.arrays import finish
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.files.devices import memory_file, pdf_writer, searchable_pdf
from svmstudio.ui.handouts.paper import STYLE
from svmstudio.ui.handouts.sheets import Sheet, Still, sheets
from svmstudio.ui.handouts.studio import TAB_SIZE
from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.painting.strokes import pen
from svmstudio.ui.kit.painting.theme import LIGHT, palette
from svmstudio.ui.kit.text.formulas import typeset
from svmstudio.ui.kit.text.rich_text import RichText

PAGE, MARGIN, GAP = QSizeF(1122, 793), 40, 22  # A4 on its side, at 96 pixels to the inch
TITLE_HEIGHT = 46
TEXT_SIZES = range(16, 10, -1)  # the largest that fits is taken; a longer text goes on over further pages
SHARP = 4  # pixels of a formula for each of the page's
BODY = QRectF(MARGIN, MARGIN + TITLE_HEIGHT, PAGE.width() - 2 * MARGIN, PAGE.height() - 2 * MARGIN - TITLE_HEIGHT)
KEY_COLUMNS = [
    QRectF(BODY.left() + place * (BODY.width() + GAP) / 3, BODY.top(), (BODY.width() - 2 * GAP) / 3, BODY.height())
    for place in range(3)
]


def _figure_size(slide: Slide) -> QSize:
    """Beside a tab, it leaves the words the room beneath."""
    has_words = slide.has_words
    width = BODY.width() - (TAB_SIZE.width() + GAP if slide.shows_tab or has_words else 0)
    return QSize(int(width), int(BODY.height() * (0.6 if slide.shows_tab and has_words else 1)))


def pdf_handout(slides: list[Slide], title: str, answers: bool) -> bytes:
    buffer = memory_file()
    writer = pdf_writer(buffer, PAGE)
    writer.setTitle(title)
    with QPainter(writer) as painter:
        for number, sheet in enumerate(sheets(slides, answers, False, _figure_size)):
            if number:
                writer.newPage()
            _paint_heading(painter, sheet.title, f"{number + 1} / {len(slides)}" if sheet.stills else "")
            rooms = [_paint_pictures(painter, sheet.stills[0])] if sheet.stills else KEY_COLUMNS
            _paint_words(painter, writer, sheet, rooms)
    return searchable_pdf(buffer)


def _paint_heading(painter: QPainter, title: str, place: str) -> None:
    area = QRectF(MARGIN, MARGIN, BODY.width(), TITLE_HEIGHT)
    painter.setFont(font(13))
    painter.setPen(pen(LIGHT.muted))
    painter.drawText(area, Qt.AlignmentFlag.AlignRight, place)
    painter.setFont(font(24, bold=True))
    painter.setPen(pen(LIGHT.ink))
    line = " ".join(title[:500].split())
    painter.drawText(area, painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, int(area.width()) - 90))


def _paint_pictures(painter: QPainter, still: Still) -> QRectF:
    """Paint the pictures, and return the room that is left for words."""
    size = still.figure.size
    painter.save()
    painter.translate(BODY.topLeft())
    finish(still.figure.paint_with(painter, vector=True))
    painter.translate(size.width() + GAP, 0)
    if still.tab is not None:
        painter.scale(*[min(BODY.height() / still.tab.size.height(), 1)] * 2)
        finish(still.tab.paint_with(painter))
    painter.restore()
    if still.tab is None:
        return BODY.adjusted(size.width() + GAP, 0, 0, 0)
    return BODY.adjusted(0, size.height() + GAP / 2, size.width() - BODY.width(), 0)


def _paint_words(painter: QPainter, writer: QPdfWriter, sheet: Sheet, rooms: list[QRectF]) -> None:
    """The words run through the rooms of a page, which are of one size."""
    if not (sheet.passages or sheet.paper):
        return
    for pixels in TEXT_SIZES:
        if (text := _laid_out(sheet, pixels, rooms[0])).pageCount() <= len(rooms):
            break
    for page, room in zip(range(text.pageCount()), cycle(rooms)):
        if page and room is rooms[0]:
            writer.newPage()
        context = QAbstractTextDocumentLayout.PaintContext()
        part = QRectF(QPointF(0, page * room.height()), room.size())
        context.clip = part.adjusted(-2, 1, 2, -1)  # or the next part's first line is there too, unseen
        context.palette = palette(LIGHT)
        painter.save()
        painter.translate(room.topLeft() - part.topLeft())
        painter.setClipRect(part.adjusted(-2, 0, 2, 0))
        text.documentLayout().draw(painter, context)
        painter.restore()


def _laid_out(sheet: Sheet, pixels: int, room: QRectF) -> QTextDocument:
    text, rich = QTextDocument(), RichText(pixels, LIGHT.ink, SHARP, room.width() - 2 * pixels)
    html = rich.page(sheet.html)
    for _ in range(2):  # for the formulas, and then for the pieces of those that are too long
        if rich.missing:
            finish(typeset(rich.missing))
            html = rich.page(sheet.html)
    for name, image in rich.images.items():
        text.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    text.setDefaultFont(font(pixels))
    text.setDocumentMargin(0)
    text.setIndentWidth(1.6 * pixels)
    text.setHtml(html.replace("</style>", f"{STYLE}</style>", 1))
    text.setPageSize(room.size())
    _keep_headings_with_their_text(text)
    return text


def _keep_headings_with_their_text(text: QTextDocument) -> None:
    def page_of(block: QTextBlock) -> float:
        top = text.documentLayout().blockBoundingRect(block).top() + block.layout().lineAt(0).y()
        return top // text.pageSize().height()

    block = text.begin()
    while (following := block.next()).isValid():
        if (
            (form := block.blockFormat()).headingLevel()
            and text.pageCount() > 1
            and page_of(block) < page_of(following)
        ):
            form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(block).setBlockFormat(form)
        block = following
