"""Handing files to the window, and answering its dialogs."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QListView, QPushButton

from svmstudio.ui.files.export_dialog import ExportDialog
from tests.ui.user import LEFT, PLAIN, pause, wait_until


def push(dialog, text):
    (button,) = (each for each in dialog.findChildren(QPushButton) if each.text().replace("&", "") == text)
    QTest.mouseClick(button, LEFT)


def choose_file(dialog, path):
    dialog.findChild(QListView, "listView").clearSelection()
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def arrived(user):
    pause(1)
    wait_until(lambda: not user.window.files.opener.worker.busy)
    return user.settle().scene


def drop(user, path):
    data, handle, where = QMimeData(), user.window.windowHandle(), user.canvas.mapTo(user.window, QPoint(200, 200))
    data.setUrls([QUrl.fromLocalFile(path)])
    entering = QDragEnterEvent(QPointF(where), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
    QApplication.sendEvent(handle, entering)
    QApplication.sendEvent(handle, QDropEvent(QPointF(where), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    return arrived(user)


def open_export(user, entry):
    """Open the Export dialog, and click an entry."""
    user.window.commands["export"].trigger()
    (dialog,) = (each for each in user.window.findChildren(ExportDialog) if each.isVisible())
    place = dialog.list.visualItemRect(dialog.list.item(dialog.names.index(entry)))
    QTest.mouseClick(dialog.list.viewport(), LEFT, pos=place.center())
    return dialog


def save_export(user, dialog, path, wait=True):
    dialog.format.setCurrentIndex(max(dialog.format.findData(path.suffix[1:]), 0))
    QTest.mouseClick(dialog.save, LEFT)
    chooser = dialog.findChild(QFileDialog)
    chooser.reject()
    chooser.fileSelected.emit(str(path))
    pause(0)
    if wait:
        wait_until(user.window.commands["export"].isEnabled)


def export(user, kind, path, wait=True):
    """`kind` is a figure's format, or an entry with or without its format, as in tab_svg."""
    entry = "figure" if kind in ("png", "svg", "pdf") else "run" if kind == "gif" else kind.partition("_")[0]
    save_export(user, open_export(user, entry), path, wait)
