"""The File menu, pasting, and the window's title."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from svmstudio.ui import recent
from svmstudio.ui.document import Document
from svmstudio.ui.export import commands as export
from svmstudio.ui.opening import Opener
from svmstudio.ui.recovery import Recovery
from svmstudio.ui.saving import Saver

if TYPE_CHECKING:
    from svmstudio.ui.window import Window


def install(window: "Window") -> None:
    document = Document(window, window.session)
    saver = Saver(window)
    opener = Opener(window, saver)
    window.close_guards.append(saver.may_discard)
    if not window.scripted:
        recovery = Recovery(window, document)
        recovery.failed.connect(window.report)
        window.abandoned.connect(recovery.leave_copy)
        window.closed.connect(recovery.drop_copy)

    add, menu = window.commands.add, window.commands.menu("File")
    add("new", "File", "New", opener.new, "Ctrl+N", "Start an empty document", "file-outline")
    add("open", "File", "Open…", opener.browse, "Ctrl+O", "Open a table or a document", "folder-open-outline")
    recent_menu = window.commands.menu("File/Open recent")
    recent_menu.aboutToShow.connect(lambda: recent.fill(recent_menu, opener.open))
    add("paste", "File", "Paste", opener.paste, "Ctrl+V", "Replace the points with copied cells", "content-paste")
    menu.addSeparator()
    add("save", "File", "Save", lambda: saver.save(document.shown), "Ctrl+S", icon="content-save-outline")
    add("save_as", "File", "Save as…", lambda: saver.save(document.shown, rename=True), "Ctrl+Shift+S")
    export.install(window, document)
    menu.addSeparator()
    add("quit", "File", "Quit", window.close if window.scripted else QApplication.closeAllWindows, "Ctrl+Q")

    def show_title() -> None:
        unnamed = "Lesson" if document.in_lesson else window.session.scene.source or "Untitled"
        name = document.path.name if document.path else unnamed
        window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] — SVM Studio")  # Qt's place for the unsaved mark
        window.setWindowModified(not (window.scripted or document.in_lesson) and document.dirty)

    for signal in (document.changed, window.session.scene_changed, window.session.look_changed):
        signal.connect(show_title)
    show_title()
