"""The Step, Points and Objective tabs, Probe and Try a line, through real input events."""

import csv
import io
import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QMessageBox, QToolTip
from pytest import approx

from svmstudio.playground import edits
from svmstudio.playground.samples import Recipe
from svmstudio.playground.scene import Scene, Settings
from svmstudio.ui.inspector import REFRESH_MS
from tests.ui.scenes import sample
from tests.ui.user import LEFT, PLAIN, SHIFT, pause, wait_until

TABS = ["Step", "Points", "Objective"]


def told(user):
    return user.tab("Step").prose.markup.replace("\N{NO-BREAK SPACE}", " ").replace("*", "")


def readout(user):
    return " ".join(QTextDocumentFragment.fromHtml(user.canvas.tool.readout.text()).toPlainText().split())


def click_cell(table, line, column, modifier=PLAIN):
    QTest.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(table.model().index(line, column)).center())


def click_chart(chart, place):
    at = chart.getViewBox().mapViewToScene(QPointF(*place)).toPoint()
    QTest.mouseClick(chart.viewport(), LEFT, pos=at)


def test_the_three_point_example_can_be_followed_by_hand(launch):
    user = launch(sample("three", mode="hard"))
    assert "the last" in user.tab("Step").heading.text() and "w = (0.5, 0.5) and b = −2" in told(user)
    user.key(*"," * user.session.frame.total)
    assert "Every multiplier is 0" in told(user)
    user.key(".")
    first = user.settle().update.indices[0]
    curvature = ((user.session.scene.X[first] - (1, 1)) ** 2).sum()
    for words in (
        f"#{first + 1} has the highest floor, 1 (tied with 1 other)",
        "the −1 of #3",
        "t has no limit",
        "s = 1 − (−1) = 2",
        f"‖² = {curvature:g}.",
        rf"s/\eta$ = {2 / curvature:.3g}",
        f"gains {2 / curvature:.3g}",
    ):
        assert words in told(user)
    user.push("Select point j")
    assert list(user.session.selection) == [2]
    user.click((4, 3))
    user.key("U")
    assert user.settle().position == 1 and "No update" in QToolTip.text()


def test_the_jumps_find_their_updates_and_go_round(launch):
    user = launch(sample("outlier"))
    updates = list(user.session.frame.run.trace)
    on_edge = [number for number, update in enumerate(updates, 1) if {0.0, 1.0} & set(update.after)]
    for expected in on_edge[:3]:
        user.key("C")
        assert user.settle().position == expected and " meets " in told(user)
    user.key("End")
    user.click(user.session.scene.X[0])
    user.push("Next update of this point")
    assert user.settle().position == next(number for number, each in enumerate(updates, 1) if 0 in each.indices)


def test_repairs_twins_joint_steps_and_working_sets_are_told_as_such(launch):
    user = launch(sample("three", mode="hard"))
    user.click((3, 3))
    user.key("Del")
    user.key(*"," * user.settle().total)
    assert "was −0.25 and not 0" in told(user) and "#3: α 0.25 → 0" in told(user)
    user.session.load(edits.new_scene(np.ones((2, 2)), np.array([1.0, -1.0]), Settings()))
    assert "zero curvature" in told(user) and "cuts the step short" in told(user)
    user.session.load(sample("moons", 1500, mode="kernel", C=1000))
    trace = user.settle().run.trace
    user.session.runner.seek(1)
    assert f"working set of {trace.batches[0].scope:,} of the 1,500" in told(user)
    user.session.runner.seek(next(number for number, each in enumerate(trace, 1) if len(each.indices) > 2))
    assert "Newton" in told(user) and user.tab("Step").heading.text().startswith("Joint step")


def test_the_table_sorts_selects_and_copies(launch):
    X, y = Recipe("three", 3).draw()
    user = launch(edits.new_scene(X, y, Settings(C=10), classes=("=1+1", "b\tc"), axes=("@SUM(A1)", "<b>x")))
    panel = user.tab("Points")
    table, header = panel.table, panel.table.horizontalHeader()
    click_cell(table, 0, 2)
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(2) + 20, 8))
    assert (table.currentIndex().row(), table.currentIndex().data()) == (1, "3")
    user.push("Copy the table")
    wait_until(lambda: not panel.worker.busy)
    titles, *rows = csv.reader(io.StringIO(QGuiApplication.clipboard().text()), csv.excel_tab)
    assert titles[2] == "'@SUM(A1)" and [row[:2] for row in rows] == [["3", "'=1+1"], ["1", "b\tc"], ["2", "b\tc"]]
    numbers = [[1, 1, 0.25, 9.75, 1, 2**0.5, 0], [3, 3, 0.25, 9.75, 1, 2**0.5, 0], [4, 3, 0, 10, 1.5, 4.5**0.5, 0]]
    assert np.array([row[2:9] for row in rows], float) == approx(np.array(numbers), abs=1e-5)
    assert rows[2][9:] == ["Outside the margin", "holds"]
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
    editor, sheet = table.focusWidget(), table.rows.sheet
    user.session.runner.seek(0)
    pause(2 * REFRESH_MS)
    assert isinstance(editor, QLineEdit) and table.rows.sheet is sheet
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
    assert np.array_equal(after.X, before.X[before.alpha > 0])
    assert (*after.w, after.b) == approx((*before.w, before.b), abs=1e-5)
    user.key("Ctrl+Z")
    assert np.array_equal(user.settle().model.X, before.X)


def test_clicking_the_objective_moves_the_cursor_and_a_hidden_tab_rests(launch):
    user = launch(sample("outlier"))
    panel = user.tab("Objective")
    assert "meet at" in panel.summary.text()
    click_chart(panel.objectives, (3, panel.course.dual[3]))
    frame = user.settle()
    assert frame.position == 3 and f"{frame.run.trace[2].dual:.5g}" in user.tab("Objective").summary.text()
    user.tab("Step")
    user.key("D")
    user.tab("Step")
    assert panel.course is None


def test_probe_classifies_without_adding_a_point(launch):
    user = launch(sample("three", mode="hard"))
    user.key("B")
    user.click((3, 2))
    probe = user.canvas.tool
    x = probe.position
    assert x == approx((3, 2), abs=0.02) and len(user.session.scene.y) == 3
    assert probe.verdict.terms == approx([0.75 * x.sum(), -0.25 * x.sum()], abs=1e-5)
    assert "class +1" in readout(user) and f"= {(x.sum() - 4) / math.sqrt(2):.3g}" in readout(user)
    user.move((2, 1))
    assert probe.position is x
    user.key("Shift+Left")
    assert probe.position[0] < x[0]
    user.key("H")
    assert "hidden" in readout(user) and "class" not in readout(user)
    user.key("1")
    assert not probe.card.isVisible()


def test_a_line_is_guessed_scaled_and_then_compared(launch):
    user = launch(sample("three", mode="hard"))
    user.key("H", "L")
    tool = user.canvas.tool
    user.drag((2.5, 1), (2.5, 1.6))
    gap = 3 - tool.line.anchor[0]
    assert gap == approx(0.5, abs=0.02) and f"Geometric margin {gap:.3g} ?" in readout(user)
    user.type(tool.scale.box, "4")
    assert f"Functional margin {4 * gap:.3g} ? Geometric margin {gap:.3g} ?" in readout(user)
    user.push("Scale to functional margin 1")
    user.key("H")
    assert f"Functional margin 1 1 Geometric margin {gap:.3g} 1.41" in readout(user) and "2.83" in readout(user)
    user.drag((2.5, 3), (2, 3))
    assert tool.score.geometric == approx(1, abs=0.03)
    user.key("Shift+Right")
    assert abs(tool.line.normal[1]) == approx(math.sin(math.radians(5)))
    anchor = tool.line.anchor
    user.drag(tool._knobs(user.canvas.picture)[0], anchor + np.array([-1, 1]))
    assert tool.line.normal == approx([0.5**0.5] * 2, abs=0.01) and len(user.session.scene.y) == 3


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (Scene(), "No points"),
        (edits.add(Scene(), np.zeros((1, 2)), 1), "One class"),
        (sample("xor", mode="hard"), "Not separable"),
        (sample("xor"), ""),
        (sample("overlap", mode="kernel", kernel="sigmoid"), ""),
    ],
)
def test_every_view_says_something_in_an_awkward_state(launch, scene, words):
    user = launch(scene)
    texts = []
    for title in TABS:
        panel = user.tab(title)
        texts.append(panel.prose.markup if title == "Step" else panel.summary.text())
        panel.grab()
    user.key("B")
    texts.append(readout(user))
    user.canvas.grab()
    assert all(text and words in text and "nan" not in text for text in texts)
    user.key("L")
    user.canvas.grab()
    assert readout(user).startswith("f =") and "nan" not in readout(user)


def test_no_tab_gives_away_a_hidden_solution(launch):
    user = launch(sample("outlier"))
    user.key("H")
    assert "hidden" in told(user) and not user.tab("Step").pictures.isVisible()
    assert not user.tab("Objective").plots.isVisible()
    points = user.tab("Points")
    assert not points.staircase.isVisible() and points.table.model().index(0, 4).data() == "—"
    assert not user.window.commands["keep_support"].isEnabled()
