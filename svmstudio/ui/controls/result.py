"""The left panel's Result section."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from svmstudio.language import tr
from svmstudio.playground.text.result import freedom_of_b, in_own_units, result_rows, written_out
from svmstudio.playground.text.vote import machine_name, vote_summary
from svmstudio.ui.controls.confusion import ConfusionMatrix
from svmstudio.ui.kit.widgets import column, label, row
from svmstudio.ui.state.context import Context


class ResultRows(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.session = context.session
        self.heading = label(style="heading")
        self.vote = label(wrap=True)
        self.confusion = ConfusionMatrix(context.appearance)
        self.machine = label(style="strong", wrap=True)
        self.names = label()
        self.names.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.values = label(style="strong")
        self.values.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.formula = label(wrap=True)
        parts = self.vote, self.confusion, self.machine, row(self.names, self.values), self.formula
        self.setLayout(column(self.heading, *parts, spacing=4))
        self.session.frame_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        frame = self.session.frame
        scene, model, vote = frame.scene, frame.model, frame.vote
        rows = result_rows(scene, model) if model else []
        self.heading.setText("" if model is None else tr("RESULT") if model.converged else tr("RESULT SO FAR"))
        self.confusion.show_vote(vote)
        self.vote.setVisible(vote is not None)
        self.machine.setVisible(vote is not None and model is not None)
        if vote is not None and scene.part is not None:
            self.vote.setText(vote_summary(vote))
            self.machine.setText(machine_name(scene.whole, scene.part.machine))
        self.names.setText("\n".join(name for name, _ in rows))
        self.values.setText("\n".join(value for _, value in rows))
        lines = [written_out(model), in_own_units(scene, model), freedom_of_b(model)] if model else []
        self.formula.setText("\n".join(filter(None, lines)))
