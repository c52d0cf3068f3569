"""Show notes on a small card in a corner of the canvas. Clicks pass through it."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from svmstudio.core.arrays import Floats
from svmstudio.language import tr
from svmstudio.playground.text.notes import Note
from svmstudio.ui.canvas.corners import Corner
from svmstudio.ui.canvas.surface import Surface
from svmstudio.ui.kit.painting.appearance import font
from svmstudio.ui.kit.painting.strokes import pen
from svmstudio.ui.kit.painting.theme import colour

WIDTH, PADDING, TITLE, GAP, BAR = 262, 8, 16, 5, 44  # pixels, before the picture's zoom
TEXT, LINE, BETWEEN, WIDEST = 12, 15, 10, 360
MOST_SHARE = 0.42  # of the canvas's width, past which the card is not enlarged


class NoteCard(QWidget):
    def __init__(self, surface: Surface, held_point: Callable[[], Floats]) -> None:
        """`held_point` says where the point is that the card must never cover."""
        super().__init__(accessibleName=tr("Notes"))
        surface.add_card(self)
        self.notes: list[Note] = []
        self._surface = surface
        self._held_point = held_point
        self._corner = Corner(self, surface, likes_bottom=True)
        self._size = QSize()  # before the zoom
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        surface.view_changed.connect(lambda: self._place(choose_again=True))
        for signal in (surface.session.scene_changed, surface.session.selection_changed):
            signal.connect(lambda: self._place(choose_again=False))

    def show_notes(self, notes: list[Note]) -> None:
        if notes != self.notes:
            appearing = not self.notes
            self.notes = notes
            self.setAccessibleDescription(
                "\n".join(line for note in notes for line in (note.title, *map(" ".join, note.table), note.text))
            )
            needed = max((sum(_columns(note)) + 2 * PADDING for note in notes), default=0)
            self._size = QSize(min(max(needed, WIDTH), WIDEST), 0)
            self._size.setHeight(2 * PADDING - GAP + sum(self._height(note) for note in notes))
            self._place(choose_again=appearing)
            self.update()

    def _height(self, note: Note) -> int:
        return TITLE * bool(note.title) + LINE * len(note.table) + self._text_height(note) + GAP

    def _text_height(self, note: Note) -> int:
        if not note.text:
            return 0
        room = QRect(0, 0, self._size.width() - 2 * PADDING, 0)
        return QFontMetrics(font(TEXT)).boundingRect(room, Qt.TextFlag.TextWordWrap, note.text).height()

    def _place(self, choose_again: bool) -> None:
        picture = self._surface.picture
        size = self._size * min(picture.zoom, max(MOST_SHARE * picture.view.width / max(self._size.width(), 1), 1.0))
        self.setVisible(bool(self.notes) and self._corner.place(size, self._held_point(), choose_again))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scale = self._surface.picture.theme, self.width() / self._size.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme.border))
            painter.setBrush(colour(theme.card, 0.92))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.scale(scale, scale)
            painter.translate(PADDING, PADDING)
            for note in self.notes:
                self._paint_note(painter, note)
                painter.translate(0, self._height(note))

    def _paint_note(self, painter: QPainter, note: Note) -> None:
        theme, width = self._surface.picture.theme, self._size.width() - 2 * PADDING
        painter.setFont(font(TEXT, bold=True))
        painter.setPen(pen(getattr(theme, note.ink)))
        painter.drawText(QRectF(0, 0, width, TITLE), Qt.TextFlag.TextDontClip, note.title)
        if note.share is not None:
            bar = min(BAR, width - painter.fontMetrics().horizontalAdvance(note.title) - GAP)
            for share, ink in ((1.0, theme.border), (note.share, theme.accent)):
                painter.fillRect(QRectF(width - bar, 5, max(bar, 0) * share, 6), colour(ink))
        painter.setFont(font(TEXT))
        top, columns = TITLE * bool(note.title), _columns(note)[1:]
        for (name, *values), ink in zip(note.table, note.inks, strict=True):
            painter.setPen(pen(getattr(theme, ink)))
            name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, width - sum(columns) + 1)
            painter.drawText(QRectF(0, top, width, LINE), Qt.TextFlag.TextDontClip, name)
            for place, value in enumerate(values, 1):
                room = QRectF(0, top, width - sum(columns[place:]), LINE)
                painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextDontClip, value)
            top += LINE
        painter.setPen(pen(theme.ink))
        painter.drawText(QRectF(0, top, width, self._text_height(note)), Qt.TextFlag.TextWordWrap, note.text)


def _columns(note: Note) -> list[int]:
    """Return the width of each column of its table, with the space before it."""
    advance = QFontMetrics(font(TEXT)).horizontalAdvance
    columns = zip(*note.table, strict=True)
    return [max(map(advance, cells)) + BETWEEN * bool(place) for place, cells in enumerate(columns)]
