"""Small boxes pop up to ask a question, show an error or take a line of text."""

import traceback
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from svmstudio.language import tr
from svmstudio.ui.kit.widgets import push_button, show_tip

PRODUCT = "SVM Studio"


def file_dialog(parent: QWidget, title: str, start: Path, filters: str, saved_as: str = "") -> QFileDialog:
    """Return a dialog for choosing a file that exists, or one to be saved with the suffix `saved_as`."""
    dialog = QFileDialog(parent, title, str(start), filters)
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))  # Qt's catalogue lacks these two
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of type:"))
    dialog.setFileMode(QFileDialog.FileMode.AnyFile if saved_as else QFileDialog.FileMode.ExistingFile)
    if saved_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(saved_as)
    return dialog


def ask_where(parent: QWidget, suggested: Path, kind: str, export: Callable[[Path], object]) -> None:
    """Ask without blocking where to export a file of this kind."""
    suffix = suggested.suffix[1:]
    dialog = file_dialog(parent, tr("Export"), suggested.parent, f"{kind} (*.{suffix})", suffix)
    dialog.selectFile(suggested.name)
    dialog.fileSelected.connect(lambda name: export(Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def chosen_file(dialog: QFileDialog) -> Path | None:
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def ask(parent: QWidget, question: str, accept: str, refuse: str, postpone: str) -> bool | None:
    """Return True for `accept`, False for `refuse`, and None for `postpone` or Esc."""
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
    """Show the error without blocking. A ValueError is a refusal meant for the user; anything else is our fault."""
    box = QMessageBox(QMessageBox.Icon.Warning, PRODUCT, str(error), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    if not isinstance(error, ValueError):
        box.setText(tr("Something went wrong inside SVM Studio. Your points are untouched.\n\n{error!r}", error=error))
        box.setDetailedText("".join(traceback.format_exception(error)))
    box.finished.connect(box.deleteLater)
    box.open()
    return box


def ask_in_place(parent: QWidget, where: QPoint, name: str, text: str, take: Callable[[str], object]) -> None:
    """Show a lone box at a place on the screen. Enter gives its text to `take`, which may refuse with a ValueError."""
    box = QLineEdit(text, parent, placeholderText=name)
    box.setAccessibleName(name)
    box.setWindowFlags(Qt.WindowType.Popup)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def conclude() -> None:
        try:
            take(box.text())
        except ValueError as error:
            show_tip(box, box.rect().bottomLeft(), str(error))
        else:
            box.close()

    box.returnPressed.connect(conclude)
    QShortcut(QKeySequence.StandardKey.Cancel, box, box.close)
    box.setMinimumWidth(box.fontMetrics().horizontalAdvance(name) + 30)
    box.move(where)
    box.show()
    box.selectAll()
    box.setFocus()


def button_box(dialog: QDialog, accept: QPushButton) -> QDialogButtonBox:
    """Return the default button and Cancel, in the order that the system prefers."""
    box, role = QDialogButtonBox(dialog), QDialogButtonBox.ButtonRole
    box.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    box.addButton(accept, role.AcceptRole)
    box.addButton(push_button(tr("Cancel"), tr("Cancel"), dialog.reject), role.RejectRole)
    accept.setDefault(True)
    return box
