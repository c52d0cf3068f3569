"""A question, or a field of an exercise, is answered in a box or with a button for each choice."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QLineEdit, QSizePolicy, QWidget

from svmstudio.formats.documents.schema import MAX_CHOICES
from svmstudio.language import tr
from svmstudio.playground.deck.answers import Verdict
from svmstudio.ui.kit.painting.appearance import TEXT_SIZE
from svmstudio.ui.kit.text.working import formula_font, in_face
from svmstudio.ui.kit.widgets import column, describe, label, menu_text, push_button, restyle, row

MAX_CHOICE = 40  # characters


class Asked(NamedTuple):
    subject: object  # the row is cleared for another one
    judge: Callable[[str], Verdict]  # of the typed text or a choice's check; it may raise ValueError with advice
    choices: tuple[tuple[str, str], ...] = ()
    symbol: str = ""  # the formula before the box
    example: str = ""  # in the empty box
    reveal: Callable[[], None] | None = None
    give_up: Callable[[], None] | None = None


class AnswerRow(QWidget):
    left = Signal()  # the focus needs another place

    def __init__(self) -> None:
        super().__init__()
        self._asked: Asked | None = None
        self.symbol = QLabel(textFormat=Qt.TextFormat.RichText)
        self.box = QLineEdit()
        self.box.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.box.returnPressed.connect(self._check)
        self.check = push_button(tr("Check"), tr("Compare your answer with the scene"), self._check)
        self.choices = [push_button("", tr("Choose this answer"), partial(self._choose, n)) for n in range(MAX_CHOICES)]
        for choice in self.choices:
            choice.setAutoDefault(True)  # so that Enter presses it
        self.verdict = label(wrap=True)
        self.reveal = push_button(tr("Show me"), tr("Show this answer"), self._reveal)
        self.give_up = push_button(tr("Give up"), tr("Show the solution and its working"), self._give_up)
        self._offered = row(*self.choices, spacing=4)
        line = row(self.symbol, self.box, self.check, self._offered, None, self.reveal, self.give_up, spacing=4)
        line.setAlignment(self.reveal, Qt.AlignmentFlag.AlignBottom)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(column(self.verdict, line, spacing=4))  # the card grows upward, so a hint moves no button
        self.hide()

    def ask(self, asked: Asked | None) -> None:
        before, self._asked = self._asked, asked
        if before and asked and before.subject == asked.subject:
            return
        had_focus = self.isAncestorOf(self.window().focusWidget())
        if asked:
            self._lay_out(asked)
        self.setVisible(asked is not None)
        if had_focus:
            self.left.emit()

    def take_focus(self) -> None:
        if first := next((each for each in (self.box, *self.choices) if each.isVisible()), None):
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def _lay_out(self, asked: Asked) -> None:
        self.box.clear()
        self.box.setPlaceholderText(asked.example or tr("Your answer"))
        name = tr("{name}: {value}", name=tr("Your answer"), value=asked.symbol) if asked.symbol else tr("Your answer")
        describe(self.box, name, asked.example or tr("A decimal or a fraction, such as 0.154 or 2/13"))
        face = f"font-family: '{formula_font(TEXT_SIZE).family()}'; font-size: large"
        self.symbol.setText(f'<span style="{face}">{in_face(f"{asked.symbol} =")}</span>')
        self.symbol.setVisible(bool(asked.symbol))
        self._tell(Verdict(False))
        for widget in (self.box, self.check):
            widget.setVisible(not asked.choices)
        self.reveal.setVisible(asked.reveal is not None)
        self.give_up.setVisible(asked.give_up is not None)
        for place, button in enumerate(self.choices):
            text = asked.choices[place][0][:MAX_CHOICE] if place < len(asked.choices) else ""
            button.setText(menu_text(text))
            button.setAccessibleName(text)
            button.setVisible(bool(text))
        self._fit_choices()

    def _fit_choices(self) -> None:
        """Stack them if they do not fit in a row."""
        needed = sum(each.sizeHint().width() + 4 for each in (*self.choices, self.reveal) if not each.isHidden())
        direction = QBoxLayout.Direction
        self._offered.setDirection(direction.LeftToRight if needed <= self.width() else direction.TopToBottom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_choices()

    def _reveal(self) -> None:
        if self._asked and self._asked.reveal:
            self._asked.reveal()

    def _give_up(self) -> None:
        if self._asked and self._asked.give_up:
            self._asked.give_up()

    def _check(self) -> None:
        self.box.selectAll()  # so that the next try takes its place
        self._answer(self.box.text())

    def _choose(self, place: int) -> None:
        assert self._asked is not None
        self._answer(self._asked.choices[place][1])

    def _answer(self, text: str) -> None:
        assert self._asked is not None
        try:
            self._tell(self._asked.judge(text))
        except ValueError as error:
            self._tell(Verdict(False, str(error)))

    def _tell(self, verdict: Verdict) -> None:
        self.verdict.setText(verdict.hint)
        self.verdict.setVisible(bool(verdict.hint or (self._asked and self._asked.give_up)))  # the points hold still
        restyle(self.verdict, "" if verdict.right else "warning")
