"""The dialog's choice of a sheet or an encoding."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmstudio.core.arrays import finish
from svmstudio.formats.tables.reader import read_table
from svmstudio.playground.scenes.settings import Settings
from svmstudio.ui.controls.columns import ColumnControls
from svmstudio.ui.files import opener
from svmstudio.ui.files.import_dialog import ImportDialog
from tests.formats.tables.test_reading import CELLS, POINTS, workbook
from tests.ui.user import wait_until


@pytest.fixture
def ask(launch):
    window, dialogs = launch().window, []

    def show(data):
        table = read_table(data, "book.xlsx") if isinstance(data, bytes) else data
        dialogs.append(dialog := ImportDialog(window.context, window, table))
        dialog.show()
        return dialog

    yield show
    for dialog in dialogs:
        dialog.worker.stop()
        dialog.close()


def test_each_sheet_brings_its_own_columns_and_classes(ask):
    other = [["kind", "a", "b"], ["oak", 1.5, 2.5], ["elm", 3.5, 4.5]]
    dialog = ask(workbook([[1.5, 2.5], [3.5, 4.5], [5.5, 6.5]], other, CELLS))
    wait_until(dialog.open_button.isEnabled)
    assert dialog.sheet.isVisible() and dialog.scene.task.has_targets
    for axes, classes in ((("a", "b"), ("elm", "oak")), (("width", "height"), ("cat", "dog"))):
        QTest.keyClick(dialog.sheet, Qt.Key.Key_Down)
        wait_until(lambda axes=axes: dialog.open_button.isEnabled() and dialog.scene.axes == axes)
        assert dialog.scene.classes == classes and dialog.scene.task.has_labels
    assert (dialog.scene.X.tolist(), dialog.scene.source) == (POINTS, "book.xlsx [Sheet3]")


def test_one_sheet_needs_no_box(ask):
    dialog = ask(workbook(CELLS))
    wait_until(dialog.open_button.isEnabled)
    assert not dialog.sheet.isVisible() and not dialog.encoding.isVisible()


def test_text_that_cannot_be_decoded_waits_for_its_encoding(ask, tmp_path):
    (path := tmp_path / "tests.csv").write_bytes(("x,y,kind\n" + "1.5,2,陰性\n2.5,3,陽性\n" * 6).encode("gbk"))
    dialog = ask(finish(opener.read(path, Settings())))
    wait_until(lambda: "line 2: some bytes are not valid" in dialog.summary.text())
    QTest.keyClick(dialog.encoding, Qt.Key.Key_Down)
    wait_until(dialog.open_button.isEnabled)
    assert dialog.scene.classes == ("陰性", "陽性")


def test_the_left_panel_names_the_encoding_and_takes_another(launch, tmp_path):
    (path := tmp_path / "towns.csv").write_bytes("x,y,town\n1.5,2,Brno\n2.5,3,Plzeň\n".encode("cp1250"))
    user = launch(finish(opener.read(path, Settings())))
    box = user.window.findChild(ColumnControls).encoding
    assert (box.isVisible(), box.currentData(), user.session.scene.classes[1]) == (True, "cp1252", "Plzeò")
    QTest.keyClick(box, Qt.Key.Key_Down)
    wait_until(lambda: user.session.scene.classes[1] == "Plzeň")
    assert box.currentData() == "cp1250"
