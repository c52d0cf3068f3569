"""These fields set a scene's question: its answer or its choices, and the working that is shown afterwards."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from svmstudio.formats.documents.schema import MAX_CHOICES
from svmstudio.language import tr
from svmstudio.playground.deck.answers import fault_of, plain_number
from svmstudio.playground.deck.captions import fill, live_value
from svmstudio.playground.scenes.slide import Question
from svmstudio.ui.deck.answer_row import MAX_CHOICE
from svmstudio.ui.kit.widgets import column, describe, label, restyle, row
from svmstudio.ui.state.context import Context

ANY_LENGTH = 2**31 - 1  # or Qt cuts a long text, and the next keystroke writes the cut one back
ACROSS = 3  # choices in a row
RIGHT = "true"  # the check of a choice that is marked


class QuestionFields(QWidget):
    edited = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(visible=False)
        self._document, self._conductor = context.document, context.session.conductor
        self._checks = [""] * MAX_CHOICES  # one from a file may depend on the scene, and stays until its box is clicked
        self._loading = False
        self.value = QLineEdit(placeholderText=tr("The answer: 2/13, margin, alpha 2…"), maxLength=ANY_LENGTH)
        describe(self.value, tr("The answer"), tr("A number, or the name of a live value, which follows the scene"))
        self.message = label(wrap=True)
        self.choices = [QLineEdit(maxLength=ANY_LENGTH) for _ in range(MAX_CHOICES)]
        self.marks = [QCheckBox() for _ in range(MAX_CHOICES)]
        self.working = QPlainTextEdit(placeholderText=tr("The working, shown afterwards"), tabChangesFocus=True)
        describe(self.working, tr("The working"), tr("The working, shown afterwards"))
        self.working.setFixedHeight(32)
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for place, (mark, box) in enumerate(zip(self.marks, self.choices, strict=True)):
            box.setPlaceholderText(name := tr("Choice {number}", number=place + 1))
            describe(box, name, tr("Choices take the place of a number. Mark the right one."))
            mark.clicked.connect(partial(self._mark, place))
            describe(mark, tr("Choice {number} is right", number=place + 1), tr("Mark this as the right choice"))
            grid.addLayout(row(mark, box, spacing=0), *divmod(place, ACROSS))
        self.setLayout(column(top := row(self.value, self.message), grid, self.working, spacing=4))
        for place, share in enumerate((1, 2)):
            top.setStretch(place, share)
        for box in (self.value, *self.choices):
            box.textChanged.connect(self._write)
        self.working.textChanged.connect(self._write)
        context.session.frame_changed.connect(self._advise)

    def _typed(self) -> Question | None:
        value = " ".join(self.value.text().strip(" {}").split())
        choices = tuple(each for each in zip(map(QLineEdit.text, self.choices), self._checks, strict=True) if each[0])
        question = Question(value, choices, self.working.toPlainText())
        return None if question == Question() else question

    def load(self) -> None:
        if (question := self._document.current.question) != self._typed():
            question, self._loading = question or Question(), True
            self.value.setText(question.value)
            self.working.setPlainText(question.working)
            for place, box in enumerate(self.choices):
                text, self._checks[place] = question.choices[place] if place < len(question.choices) else ("", "")
                box.setText(text)
                self.marks[place].setChecked(self._checks[place] == RIGHT)
            self._loading = False
        self._advise()

    def _mark(self, place: int, *_: object) -> None:
        self._checks[place] = RIGHT * self.marks[place].isChecked()
        self._write()

    def _write(self) -> None:
        if not self._loading:
            self._document.set_question(self._typed())
            self.edited.emit()

    def _advise(self) -> None:
        if self.isHidden():
            return
        question = self._typed()
        if fault := question and self._fault(question):
            text = fault
        elif question and question.value and plain_number(question.value) is None:
            text = tr("That is now {value}.", value=fill(f"{{{question.value}}}", self._conductor.frame))
        else:
            text = "" if question else tr("Give a number, or some choices. The task below asks for it.")
        self.message.setText(text)
        restyle(self.message, "warning" if fault else "note")

    def _fault(self, question: Question) -> str:
        if not (question.choices or question.value):
            return tr("Give a number, or some choices. The task below asks for it.")
        if not question.choices:
            return fault_of(question.value, partial(live_value, frame=self._conductor.frame))
        if question.value:
            return tr("The choices are asked, and this number is not.")
        if not any(check for _, check in question.choices):
            return tr("Mark the right choice.")
        if any(text.count("$") > 1 and "\\" in text for text, _ in question.choices):
            return tr("A choice is plain text: type α, not its LaTeX.")
        is_cut = any(len(text) > MAX_CHOICE for text, _ in question.choices)
        return tr("A choice shows only its first {most} characters.", most=MAX_CHOICE) * is_cut
