"""The left panel's Result section sums up the solution."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from svmstudio.language import tr
from svmstudio.playground.text.fractions import as_fractions
from svmstudio.playground.text.result import (
    freedom_of_b,
    in_own_units,
    result_rows,
    vote_rows,
    weight_rows,
    written_out,
)
from svmstudio.playground.text.vote import machine_name, vote_summary
from svmstudio.ui.controls.confusion import ConfusionMatrix
from svmstudio.ui.kit.widgets import column, label
from svmstudio.ui.kit.widgets.disclosure import Disclosure
from svmstudio.ui.state.context import Context

FEW_WEIGHTS, MOST_WEIGHTS = 5, 64
GAP = 4  # pixels, at least, between a name and its value


class _Lines(QLabel):
    """Show plain text in evenly spaced lines.

    A label's own lines are taller where they have Chinese, so two labels would not align.
    """

    def __init__(self, side: Qt.AlignmentFlag, beside: QLabel | None = None) -> None:
        """Each line gives way to that of `beside`, which lies over this label."""
        super().__init__(alignment=side, textFormat=Qt.TextFormat.PlainText)
        self._beside = beside

    def shown_lines(self) -> list[str]:
        lines = self.text().split("\n")
        if self._beside is None:
            return lines
        taken = map(self._beside.fontMetrics().horizontalAdvance, self._beside.text().split("\n"))
        elided = self.fontMetrics().elidedText
        return [
            elided(line, Qt.TextElideMode.ElideRight, self.width() - width - GAP)
            for line, width in zip(lines, taken, strict=True)
        ]

    def sizeHint(self) -> QSize:
        lines, metrics = self.text().split("\n"), self.fontMetrics()
        return QSize(max(map(metrics.horizontalAdvance, lines)), len(lines) * metrics.lineSpacing() + 2)

    minimumSizeHint = sizeHint

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, is_right = self.fontMetrics(), self.alignment() & Qt.AlignmentFlag.AlignRight
        with QPainter(self) as painter:
            for place, line in enumerate(self.shown_lines()):
                left = self.width() - metrics.horizontalAdvance(line) if is_right else 0
                painter.drawText(left, place * metrics.lineSpacing() + metrics.ascent(), line)


class ResultRows(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.session = context.session
        self.heading = label(style="heading")
        self.more = Disclosure("result", tr("More results"))
        self.vote = label(wrap=True)
        self.confusion = ConfusionMatrix(context.appearance)
        self.machine = label(style="strong", wrap=True)
        self.values = _Lines(Qt.AlignmentFlag.AlignRight)
        self.values.setObjectName("strong")
        self.names = _Lines(Qt.AlignmentFlag.AlignLeft, beside=self.values)
        table = QGridLayout()
        for lines in (self.names, self.values):  # in one cell, as the longest name and value would not fit side by side
            table.addWidget(lines, 0, 0)
        self.formula = label(wrap=True)
        parts = self.vote, self.confusion, self.machine, table, self.formula
        self.setLayout(column(self.more.beside(self.heading), *parts, spacing=4))
        self.more.changed.connect(self._refresh)
        for signal in (self.session.frame_changed, context.appearance.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        frame = self.session.frame
        scene, model, vote = frame.scene, None if frame.is_of_whole else frame.model, frame.vote
        is_open, exact = self.more.isChecked(), as_fractions(frame)
        rows = result_rows(scene, model, not is_open, exact) if model else vote_rows(vote) if vote else []
        if (machine := frame.model) and scene.features and (model or scene.along_f):
            rows += weight_rows(scene, machine, MOST_WEIGHTS if is_open else FEW_WEIGHTS)
        is_final = model.converged if model else vote is not None and vote.finished
        self.heading.setText(tr("RESULT") if is_final else tr("RESULT SO FAR") if rows else "")
        self.more.setVisible(bool(rows))
        self.confusion.show_vote(vote if is_open else None)
        self.vote.setText(vote_summary(vote) if vote else "")
        self.vote.setVisible(vote is not None and (model is not None or not rows))
        self.machine.setText(machine_name(scene.whole, scene.sides) if vote else "")
        self.machine.setVisible(vote is not None and model is not None)
        self.names.setText("\n".join(name for name, _ in rows))
        self.values.setText("\n".join(value for _, value in rows))
        self.names.setAccessibleName("\n".join(tr("{name}: {value}", name=name, value=value) for name, value in rows))
        lines = (
            [written_out(model, exact), in_own_units(scene, model), freedom_of_b(model, exact)]
            if model and is_open
            else []
        )
        self.formula.setText("\n".join(filter(None, lines)))
