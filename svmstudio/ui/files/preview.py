"""Show the preview of an export: a picture that may move, a table, some text, or why there is none."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QFontDatabase, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QTableWidget, QTableWidgetItem, QWidget

from svmstudio.language import tr
from svmstudio.ui.files.products import Preview, fitting
from svmstudio.ui.kit.widgets import label

MARGIN = 10  # pixels round a picture


class Film(QWidget):
    """It shows its frames in turn, each for its own time."""

    def __init__(self) -> None:
        super().__init__()
        self.frames: Sequence[tuple[QImage, int]] = ()
        self._place = 0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: self.play(self.frames, self._place + 1))

    def play(self, frames: Sequence[tuple[QImage, int]], place: int = 0) -> None:
        self.frames, self._place = frames, place % max(len(frames), 1)
        self._timer.stop()
        if len(frames) > 1:
            self._timer.start(frames[self._place][1])
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.frames:
            return
        image = self.frames[self._place][0]
        size = image.deviceIndependentSize().toSize()
        place = QRectF(QPointF(), QSizeF(size) * fitting(size, _room_in(self)))
        place.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place.toRect(), image)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(place.toRect().adjusted(-1, -1, 0, 0))


def _room_in(widget: QWidget) -> QSize:
    return (widget.size() - QSize(2 * MARGIN, 2 * MARGIN)).expandedTo(QSize(1, 1))


class PreviewPane(QStackedWidget):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(320, 280)
        self.film, self.table, self.text = Film(), QTableWidget(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.message = label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(4 * MARGIN)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(22)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        face = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        face.setPixelSize(12)
        self.text.setFont(face)
        for page in (self.film, self.table, self.text, self.message):
            page.setAccessibleName(tr("Preview"))
            self.addWidget(page)

    @property
    def room(self) -> QSize:
        return _room_in(self)

    def tell(self, message: str) -> None:
        self.film.play(())
        self.message.setText(message)
        self.message.setAccessibleName(message)
        self.setCurrentWidget(self.message)

    def display(self, preview: Preview) -> None:
        self.film.play(preview.frames)
        self.text.setPlainText(preview.text)
        header, *rows = preview.rows or [()]
        self.table.setColumnCount(len(header))
        self.table.setHorizontalHeaderLabels(header)
        self.table.setRowCount(len(rows))
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                self.table.setItem(row, column, QTableWidgetItem(cell))
        self.table.resizeColumnsToContents()
        self.setCurrentWidget(self.film if preview.frames else self.table if preview.rows else self.text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()
