import csv
import io
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QMessageBox
from pytest import approx

from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from svmstudio.ui.inspector.panel import REFRESH_MS
from svmstudio.ui.inspector.tabs.points.columns import ALPHA, FIRST, LEFT_OUT, ROLE, SLACK, WEIGHT
from tests.ui.onlooker import click_chart
from tests.ui.scenes import sample, scene_of
from tests.ui.user import LEFT, PLAIN, SHIFT, pause, wait_until


def click_cell(table, line, column, modifier=PLAIN):
    table.scrollTo(table.model().index(line, column))
    QTest.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(table.model().index(line, column)).center())


def test_the_table_sorts_selects_and_copies(launch):
    X, y = Recipe("three", 3).draw()
    user = launch(edits.new_scene(X, y, Settings(C=10), classes=("=1+1", "b\tc"), axes=("@SUM(A1)", "<b>x")))
    panel = user.tab("Points")
    table, header = panel.table, panel.table.horizontalHeader()
    click_cell(table, 0, 2)
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(2) + 20, 8))
    assert (table.currentIndex().row(), table.currentIndex().data()) == (1, "3")
    user.calm()
    user.push("Copy the table")
    user.calm()
    titles, *rows = csv.reader(io.StringIO(QGuiApplication.clipboard().text()), csv.excel_tab)
    assert titles[2] == "'@SUM(A1)" and [row[:2] for row in rows] == [["3", "'=1+1"], ["1", "b\tc"], ["2", "b\tc"]]
    numbers = [[1, 1, 0.25, 9.75, 1, 2**0.5, 0], [3, 3, 0.25, 9.75, 1, 2**0.5, 0], [4, 3, 0, 10, 1.5, 4.5**0.5, 0]]
    assert np.array([row[2:9] for row in rows], float) == approx(np.array(numbers), abs=1e-5)
    assert rows[2][9:12] == ["Outside the margin", "holds", "1"] and float(rows[2][12]) == approx(1.5, abs=1e-5)
    click_cell(table, 0, 0)
    click_cell(table, 1, 0, SHIFT)
    assert list(user.session.selection) == [0, 2]
    click_chart(panel.staircase, (1.5, 0))
    assert list(user.session.selection) == [1] and user.tab("Points").table.currentIndex().row() == 2
    QTest.keySequence(table, QKeySequence(QKeySequence.StandardKey.Copy))
    assert [line[0] for line in QGuiApplication.clipboard().text().splitlines()] == ["#", "2"]


def test_coordinates_are_typed_in_the_data_s_own_units_while_a_run_plays(launch):
    user = launch(sample("three"))
    user.key("Ctrl+T")
    table = user.tab("Points").table
    assert table.model().index(1, 2).data() == "4"
    click_cell(table, 1, 2)
    QTest.keyClick(table, "1")
    editor, cells = table.focusWidget(), table.rows.cells
    user.session.conductor.seek(0)
    pause(2 * REFRESH_MS)
    assert isinstance(editor, QLineEdit) and table.rows.cells is cells
    QTest.keyClicks(editor, "2,5\t")
    pause(5)
    user.type(table.focusWidget(), "-7")
    assert user.tab("Points").table.model().index(1, 3).data() == "−7"
    assert user.session.scene.X.tolist() == [[3, 3], [12.5, -7], [1, 1]]
    before = user.session.scene
    for bad in ("nan", "seven"):
        QTest.keyClick(table, Qt.Key.Key_Return)
        user.type(table.focusWidget(), bad)
        pause(5)
        (box,) = (each for each in user.window.findChildren(QMessageBox) if each.isVisible())
        assert user.session.scene is before and bad in box.text()
        box.accept()


def test_keeping_the_support_vectors_keeps_the_boundary_and_is_one_undo(launch):
    user = launch(sample("outlier"))
    before = user.session.frame.model
    user.tab("Points")
    user.push("Keep only the support vectors")
    after = user.settle().model
    assert np.array_equal(after.problem.X, before.problem.X[before.alpha > 0])
    assert (*after.w, after.b) == approx((*before.w, before.b), abs=1e-5)
    user.key("Ctrl+Z")
    assert np.array_equal(user.settle().model.problem.X, before.problem.X)


def test_the_points_table_cuts_no_number(launch):
    user = launch(scene_of([(n, 0) for n in range(2, 60)], [(0, 0), (-4.44e-44, 1)]))
    table = user.tab("Points").table
    table.scrollToBottom()
    index = table.rows.index(59, FIRST)
    assert index.data() == "−4.44e−44" and table.sizeHintForIndex(index).width() < table.columnWidth(FIRST)


def test_copy_in_the_points_tab_holds_the_test_points_too(launch):
    user = launch(replace(sample("overlap", 40), recipe=None))
    user.key("T")
    user.tab("Points")
    user.push("Copy the table")
    user.calm()
    pause(0)
    header, *rows = (line.split("\t") for line in QGuiApplication.clipboard().text().splitlines())
    assert header[-1] == "Set" and {len(row) for row in rows} == {len(header)}
    assert [row[-1] for row in rows] == ["train"] * 30 + ["test"] * 10
    assert sorted(int(row[0]) for row in rows) == list(range(1, 41))


def flipped_table():
    X, y = Recipe("clouds", 300, 0.8).draw()
    y[[20, 111, 260]] *= -1
    return edits.new_scene(X, y, Settings())


def test_the_suspects_are_the_flipped_labels_and_come_first(launch):
    user = launch(flipped_table())
    user.key("O")
    user.calm()
    panel = user.window.inspector.panels["points"]
    assert user.session.selection.tolist() == [20, 111, 260]
    assert sorted(panel.table.rows.order[:3]) == [20, 111, 260] and panel.table.rows.index(0, LEFT_OUT).data()[0] == "−"
    support = len(user.session.frame.model.support)
    assert f"3 of 300 are wrong. At most the {support} support" in panel.left_out.sentence.text()
    for column in (ROLE, ALPHA, SLACK, LEFT_OUT):
        assert panel.table.viewport().rect().contains(panel.table.visualRect(panel.table.rows.index(0, column)))
    user.key("F")
    user.calm()
    assert "0 of 300" in panel.left_out.sentence.text()


def test_a_large_scene_waits_to_be_asked_shows_its_progress_and_can_be_cancelled(launch):
    user = launch(sample("overlap", 20_000, mode="kernel"))
    line, suspects = user.tab("Points").left_out, user.window.context.suspects
    assert suspects.left_out is None
    user.push("Suspects")
    wait_until(lambda: "%" in line.sentence.text() and line.cancel.isVisible() and len(suspects.left_out.suspects))
    QTest.mouseClick(line.cancel, LEFT)
    user.calm()
    assert not suspects.left_out.done and not len(user.session.selection) and line.select.isVisible()


def test_a_typed_weight_of_zero_takes_a_class_away_and_a_bad_one_is_refused(launch):
    user = launch(sample("three"))
    table = user.tab("Points").table
    for text in ("-1", "0"):
        click_cell(table, 2, WEIGHT)
        QTest.keyClick(table, Qt.Key.Key_Return)
        user.type(table.focusWidget(), text)
        pause(5)
        for box in user.window.findChildren(QMessageBox):
            assert "from 0 to" in box.text()
            box.accept()
    user.calm()
    assert "has weight 0" in user.status and user.session.frame.model is None
    QTest.mouseClick(user.window.timeline.way_out, LEFT)
    assert user.settle().model.converged


def test_the_coordinates_alpha_margin_and_slack_are_in_sight(user):
    table = user.tab("Points").table
    in_sight = {table.columnAt(x) for x in range(table.viewport().width())}
    assert {"x₁", "x₂", "α", "y·f", "ξ"} <= {table.rows.cells.titles[column] for column in in_sight}
