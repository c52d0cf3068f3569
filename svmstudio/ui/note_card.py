"""A small card in a bottom corner of the canvas. Clicks pass through it."""

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from svmstudio.playground.notes import Note
from svmstudio.ui.appearance import font
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.canvas.picture import pen
from svmstudio.ui.theme import colour

WIDTH, PADDING, TITLE, GAP, BAR = 262, 8, 16, 5, 44  # pixels, before the picture's zoom
TEXT = 12


class NoteCard(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._on_right = canvas, False
        self.notes: list[Note] = []
        self.setAccessibleName("Notes")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        canvas.view_changed.connect(lambda: self._place(choose_corner=True))

    def show_notes(self, notes: list[Note]) -> None:
        if notes != self.notes:
            appearing, self.notes = not self.notes, notes
            self.setAccessibleDescription("\n".join(f"{note.title}\n{note.text}" for note in notes))
            self._place(choose_corner=appearing)

    def _text_height(self, note: Note) -> int:
        room = QRect(0, 0, WIDTH - 2 * PADDING, 0)
        return QFontMetrics(font(TEXT)).boundingRect(room, Qt.TextFlag.TextWordWrap, note.text).height()

    def _place(self, choose_corner: bool) -> None:
        """Left, unless the right hides fewer points. It never changes corner under a dragged point."""
        self.setVisible(bool(self.notes))
        if not self.notes:
            return
        picture = self._canvas.picture
        height = 2 * PADDING - GAP + sum(TITLE + self._text_height(note) + GAP for note in self.notes)
        size = np.array([WIDTH, height]) * picture.zoom
        right, top = np.array(picture.view[1:]) - size - PADDING
        if choose_corner:
            x, y = picture.to_pixels(self._canvas.session.scene.points).T
            left_hides, right_hides = (np.sum((y > top) & (x > at) & (x < at + size[0])) for at in (PADDING, right))
            self._on_right = right_hides < left_hides
        box = QRectF(right if self._on_right else PADDING, top, *size)
        self.setGeometry(box.translated(self._canvas.origin).toRect())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scale = self._canvas.picture.theme, self.width() / WIDTH
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme.border))
            painter.setBrush(colour(theme.card, 0.92))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.scale(scale, scale)
            painter.translate(PADDING, PADDING)
            for note in self.notes:
                self._paint_note(painter, note)
                painter.translate(0, TITLE + self._text_height(note) + GAP)

    def _paint_note(self, painter: QPainter, note: Note) -> None:
        theme, width = self._canvas.picture.theme, WIDTH - 2 * PADDING
        painter.setFont(font(TEXT, bold=True))
        painter.setPen(pen(getattr(theme, note.ink)))
        painter.drawText(QRectF(0, 0, width, TITLE), note.title)
        if note.share is not None:
            bar = min(BAR, width - painter.fontMetrics().horizontalAdvance(note.title) - GAP)
            for share, ink in ((1.0, theme.border), (note.share, theme.accent)):
                painter.fillRect(QRectF(width - bar, 5, max(bar, 0) * share, 6), colour(ink))
        painter.setFont(font(TEXT))
        painter.setPen(pen(theme.ink))
        painter.drawText(QRectF(0, TITLE, width, self._text_height(note)), Qt.TextFlag.TextWordWrap, note.text)
