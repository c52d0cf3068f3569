"""Edit a scene's words in fields. The document takes each keystroke, so there is nothing to apply."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from svmstudio.language import marked, tr
from svmstudio.ui.deck.question_fields import ANY_LENGTH, QuestionFields
from svmstudio.ui.kit.widgets import column, describe, holder, label, push_button, row
from svmstudio.ui.state.context import Context

MARKUP = marked(
    "**bold**, *italic*, `code`, lists, $LaTeX$ or $$LaTeX$$, and live numbers such as {margin}, {support} or {alpha 2}"
)


class CaptionEditor(QWidget):
    finished = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(visible=False)
        self._document = document = context.document
        self.title = QLineEdit(placeholderText=tr("Title"), maxLength=ANY_LENGTH)
        self.caption = QPlainTextEdit(placeholderText=tr("Caption"), tabChangesFocus=True)
        self.caption.setMaximumHeight(96)
        self.task = QLineEdit(placeholderText=tr("One thing to try"), maxLength=ANY_LENGTH)
        self.presents_tab = QCheckBox(tr("Present the tab"))
        done = push_button(tr("Done"), tr("Show the caption (Esc)"), self.finished.emit)
        describe(self.title, tr("Title"), tr("The scene's title"))
        describe(self.caption, tr("Caption"), tr("A few sentences, with {markup}", markup=tr(MARKUP)))
        describe(self.task, tr("Task"), tr("One thing to try in this scene"))
        describe(self.presents_tab, tr("Present the tab"), tr("In Present, show the inspector with this scene"))
        hint = label(tr(MARKUP), "note", wrap=True)
        self._words = holder(column(self.title, self.caption, hint, spacing=4))
        self.question = QuestionFields(context)
        tip = tr("Turn between the caption and a question with its answer")
        self.turn = push_button(tr("Question…"), tip, lambda: self._turn_to(self.question.isHidden()))
        buttons = row(self.presents_tab, None, self.turn, done)
        self.setLayout(column(self._words, self.question, self.task, buttons, spacing=4))
        self.presents_tab.clicked.connect(document.present_tab)
        self._loading = False
        for field in (self.title, self.caption, self.task):
            field.textChanged.connect(self._write)
        self.title.returnPressed.connect(self.caption.setFocus)
        self.task.returnPressed.connect(self.finished)
        document.changed.connect(self._load)

    def _turn_to(self, question: bool) -> None:
        """The card has room for the caption's fields or the question's."""
        (self._words if question else self.question).hide()
        (self.question if question else self._words).show()
        self.turn.setText(text := tr("Caption…") if question else tr("Question…"))
        self.turn.setAccessibleName(text)
        self._load()
        (self.question.value if question else self.title).setFocus()

    def _typed(self) -> tuple[str, str, str]:
        return self.title.text(), self.caption.toPlainText(), self.task.text()

    def _load(self) -> None:
        slide = self._document.current
        self.presents_tab.setChecked(slide.presents_tab)
        self.turn.setVisible(not (slide.exercise and self.question.isHidden()))
        if self.question.isVisibleTo(self):
            self.question.load()
        if not self.isHidden() and (slide.title, slide.caption, slide.task) != self._typed():
            self._loading = True
            self.title.setText(slide.title)
            self.caption.setPlainText(slide.caption)
            self.task.setText(slide.task)
            self._loading = False

    def _write(self) -> None:
        if not self._loading:
            self._document.describe_scene(*self._typed())

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._turn_to(False)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # before it can deselect, or leave Present
            if event.type() == QEvent.Type.KeyPress:
                self.finished.emit()
            return True
        return super().event(event)
