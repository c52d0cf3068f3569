"""The QApplication."""

import os

from PySide6.QtWidgets import QApplication

from svmstudio.ui.appearance import font
from svmstudio.ui.system import check_display
from svmstudio.ui.widgets import Style


def application(offscreen: bool = False) -> QApplication:
    """The running QApplication, or a new one."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        if offscreen:
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        check_display()
        app = QApplication(["svmstudio"])
    if not app.property("svmstudio"):
        app.setProperty("svmstudio", True)
        app.setStyle(Style())
        app.setFont(font())
    return app
