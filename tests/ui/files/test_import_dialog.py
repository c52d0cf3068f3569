"""The dialog's choice of a sheet."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmstudio.formats.tables.reader import read_table
from svmstudio.ui.files.import_dialog import ImportDialog
from tests.formats.tables.test_reading import CELLS, POINTS, workbook
from tests.ui.user import wait_until


@pytest.fixture
def ask(launch):
    window, dialogs = launch().window, []

    def show(data):
        dialogs.append(dialog := ImportDialog(window.context, window, read_table(data, "book.xlsx")))
        dialog.show()
        return dialog

    yield show
    for dialog in dialogs:
        dialog.worker.stop()
        dialog.close()


def test_each_sheet_brings_its_own_columns_and_classes(ask):
    other = [["kind", "a", "b"], ["oak", 1.5, 2.5], ["elm", 3.5, 4.5]]
    dialog = ask(workbook([[1.5, 2.5], [3.5, 4.5], [5.5, 6.5]], other, CELLS))
    wait_until(lambda: "class labels are needed" in dialog.summary.text())
    dialog.standardise.toggle()
    assert (dialog.sheet.isVisible(), dialog.open_button.isEnabled()) == (True, False)
    for axes, classes in ((("a", "b"), ("elm", "oak")), (("width", "height"), ("cat", "dog"))):
        QTest.keyClick(dialog.sheet, Qt.Key.Key_Down)
        wait_until(dialog.open_button.isEnabled)
        assert (dialog.scene.axes, dialog.scene.classes) == (axes, classes)
    assert (dialog.scene.X.tolist(), dialog.scene.source) == (POINTS, "book.xlsx [Sheet3]")


def test_one_sheet_needs_no_box(ask):
    dialog = ask(workbook(CELLS))
    wait_until(dialog.open_button.isEnabled)
    assert not dialog.sheet.isVisible()
