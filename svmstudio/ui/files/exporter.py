"""Open the Export dialog, and write or copy its product in the background, where that can be cancelled."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QProgressDialog, QWidget

from svmstudio.core.arrays import Work
from svmstudio.language import tr
from svmstudio.ui.files import origins
from svmstudio.ui.files.export_dialog import ExportDialog
from svmstudio.ui.files.export_options import remembered
from svmstudio.ui.files.exportable import ENTRIES, Options, Source
from svmstudio.ui.files.products import Copyable, Product
from svmstudio.ui.kit.widgets.dialogs import PRODUCT

PATIENCE_MS = 400  # before the progress dialog appears


class Exporter:
    def __init__(self, source: Source, host: QWidget) -> None:
        self._context = source.context
        self.worker, self._previewer = self._context.workers.new(), self._context.workers.new()
        self._source = source
        self._host = host
        self._layers = Options.layers
        self._progress: QProgressDialog | None = None

    def add_commands(self) -> None:
        add, session = self._context.commands.add, self._context.session
        tip = tr("Save or copy a figure, a GIF, a table, a script or a handout")
        add(
            "file",
            "export",
            tr("Export…"),
            self._open,
            keys="Ctrl+E",
            tip=tip,
            icon="export-variant",
            enabled=self._is_idle,
        )
        shortcut = partial(add, None, topic="file")
        copy = partial(self._copy_as_shown, "figure")
        shortcut("copy_picture", tr("Copy picture"), copy, keys="Ctrl+Shift+C", enabled=self._is_idle)
        shortcut(
            "copy_python",
            tr("Copy as Python"),
            partial(self._copy_as_shown, "python"),
            keys="Ctrl+Shift+E",
            enabled=lambda: self._is_idle() and session.scene.solvable,
        )

    def _is_idle(self) -> bool:
        return not self.worker.busy

    def _open(self) -> None:
        dialog = ExportDialog(self._host, self._source, remembered(Options(layers=self._layers)), self._previewer)

        def close() -> None:
            self._layers = dialog.controls.options.layers
            dialog.deleteLater()

        dialog.save_asked.connect(self._save)
        dialog.copy_asked.connect(self._copy)
        dialog.finished.connect(close)
        dialog.open()

    def _copy_as_shown(self, name: str) -> None:
        self._copy(cast(Copyable, ENTRIES[name].make(self._source, Options())))

    def _copy(self, product: Copyable) -> None:
        def put(copied: QImage | str) -> None:
            clipboard = QGuiApplication.clipboard()
            if isinstance(copied, str):
                clipboard.setText(copied)
            else:
                clipboard.setImage(copied)

        self._start(product.copy(), put)

    def _save(self, product: Product, path: Path) -> None:
        if refusal := origins.refusal_to_export(path, self._context.document.files):
            self._context.workers.report(refusal)
        else:
            self._start(product.write(path))

    def _start(self, work: Work[Any], done: Callable[[Any], None] = lambda _: None) -> None:
        def finished(result: Any) -> None:
            self._end()
            done(result)

        self._progress = QProgressDialog(tr("Exporting…"), tr("Cancel"), 0, 0, self._host, minimumDuration=PATIENCE_MS)
        self._progress.setWindowTitle(PRODUCT)
        self._progress.canceled.connect(self._end)
        self._progress.setValue(0)
        self.worker.submit(work, finished, progress=self._advance, failed=self._end)
        self._context.commands.refresh()

    def _advance(self, item: object) -> None:
        if self._progress is not None and isinstance(item, float):
            self._progress.setMaximum(100)
            self._progress.setValue(int(100 * item))

    def _end(self) -> None:
        self.worker.cancel()
        if self._progress is not None:
            self._progress.reset()
            self._progress.deleteLater()
        self._progress = None
        self._context.commands.refresh()
