"""When a table has several readings, one dialog asks for its encoding or sheet, its columns and its classes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QWidget

from svmstudio.analysis.field import View
from svmstudio.core.arrays import Work
from svmstudio.core.data.labels import MAX_CLASSES
from svmstudio.formats.scenes.open_table import table_scene
from svmstudio.formats.tables.columns.choice import Choice, suggest
from svmstudio.formats.tables.reader import EncodingError
from svmstudio.formats.tables.table import Table
from svmstudio.language import joined, tr, tr_count
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.status import skipped_rows
from svmstudio.ui.canvas.figure import Figure
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.platform.worker import Worker
from svmstudio.ui.kit.widgets import column, label, row
from svmstudio.ui.kit.widgets.column_boxes import ColumnBoxes
from svmstudio.ui.state.context import Context

MOST_LISTED = 1_000  # that a list offers
ALL = 0  # in place of a class's name
BOX_WIDTH = 200


def choose_scene(context: Context, parent: QWidget, table: Table) -> Scene | None:
    dialog = ImportDialog(context, parent, table)
    scene = dialog.scene if dialog.exec() else None
    dialog.worker.stop()
    dialog.deleteLater()
    return scene


class ImportDialog(QDialog):
    def __init__(self, context: Context, parent: QWidget, table: Table) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Open {name}", name=table.source))
        self.table = table
        self._settings = context.session.scene.settings
        self._theme = context.appearance.theme
        self._file = table
        self.scene: Scene | None = None
        self.worker = Worker(self)
        self.worker.errored.connect(self._refuse)

        self.sheet = widgets.combo(
            tr("Sheet"), tr("The sheet to read"), {name: name for name in table.sheets}, lambda _: self._read()
        )
        self.columns = ColumnBoxes(tr("Horizontal axis"), tr("Vertical axis"), tr("Label"))
        self.across, self.up, self.label = self.columns.across, self.columns.up, self.columns.label
        self.columns.changed.connect(self._choose)
        self.encoding = self.columns.encoding
        self.columns.show_encoding(table)
        self.columns.recoded.connect(lambda _: self._read())
        self.positive = widgets.combo(
            tr("Positive class"), tr("The class drawn as blue circles"), {}, lambda _: self._picked()
        )
        self.negative = widgets.combo(
            tr("Negative class"), tr("The class drawn as orange squares"), {}, lambda _: self._picked()
        )
        self._boxes = self.across, self.up, self.label, self.positive, self.negative
        shown = *[self.encoding] * bool(table.encoding), *[self.sheet] * (len(table.sheets) > 1), *self._boxes
        self._fields = {
            box: widgets.holder(column(label(box.accessibleName().upper(), "heading"), box, spacing=3)) for box in shown
        }
        self.standardise = QCheckBox(tr("Standardise"))
        widgets.describe(self.standardise, tr("Standardise"), tr("Give each column mean 0 and spread 1"))
        self.standardise.toggled.connect(self._redo)
        for box in shown:
            box.setFixedWidth(BOX_WIDTH)
        self.columns.setLayout(column(*self._fields.values(), self.standardise, None, spacing=12))
        self.preview = Figure(Picture(frame=Frame(Scene()), layers=frozenset(), theme=self._theme, view=View()))
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.preview.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.setMinimumSize(440, 340)
        self.summary = label("", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.open_button = buttons.button(QDialogButtonBox.StandardButton.Open)

        top = row(self.columns, widgets.card(row(self.preview, margin=4)), spacing=14)
        bottom = row(self.summary, buttons, spacing=14)
        top.setStretch(1, 1)
        bottom.setStretch(0, 1)
        self.setLayout(column(top, bottom, spacing=12, margin=14))
        self.resize(760, 480)
        self._choice: Choice | None = None
        self._is_choosing = False
        self._read()

    def _read(self) -> None:
        self._choice = None
        self.open_button.setEnabled(False)
        for box in self._boxes:
            box.clear()
        self._tell(tr("Reading…"), self._theme.ink, Scene())
        self.worker.submit(self._guess(self.encoding.currentData(), self.sheet.currentIndex()), self._begin)

    def _guess(self, encoding: str, sheet: int) -> Work[tuple[Table, Choice, list[str]]]:
        yield None
        table = file = self._file.read_as(encoding) if self._file.read_as and self._file.encoding else self._file
        if file.sheets:  # by its place, as its name changes with the encoding
            table = replace(list(file.sheets.values())[sheet](), encoding=file.encoding, read_as=file.read_as)
        return (yield from _with_classes(table, lambda: suggest(table)))

    def _choose(self, choose: Callable[[], Choice]) -> None:
        self.open_button.setEnabled(False)
        self._is_choosing = True
        self.worker.submit(_with_classes(self.table, choose), self._begin)

    def _begin(self, found: tuple[Table, Choice, list[str]]) -> None:
        self.table, choice, classes = found
        self._choice = choice
        self._is_choosing = False
        self.columns.show_choice(self.table, choice)
        for box, chosen in ((self.positive, choice.positive), (self.negative, choice.negative)):
            box.clear()
            for name in classes[-MOST_LISTED:]:
                box.addItem(name, name)
            box.addItem(tr("All the others"))
            box.setCurrentIndex(box.count() - 1 if chosen is None else box.findData(chosen))
        if 2 < len(classes) <= MAX_CLASSES:
            self.positive.insertItem(0, tr("All {count} classes", count=len(classes)), ALL)
        if choice.takes_all:
            self.positive.setCurrentIndex(0)
        self.negative.setEnabled(not choice.takes_all)
        for box in (self.up, self.positive, self.negative):
            self._fields[box].setVisible(not choice.is_regression)
        self.worker.submit(self._extract(choice, self.standardise.isChecked()), self._show)

    def _picked(self) -> None:
        """Picking what the other list holds swaps the two."""
        if old := self._choice:
            positive, negative = self.positive.currentData(), self.negative.currentData()
            if positive == ALL:
                positive = negative = None
            elif positive == negative:
                positive, negative = old.negative, old.positive
            self._choose(lambda: replace(old, positive=positive, negative=negative))

    def _redo(self) -> None:
        """Apply the choice again, unless one is on its way, which will see the box as it is now."""
        if (choice := self._choice) and not self._is_choosing:
            self._choose(lambda: choice)

    def _extract(self, choice: Choice, standardised: bool) -> Work[Scene]:
        yield None
        return edits.standardise(table_scene(self.table, choice, self._settings), standardised)

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        positives = int(np.count_nonzero(scene.y > 0))
        text = tr_count(
            "{count} point: {positive:,} positive, {negative:,} negative.",
            "{count} points: {positive:,} positive, {negative:,} negative.",
            len(scene.y),
            positive=positives,
            negative=len(scene.y) - positives,
        )
        if len(scene.classes) > 2:
            text = tr("{count:,} points in {classes} classes.", count=len(scene.y), classes=len(scene.classes))
        if scene.task.has_targets:
            text = tr_count("Regression on {count} point.", "Regression on {count} points.", len(scene.y))
        if scene.skipped_rows:
            text = joined(text, skipped_rows(scene))
        self._tell(text, self._theme.ink, scene)
        self.preview.show_bounds(scene.bounds(scene.needs_own_scales), scene.needs_own_scales)
        self.open_button.setEnabled(True)
        self.open_button.setDefault(True)

    def _refuse(self, error: Exception) -> None:
        text = tr("{cause}, or choose its encoding above", cause=error) if isinstance(error, EncodingError) else error
        self._tell(str(text), self._theme.warning, Scene())

    def _tell(self, text: str, ink: str, scene: Scene) -> None:
        self.summary.setText(text)
        self.summary.setStyleSheet(f"color: {ink}")
        self.preview.show_picture(frame=Frame(scene))


def _with_classes(table: Table, choose: Callable[[], Choice]) -> Work[tuple[Table, Choice, list[str]]]:
    yield None
    choice = choose()
    return table, choice, [] if choice.is_regression else table.classes(choice.label)
