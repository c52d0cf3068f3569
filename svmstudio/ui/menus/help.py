"""The Help menu offers the manual, and lists every shortcut under its menu's name."""

import re
from collections.abc import Iterator
from functools import cache, partial
lazy from importlib.metadata import version

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QMessageBox, QTextBrowser, QWidget

from svmstudio.formats.resources import RESOURCES
from svmstudio.language import current_language, marked, tr
from svmstudio.ui.kit.widgets import card, row
from svmstudio.ui.kit.widgets.dialogs import PRODUCT
from svmstudio.ui.state.commands import MENUS, Commands
from svmstudio.ui.state.context import Context

MANUAL = RESOURCES / "manual"
PAGES = frozendict(
    {
        "window": marked("Place points and solve"),
        "lessons": marked("Learn and teach"),
        "glossary": marked("Learn the terms and formulas"),
        "inspector": marked("Follow SMO's steps"),
        "outliers": marked("Question the answer"),
        "intuition": marked("Choose C and a kernel"),
        "beyond-two": marked("Go beyond two classes"),
        "regression": marked("Fit a curve"),
        "columns": marked("Use all the columns"),
        "data-files": marked("Bring your own data"),
        "documents": marked("Save and reopen"),
        "exports": marked("Export and hand out"),
        "command-line": marked("Use the command line"),
        "api": marked("Call it from Python"),
        "installing": marked("Install it"),
        "mathematics": marked("Check the mathematics"),
        "changelog": marked("Upgrade"),
        "performance": marked("See how fast it is"),
        "architecture": marked("Work on the code"),
    }
)


PICTURE_WIDTH = 640  # pixels, which fit the dialog as it opens


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Scale a picture here, since Qt would do it roughly."""
        image, ratio = QImage(MANUAL / QUrl(name).path()), self.devicePixelRatioF()
        image = image.scaledToWidth(round(PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image


class Manual(QDialog):
    def __init__(self, parent: QWidget, commands: Commands) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("SVM Studio manual"))
        self._commands = commands
        self.contents = QListWidget()
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.setSpacing(3)
        self.contents.addItems([*map(tr, PAGES.values()), tr("All shortcuts")])
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 30)
        self.page = _Page(openLinks=False)
        self.page.setAccessibleName(tr("Page"))
        self.setLayout(row(self.contents, card(row(self.page, margin=10)), margin=8))
        self.contents.currentRowChanged.connect(self._show_page)
        self.page.anchorClicked.connect(self._follow)
        self.resize(QSize(940, 620).boundedTo(parent.size()))

    def _follow(self, link: QUrl) -> None:
        if (name := link.fileName().removesuffix(".md")) in PAGES:
            self.contents.setCurrentRow(list(PAGES).index(name))

    def _show_page(self, number: int) -> None:
        if number < len(PAGES):
            notice = (
                ""
                if current_language() == "en"
                else f"*{tr('The manual is in English. Its glossary has the Chinese terms.')}*\n\n"
            )
            self.page.setMarkdown(notice + (MANUAL / f"{list(PAGES)[number]}.md").read_text("utf-8"))
        else:
            self.page.setMarkdown("\n".join(_shortcuts(self._commands)))
        block = self.page.document().begin()
        while block.isValid():  # Qt's Markdown sets paragraphs tight against each other
            cursor, spaced = QTextCursor(block), block.blockFormat()
            if not (cursor.currentTable() or spaced.nonBreakableLines()):
                spaced.setTopMargin(16 if spaced.headingLevel() else 4 if block.textList() else 8)
                spaced.setBottomMargin(4 if block.textList() else 8)
                cursor.setBlockFormat(spaced)
            block = block.next()
        for table in self.page.document().rootFrame().childFrames():
            framed = table.frameFormat()
            framed.setTopMargin(10)
            table.setFrameFormat(framed)


def _shortcuts(commands: Commands) -> Iterator[str]:
    yield f"# {tr('All shortcuts')}"
    for menu in (name for name in MENUS if "/" not in name):
        title = re.sub(r"\(&.\)|&", "", tr(MENUS[menu]))
        yield f"\n## {title}\n\n| {tr('Keys')} | {tr('Command')} |\n|---|---|"
        for action in (each for each in commands if each.shortcuts() and each.data() == menu):
            keys = [key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()]
            if name := "".join(character for character in action.iconText() if character not in "|<>[]`*_\\"):
                yield f"| {' · '.join(f'`{key}`' for key in keys)} | {name} |"


def _show_about(host: QWidget) -> None:
    box = QMessageBox(host, text=f"{PRODUCT} {version('svmstudio')}", iconPixmap=host.windowIcon().pixmap(64))
    box.setWindowTitle(tr("About SVM Studio"))
    box.setInformativeText(tr("A playground for support vector machines"))
    box.finished.connect(box.deleteLater)
    box.open()


def add_help_menu(context: Context, host: QWidget) -> None:
    manual = cache(lambda: Manual(host, context.commands))  # built when it is first asked for

    def show(page: int) -> None:
        manual().contents.setCurrentRow(page)
        manual().show()
        manual().raise_()

    add = partial(context.commands.add, "help")
    add("manual", tr("Manual"), partial(show, 0), keys="F1 Ctrl+/", icon="help-circle-outline")
    add("shortcuts", tr("All shortcuts"), partial(show, len(PAGES)), keys="Shift+F1 ?", icon="keyboard-outline")
    add("about", tr("About SVM Studio"), partial(_show_about, host))
