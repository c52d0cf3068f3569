"""File > Export, and the two Copy commands. The work runs in the background and can be cancelled."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QProgressDialog

from svmstudio.core.arrays import Work
from svmstudio.formats.files import write_text
from svmstudio.formats.python_script import as_python
from svmstudio.formats.spreadsheet import points_csv, trace_csv
from svmstudio.ui import origins, recent
from svmstudio.ui.document import Document
from svmstudio.ui.export.pictures import Sheet, write_picture

if TYPE_CHECKING:
    from svmstudio.ui.window import Window

CSV_ENCODING = "utf-8-sig"  # the byte order mark makes Excel read it as UTF-8


class Exporter:
    def __init__(self, window: "Window", document: Document) -> None:
        self.window, self.worker = window, window.new_worker()
        self._document = document
        self._progress: QProgressDialog | None = None
        self.worker.failed.connect(self._end)

    def ask(self, kind: str, suffix: str, make: Callable[[Path], Work[None]]) -> None:
        dialog = QFileDialog(self.window, f"Export {kind}", str(recent.folder()), f"{suffix.upper()} (*.{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(f"svm-{kind}.{suffix}")
        dialog.fileSelected.connect(lambda name: self._export(make, Path(name)))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _export(self, make: Callable[[Path], Work[None]], path: Path) -> None:
        if origins.is_among(path, self._document.files):
            self.window.report(ValueError(f"“{path.name}” is open in this window. Export under another name."))
        else:
            self.start(make(path))

    def start(self, work: Work[Any], done: Callable[[Any], None] = lambda _: None) -> None:
        def finished(result: Any) -> None:
            self._end()
            done(result)

        self._progress = QProgressDialog("Exporting…", "Cancel", 0, 0, self.window, minimumDuration=400)
        self._progress.setWindowTitle("SVM Studio")
        self._progress.canceled.connect(self._end)
        self._progress.setValue(0)
        self.worker.submit(work, finished, self._advance)
        self.window.commands.refresh()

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
        self.window.commands.refresh()


def install(window: "Window", document: Document) -> None:
    exporter, session, clipboard = Exporter(window, document), window.session, QGuiApplication.clipboard()

    def idle() -> bool:
        return session.runner.ready and not exporter.worker.busy

    def picture(path: Path) -> Work[None]:
        return write_picture(Sheet.of(window.canvas), path)

    def points(path: Path) -> Work[None]:
        return write_text(path, points_csv(session.frame.scene, session.frame.model), CSV_ENCODING)

    def trace(path: Path) -> Work[None]:
        if session.frame.run is None:
            raise ValueError("There is no run to export: it needs points of both classes.")
        return write_text(path, trace_csv(session.frame.run.trace, session.frame.run.scene), CSV_ENCODING)

    def copy_picture() -> None:
        exporter.start(Sheet.of(window.canvas).image(), clipboard.setImage)

    for name, text, kind, suffix, make, keys in (
        ("png", "Picture as PNG…", "picture", "png", picture, "Ctrl+E"),
        ("svg", "Picture as SVG…", "picture", "svg", picture, ""),
        ("pdf", "Picture as PDF…", "picture", "pdf", picture, ""),
        ("gif", "Run as GIF…", "run", "gif", picture, ""),
        ("points", "Points as CSV…", "points", "csv", points, ""),
        ("trace", "Every update as CSV…", "trace", "csv", trace, ""),
    ):
        window.commands.add(
            f"export_{name}", "File/Export", text, partial(exporter.ask, kind, suffix, make), keys, enabled=idle
        )
    window.commands.add("copy_picture", "File", "Copy picture", copy_picture, "Ctrl+Shift+C", enabled=idle)
    window.commands.add(
        "copy_python",
        "File",
        "Copy as Python",
        lambda: clipboard.setText(as_python(session.scene)),
        "Ctrl+Shift+E",
        "A script that reproduces this scene with scikit-learn",
        enabled=lambda: session.scene.solvable,
    )
