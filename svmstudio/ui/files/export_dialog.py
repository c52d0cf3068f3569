"""The Export dialog has what can be exported on the left, its preview in the middle and its options on the right."""

from pathlib import Path

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QProgressBar, QWidget

from svmstudio.language import tr
from svmstudio.playground.scenes.sweeps import SWEEPS, usual_range
from svmstudio.ui.files import recent
from svmstudio.ui.files.export_options import OptionControls, titled
from svmstudio.ui.files.exportable import ENTRIES, Options, Source
from svmstudio.ui.files.preview import PreviewPane
from svmstudio.ui.files.products import Copyable, Preview, Product
from svmstudio.ui.kit.platform.storage import preferences
from svmstudio.ui.kit.platform.worker import Worker
from svmstudio.ui.kit.widgets import column, combo, holder, label, push_button, row
from svmstudio.ui.kit.widgets.dialogs import ask_where, button_box

SIZE, LIST_WIDTH, OPTIONS_WIDTH = QSize(980, 560), 176, 256
PAUSE_MS = 120  # after a change, before the preview is made again


class ExportDialog(QDialog):
    """It hands over a product, to be saved under a path or copied, and closes."""

    save_asked, copy_asked = Signal(object, object), Signal(object)

    def __init__(self, parent: QWidget, source: Source, options: Options, previewer: Worker) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export"))
        self._source, self._previewer = source, previewer
        self._is_behind = False  # the run has moved on since the preview was begun
        self._due = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self.names = [name for name, entry in ENTRIES.items() if entry.is_offered(source.context.session.scene)]
        self.list = QListWidget()
        self.list.setAccessibleName(tr("What to export"))
        for name in self.names:
            item = QListWidgetItem(ENTRIES[name].title(), self.list)
            item.setSizeHint(QSize(0, 30))
        self.preview, self.controls = PreviewPane(), OptionControls(source.context, options)
        self.format = combo(tr("Format"), tr("The kind of file"), {}, self._choose_format)
        self._format_part, self._about = titled(tr("Format"), self.format), label(wrap=True)
        self.note, self._progress = label(style="note"), QProgressBar(textVisible=False)
        self._progress.setAccessibleName(tr("Preview"))
        self.copy = push_button(tr("Copy"), tr("Put it on the clipboard"), self._copy)
        self.save = push_button(tr("Save as…"), tr("Choose the file, and write it"), self._ask_where)
        self._lay_out()
        self._connect()
        last = preferences().value("export/entry", "", str)
        self.list.setCurrentRow(self.names.index(last) if last in self.names else 0)
        self.list.setFocus()

    def _lay_out(self) -> None:
        options = holder(column(self._about, self._format_part, self.controls, None, spacing=10))
        self.list.setFixedWidth(LIST_WIDTH)
        options.setFixedWidth(OPTIONS_WIDTH)
        self._progress.setFixedSize(LIST_WIDTH, 6)
        buttons = row(self._progress, self.note, None, self.copy, button_box(self, self.save))
        self.setLayout(column(row(self.list, self.preview, options, spacing=12), buttons, spacing=12, margin=12))
        self.resize(SIZE.boundedTo(self.screen().availableSize()))

    def _connect(self) -> None:
        self._due.timeout.connect(self._refresh)
        self.list.currentRowChanged.connect(self._choose_entry)
        self.controls.changed.connect(self._due.start)
        self.preview.resized.connect(self._due.start)
        self._source.context.session.frame_changed.connect(self._follow_run)
        QShortcut(QKeySequence.StandardKey.Copy, self, self.copy.click)
        self.finished.connect(self._stop)
        self.finished.connect(self.controls.reader.stop)

    @property
    def _name(self) -> str:
        return self.names[self.list.currentRow()]

    def _choose_entry(self) -> None:
        entry, settings = ENTRIES[self._name], preferences()
        settings.setValue("export/entry", self._name)
        self._about.setText(tr(entry.about))
        self.format.clear()
        for suffix in entry.formats:
            self.format.addItem(suffix.upper(), suffix)
        self.format.setCurrentIndex(max(self.format.findData(settings.value(f"export/format/{self._name}")), 0))
        self._format_part.setVisible(len(entry.formats) > 1)
        self.controls.show_only(entry.options)
        if self._name in SWEEPS:
            ends = usual_range(self._source.context.session.scene, self._name)
            for box, end in zip(self.controls.ends, ends, strict=True):
                box.setText(f"{end:g}")
        self.preview.tell("")
        self._refresh()

    def _choose_format(self, suffix: str) -> None:
        preferences().setValue(f"export/format/{self._name}", suffix)

    def _follow_run(self) -> None:
        """A GIF solves for itself, and would never be ready if each update began it again."""
        if "gif" in ENTRIES[self._name].formats and self.save.isEnabled():
            return
        self._is_behind = self._previewer.busy
        if not (self._is_behind or self._due.isActive()):
            self._due.start()

    def _product(self) -> Product | None:
        """Return what the present choices make, or show why they make nothing."""
        self._stop()
        product = None
        try:
            product = ENTRIES[self._name].make(self._source, self.controls.options)
        except ValueError as error:
            self.preview.tell(str(error))
            self.note.clear()
        self.save.setEnabled(product is not None)
        self.copy.setVisible(isinstance(product, Copyable))
        return product

    def _refresh(self) -> None:
        if product := self._product():
            work = product.preview(self.preview.room, self.devicePixelRatioF())
            self._previewer.submit(work, self._show, progress=self._advance, failed=self._stop)

    def _advance(self, share: object) -> None:
        if isinstance(share, float):
            self.note.clear()
            self._progress.setValue(int(100 * share))
            self._progress.show()

    def _show(self, preview: Preview) -> None:
        self._progress.hide()
        self.preview.display(preview)
        self.note.setText(preview.note)
        if self._is_behind:
            self._follow_run()

    def _stop(self) -> None:
        self._due.stop()
        self._previewer.cancel()
        self._progress.hide()

    def _copy(self) -> None:
        if isinstance(product := self._product(), Copyable):
            self.copy_asked.emit(product)
            self.accept()
        else:
            self._refresh()

    def _ask_where(self) -> None:
        suffix = self.format.currentData()
        ask_where(self, recent.folder() / f"svm-{ENTRIES[self._name].stem}.{suffix}", suffix.upper(), self._save_to)

    def _save_to(self, path: Path) -> None:
        if product := self._product():
            self.save_asked.emit(product, path)
            self.accept()
