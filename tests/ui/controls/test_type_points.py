import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmstudio.playground.scenes import edits, held_out
from svmstudio.ui.controls.type_points import TypePoints
from tests.ui.scenes import sample
from tests.ui.user import LEFT, pause, pick


def box_of(user):
    pick(user, user.window.sidebar.data.sample, "Type points…")
    return user.window.findChild(TypePoints)


def submit(user, dialog, text):
    QApplication.clipboard().setText(text)
    dialog.box.selectAll()
    dialog.box.paste()
    user.push("Use these points")
    user.calm()


def test_a_textbooks_example_is_typed_solved_and_undone(user):
    before, dialog = user.session.scene, box_of(user)
    assert dialog.box.toPlainText() == "" and user.window.sidebar.data.sample.currentText() == "Clouds, one outlier"
    submit(user, dialog, bad := "positives: (3,3) (4,3)\nnegatives: (1,one)")
    assert dialog.isVisible() and dialog.box.toPlainText() == bad and user.session.scene is before
    assert dialog.message.text() == "Line 2: “one” is not a number."
    submit(user, dialog, bad.replace("one", "1"))
    assert user.settle().model.alpha == pytest.approx([0.25, 0, 0.25]) and not dialog.isVisible()
    assert {"grid", "numbers"} <= user.session.look.layers and user.session.scene.recipe is None
    user.key("Ctrl+Z")
    assert user.session.scene is before


def test_a_cancelled_text_is_kept_and_a_huge_one_is_refused(user):
    dialog = box_of(user)
    QTest.keyClicks(dialog.box, "1 2 oak")
    QTest.keyClick(dialog.box, Qt.Key.Key_Escape)
    QApplication.clipboard().setText("1 2 1\n" * 1_000_000)
    box_of(user).box.paste()
    assert dialog.box.toPlainText() == "1 2 oak" and "100,000 characters" in dialog.message.text()


def test_editing_the_text_keeps_all_that_it_leaves_alone(launch):
    scene = held_out.with_test_points(edits.standardise(sample("clouds", 6, mode="kernel"), True))
    user = launch(scene := edits.configure(edits.type_weight(scene, 4, 3.0), gamma=2.5))
    dialog = box_of(user)
    lines = dialog.box.toPlainText().splitlines()
    submit(user, dialog, "\n".join([lines[0], "(1/3, 9) +1", lines[2], *lines[4:], "7 7 -"]))
    new = user.session.scene
    assert new.ids.tolist() == [0, 1, 2, 4, 5, scene.next_id] and new.weights.tolist() == [1, 1, 1, 3, 1, 1]
    assert np.array_equal(new.X, [scene.X[0], (1 / 3, 9), *scene.X[[2, 4, 5]], (7, 7)])
    assert (new.settings, new.scaling) == (scene.settings, scene.scaling) and new.test_X is scene.test_X


def test_the_arrows_pass_the_lists_commands_by(launch):
    user = launch(edits.clear(sample("clouds")))
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
        QTest.keyClick(user.window.sidebar.data.sample, key)
    assert user.session.scene.recipe is not None and user.window.findChild(TypePoints) is None


@pytest.mark.parametrize("standardised", [False, True])
def test_points_land_exactly_on_the_grid(launch, standardised):
    X = np.array([(0.03, 0.01), (0.52, 0.77), (0.9, 0.1)])
    user = launch(
        edits.standardise(edits.new_scene(X, np.array([-1.0, 1, 1]), sample("clouds").settings), standardised)
    )
    user.push("Grid")
    user.calm()

    def at(*place):
        return user.session.scene.to_canvas(np.array([place]))[0]

    user.click(at(0.31, 0.69))
    user.click(at(0.34, 0.74))
    user.drag(at(0.03, 0.01), at(0.12, 0.28))
    assert user.session.scene.X.tolist() == [[0.1, 0.3], [0.52, 0.77], [0.9, 0.1], [0.3, 0.7]]
    user.key("Right", "Down", "S")
    assert user.session.scene.X[0].tolist() == [0.2, 0.2]
    user.drag(at(0.6, 0.3), at(0.8, 0.5))
    sprayed = user.session.scene.X[4:].tolist()
    assert len({*map(tuple, sprayed)}) == len(sprayed) > 2 and all(x == round(x, 1) for x, _ in sprayed)


def test_a_double_click_edits_a_point_but_not_one_that_it_has_just_added(launch):
    user = launch(scene := sample("clouds", 10))

    def double_click(place):
        user.click(place)
        QTest.mouseDClick(user.canvas.viewport(), LEFT, pos=user.canvas.widget_position(place))
        user.release(place)
        pause(0)
        return QApplication.activePopupWidget()

    box = double_click(scene.X[0])
    user.type(box, "1 2 oak")
    assert box.isVisible() and user.session.scene is scene
    user.type(box, f"(1/2, 20) {-scene.y[0]:+.0f}")
    edited = user.session.scene
    assert edited.X[0].tolist() == [0.5, 20] and edited.y[0] == -scene.y[0]
    assert user.canvas.picture.in_sight(edited.X[0])
    user.key("Ctrl+Z")
    assert user.session.scene is scene
    assert double_click((0, 12)) is None and len(user.session.scene.y) == 11
