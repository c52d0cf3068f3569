"""The one question about a table with several readings: which sheet, which columns, and which classes."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QWidget

from svmstudio.analysis.field import View, fitted_bounds
from svmstudio.core.arrays import Work
from svmstudio.formats.any_file import table_scene
from svmstudio.formats.tables.choice import Choice, default_classes, suggest
from svmstudio.formats.tables.table import Table
from svmstudio.language import tr, tr_count
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.frame import Frame
from svmstudio.playground.text.status import skipped_rows
from svmstudio.ui.canvas.figure import Figure
from svmstudio.ui.canvas.picture import Picture
from svmstudio.ui.kit import widgets
from svmstudio.ui.kit.widgets import column, label, row
from svmstudio.ui.kit.worker import Worker
from svmstudio.ui.state.context import Context

MAX_CLASSES = 1_000  # that a list offers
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
        self._sheets = table.sheets
        self.scene: Scene | None = None
        self.worker = Worker(self)
        self.worker.errored.connect(self._refuse)

        self.sheet = widgets.combo(
            tr("Sheet"), tr("The sheet to read"), {name: name for name in table.sheets}, self._read
        )
        self.sheet.setFixedWidth(BOX_WIDTH)
        self.across = self._box(tr("Horizontal axis"), tr("The column for the first coordinate"))
        self.up = self._box(tr("Vertical axis"), tr("The column for the second coordinate"))
        self.label = self._box(tr("Label"), tr("The column that holds each row's class"))
        self.positive = self._box(tr("Positive class"), tr("The class drawn as blue circles"))
        self.negative = self._box(tr("Negative class"), tr("The class drawn as orange squares"))
        self._boxes = self.across, self.up, self.label, self.positive, self.negative
        shown = (self.sheet, *self._boxes) if len(table.sheets) > 1 else self._boxes
        fields = [column(label(box.accessibleName().upper(), "heading"), box, spacing=3) for box in shown]
        self.standardise = QCheckBox(tr("Standardise"))
        widgets.describe(self.standardise, tr("Standardise"), tr("Give each column mean 0 and spread 1"))
        self.standardise.toggled.connect(self._update)
        advice = tr("The canvas has one scale for both axes, so standardise columns that have different units.")
        fields.append(column(self.standardise, label(advice, "note", wrap=True), spacing=3))

        self.preview = Figure(Picture(frame=Frame(Scene()), layers=frozenset(), theme=self._theme, view=View()))
        self.preview.getViewBox().setAspectLocked(False)  # or columns in different units would show as a sliver
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.preview.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.setMinimumSize(440, 340)
        self.summary = label("", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.open_button = buttons.button(QDialogButtonBox.StandardButton.Open)

        top = row(column(*fields, None, spacing=12), widgets.card(row(self.preview, margin=4)), spacing=14)
        bottom = row(self.summary, buttons, spacing=14)
        top.setStretch(1, 1)
        bottom.setStretch(0, 1)
        self.setLayout(column(top, bottom, spacing=12, margin=14))
        self.resize(760, 480)
        self._choice: Choice | None = None
        self._listed: int | None = None  # the label column whose classes the two lists hold
        self._read(self.sheet.currentData())

    def _box(self, name: str, tip: str) -> QComboBox:
        box = widgets.combo(name, tip, {}, lambda _: self._picked(box))
        box.setFixedWidth(BOX_WIDTH)
        return box

    def _read(self, sheet: str | None) -> None:
        self._choice = self._listed = None
        self.open_button.setEnabled(False)
        for box in self._boxes:
            box.clear()
        self._tell(tr("Reading…"), self._theme.ink, Scene())
        self.worker.submit(self._guess(sheet), self._begin)

    def _guess(self, sheet: str | None) -> Work[tuple[Table, Choice]]:
        yield None
        table = self.table if sheet is None else self._sheets[sheet]()
        return table, suggest(table)

    def _begin(self, found: tuple[Table, Choice]) -> None:
        self.table, guess = found
        for box, columns, chosen in (
            (self.across, self.table.feature_columns, guess.x),
            (self.up, self.table.feature_columns, guess.y),
            (self.label, self.table.label_columns, guess.label),
        ):
            for each in columns:
                box.addItem(self.table.names[each], each)
            _select(box, chosen)
        self._update()

    def _picked(self, box: QComboBox) -> None:
        """Picking what its partner holds swaps the two."""
        if old := self._choice:
            pairs = (self.across, self.up, old.x, old.y), (self.positive, self.negative, old.positive, old.negative)
            for first, second, first_was, second_was in pairs:
                if box in (first, second) and first.currentData() == second.currentData():
                    _select(first, second_was)
                    _select(second, first_was)
        self._update()

    def _update(self) -> None:
        if not self.label.count():  # the sheet is still being read, or cannot be
            return
        self.open_button.setEnabled(False)
        if (chosen := self.label.currentData()) != self._listed:
            self.worker.submit(self._classes(chosen), self._list_classes)
            return
        self._choice = Choice(*(box.currentData() for box in self._boxes))
        self.worker.submit(self._extract(self._choice, self.standardise.isChecked()), self._show)

    def _classes(self, label_column: int) -> Work[list[str]]:
        yield None
        return self.table.classes(label_column)[-MAX_CLASSES:]

    def _list_classes(self, classes: list[str]) -> None:
        self._listed = self.label.currentData()
        for box, default in zip((self.positive, self.negative), default_classes(classes), strict=True):
            box.clear()
            for name in classes:
                box.addItem(name, name)
            box.addItem(tr("All the others"))
            _select(box, default)
        self._update()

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
        if scene.skipped_rows:
            text += f" {skipped_rows(scene)}"
        self._tell(text, self._theme.ink, scene)
        across, up = (fitted_bounds(scene.points[:, [axis, axis]])[:2] for axis in (0, 1))
        self.preview.show_bounds((*across, *up))
        self.open_button.setEnabled(True)
        self.open_button.setDefault(True)

    def _refuse(self, error: Exception) -> None:
        self._tell(str(error), self._theme.warning, Scene())

    def _tell(self, text: str, ink: str, scene: Scene) -> None:
        self.summary.setText(text)
        self.summary.setStyleSheet(f"color: {ink}")
        self.preview.show_picture(frame=Frame(scene))


def _select(box: QComboBox, value: object) -> None:
    """None is the last item, which stands for all the other classes."""
    box.setCurrentIndex(box.count() - 1 if value is None else box.findData(value))
