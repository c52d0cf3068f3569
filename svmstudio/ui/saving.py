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
from svmstudio.ui import origins, recent
from svmstudio.ui.document import document_of
from svmstudio.ui.worker import Worker

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

DOCUMENTS = f"SVM Studio documents (*{EXTENSION})"
SAVE_QUESTIONS = {  # by whether the work has a file, and whether a lesson has put it aside
    (False, False): "Save your points?",
    (False, True): "Save your points from before the lesson?",
    (True, False): "Save the changes to “{name}”?",
    (True, True): "Save the changes to “{name}” from before the lesson?",
}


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
        self._window = window
        self._document = document_of(window)
        self._worker = Worker(self, must_finish=True)
        self._worker.failed.connect(window.report)

    def save(self, pages: Pages, rename: bool = False) -> bool:
        """Whether it was saved. The window keeps drawing meanwhile, and input waits its turn."""
        path = self._choose_path(pages) if rename or pages.path is None else self._confirm_path(pages, pages.path)
        if path is None:
            return False
        if origins.is_among(path, self._document.own.origin.tables):
            self._window.report(ValueError(f"“{path.name}” is the table that is open. Save under another name."))
            return False
        slides, loop = pages.slides, QEventLoop()

        def written(fingerprint: str) -> None:
            self._document.mark_saved(pages, slides, path, fingerprint)
            recent.remember(path)
            loop.exit(1)

        self._worker.failed.connect(loop.quit)
        self._worker.submit(_write(slides, path), written)
        return loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents) == 1

    def may_discard(self) -> bool:
        """Whether the user's own document may go: it is saved, or they have given it up."""
        if self._worker.busy:
            return False
        if self._window.scripted or not self._document.dirty:
            return True
        path = self._document.own.path
        question = SAVE_QUESTIONS[path is not None, self._document.in_lesson].format(name=path and path.name)
        answer = ask(self._window, question, "&Save", "&Don't save", "Cancel")
        return answer is False or (answer is True and self.save(self._document.own))

    def _confirm_path(self, pages: Pages, path: Path) -> Path | None:
        if not origins.changed_on_disk(pages.origin):
            return path
        question = f"Another window or program has changed “{path.name}”. Overwriting it would lose those changes."
        answer = ask(self._window, question, "Save &as…", "&Overwrite", "Cancel")
        if answer is None:
            return None
        return self._choose_path(pages) if answer else path

    def _choose_path(self, pages: Pages) -> Path | None:
        name = Path(pages.page.slide.scene.source).stem or "Untitled"
        start = pages.path or recent.folder() / f"{name}{EXTENSION}"
        dialog = QFileDialog(self._window, "Save", str(start), DOCUMENTS)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(EXTENSION)
        chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        return chosen


def _write(slides: list[Slide], path: Path) -> Work[str]:
    yield None
    document_file.save(slides, path)
    return origins.fingerprint(path)
