"""The two message boxes: a question, and an error."""

import traceback

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from svmstudio.language import tr

PRODUCT = "SVM Studio"


def ask(parent: QWidget, question: str, accept: str, refuse: str, postpone: str) -> bool | None:
    """True for `accept`, False for `refuse`, and None for `postpone` or Esc."""
    box = QMessageBox(QMessageBox.Icon.Question, PRODUCT, question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowModality(Qt.WindowModality.WindowModal)
    role = QMessageBox.ButtonRole
    yes, no = box.addButton(accept, role.AcceptRole), box.addButton(refuse, role.DestructiveRole)
    box.setEscapeButton(box.addButton(postpone, role.RejectRole))
    box.setDefaultButton(yes)
    box.exec()
    box.deleteLater()
    return True if box.clickedButton() is yes else False if box.clickedButton() is no else None


def show_error(parent: QWidget, error: BaseException) -> QMessageBox:
    """Without blocking. A ValueError is a refusal meant for the user; anything else is our fault."""
    box = QMessageBox(QMessageBox.Icon.Warning, PRODUCT, str(error), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    if not isinstance(error, ValueError):
        box.setText(tr("Something went wrong inside SVM Studio. Your points are untouched.\n\n{error!r}", error=error))
        box.setDetailedText("".join(traceback.format_exception(error)))
    box.finished.connect(box.deleteLater)
    box.open()
    return box
