"""Build the File menu, and keep the window's title up to date."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from svmstudio.language import tr
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.files import recent
from svmstudio.ui.files.exportable import Source
from svmstudio.ui.files.exporter import Exporter
from svmstudio.ui.files.opener import Opener
from svmstudio.ui.files.recovery import Recovery
from svmstudio.ui.files.saver import Saver
from svmstudio.ui.files.second_table import SecondTable
from svmstudio.ui.kit.widgets.dialogs import PRODUCT
from svmstudio.ui.state.context import Context


def _tell_of_present(canvas: Canvas) -> None:
    canvas.hint = tr("The scenes are as they were before Present · File > Open recent has the changes")
    canvas.show_picture()


class Files:
    def __init__(
        self, context: Context, host: QWidget, canvas: Canvas, tab: Callable[[], QWidget | None], scripted: bool
    ) -> None:
        """`host` is the dialogs' parent and takes the drops. If `scripted`, nothing is asked and no copy is kept."""
        self._context = context
        self._host = host
        self._scripted = scripted
        self.saver = Saver(context, host, asks=not scripted)
        self.opener = Opener(context, host, self.saver)
        self.second_table = SecondTable(context, host)
        self.recovery = None if scripted else Recovery(context, host)
        self.exporter = Exporter(Source(context, canvas, tab), host)
        canvas.setAcceptDrops(False)  # so that drops on it reach the host
        self._add_commands()
        for signal in (context.document.changed, context.session.scene_changed, context.session.look_changed):
            signal.connect(self._show_title)
        self._show_title()
        if not scripted:
            context.document.presented.connect(lambda: _tell_of_present(canvas))

    def _add_commands(self) -> None:
        commands, opener = self._context.commands, self.opener
        add = partial(commands.add, "file")
        add("new", tr("New"), opener.new, keys="Ctrl+N", tip=tr("Start an empty document"), icon="file-outline")
        tip = tr("Open a table or a document")
        add("open", tr("Open…"), opener.browse, keys="Ctrl+O", tip=tip, icon="folder-open-outline")
        recent_menu = commands.menu("file/recent")
        recent_menu.aboutToShow.connect(lambda: recent.fill(recent_menu, opener.open))
        tip = tr("Replace the points with copied cells")
        add("paste", tr("Paste"), opener.paste, keys="Ctrl+V", tip=tip, icon="content-paste")
        add(
            "test_file",
            tr("Test points from a file…"),
            self.second_table.browse,
            enabled=lambda: self._context.session.scene.solvable,
        )
        commands.separate("file")
        add("save", tr("Save"), self.saver.save_shown, keys="Ctrl+S", icon="content-save-outline")
        add("save_as", tr("Save as…"), partial(self.saver.save_shown, rename=True), keys="Ctrl+Shift+S")
        self.exporter.add_commands()
        commands.separate("file")
        add("close", tr("Close window"), self._host.close, keys="Ctrl+W")
        add("quit", tr("Quit"), self._host.close if self._scripted else QApplication.closeAllWindows, keys="Ctrl+Q")

    def _show_title(self) -> None:
        document = self._context.document
        unnamed = tr("Lesson") if document.in_lesson else self._context.session.scene.source_title or tr("Untitled")
        name = document.path.name if document.path else unnamed
        self._host.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] — {PRODUCT}")  # Qt's place for the unsaved mark
        self._host.setWindowModified(not (self._scripted or document.in_lesson) and document.dirty)
