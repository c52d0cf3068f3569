import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.svm import SVC, OneClassSVM

import svmstudio
from svmstudio.core.data.labels import classes_of
from svmstudio.core.tasks.multiclass import ClassPair
from tests.ui.file_actions import drop
from tests.ui.scenes import sample, three_points
from tests.ui.user import LEFT, RIGHT, User, pause, pick


def test_a_class_is_added_given_points_renamed_and_removed(user):
    user.push("Add a class")
    user.click((2.5, -2))
    frame = user.settle()
    assert frame.scene.whole.classes == ("A", "B", "C") and len(frame.vote.members) == 3
    user.push("More results")
    assert user.window.sidebar.result.confusion.counts[2] == [0, 0, 1]
    user.key("Ctrl+R")
    box = QApplication.activePopupWidget()
    user.type(box, "<b>oak")
    assert user.session.scene.classes == ("A", "B", "<b>oak") and user.window.commands["class_3"].text() == "<b>oak"
    user.window.commands["remove_class"].trigger()
    assert user.settle().vote is None and user.canvas.sign == 1 and not user.window.places.machines.isVisible()
    for _ in range(4):
        user.push("Add a class")
    assert len(user.session.scene.classes) == 6 and not user.window.commands["add_class"].isEnabled()


def test_a_machine_is_chosen_in_the_strip_or_by_its_border_and_every_tab_works_on_it(launch):
    user = launch(sample("three_classes"))
    scene, strip = user.session.scene, user.window.places.machines
    QTest.mouseClick(strip, LEFT, pos=strip.places()[ClassPair(1, 2)].center().toPoint())
    frame, own = user.settle(), scene.y > 0
    truth = svmstudio.fit(scene.X[own], scene.y[own])
    assert np.array_equal(frame.model.alpha, truth.alpha) and frame.total == len(truth.updates)
    assert user.window.context.appearance.theme.positive == user.canvas.picture.theme.classes[2]
    for tab in ("Step", "Problem", "Tune", "Kernel", "Lift"):
        user.tab(tab)
    assert user.tab("Points").table.rows.rowCount() == 60
    w, b = (each := frame.vote.members[1].model).w, each.b
    user.click((-3, (3 * w[0] - b) / w[1]))
    assert user.settle().scene.sides == (0, 2) and len(user.session.scene.y) == 60
    user.click((0, 0.2), RIGHT)
    user.key("G")
    assert user.settle().scene.sides == (1, 2)


def test_a_drag_keeps_the_vote_true_and_the_probe_counts_it(launch):
    user = launch(sample("three_classes", mode="kernel"))
    user.drag(user.session.scene.X[50], (-2.5, -2))
    frame = user.settle()
    scene = user.session.scene
    peer = SVC(gamma=scene.settings.gamma, break_ties=True, tol=1e-8).fit(scene.X, classes_of(scene.y))
    assert frame.vote.whole is scene and np.array_equal(frame.vote.predicted, peer.predict(scene.X))
    user.key("B")
    user.click((0.5, 2))
    assert "is class C" in (text := user.canvas.probe.readout.text()) and "votes" in text
    user.key("H")
    assert user.session.frame.vote is None and not user.window.sidebar.result.confusion.isVisible()


def test_a_table_opens_with_all_its_classes(launch, tmp_path):
    (tmp_path / "trees.csv").write_text("a,b,kind\n1,1,oak\n1,2,oak\n5,1.5,elm\n5,2,elm\n3,6,fir\n3.5,7,fir\n")
    assert drop(user := launch(), tmp_path / "trees.csv").whole.classes == ("elm", "fir", "oak")
    assert user.window.sidebar.result.vote.text() == "The vote gets 6 of 6 right."


def test_a_lone_class_offers_its_outliers_and_follows_a_drag(launch):
    user = launch(sample("one_class"))
    QTest.mouseClick(user.window.timeline.way_out, LEFT)
    user.type(user.window.sidebar.model.sliders["nu"].box, "0.21")
    user.drag(user.session.scene.X[20], (0, 0))
    user.click((1, 1.5))
    model, scene = user.settle().model, user.session.scene
    peer = OneClassSVM(nu=0.21, gamma=scene.settings.gamma, tol=1e-9).fit(scene.X)
    assert np.allclose(model.values, peer.decision_function(scene.X), atol=1e-4)
    user.push("More results")
    assert user.window.sidebar.result.values.text().splitlines()[:2] == [f"{model.errors} of 61", "12.8"]
    for tab in ("Step", "Points", "Problem", "Kernel", "Lift"):
        user.tab(tab)
    assert "no labels" in user.tab("Tune").shown.sentence.text()
    user.click((1, -1), RIGHT)
    assert user.settle().model.problem.task.has_labels and user.window.sidebar.model.sliders["C"].isVisible()


def test_a_script_shows_several_classes_or_one(qtbot):
    X, y = sample("three_classes").X, np.repeat([30, 10, 20], 20)
    window = svmstudio.show(X, y, block=False, multiclass="ovr", class_weight={20: 2})
    assert len(User(window).settle().vote.members) == 3 and np.array_equal(window.y, y)
    assert window.session.scene.settings.class_weights == (1, 2, 1)
    lone = svmstudio.show(X, block=False, nu=0.2)
    User(lone).settle()
    assert np.allclose(
        lone.solution.decision_function(X), svmstudio.fit_one_class(X, 0.2).decision_function(X), atol=1e-5
    )
    for each in (window, lone):
        each.close()
    pause(0)


def test_a_kernel_is_typed_and_a_slip_leaves_the_last_good_one(launch):
    user = launch(sample("rings"))
    panel = user.tab("Kernel")
    editor = panel.editor
    pick(user, editor.examples, "A dome, which fails Mercer's test")
    assert "Fails Mercer" in panel.prose.toPlainText() and "Not a Mercer kernel" in user.status
    user.type(editor.box, "1/(1+gamma*((x1-z1)^2+(x2-z2)^2))")
    user.calm()
    good = user.session.scene
    assert "Passes Mercer" in panel.prose.toPlainText() and user.window.sidebar.model.sliders["gamma"].isVisible()
    user.type(editor.box, "exp(-q)")
    assert (editor.box.selectedText(), "character 6" in editor.remark.text()) == ("q", True)
    user.type(editor.box, "x1*z2")
    user.calm()
    assert "not symmetric" in editor.remark.text() and user.session.scene is good
    user.type(editor.box, "x1, x2, x1^2+x2^2")
    assert user.settle().model.errors == 0 and "(x₁² + x₂²)" in user.tab("Lift").sentence.text()


def test_a_point_where_the_formula_has_no_value_leaves_no_answer(launch):
    user = launch(three_points(mode="kernel", kernel="features", formula="sqrt(x1), x2"))
    user.key("B")
    user.click((-0.3, 2))
    assert "not finite" in user.canvas.probe.readout.text()
    user.key("1")
    user.click((-0.3, 2))
    assert user.settle().model is None and "not finite at" in user.status
