import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import svmstudio
from svmstudio.ui.inspector.tabs.points.columns import LINE, NAME, ROLE
from tests.formats.scenes.people import WRONG_LINE, WRONG_ROW, people_text
from tests.ui.file_actions import drop
from tests.ui.scenes import sample
from tests.ui.user import User, pause, pick, wait_until


@pytest.fixture
def reader(launch, answers, tmp_path):
    def accept(dialog):
        wait_until(dialog.open_button.isEnabled)
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    user, path = launch(scripted=False), tmp_path / "people.csv"
    path.write_text(people_text())
    answers.append(accept)
    drop(user, path)
    user.calm()
    return user


def filled(user):
    return np.ptp(user.canvas.picture.pixels, axis=0) / user.canvas.picture.view[1:]


def tick_labels(user, side):
    user.canvas.grab()
    return list(user.canvas.axes[side == "left"]._labels.values())


def test_age_against_salary_fills_the_picture_and_one_switch_goes_back(reader):
    assert reader.session.scene.axes == ("age", "salary") and reader.session.scene.scaling is None
    assert (filled(reader) > 0.8).all() and not reader.canvas.picture.keeps_angles
    assert "salary drowns age" in reader.status
    reader.push("One scale")
    assert filled(reader)[0] < 0.01 and reader.canvas.picture.keeps_angles


def test_under_standardise_the_ticks_and_the_formula_are_in_the_data_units(reader):
    reader.key("Ctrl+T")
    reader.calm()
    assert "60,000" in tick_labels(reader, "left") and "30" in tick_labels(reader, "bottom")
    reader.push("More results")
    assert "salary" in reader.window.sidebar.result.formula.text() and "drowns" not in reader.status
    place = next(value for value, text in reader.canvas.axes[1]._labels.items() if text == "60,000")
    assert np.isclose(reader.session.scene.from_canvas(np.array([0, place]))[1], 60_000)


def test_a_column_is_changed_in_one_undo_step_and_is_no_unsaved_work(reader):
    boxes, before = reader.window.sidebar.data.columns, reader.session.scene
    pick(reader, boxes.across, "joined")
    assert reader.session.scene.axes == ("joined", "salary") and "2018" in tick_labels(reader, "bottom")
    assert (filled(reader) > 0.8).all() and not reader.window.context.document.dirty
    reader.key("Ctrl+Z")
    assert reader.session.scene is before and boxes.across.currentText() == "age" and (filled(reader) > 0.8).all()
    pick(reader, boxes.up, "age")
    assert reader.session.scene.axes == ("salary", "age")
    pick(reader, boxes.label, "sex")
    assert reader.session.scene.classes == ("Female", "Male")
    pick(reader, boxes.up, "Principal component 1")
    assert reader.session.scene.axes[1].startswith("PC1 (")


def test_the_worst_suspect_is_traced_to_its_line(reader):
    reader.key("Ctrl+T")
    reader.calm()
    reader.key("O")
    reader.calm()
    table = reader.tab("Points").table
    assert [table.rows.index(0, column).data() for column in (LINE, NAME)] == [str(WRONG_LINE), "P0x17"]
    reader.move(reader.session.scene.points[WRONG_ROW])
    assert f"P0x17 · line {WRONG_LINE} of people.csv" in reader.canvas.bubble.text()


def test_every_tool_works_on_two_scales(reader):
    scene = reader.session.scene
    reader.drag(scene.points[WRONG_ROW], (40, 70_000))
    assert np.allclose(reader.session.scene.X[WRONG_ROW], (40, 70_000), rtol=0.01)
    reader.key("L")
    reader.drag((28, 85_000), (46, 47_000))
    assert reader.canvas.line_tool.score.misclassified == 0
    before = reader.canvas.line_tool.line
    reader.key("Up")
    moved = reader.canvas.picture.to_steps(reader.canvas.line_tool.line.anchor - before.anchor)
    assert np.isclose(np.hypot(*moved), 2)


def test_test_points_come_from_a_second_file(reader, answers, tmp_path):
    (tmp_path / "more.csv").write_text(people_text(12, seed=1))
    answers.append(tmp_path / "more.csv")
    reader.window.commands["test_file"].trigger()
    reader.calm()
    scene = reader.session.scene
    assert (len(scene.y), len(scene.test_y), scene.test_source) == (60, 12, "more.csv")


def test_test_points_are_drawn_again_hovered_selected_and_edited(launch):
    user = launch(sample("clouds"))
    user.key("T")
    first, run = user.session.scene, user.settle().run
    user.key("Shift+T", "Home")
    scene = user.settle().scene
    assert not np.array_equal(scene.test_X, first.test_X)
    row = int(np.argmax([np.hypot(*(np.delete(scene.all_X, t, 0) - scene.all_X[t]).T).min() for t in range(30, 60)]))
    user.move(scene.test_X[row])
    assert "A test point, on its own side" in user.canvas.bubble.text()
    user.drag(scene.test_X[row], -scene.test_X[row] / 2)
    assert user.session.selection.tolist() == [30 + row] and user.settle().run is run
    table = user.tab("Points").table
    user.calm()
    assert table.rows.index(30 + row, ROLE).data() == "Test, wrong"
    user.key("F")
    assert user.session.scene.test_y[row] == -scene.test_y[row]
    user.key("Del")
    assert (len(user.session.scene.y), len(user.session.scene.test_y)) == (30, 29)


def test_a_script_opens_a_whole_data_frame(qtbot):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(80, 4)), columns=list("abcd"))
    frame["kind"] = (frame.b + frame.d > 0).astype(int)
    for window in (
        svmstudio.show(frame, "kind", block=False),
        svmstudio.show(frame[["b", "d"]], frame.kind, False, standardize=True),
    ):
        User(window).settle()
        assert window.session.scene.axes == ("b", "d") and np.array_equal(window.X, frame[["b", "d"]])
        assert np.array_equal(window.y, frame.kind) and window.solution.score(frame[["b", "d"]], frame.kind) > 0.9
        window.close()
        pause(0)
