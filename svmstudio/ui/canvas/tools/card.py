"""A tool whose readout is a small card over a corner of the canvas, where Present mode still shows it."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QWidget

from svmstudio.core.arrays import Floats
from svmstudio.playground.scene import Scene
from svmstudio.ui import widgets
from svmstudio.ui.appearance import font
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.canvas.tools.tool import Tool

if TYPE_CHECKING:
    from svmstudio.ui.canvas.canvas import Canvas

WIDTH, INSET = 246, 6
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}
MOST_ZOOM = 1.4  # any larger and the card would cover the picture


def table(rows: Iterable[tuple[str, ...]]) -> str:
    """Rich text: names on the left, numbers on the right. The cells are rich text already."""
    lines = (
        f"<tr><td>{name}</td>" + "".join(f'<td align="right">  {cell}</td>' for cell in cells) + "</tr>"
        for name, *cells in rows
    )
    return f'<table width="100%" cellspacing="0" style="white-space: pre; margin: 3px 0">{"".join(lines)}</table>'


def middle(picture: Picture) -> Floats:
    return np.reshape(picture.view.bounds, (2, 2)).mean(axis=1)


def in_sight(picture: Picture, position: Floats) -> bool:
    return picture.rect.contains(QPointF(*picture.to_pixels(position)))


class CardTool(Tool):
    title: str

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self.card: QFrame | None = None  # built when the tool is first used
        self._corner = 0
        self._keys: list[QShortcut] = []
        self._subject = self._current_subject()
        self._arrival: Scene | None = None  # the first scene of a new subject, until the view has moved to it
        session = self.session
        session.view_requested.connect(self._arrive)
        for signal in (canvas.tool_changed, canvas.view_changed, session.frame_changed, session.look_changed):
            signal.connect(self.refresh)

    def controls(self) -> QBoxLayout | None:
        """What goes under the readout."""
        return None

    def read(self) -> str:
        """Bring the tool up to date with the canvas's picture, and say what it finds, as rich text."""
        raise NotImplementedError

    def forget(self) -> None:
        """Drop whatever the user has placed or set."""
        raise NotImplementedError

    def nudge(self, direction: Floats) -> None:
        """An arrow key: a vector whose length is in pixels."""

    def avoid(self) -> Floats | None:
        """A pixel that the card must not cover."""
        return None

    def _current_subject(self) -> object:
        """Each scene of a document has a history of its own, and other data has another name."""
        scene = self.session.scene
        return self.session.history, scene.source, scene.recipe and scene.recipe.name

    def _notice_subject(self) -> None:
        if (subject := self._current_subject()) != self._subject:
            self._subject, self._arrival = subject, self.session.scene
            self.forget()

    def _arrive(self) -> None:
        """Start once more, as what the tool has placed meanwhile suits the old view."""
        self._notice_subject()
        arrival, self._arrival = self._arrival, None
        if arrival is self.session.scene:
            self.forget()
            self.refresh()

    def _build(self) -> QFrame:
        self.readout = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.readout.setAccessibleName(f"{self.title} readout")
        layout = widgets.column(self.readout, spacing=4, margin=8)
        card = widgets.card(layout)
        card.setParent(self.canvas)
        if controls := self.controls():
            layout.addLayout(controls)
        else:
            card.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for prefix, pixels in (("", 2.0), ("Shift+", 20.0)):
            for key, direction in ARROWS.items():
                shortcut = QShortcut(prefix + key, self.canvas, context=Qt.ShortcutContext.WidgetShortcut)
                shortcut.activated.connect(partial(self.nudge, pixels * np.array(direction)))
                self._keys.append(shortcut)
        return card

    def refresh(self) -> None:
        self._notice_subject()
        active = self.canvas.tool is self
        if active:
            self.card = card = self.card or self._build()
            zoom = min(self.canvas.picture.zoom, MOST_ZOOM)
            self.readout.setFont(font(round(12 * zoom)))
            self.readout.setText(self.read())
            layout, width = card.layout(), round(WIDTH * zoom)
            assert layout is not None
            width = max(width, layout.totalMinimumSize().width())  # long numbers widen it
            card.setFixedSize(width, layout.totalHeightForWidth(width))
            self._place(card)
            self.canvas.hint = ""  # it is about adding points
            self.canvas.show_picture()
            self.canvas.tool_read.emit()
        if self.card is not None:
            self.card.setVisible(active)
        for shortcut in self._keys:
            shortcut.setEnabled(active)

    def _place(self, card: QFrame) -> None:
        """In the corner that hides the fewest points and no other card. It stays put on a tie, or while in use."""
        picture, size = self.canvas.picture, np.array([card.width(), card.height()])
        right, bottom = np.maximum(np.array(picture.view[1:]) - size - INSET, INSET)
        corners = np.array([[INSET, INSET], [right, INSET], [INSET, bottom], [right, bottom]])
        spots = [QRect((self.canvas.origin + QPointF(*corner)).toPoint(), card.size()) for corner in corners]

        def covered(pixels: Floats, reach: float) -> Floats:
            return (np.abs(pixels - (corners + size / 2)[:, None]) < size / 2 + reach).all(axis=2).sum(axis=1)

        points = picture.frame.scene.points
        cost = covered(picture.to_pixels(points[:: len(points) // 300 + 1]), INSET)
        if (pixel := self.avoid()) is not None:
            cost = cost + 1000 * covered(pixel[None], 16)
        for other in self.canvas.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if other.isVisible() and other not in (card, self.canvas.viewport()):
                cost = cost + [100 * other.geometry().intersects(spot) for spot in spots]
        if cost.min() < cost[self._corner] and not card.underMouse():
            self._corner = int(cost.argmin())
        card.move(spots[self._corner].topLeft())
