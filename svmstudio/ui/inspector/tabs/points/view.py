"""The Points table sorts its rows, takes typed coordinates, and shares the session's selection."""

import html
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QWidget

from svmstudio.core.arrays import Indices
from svmstudio.language import tr
from svmstudio.playground.scenes import edits
from svmstudio.playground.text.typed_numbers import parse_number
from svmstudio.playground.text.units import read_in_unit
from svmstudio.ui.inspector.tabs.points.columns import (
    ALPHA,
    CLASS,
    COLUMNS,
    COORDINATES,
    FIRST,
    KKT,
    LEFT_OUT,
    NAME,
    NUMBER,
    OTHERS_SAY,
    ROLE,
    SLACK,
    USUAL_ORDER,
    WEIGHT,
    Cells,
)
from svmstudio.ui.kit.painting.appearance import Appearance
from svmstudio.ui.kit.painting.theme import colour
from svmstudio.ui.state.session import Session

type Index = QModelIndex | QPersistentModelIndex
Role, Align, Modifier = Qt.ItemDataRole, Qt.AlignmentFlag, Qt.KeyboardModifier
ROOT = QModelIndex()
TYPED = *COORDINATES, WEIGHT
CELL_TEXT, CELL_MARGINS, WIDEST_NAME = 11, 10, 84  # pixels


class PointRows(QAbstractTableModel):
    refused = Signal(object)  # the ValueError for a typed value

    def __init__(self, parent: QWidget, session: Session, appearance: Appearance) -> None:
        super().__init__(parent)
        self.session = session
        self.appearance = appearance
        self.cells = Cells(session.scene, None)
        self.order: Indices = np.arange(len(self.cells.ids))  # the point on each line
        self.chosen = np.zeros(len(self.order), bool)
        self.lit: tuple[int, ...] = ()
        self._sorting = NUMBER, Qt.SortOrder.AscendingOrder

    def show(self, cells: Cells, lit: tuple[int, ...]) -> None:
        self.lit = tuple(cells.own_rows[0][list(lit)].tolist())
        chosen = np.isin(cells.ids, self.session.selected_ids)
        if len(chosen) != len(self.order):
            self.beginResetModel()
            self.cells = cells
            self.chosen = chosen
            self.order = self._sorted(cells)
            self.endResetModel()
        elif cells is not self.cells:
            self.cells = cells
            self._reorder()
        self.chosen = chosen
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, *COORDINATES)

    def _sorted(self, cells: Cells) -> Indices:
        column, order = self._sorting
        values = cells.values(column)
        return np.argsort(values if order == Qt.SortOrder.AscendingOrder else -values, kind="stable")

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = column, order
        self._reorder()

    def _reorder(self) -> None:
        """The current cell goes with its point, or typing would change another."""
        if np.array_equal(order := self._sorted(self.cells), self.order):
            return
        self.layoutAboutToBeChanged.emit()
        old, self.order = self.order, order
        for index in self.persistentIndexList():
            self.changePersistentIndex(index, self.index(int(np.argmax(order == old[index.row()])), index.column()))
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Role.InitialSortOrderRole and section in (ALPHA, SLACK, KKT, WEIGHT):
            return Qt.SortOrder.DescendingOrder.value  # their zeros are the dull part
        if role == Role.ToolTipRole:
            title, tip = self.cells.titles[section], tr(self.cells.columns[section].tip)
            return f"<p><b>{html.escape(title)}</b> {html.escape(tip)}</p>"
        return self.cells.titles[section] if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        enabled = Qt.ItemFlag.ItemIsEnabled
        is_fixed = index.column() in COORDINATES and self.cells.scene.features
        return enabled | Qt.ItemFlag.ItemIsEditable if index.column() in TYPED and not is_fixed else enabled

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column, theme = int(self.order[index.row()]), index.column(), self.appearance.theme
        match role:
            case Role.DisplayRole | Role.EditRole:
                return self.cells.text(row, column, exact=role == Role.EditRole)
            case Role.ToolTipRole:
                return f"<p>{html.escape(self.cells.text(row, column, exact=True))}</p>"
            case Role.TextAlignmentRole:
                return Align.AlignVCenter | (
                    Align.AlignLeft if column in (CLASS, OTHERS_SAY, NAME, ROLE, KKT) else Align.AlignRight
                )
            case Role.BackgroundRole if self.chosen[row] or row in self.lit:
                return colour(theme.accent, 0.3 if self.chosen[row] else 0.1)
            case Role.ForegroundRole if column == LEFT_OUT and self.cells.values(LEFT_OUT)[row] < 0:
                return colour(theme.warning)
            case Role.ForegroundRole if (
                column in (CLASS, OTHERS_SAY) and abs(label := self.cells.values(column)[row]) > 0
            ):
                return colour(theme.classes[int(max(label, 0))])
            case Role.ForegroundRole if column in (NUMBER, KKT) and self.cells.values(KKT)[row] > 0:
                return colour(theme.warning)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        scene, row, axis = self.session.scene, int(self.order[index.row()]), index.column() - FIRST
        rows = scene.all_rows(self.cells.ids[[row]])
        if not len(rows) or value == self.data(index, Role.EditRole):
            return False
        try:
            typed = read_in_unit(scene.units[axis], value) if index.column() in COORDINATES else None
            typed, position = parse_number(value) if typed is None else typed, scene.all_X[rows]
            if index.column() == WEIGHT:
                self.session.edit(edits.type_weight(scene, int(rows[0]), typed))
            else:
                position[0, axis] = typed
                self.session.edit(edits.set_values(scene, rows, position))
        except ValueError as error:
            self.refused.emit(error)
            return False
        self.cells.amend(row, index.column(), typed)
        return True


class PointsView(QTableView):
    """Qt's own selection is off: it would need a range for each run of lines, of which there can be 50,000."""

    copy_requested = Signal()
    edited = Signal()

    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__(wordWrap=False)
        self.session = session
        self.rows = PointRows(self, session, appearance)
        self._anchor = 0
        self._followed = session.selected_ids[:0]
        self.setTabKeyNavigation(False)
        self.setModel(self.rows)
        self.setAccessibleName(tr("Points"))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.sortByColumn(NUMBER, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.horizontalHeader().setStretchLastSection(True)
        self._measure()
        self.begin_with(USUAL_ORDER)
        scroll_bar = self.verticalScrollBar()
        for signal in (scroll_bar.valueChanged, scroll_bar.rangeChanged, self.rows.layoutChanged):
            signal.connect(self._fit_numbers)

    def begin_with(self, columns: tuple[int, ...]) -> None:
        for place, moved in enumerate(columns):
            self.horizontalHeader().moveSection(self.horizontalHeader().visualIndex(moved), place)

    @property
    def editing(self) -> bool:
        return self.state() == QTableView.State.EditingState

    @property
    def _zoom(self) -> float:
        return max(self.font().pixelSize() / CELL_TEXT, 1.0)

    def _measure(self) -> None:
        self.verticalHeader().setDefaultSectionSize(round(2 * CELL_TEXT * self._zoom))
        for number, column in enumerate(COLUMNS):
            heading = self.fontMetrics().horizontalAdvance(tr(column.title) if column.title else "") + CELL_MARGINS
            self.setColumnWidth(number, max(round(column.width * self._zoom), heading))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.model() is not None:
            self._measure()
            self._fit_numbers()

    def show_cells(self, cells: Cells, lit: tuple[int, ...]) -> None:
        self.rows.show(cells, lit)
        for column in range(len(COLUMNS)):
            self.setColumnHidden(column, column in cells.absent)
        self._fit_numbers()
        lines = np.flatnonzero(self.rows.chosen[self.rows.order])
        if len(lines) and self._followed is not self.session.selected_ids:
            self._followed = self.session.selected_ids
            if self.currentIndex().row() not in lines:
                self._anchor = int(lines[0])
                self.setCurrentIndex(self.rows.index(self._anchor, max(self.currentIndex().column(), 0)))
        self.viewport().update()

    def _fit_numbers(self, *_: object) -> None:
        """Widen any column that would cut a number in sight."""
        first, lines = self.verticalScrollBar().value(), self.height() // self.verticalHeader().defaultSectionSize()
        rows, metrics = self.rows.order[first : first + lines].tolist(), self.fontMetrics()
        for column in set(range(len(COLUMNS))).difference(self.rows.cells.absent):
            longest = max((self.rows.cells.text(row, column) for row in rows), key=len, default="")
            needed = metrics.horizontalAdvance(longest) + CELL_MARGINS
            needed = min(needed, round(WIDEST_NAME * self._zoom)) if column in (CLASS, NAME) else needed
            if needed > self.columnWidth(column):
                self.setColumnWidth(column, needed)

    def _choose(self, modifiers: Qt.KeyboardModifier) -> None:
        """Select as a list does: one line, a stretch with Shift, one more or less with Ctrl."""
        line = self.currentIndex().row()
        if not modifiers & Modifier.ShiftModifier:
            self._anchor = line
        first, last = sorted((self._anchor, line))
        rows = self.session.scene.all_rows(self.rows.cells.ids[self.rows.order[first : last + 1]])
        self.session.select(np.setxor1d(self.session.selection, rows) if modifiers & Modifier.ControlModifier else rows)
        self._followed = self.session.selected_ids

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self.indexAt(event.position().toPoint()).isValid():
            self._choose(event.modifiers())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_requested.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and current.isValid() and not self.editing:
            if current.column() in TYPED:
                self.edit(current)
            else:
                descending = self.horizontalHeader().sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
                self.sortByColumn(current.column(), Qt.SortOrder(not descending))
        else:
            super().keyPressEvent(event)
            if self.currentIndex().row() != current.row():
                self._choose(event.modifiers() & Modifier.ShiftModifier)

    def event(self, event: QEvent) -> bool:
        """Keep the keys that start a number, and Copy, from the window's shortcuts."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            plain = not event.modifiers() & (Modifier.AltModifier | Modifier.ControlModifier)
            typing = plain and self.currentIndex().column() in TYPED and event.text() in list("0123456789+-.,")
            if typing or event.matches(QKeySequence.StandardKey.Copy):
                event.accept()
                return True
        return super().event(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Tab goes on to the next coordinate, past the columns that cannot be typed."""
        super().closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        step = {hint.EditNextItem: 1, hint.EditPreviousItem: -1}.get(hint)
        if step and self.currentIndex().column() in COORDINATES:
            line, axis = divmod(2 * self.currentIndex().row() + self.currentIndex().column() - FIRST + step, 2)
            if (index := self.rows.index(line, FIRST + axis)).isValid():
                self.setCurrentIndex(index)
                self._choose(Modifier.NoModifier)
                self.edit(index)
        self.edited.emit()
