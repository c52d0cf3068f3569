"""This popup ticks the columns of a table that the model takes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from svmstudio.core.limits import MAX_COLUMNS
from svmstudio.formats.tables.columns.choice import Choice
from svmstudio.formats.tables.columns.model_columns import usable_columns
from svmstudio.formats.tables.table import Table
from svmstudio.language import tr
from svmstudio.ui.kit import widgets

LIST_HEIGHT, ROW_HEIGHT = 260, 22  # pixels


class ColumnTicks(QFrame):
    chosen = Signal(object)  # the columns, or None for all of them

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("card")
        self.setAccessibleName(tr("The model's columns"))
        self._on_screen: tuple[int, ...] = ()
        self.list = QListWidget()
        widgets.describe(self.list, tr("Columns"), tr("Tick the columns that the model takes"))
        tip = tr("Fit the columns on the axes, so that the boundary can be drawn among the points")
        screen = widgets.push_button(tr("Those on screen"), tip, lambda: self._choose(self._on_screen))
        every = widgets.push_button(
            tr("All"), tr("Fit every column of numbers"), lambda: self._choose(None), name=tr("All columns")
        )
        ticked = widgets.push_button(tr("Use the ticked ones"), tr("Fit the ticked columns"), self._choose_ticked)
        self.setLayout(widgets.column(widgets.row(screen, every, spacing=4), self.list, ticked, spacing=6, margin=8))

    def open_under(self, button: QWidget, table: Table, choice: Choice) -> None:
        self._on_screen = (choice.x, choice.y)[: 2 - choice.is_regression]
        used = choice.columns or self._on_screen
        self.list.clear()
        for column in usable_columns(table, choice)[:MAX_COLUMNS]:
            item = QListWidgetItem(table.names[column], self.list)
            item.setData(Qt.ItemDataRole.UserRole, column)
            item.setCheckState(Qt.CheckState.Checked if column in used else Qt.CheckState.Unchecked)
        self.list.setFixedHeight(min(LIST_HEIGHT, self.list.sizeHintForRow(0) * self.list.count() + ROW_HEIGHT // 2))
        self.adjustSize()
        self.move(button.mapToGlobal(button.rect().bottomLeft()))
        self.show()
        self.list.setFocus()

    def _choose_ticked(self) -> None:
        items = map(self.list.item, range(self.list.count()))
        self._choose(
            tuple(each.data(Qt.ItemDataRole.UserRole) for each in items if each.checkState() == Qt.CheckState.Checked)
        )

    def _choose(self, columns: tuple[int, ...] | None) -> None:
        self.close()
        self.chosen.emit(columns)
