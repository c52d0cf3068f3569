"""The list of lessons pops up over the window, with the core path first and a tick on each finished lesson."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from svmstudio.language import tr
from svmstudio.ui.deck.lessons import Lesson, Lessons
from svmstudio.ui.kit.painting.appearance import Appearance, font
from svmstudio.ui.kit.painting.zoom import type_size, zoom_of
from svmstudio.ui.kit.widgets import column

NUMBER = Qt.ItemDataRole.UserRole
DIGIT_SPACE = "\N{FIGURE SPACE}"
WIDTH, ROW_HEIGHT, EDGE = 360, 26, 8  # pixels


class LessonList(QFrame):
    def __init__(self, lessons: Lessons, appearance: Appearance, window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("card")
        self.ensurePolished()  # which is when Present enlarges it
        self._zoom = zoom = zoom_of(self)
        self._lessons = lessons
        self._appearance = appearance
        self.entries = QListWidget()
        self.entries.setMouseTracking(True)
        self.entries.setAccessibleName(tr("Lessons"))
        self.entries.setStyleSheet("QListView { border: none; }")
        self.setLayout(column(self.entries, margin=EDGE))
        items: dict[Lesson, QListWidgetItem] = {}
        for title, is_core in ((tr("Core path"), True), (tr("Optional"), False)):
            self._add_heading(title)
            items |= {lesson: self._add_lesson(lesson) for lesson in lessons.all if lesson.is_core == is_core}
        due = lessons.shown or next((lesson for lesson in items if not lesson.is_finished), lessons.all[0])
        self.entries.setCurrentItem(items[due])
        self.entries.itemEntered.connect(self._point_at)
        self.entries.itemClicked.connect(self._open)
        height = self.entries.count() * round(ROW_HEIGHT * zoom) + 2 * EDGE + 4
        self.resize(QSize(round(WIDTH * zoom), height).boundedTo(window.size()))
        self.move(window.mapToGlobal(window.rect().center()) - self.rect().center())
        self.entries.setFocus()

    def _add(self, text: str) -> QListWidgetItem:
        item = QListWidgetItem(text, self.entries)
        item.setSizeHint(QSize(0, round(ROW_HEIGHT * self._zoom)))
        return item

    def _add_heading(self, title: str) -> None:
        item = self._add(title)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setFont(font(type_size(self._zoom), bold=True))
        item.setForeground(QColor(self._appearance.theme.muted))

    def _add_lesson(self, lesson: Lesson) -> QListWidgetItem:
        item, theme = self._add(f"{lesson.number:{DIGIT_SPACE}<2}  {lesson.title}"), self._appearance.theme
        item.setData(NUMBER, lesson.number)
        face = QFont(font(type_size(self._zoom), bold=lesson == self._lessons.shown))
        face.setFeature(QFont.Tag("tnum"), 1)  # digits of one width, so that the titles line up
        item.setFont(face)
        mark = ("check-circle", theme.extra) if lesson.is_finished else ("circle-outline", theme.faint)
        item.setIcon(self._appearance.icon(*mark))
        if lesson.is_finished:
            item.setData(Qt.ItemDataRole.AccessibleTextRole, tr("{title} (done)", title=item.text()))
        return item

    def _point_at(self, item: QListWidgetItem) -> None:
        if item.data(NUMBER):
            self.entries.setCurrentItem(item)

    def _open(self, item: QListWidgetItem) -> None:
        if number := item.data(NUMBER):
            self.close()
            self._lessons.open(number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # which activates no item on a Mac
            self._open(self.entries.currentItem())
        else:
            super().keyPressEvent(event)
