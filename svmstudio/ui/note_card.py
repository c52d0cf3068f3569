"""A small card in a corner of the canvas. Clicks pass through it."""

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from svmstudio.core.arrays import Floats
from svmstudio.playground.notes import Note
from svmstudio.ui.appearance import font
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.canvas.picture import pen
from svmstudio.ui.theme import colour

WIDTH, PADDING, TITLE, GAP, BAR = 262, 8, 16, 5, 44  # pixels, before the picture's zoom
TEXT = 12
COUNTED = 2_000  # points, which are enough to tell the emptier corner
CLEARANCE = 24  # around the point in hand: its rings, and a little warning


class NoteCard(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._corner = canvas, 0
        self._size = np.zeros(2)  # before the zoom
        self.notes: list[Note] = []
        self.setAccessibleName("Notes")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        canvas.view_changed.connect(lambda: self._place(choose_corner=True))
        for signal in (canvas.session.scene_changed, canvas.session.selection_changed):
            signal.connect(lambda: self._place(choose_corner=False))

    def show_notes(self, notes: list[Note]) -> None:
        if notes != self.notes:
            appearing, self.notes = not self.notes, notes
            self.setAccessibleDescription("\n".join(f"{note.title}\n{note.text}" for note in notes))
            height = 2 * PADDING - GAP + sum(TITLE + self._text_height(note) + GAP for note in notes)
            self._size = np.array([WIDTH, height])
            self._place(choose_corner=appearing)
            self.update()

    def _text_height(self, note: Note) -> int:
        room = QRect(0, 0, WIDTH - 2 * PADDING, 0)
        return QFontMetrics(font(TEXT)).boundingRect(room, Qt.TextFlag.TextWordWrap, note.text).height()

    def _place(self, choose_corner: bool) -> None:
        """In the bottom corner that hides fewer points. It stays there until it must give way to the point in hand."""
        if not self.notes:
            self.hide()
            return
        picture = self._canvas.picture
        size = self._size * picture.zoom
        right, bottom = np.array(picture.view[1:]) - size - PADDING
        corners = np.array([[PADDING, bottom], [right, bottom], [PADDING, PADDING], [right, PADDING]])

        def hidden(points: Floats, corner: int, reach: float) -> int:
            offsets = np.abs(picture.to_pixels(points) - corners[corner] - size / 2)
            return int((offsets < size / 2 + reach).all(axis=1).sum())

        if choose_corner:
            points = self._canvas.session.scene.points
            self._corner = min((0, 1), key=lambda corner: hidden(points[:: len(points) // COUNTED + 1], corner, 0))
        in_hand, reach = self._canvas.point_tool.in_hand, CLEARANCE * picture.zoom
        free = next((each for each in (self._corner, 0, 1, 2, 3) if not hidden(in_hand, each, reach)), None)
        self.setVisible(free is not None)
        if free is not None:
            self._corner = free
            self.setGeometry(QRectF(*corners[free], *size).translated(self._canvas.origin).toRect())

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
