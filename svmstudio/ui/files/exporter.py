"""File > Export and the two Copy commands run in the background and can be cancelled."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressDialog, QWidget

from svmstudio.core.arrays import Work
from svmstudio.formats.exports.figure_size import read_centimetres
from svmstudio.formats.exports.python_script import as_python
from svmstudio.formats.exports.spreadsheet import points_csv, trace_csv
from svmstudio.formats.files import write_text
from svmstudio.language import tr
from svmstudio.playground.text.typed_numbers import in_plain_characters
from svmstudio.ui.canvas.canvas import Canvas
from svmstudio.ui.files import origins, recent
from svmstudio.ui.files.devices import image_of
from svmstudio.ui.files.handout import write_handout
from svmstudio.ui.files.pictures import SCREEN_SCALE, size_in_pixels, write_picture
from svmstudio.ui.files.snapshot import Snapshot
from svmstudio.ui.kit.painting.drawing import drawing_of, posed
from svmstudio.ui.kit.widgets.dialogs import PRODUCT, ask_in_place, file_dialog
from svmstudio.ui.state.context import Context

CSV_ENCODING = "utf-8-sig"  # the byte order mark makes Excel read it as UTF-8
PATIENCE_MS = 400  # before the progress dialog appears
type Writer = Callable[[Path], Work[None]]


class Exporter:
    def __init__(self, context: Context, host: QWidget, canvas: Canvas, tab: Callable[[], QWidget | None]) -> None:
        """`tab` gives the one on show, or its chart if it has several."""
        self.worker = context.workers.new()
        self._context = context
        self._conductor = context.session.conductor  # whose frame holds the solution even while it is hidden
        self._host = host
        self._canvas = canvas
        self._tab = tab
        self._centimetres: tuple[float, float] | None = None
        self._answers = False
        self._progress: QProgressDialog | None = None

    def add_commands(self) -> None:
        commands, session, clipboard = self._context.commands, self._context.session, QGuiApplication.clipboard()
        for name, text, file_name, write, keys in (
            ("png", tr("Picture as PNG…"), "svm-picture.png", self._picture, "Ctrl+E"),
            ("svg", tr("Picture as SVG…"), "svm-picture.svg", self._picture, ""),
            ("pdf", tr("Picture as PDF…"), "svm-picture.pdf", self._picture, ""),
            ("gif", tr("Run as GIF…"), "svm-run.gif", self._picture, ""),
            ("points", tr("Points as CSV…"), "svm-points.csv", self._points, ""),
            ("trace", tr("Every update as CSV…"), "svm-trace.csv", self._trace, ""),
        ):
            ask_where = partial(self._ask_where, file_name, write)
            commands.add("file/export", f"export_{name}", text, ask_where, keys=keys, enabled=self._is_idle)
        self._add_options_and_more()
        commands.add(
            "file",
            "copy_picture",
            tr("Copy picture"),
            lambda: self._start(image_of(self._snapshot(), SCREEN_SCALE), clipboard.setImage),
            keys="Ctrl+Shift+C",
            enabled=self._is_idle,
        )
        commands.add(
            "file",
            "copy_python",
            tr("Copy as Python"),
            lambda: clipboard.setText(as_python(session.scene)),
            keys="Ctrl+Shift+E",
            tip=tr("A script that reproduces this scene with scikit-learn"),
            enabled=lambda: session.scene.solvable,
        )

    def _add_options_and_more(self) -> None:
        commands, session = self._context.commands, self._context.session
        add = partial(commands.add, "file/export")

        def toggle_answers() -> None:
            self._answers = not self._answers

        add(
            "figure_size",
            tr("Picture's size in centimetres…"),
            self._ask_size,
            checked=lambda: self._centimetres is not None,
        )
        commands.separate("file/export")
        for kind in ("png", "svg", "pdf"):
            ask_where = partial(self._ask_where, f"svm-tab.{kind}", self._tab_picture)
            text = tr("The tab or its chart as {kind}…", kind=kind.upper())
            add(
                f"export_tab_{kind}", text, ask_where, enabled=lambda: self._is_idle() and session.arrangement.inspector
            )
        commands.separate("file/export")
        for kind in ("pdf", "html"):
            ask_where = partial(self._ask_where, f"svm-handout.{kind}", self._handout)
            add(f"export_handout_{kind}", tr("Handout as {kind}…", kind=kind.upper()), ask_where, enabled=self._is_idle)
        add("handout_answers", tr("Answers in handouts"), toggle_answers, checked=lambda: self._answers)

    def _is_idle(self) -> bool:
        return not self.worker.busy

    def _picture(self, path: Path) -> Work[None]:
        return write_picture(self._snapshot(), path, self._centimetres)

    def _snapshot(self) -> Snapshot:
        session, picture = self._context.session, self._canvas.picture
        if self._centimetres is None:
            snapshot = Snapshot.of(self._canvas)
        else:
            size, bounds = size_in_pixels(self._centimetres), session.framing or picture.view.bounds
            snapshot = Snapshot.at_size(picture, size, bounds, bool(session.look.own_scales))
        return replace(snapshot, picture=replace(snapshot.picture, guesses=session.snapshot().look.all_guesses))

    def _tab_picture(self, path: Path) -> Work[None]:
        if (tab := self._tab()) is None:
            raise ValueError(tr("There is no tab to export: open the inspector."))
        with posed(tab, tab.size()):
            return write_picture(drawing_of(tab), path)

    def _handout(self, path: Path) -> Work[None]:
        return write_handout(self._context.document.shown.lasting, path, self._answers)

    def _ask_size(self) -> None:
        def take(text: str) -> None:
            self._centimetres = read_centimetres(in_plain_characters(text)) if text.strip() else None
            self._context.commands.refresh()

        now = "{:g} x {:g}".format(*self._centimetres) if self._centimetres else ""
        where = self._canvas.mapToGlobal(self._canvas.rect().center())
        ask_in_place(self._canvas, where, tr("12 x 9, or empty as on screen"), now, take)

    def _points(self, path: Path) -> Work[None]:
        frame = self._conductor.frame
        return write_text(
            path, points_csv(frame.scene, frame.model, frame.vote.predicted if frame.vote else None), CSV_ENCODING
        )

    def _trace(self, path: Path) -> Work[None]:
        if (run := self._conductor.frame.run) is None:
            raise ValueError(tr("There is no run to export: it needs points of both classes."))
        return write_text(path, trace_csv(run.trace, run.scene), CSV_ENCODING)

    def _ask_where(self, file_name: str, write: Writer) -> None:
        suffix = file_name.rpartition(".")[2]
        dialog = file_dialog(self._host, tr("Export"), recent.folder(), f"{suffix.upper()} (*.{suffix})", suffix)
        dialog.selectFile(file_name)
        dialog.fileSelected.connect(lambda name: self._export(write, Path(name)))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _export(self, write: Writer, path: Path) -> None:
        if origins.is_among(path, self._context.document.files):
            refusal = tr("“{name}” is open in this window. Export under another name.", name=path.name)
            self._context.workers.report(ValueError(refusal))
        else:
            self._start(write(path))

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
