"""The left panel's Result section."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from svmstudio.language import tr
from svmstudio.playground.text.result import freedom_of_b, in_own_units, result_rows, written_out
from svmstudio.ui.kit.widgets import column, label, row
from svmstudio.ui.state.session import Session


class ResultRows(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.heading = label(style="heading")
        self.names = label()
        self.names.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.values = label(style="strong")
        self.values.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.formula = label(wrap=True)
        self.setLayout(column(self.heading, row(self.names, self.values), self.formula, spacing=4))
        session.frame_changed.connect(self._refresh)

    def _refresh(self) -> None:
        model = self.session.frame.model
        rows = result_rows(self.session.frame.scene, model) if model else []
        self.heading.setText("" if model is None else tr("RESULT") if model.converged else tr("RESULT SO FAR"))
        self.names.setText("\n".join(name for name, _ in rows))
        self.values.setText("\n".join(value for _, value in rows))
        lines = (
            [written_out(model), in_own_units(self.session.frame.scene, model), freedom_of_b(model)] if model else []
        )
        self.formula.setText("\n".join(filter(None, lines)))
