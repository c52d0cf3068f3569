"""A card tool puts its readout on a small card over a corner of the canvas, where Present mode still shows it."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel

from svmstudio.core.arrays import Floats
from svmstudio.language import tr
from svmstudio.ui.canvas.corners import Corner
from svmstudio.ui.canvas.surface import Surface
from svmstudio.ui.canvas.tools.tool import Tool
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.painting.appearance import TEXT_SIZE, font
from svmstudio.ui.kit.painting.zoom import set_zoom

WIDTH, TALLEST = 246, 230  # pixels, for three columns of numbers, and for the longest readout
TEXT = 12  # pixels, as the picture's labels have


def table(rows: Iterable[tuple[str, ...]]) -> str:
    """Return rich text with names on the left and numbers on the right. The cells are rich text already."""
    lines = (
        f"<tr><td>{name}</td>" + "".join(f'<td align="right">  {cell}</td>' for cell in cells) + "</tr>"
        for name, *cells in rows
    )
    return f'<table width="100%" cellspacing="0" style="white-space: pre; margin: 3px 0">{"".join(lines)}</table>'


class CardTool(Tool):
    readout_name: str

    def __init__(self, surface: Surface) -> None:
        super().__init__(surface)
        self.card: QFrame | None = None  # built when the tool is first used
        self.session.other_data_shown.connect(self._start_afresh)
        for signal in (surface.view_changed, self.session.frame_changed, self.session.look_changed):
            signal.connect(self.refresh)

    def controls(self) -> QBoxLayout | None:
        """Return the controls that go under the readout, if any."""
        return None

    def read(self) -> str:
        """Bring the tool up to date with the canvas's picture, and say what it finds, as rich text."""
        raise NotImplementedError

    def forget(self) -> None:
        """Drop whatever the user has placed or set."""
        raise NotImplementedError

    def keep_clear(self) -> Floats:
        """Return the places that the card must not cover."""
        return np.empty((0, 2))

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.refresh()
        if self.card is not None:
            self.card.setVisible(active)

    def _start_afresh(self) -> None:
        self.forget()
        self.refresh()

    def _build(self) -> QFrame:
        self.readout = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.readout.setObjectName("readout")
        self.readout.setFont(font(TEXT))
        self.readout.setAccessibleDescription(tr(self.readout_name))
        layout = widgets.column(self.readout, spacing=4, margin=8)
        card = widgets.card(layout)
        self.surface.add_card(card)
        self._corner = Corner(card, self.surface, likes_bottom=False)
        if controls := self.controls():
            layout.addLayout(controls)
        else:
            card.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        return card

    def refresh(self) -> None:
        if not (self.active and self.surface.picture.frame.scene.is_plane):  # or it is about to be left
            return
        self.card = card = self.card or self._build()
        most = min(self.surface.width() / (2 * WIDTH), self.surface.height() / TALLEST)  # or it would hide the picture
        set_zoom(card, zoom := max(min(self.surface.picture.zoom * TEXT / TEXT_SIZE, most), 1.0))
        self.readout.setText(self.read())
        layout = card.layout()
        assert layout is not None
        width = max(round(WIDTH * zoom), layout.totalMinimumSize().width())  # long numbers widen it
        card.setFixedSize(width, layout.totalHeightForWidth(width))
        self._corner.place(card.size(), self.keep_clear(), choose_again=not card.underMouse())
        self.surface.hint = ""  # it is about adding points
        self.surface.show_picture()
        self.surface.tool_read.emit()
