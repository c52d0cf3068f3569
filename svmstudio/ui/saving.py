"""Saving a window's document, and asking before unsaved work is lost."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop, QObject, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from svmstudio.core.arrays import Work
from svmstudio.formats import document_file
from svmstudio.formats.document_file import EXTENSION
from svmstudio.playground.pages import Pages
from svmstudio.playground.slide import Slide
from svmstudio.ui import recent
from svmstudio.ui.document import document_of

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

DOCUMENTS = f"SVM Studio documents (*{EXTENSION})"


def ask(window: QWidget, question: str, accept: str, refuse: str, postpone: str) -> bool | None:
    """True for `accept`, False for `refuse`, and None for `postpone` or Esc."""
    box = QMessageBox(QMessageBox.Icon.Question, "SVM Studio", question, parent=window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowModality(Qt.WindowModality.WindowModal)
    role = QMessageBox.ButtonRole
    yes, no = box.addButton(accept, role.AcceptRole), box.addButton(refuse, role.DestructiveRole)
    box.setEscapeButton(box.addButton(postpone, role.RejectRole))
    box.setDefaultButton(yes)
    box.exec()
    box.deleteLater()
    return True if box.clickedButton() is yes else False if box.clickedButton() is no else None


class Saver(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._document, self._worker = window, document_of(window), window.new_worker()

    def save(self, pages: Pages, rename: bool = False) -> bool:
        """Whether it was saved. The window keeps drawing meanwhile, and input waits its turn."""
        path = self._choose_path(pages) if rename or pages.path is None else pages.path
        if path is None:
            return False
        slides, loop = pages.slides, QEventLoop()
        self._worker.failed.connect(loop.quit)
        self._worker.submit(_write(slides, path), lambda _: loop.exit(1))
        if saved := loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents) == 1:
            self._document.mark_saved(pages, slides, path)
            recent.remember(path)
        return saved

    def may_discard(self) -> bool:
        """Whether the user's own document may go: it is saved, or they have given it up."""
        if self._worker.busy:
            return False
        if self._window.scripted or not self._document.dirty:
            return True
        path = self._document.own.path
        work = f"the changes to “{path.name}”" if path else "your points"
        aside = " from before the lesson" if self._document.in_lesson else ""
        answer = ask(self._window, f"Save {work}{aside}?", "&Save", "&Don't save", "Cancel")
        return answer is False or (answer is True and self.save(self._document.own))

    def _choose_path(self, pages: Pages) -> Path | None:
        name = Path(pages.page.slide.scene.source).stem or "Untitled"
        start = pages.path or recent.folder() / f"{name}{EXTENSION}"
        dialog = QFileDialog(self._window, "Save", str(start), DOCUMENTS)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(EXTENSION)
        chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        return chosen


def _write(slides: list[Slide], path: Path) -> Work[None]:
    yield None
    document_file.save(slides, path)
