"""The card under the canvas shows the scene's title, caption and task, and leads to the other scenes."""

from functools import lru_cache, partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QMenu, QSizePolicy, QToolButton

from svmstudio.language import joined, marked, tr
from svmstudio.playground.deck.captions import MAX_MARKUP, fill
from svmstudio.playground.deck.results import answer_to
from svmstudio.playground.practice import sheet
from svmstudio.playground.practice.exercises import KINDS, exercise
from svmstudio.playground.practice.fields import fields
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.deck.answer_row import AnswerRow
from svmstudio.ui.deck.editor import CaptionEditor
from svmstudio.ui.deck.lessons import Lessons
from svmstudio.ui.deck.progress import Progress
from svmstudio.ui.kit.painting.appearance import TEXT_SIZE
from svmstudio.ui.kit.painting.zoom import set_zoom
from svmstudio.ui.kit.text.prose import FittedProse, height_of
from svmstudio.ui.kit.widgets import button, column, combo, describe, holder, menu_text, row
from svmstudio.ui.state.context import Context

ROOMY, ROOMY_EXERCISE = 365, 570  # pixels, below which the buttons do without their words and the lesson's number
CAPTION_LINES, PRESENTED_LINES = 18, 60  # past which a caption scrolls
SIDES = 24  # pixels of the card's width that its words cannot use
MAX_SHOWN = 50_000  # characters; laying out more would hold up the window
MAX_MENU_TITLE = 60
DECK_COMMANDS = ("add_scene", "scene_earlier", "scene_later", "delete_scene", "restore_scene")


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_SHOWN else f"{text[:MAX_SHOWN]}…"


def _caption_of(slide: Slide) -> str:
    """An exercise is stated in today's language and numbers, after any words of the lecturer's."""
    if slide.exercise is None:
        return slide.caption
    return "\n\n".join(filter(None, [slide.caption, slide.task, sheet.caption(exercise(*slide.exercise))]))


def _longest_task(slide: Slide) -> str:
    if slide.exercise:
        return f"…\n{sheet.answers(fields(exercise(*slide.exercise)))}"
    return max(slide.task, slide.question.working, key=len) if slide.question else slide.task


def _title_size(pixels: int) -> int:
    return round(1.15 * pixels)


class CaptionBar(QFrame):
    reshaped = Signal()  # it may have gained or lost its words

    def __init__(self, context: Context, canvas: Canvas, lessons: Lessons, progress: Progress) -> None:
        super().__init__()
        self.setObjectName("card")
        self.hide()
        self._context = context
        self._document = context.document
        self._canvas = canvas
        self._lessons = lessons
        self._progress = progress
        self._pixels = TEXT_SIZE
        self._arranged: object = None
        self._height_of = lru_cache(maxsize=64)(height_of)
        self._is_roomy = True
        self._caption = ""
        self.title, self.caption, self.task = (
            FittedProse(context.appearance, lines) for lines in (3, CAPTION_LINES, 9)
        )
        self.title.setAccessibleName(tr("Scene title"))
        self.caption.setAccessibleName(tr("Scene caption"))
        self.task.setAccessibleName(tr("Scene task"))
        self.editor = CaptionEditor(context)
        self.editor.question.edited.connect(progress.ask_again)
        self.tick = QLabel(alignment=Qt.AlignmentFlag.AlignTop, margin=2)
        self.tick.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._task_row = holder(row(self.tick, self.task, spacing=3))
        self.answer = AnswerRow()
        self.answer.left.connect(self._lead_focus)
        self.answer.box.textEdited.connect(progress.exercises.ring_typed)
        progress.exercises.picked.connect(self.answer.box.setText)
        canvas.tool_changed.connect(self._lend_keys)
        self._enter = enter = QShortcut(canvas)
        enter.setContext(Qt.ShortcutContext.WidgetShortcut)
        enter.setKeys([QKeySequence("Return"), QKeySequence("Enter")])
        enter.setEnabled(False)
        enter.activated.connect(self.answer.take_focus)
        self._document.page_begun.connect(lambda: self.answer.ask(None))
        self._asking = holder(column(self._task_row, self.answer, None, spacing=4))
        self._words = holder(column(self.caption, self._asking, spacing=4))
        self._buttons = holder(self._controls())
        # The card grows upward and a tab takes its right side, so only at the bottom left does Next hold still.
        self.setLayout(whole := column(self.title, self._words, self.editor, None, self._buttons, spacing=4))
        whole.setStretch(3, 1)
        whole.setContentsMargins(12, 8, 10, 8)
        self.editor.finished.connect(self.toggle_editor)
        for signal in (self._document.changed, progress.changed, context.appearance.changed):
            signal.connect(self._refresh)
        self._document.changed.connect(self.reshaped)
        progress.exercises.changed.connect(self.reshaped)
        for part in (self.title, self.caption, self.task):
            self._document.page_begun.connect(part.scroll_to_top)
            part.formulas_arrived.connect(lambda: self._height_of.cache_clear())
            part.formulas_arrived.connect(self.reshaped)
        context.session.frame_changed.connect(self._fill)

    def _controls(self) -> QBoxLayout:
        def icon(name: str) -> QToolButton:
            return button(self._context.commands[name], text=False)

        self.place = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        describe(self.place, tr("Scenes"), tr("All the scenes"))
        self.place.setMenu(QMenu(self.place))
        self.place.menu().aboutToShow.connect(self._list_scenes)
        # The holders are greyed, not the commands: a clicker's key must never fall through to a slider.
        self.next = icon("next_scene")
        self._back, self._forward = holder(row(icon("previous_scene"))), holder(row(self.next))
        self._own_only = holder(row(icon("write_caption"), icon("add_scene"), spacing=3))
        self._leave = icon("leave_lesson")
        titles = {kind: tr(title) for kind, title in KINDS.items()}
        self.kind = combo(tr("Kind"), tr("The kind of exercise"), titles, self._lessons.practise)
        self._sheet = button(self._context.commands["exercise_sheet"])
        leading = self._back, self._forward, self.place, self.kind
        return row(*leading, None, self._sheet, icon("reset_scene"), self._own_only, self._leave, spacing=3)

    @property
    def writing(self) -> bool:
        return not self.editor.isHidden()

    @property
    def has_words(self) -> bool:
        return self._document.current.has_words or self.writing

    def _lend_keys(self) -> None:
        """While an exercise waits, digits are meant for its box, and must not act as the canvas's shortcuts."""
        box = self.answer.box
        proxy = box if self._progress.exercises.picker.active and box.isVisibleTo(self) else None
        if proxy is not self._canvas.focusProxy():
            self._canvas.setFocusProxy(proxy)
            if proxy:
                proxy.setFocus()

    def _lead_focus(self) -> None:
        self._lend_keys()
        buttons = (each for each in self.answer.choices if each.isVisible() and self._document.current.exercise)
        next(buttons, self._canvas).setFocus()

    def toggle_editor(self) -> None:
        self.editor.setVisible(not self.writing)
        self._refresh()
        self.reshaped.emit()
        (self.editor.title if self.writing else self._canvas).setFocus()

    def height_needed(self, pixels: int, zoom: float, width: int) -> float:
        """Return the height of the card in that size of type, with the longest task that the scene can show."""
        slide, width = self._document.current, width - SIDES
        height = self._height_of("", _title_size(pixels), width, slide.title[:MAX_MARKUP] or "…")
        if caption := _caption_of(slide)[:MAX_MARKUP]:
            height += self._height_of(caption, pixels, width) + 4
        if task := _longest_task(slide)[:MAX_MARKUP]:
            height += self._height_of(task, pixels, width - 2 * pixels, tr("The working.")) + 4
        rows = 3 if slide.question or slide.exercise else 1  # of buttons, and for a hint
        return height + rows * (TEXT_SIZE * zoom + 17) + 28

    def arrange(self, pixels: int, zoom: float, width: int) -> None:
        """Take this size of type, and this zoom for the buttons."""
        slide = self._document.current
        is_roomy, style = width > zoom * (ROOMY_EXERCISE if slide.exercise else ROOMY), Qt.ToolButtonStyle
        is_presented = self._context.session.arrangement.presenting
        if (arranged := (pixels, zoom, is_roomy, is_presented, width)) == self._arranged:
            return
        self._arranged, self._pixels, self._is_roomy = arranged, pixels, is_roomy
        self.caption.lines = PRESENTED_LINES if is_presented else CAPTION_LINES
        for each in (self.next, self._sheet):
            each.setToolButtonStyle(style.ToolButtonTextBesideIcon if is_roomy else style.ToolButtonIconOnly)
        for part in (self._buttons, self.answer, self.editor):
            set_zoom(part, zoom)
        for part, size in ((self.title, _title_size(pixels)), (self.caption, pixels), (self.task, pixels)):
            part.set_text_size(size)
        self._refresh()

    def _refresh(self) -> None:
        document, lesson, appearance = self._document, self._lessons.number, self._context.appearance
        slide, count = document.current, len(document.slides)
        if document.in_lesson:
            self.editor.hide()
        self.setVisible(bool(count > 1 or slide.title or self.has_words or lesson))
        self._words.setVisible(not self.writing)
        self._caption, practised, asked = _caption_of(slide), self._lessons.practised, self._progress.asked
        self.caption.setVisible(bool(self._caption))
        has_task = bool(slide.task or slide.exercise or self._progress.shows_working)
        self._task_row.setVisible(has_task)
        self._asking.setVisible(has_task or asked is not None)
        self.place.setVisible(not practised)
        onward = tr("Next lesson") if document.index + 1 == count and self._lessons.neighbour(1) else tr("Next scene")
        self._context.commands["next_scene"].setIconText(tr("Next exercise") if practised else onward)
        for control in (self.kind, self._sheet):
            control.setVisible(bool(practised))
        self.kind.setCurrentIndex(self.kind.findData(practised.kind) if practised else 0)
        self._own_only.setVisible(not document.in_lesson and not self._context.session.arrangement.presenting)
        self._leave.setVisible(document.in_lesson)
        self._back.setEnabled(self._lessons.can_turn(-1))
        self._forward.setEnabled(self._lessons.can_turn(1))
        place = (
            marked("Lesson {lesson} · {scene} of {count}")
            if lesson and self._is_roomy
            else marked("{scene} of {count}")
        )
        self.place.setText(tr(place, lesson=lesson, scene=document.index + 1, count=count))
        self.title.set_markup("", lead=_shortened(slide.title) or tr("Scene {scene}", scene=document.index + 1))
        done, theme = self._progress.is_done(document.shown.page), appearance.theme
        self.answer.ask(asked)
        self._enter.setEnabled(asked is not None)
        self._lend_keys()
        mark = ("check-circle", theme.extra) if done else ("hand-pointing-right", theme.accent)
        self.tick.setPixmap(appearance.icon(*mark).pixmap(round(1.3 * self._pixels)))
        self._fill()
        for part in (self.title, self.caption, self.task):
            part.refit()
        self._context.commands.refresh()

    def _fill(self) -> None:
        if self.isHidden() or self.writing:
            return
        page = self._document.shown.page
        lead = tr("Done.") if page in self._progress.done else tr("Try it.")
        session, task = self._context.session, page.slide.task
        shows_working = self._progress.shows_working
        if page.slide.exercise:
            task, lead = self._progress.exercises.task
        elif (question := page.slide.question) and shows_working:
            task, right = question.working, tr("Right.") * (page in self._progress.done)
            if task:
                lead = right or tr("The working.")
            else:
                lead = joined(right, tr("Answer: {answer}.", answer=answer_to(question, session.conductor.frame)))
        for part, text, first in ((self.caption, self._caption, ""), (self.task, task, lead)):
            if len(text) <= MAX_MARKUP:  # the working tells even of a hidden solution
                frame = session.conductor.frame if part is self.task and shows_working else session.frame
                part.set_markup(fill(text, frame), first)
            else:
                part.set_markup(_shortened(text), first, styled=False)

    def _list_scenes(self) -> None:
        menu, document = self.place.menu(), self._document
        menu.clear()
        for index, page in enumerate(document.shown.pages):
            title = menu_text(page.slide.title[:MAX_MENU_TITLE]) or tr("Untitled")
            if self._progress.is_done(page):
                title = tr("{title} (done)", title=title)
            entry = menu.addAction(f"{index + 1}  {title}")
            entry.setCheckable(True)
            entry.setChecked(index == document.index)
            entry.triggered.connect(partial(document.go, index))
        if not document.in_lesson:
            menu.addSeparator()
            menu.addActions([self._context.commands[name] for name in DECK_COMMANDS])
