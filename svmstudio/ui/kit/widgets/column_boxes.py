"""These lists choose a table's axes, its label and its encoding. Whoever uses them lays them out."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from svmstudio.formats.tables.columns.axes import axis_columns
from svmstudio.formats.tables.columns.choice import Choice, with_label
from svmstudio.formats.tables.columns.components import COMPONENTS, mixed_columns
from svmstudio.formats.tables.table import Table
from svmstudio.language import marked, tr
from svmstudio.ui.kit.widgets import combo

F = -100  # in place of a column
MOST_COLUMNS = 2_000  # that a list offers
ENCODINGS = frozendict(
    {
        "utf-8": "Unicode",
        "gb18030": marked("Chinese"),
        "cp950": "Big5",
        "cp932": marked("Japanese"),
        "cp949": marked("Korean"),
        "cp1252": marked("Western"),
        "cp1250": marked("Central European"),
        "cp1251": marked("Cyrillic"),
        "cp1253": marked("Greek"),
        "cp1254": marked("Turkish"),
        "mac-roman": marked("Western"),
    }
)


class ColumnBoxes(QWidget):
    changed = Signal(object)  # a function that gives the new choice, and may take a while
    f_chosen = Signal(bool)  # whether f is to be across
    recoded = Signal(str)  # the name of an encoding

    def __init__(self, across: str, up: str, label: str) -> None:
        super().__init__()
        self.across = combo(
            across, tr("The column for the first coordinate"), {}, lambda column: self._axis("x", column)
        )
        self.up = combo(up, tr("The column for the second coordinate"), {}, lambda column: self._axis("y", column))
        self.label = combo(
            label, tr("The column that holds each row's class, or a number to predict"), {}, self._relabel
        )
        tip = tr("The file is not Unicode. If its names look wrong, choose another encoding")
        titles = {name: f"{name} ({tr(script)})" for name, script in ENCODINGS.items()}
        self.encoding = combo(tr("Encoding"), tip, titles, self.recoded.emit)
        self.encoding.view().setMinimumWidth(self.encoding.view().sizeHintForColumn(0) + 20)
        self._shown: tuple[Table, Choice] | None = None
        self._along_f = False

    def show_encoding(self, table: Table) -> None:
        name = table.encoding or "utf-8"
        if self.encoding.findData(name) < 0:
            self.encoding.addItem(name, name)
        self.encoding.setCurrentIndex(self.encoding.findData(name))

    def show_choice(self, table: Table, choice: Choice, along_f: bool = False) -> None:
        self._along_f = along_f
        old, self._shown = self._shown, (table, choice)
        self.show_encoding(table)
        if old is None or old[0] is not table or replace(old[1], x=choice.x, y=choice.y) != choice:
            self._list(table, choice)
        for box, column in ((self.across, F if along_f else choice.x), (self.up, choice.y), (self.label, choice.label)):
            box.setCurrentIndex(box.findData(column))
        self.up.setEnabled(not choice.is_regression)

    def _list(self, table: Table, choice: Choice) -> None:
        offered = {*axis_columns(table)[:MOST_COLUMNS], choice.x, choice.y} - {choice.label, choice.weight}
        axes = {column: table.names[column] for column in sorted(offered) if column >= 0}
        if mixed_columns(table, choice.label, choice.weight):
            axes |= {column: tr("Principal component {number}", number=-column) for column in COMPONENTS}
        labelling = [*table.label_columns, *table.feature_columns]
        labels = {column: table.names[column] for column in sorted({*labelling[:MOST_COLUMNS], choice.label})}
        across = ({F: tr("The model's f(x)")} if choice.columns else {}) | axes
        upward = {choice.y: table.names[choice.y]} if choice.is_regression else axes
        for box, items in ((self.across, across), (self.up, upward), (self.label, labels)):
            box.clear()
            for column, name in items.items():
                box.addItem(name, column)
            box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 20, 400))

    def _axis(self, name: str, column: Any) -> None:
        """Picking what the other axis holds swaps the two."""
        assert self._shown is not None
        old = self._shown[1]
        if name == "x" and (column == F) != self._along_f:
            self.f_chosen.emit(column == F)
        if column == F:
            return
        new = replace(old, **{name: column})
        if new != old:
            self.changed.emit(lambda: replace(old, x=old.y, y=old.x) if new.x == new.y else new)

    def _relabel(self, column: Any) -> None:
        assert self._shown is not None
        if column != self._shown[1].label:
            self.changed.emit(partial(with_label, *self._shown, column))
