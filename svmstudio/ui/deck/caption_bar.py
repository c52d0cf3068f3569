"""The card under the canvas, or beside it: the scene's title, caption and task, and the way to the other scenes."""

import math
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QMenu, QSizePolicy, QToolButton

from svmstudio.playground.readings import fill
from svmstudio.ui.appearance import Appearance
from svmstudio.ui.deck.editor import CaptionEditor
from svmstudio.ui.deck.lessons import Lessons
from svmstudio.ui.deck.progress import Progress
from svmstudio.ui.document import document_of
from svmstudio.ui.prose import Prose, literal
from svmstudio.ui.widgets import button, column, describe, holder, row

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

TEXT_SIZE = 13
MAX_MARKUP = 5_000  # characters; the time to style a text grows with the square of its length
MAX_SHOWN = 50_000  # characters; laying out more would hold up the window
DECK_COMMANDS = ("add_scene", "scene_earlier", "scene_later", "delete_scene", "restore_scene")


@lru_cache(maxsize=3)  # the title, caption and task are asked for at every frame
def _plain(text: str) -> str:
    """Markup that shows the text as it was typed."""
    return literal(text if len(text) <= MAX_SHOWN else f"{text[:MAX_SHOWN]}…")


class FittedProse(Prose):
    """As tall as its text, up to some lines. It does not shrink when a number does, so that the canvas holds still."""

    def __init__(self, appearance: Appearance, lines: int) -> None:
        super().__init__(appearance)
        self._lines, self._tallest, self._width = lines, 0, 0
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

    def sizeHint(self) -> QSize:
        return QSize(0, min(self._tallest, self._lines * self.fontMetrics().lineSpacing()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self._tallest, 3 * self.fontMetrics().lineSpacing()))


class CaptionBar(QFrame):
    def __init__(self, window: "Window", lessons: Lessons, progress: Progress) -> None:
        super().__init__()
        self.setObjectName("card")
        self.hide()
        self._window, self._lessons, self._progress = window, lessons, progress
        self._document, self._pixels = document_of(window), TEXT_SIZE
        self.title, self.caption, self.task = (FittedProse(window.appearance, lines) for lines in (3, 16, 5))
        for part, name in ((self.title, "Scene title"), (self.caption, "Scene caption"), (self.task, "Scene task")):
            part.setAccessibleName(name)
        self.tick, self.editor = QLabel(alignment=Qt.AlignmentFlag.AlignTop, margin=2), CaptionEditor(self._document)
        self.tick.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._task_row = holder(row(self.tick, self.task, spacing=3))
        self._words = holder(column(self.caption, self._task_row, spacing=4))
        self._header = row(self.title, self._controls(), spacing=8)
        self._header.setStretch(0, 1)
        self.setLayout(whole := column(self._header, self._words, self.editor, None, spacing=2))
        whole.setStretch(3, 1)
        whole.setContentsMargins(12, 8, 10, 8)
        window.centre.addWidget(self)
        self.editor.finished.connect(self.toggle_editor)
        for signal in (self._document.changed, progress.changed, window.appearance.changed):
            signal.connect(self._refresh)
        for signal in (window.session.frame_changed, window.session.look_changed):
            signal.connect(self._fill)

    def _controls(self) -> QBoxLayout:
        def icon(name: str) -> QToolButton:
            return button(self._window.commands[name], text=False)

        self.place = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        describe(self.place, "Scenes", "All the scenes")
        self.place.setMenu(QMenu(self.place))
        self.place.menu().aboutToShow.connect(self._list_scenes)
        # The holders are greyed, not the commands: a clicker's key must never fall through to a slider.
        self._back, self._forward = holder(row(icon("previous_scene"))), holder(row(icon("next_scene")))
        self._own_only = holder(row(icon("write_caption"), icon("add_scene"), spacing=3))
        self._leave = icon("leave_lesson")
        parts = self._back, self.place, self._forward, icon("reset_scene"), self._own_only, self._leave
        return row(*parts, None, spacing=3)

    @property
    def writing(self) -> bool:
        return not self.editor.isHidden()

    @property
    def has_words(self) -> bool:
        slide = self._document.current
        return bool(slide.caption or slide.task or self.writing)

    def toggle_editor(self) -> None:
        self.editor.setVisible(not self.writing)
        self._refresh()
        (self.editor.title if self.writing else self._window.canvas).setFocus()

    def arrange(self, pixels: int = TEXT_SIZE, width: int | None = None) -> None:
        """Set the size of the type. With a `width` the card stands beside the canvas."""
        direction = QBoxLayout.Direction
        self._window.centre.setDirection(direction.LeftToRight if width else direction.TopToBottom)
        self._header.setDirection(direction.BottomToTop if width else direction.LeftToRight)
        self._header.setStretch(0, 0 if width else 1)
        self.setMinimumWidth(width or 0)
        self._pixels = pixels
        for part, size in ((self.title, round(1.15 * pixels)), (self.caption, pixels), (self.task, pixels)):
            part.set_text_size(size)
        self._refresh()

    def _refresh(self) -> None:
        document, lesson, appearance = self._document, self._lessons.number, self._window.appearance
        slide, count = document.current, len(document.slides)
        if document.in_lesson:
            self.editor.hide()
        self.setVisible(bool(count > 1 or slide.title or self.has_words or lesson))
        self._words.setVisible(not self.writing)
        self.caption.setVisible(bool(slide.caption))
        self._task_row.setVisible(bool(slide.task))
        self._own_only.setVisible(not document.in_lesson)
        self._leave.setVisible(document.in_lesson)
        self._back.setEnabled(document.index > 0)
        self._forward.setEnabled(document.index < count - 1 or self._lessons.has_next)
        self.place.setText(f"{f'Lesson {lesson} · ' if lesson else ''}{document.index + 1} of {count}")
        self.title.set_markup(f"**{_plain(slide.title or f'Scene {document.index + 1}')}**")
        done, theme = document.shown.page in self._progress.done, appearance.theme
        mark = ("check-circle", theme.extra) if done else ("hand-pointing-right", theme.accent)
        self.tick.setPixmap(appearance.icon(*mark).pixmap(round(1.3 * self._pixels)))
        self._fill()
        for part in (self.title, self.caption, self.task):
            part.refit()
        self._window.commands.refresh()

    def _fill(self) -> None:
        if self.isHidden() or self.writing:
            return
        session, page = self._window.session, self._document.shown.page

        def markup(text: str) -> str:
            return fill(text, session.frame, session.look.hidden) if len(text) <= MAX_MARKUP else _plain(text)

        task = "**Done.** {}" if page in self._progress.done else "**Try it.** {}"
        self.caption.set_markup(markup(page.slide.caption))
        self.task.set_markup(task.format(markup(page.slide.task)))

    def _list_scenes(self) -> None:
        menu, document = self.place.menu(), self._document
        menu.clear()
        for index, page in enumerate(document.shown.pages):
            title = page.slide.title[:60].replace("&", "&&") or "Untitled"
            entry = menu.addAction(f"{index + 1}  {title}{' (done)' if page in self._progress.done else ''}")
            entry.setCheckable(True)
            entry.setChecked(index == document.index)
            entry.triggered.connect(partial(document.go, index))
        if not document.in_lesson:
            menu.addSeparator()
            menu.addActions([self._window.commands[name] for name in DECK_COMMANDS])
