"""The Help menu: the manual, and every shortcut as the menus have it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser

from svmstudio.formats.resources import RESOURCES
from svmstudio.ui.widgets import card, row

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

MANUAL = RESOURCES / "manual"
PAGES = {
    "window": "Using the window",
    "inspector": "Inside SMO",
    "intuition": "Outliers and kernels",
    "lessons": "Lessons and Present",
    "mathematics": "The mathematics",
    "data-files": "Data files",
    "documents": "Documents",
    "exports": "Exports",
    "command-line": "Command line",
    "api": "Python API",
    "changelog": "Changelog",
    "performance": "Performance",
    "architecture": "Architecture",
}


class Manual(QDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.setWindowTitle("SVM Studio manual")
        self._commands = window.commands
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.setFixedWidth(180)
        self.contents.setSpacing(3)
        self.contents.addItems([*PAGES.values(), "All shortcuts"])
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Page")
        self.setLayout(row(self.contents, card(row(self.page, margin=10)), margin=8))
        self.contents.currentRowChanged.connect(self._show_page)
        self.page.anchorClicked.connect(self._follow)
        self.resize(940, 620)

    def _follow(self, link: QUrl) -> None:
        if (name := link.fileName().removesuffix(".md")) in PAGES:
            self.contents.setCurrentRow(list(PAGES).index(name))

    def _show_page(self, number: int) -> None:
        if number < len(PAGES):
            self.page.setMarkdown((MANUAL / f"{list(PAGES)[number]}.md").read_text("utf-8"))
        else:
            self.page.setMarkdown("# All shortcuts\n\n| Keys | Command |\n|---|---|\n" + "\n".join(self._shortcuts()))
        block = self.page.document().begin()
        while block.isValid():  # Qt's Markdown sets headings tight against the text above
            if block.blockFormat().headingLevel():
                spaced = block.blockFormat()
                spaced.setTopMargin(16)
                spaced.setBottomMargin(6)
                QTextCursor(block).setBlockFormat(spaced)
            block = block.next()

    def _shortcuts(self) -> Iterator[str]:
        for action in self._commands:
            if keys := [key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()]:
                name = "".join(character for character in action.iconText() if character not in "|<>[]`*_\\")
                yield f"| {' or '.join(f'`{key}`' for key in keys)} | {name} |"


def install(window: "Window") -> None:
    def show(page: int) -> None:
        manual = window.findChild(Manual, options=Qt.FindChildOption.FindDirectChildrenOnly) or Manual(window)
        manual.contents.setCurrentRow(page)
        manual.show()
        manual.raise_()

    window.commands.add("manual", "Help", "Manual", partial(show, 0), "F1", icon="help-circle-outline")
    window.commands.add(
        "shortcuts", "Help", "All shortcuts", partial(show, len(PAGES)), "Shift+F1", icon="keyboard-outline"
    )
