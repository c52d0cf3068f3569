"""The threshold and the probabilities, through the window."""

import numpy as np
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC

import svmstudio
from svmstudio.core.arrays import finish
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.held_out import with_test_points
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from svmstudio.ui.canvas import layers
from svmstudio.ui.files.snapshot import snapshot_of
from tests.ui.file_actions import drop
from tests.ui.onlooker import click_chart, compare, readout
from tests.ui.scenes import sample
from tests.ui.user import LEFT


def counts(panel):
    return [int(cell.text()) for line in panel.cells[1:] for cell in line[1:]]


def true_counts(y, values, threshold):
    return confusion_matrix(y > 0, values >= threshold).ravel().tolist()[::-1]


def test_the_threshold_is_dragged_in_one_step_counted_out_of_fold_and_saved(launch):
    user = launch(scene := sample("unequal"))
    panel, run = user.chart("Tune", "roc"), user.session.frame.run
    folds = svmstudio.tune(scene.X, scene.y, C=[1]).folds
    values = cross_val_predict(SVC(kernel="linear", tol=1e-8), scene.X, scene.y, cv=folds, method="decision_function")
    assert counts(panel) == true_counts(scene.y, values, 0)
    chart = panel.values
    QTest.mousePress(chart, LEFT, pos=chart.widget_position((-1, 0)))
    QTest.mouseMove(chart, chart.widget_position((-2.5, 0)))
    QTest.mouseRelease(chart, LEFT, pos=chart.widget_position((-2.5, 0)))
    user.calm()
    threshold = user.session.scene.threshold
    assert threshold == pytest.approx(-2.5, abs=0.1) and user.session.frame.run is run
    assert counts(panel) == true_counts(scene.y, values, threshold) != true_counts(scene.y, values, 0)
    assert decode(encode([user.session.snapshot()]), "saved")[0].scene.threshold == threshold
    user.key("Ctrl+Z")
    assert user.session.scene.threshold == 0
    QTest.keyClick(chart, Qt.Key.Key_Left)
    assert np.count_nonzero(values >= user.session.scene.threshold) == np.count_nonzero(values >= 0) + 1
    click_chart(panel.curve, (1, 1))
    assert counts(panel) == [10, 0, 70, 0]
    user.window.commands["test_points"].trigger()
    user.push("Back to 0")
    user.calm()
    scene = user.session.scene
    values = SVC(kernel="linear", tol=1e-8).fit(scene.X, scene.y).decision_function(scene.test_X)
    assert counts(panel) == true_counts(scene.test_y, values, 0) and "80 test points" in panel.note.text()


def test_a_rare_class_needs_balance_and_can_be_made_the_positive_one(launch, tmp_path):
    X = np.random.default_rng(0).normal(size=(120, 2)) + 0.7 * (np.arange(120) < 6)[:, None]
    rows = (f"{a:.2f},{b:.2f},{'fraud' if row < 6 else 'ok'}" for row, (a, b) in enumerate(X))
    (table := tmp_path / "rare.csv").write_text("\n".join(["a,b,status", *rows]))
    drop(user := launch(), table)
    user.session.show_inspector(True)
    panel = user.chart("Tune", "precision_recall")
    assert "no threshold can help" in panel.sentence.text() and not panel.values.isVisible()
    user.window.commands["balance"].trigger()
    user.calm()
    click_chart(panel.values, (0.5, 0))
    before, w = user.session.scene, user.session.frame.model.w
    user.push("Swap the classes")
    user.calm()
    scene = user.session.scene
    assert scene.classes == ("ok", "fraud") and scene.is_balanced and scene.threshold == -before.threshold != 0
    assert user.session.frame.model.w == pytest.approx(-w, abs=1e-4) and sum(counts(panel)[:2]) == 6
    assert scene.table.places == {"ok": 0, "fraud": 1}
    user.key("Ctrl+Z")
    assert user.session.scene is before


def test_a_swapped_sample_stays_swapped_in_fresh_points_and_in_a_document(launch):
    user = launch(sample("unequal"))
    user.window.commands["swap_classes"].trigger()
    (slide,) = decode(encode([user.session.snapshot()]), "saved")
    assert slide.scene.is_as_drawn and np.count_nonzero(with_test_points(slide.scene).test_y > 0) == 70


def test_probe_gives_the_probabilities_of_predict_proba(launch):
    user = launch(scene := sample("overlap"))
    compare(user, "Logistic regression")
    user.key("B")
    user.click((1, 0))
    user.calm()
    solution, place = svmstudio.fit(scene.X, scene.y), user.canvas.probe.position[None]
    for each in (solution, solution.rival("logistic")):
        assert f"{each.predict_proba(place)[0, 1]:.1%}" in readout(user)
    user.session.load(scene := sample("three_classes"), instant=True)
    user.calm()
    shares = svmstudio.fit(scene.X, scene.y).predict_proba(user.canvas.probe.position[None])[0]
    assert all(f"{share:.1%}" in readout(user) for share in shares)
    user.session.load(edits.sample_scene(Recipe("clouds", 8), Settings()), instant=True)
    assert "at least 5 points" in user.chart("Tune", "sigmoid").sentence.text()
    assert "needs 5 points of each class" in readout(user)


def test_an_export_has_the_contours_and_the_threshold_where_they_belong(launch, monkeypatch):
    user = launch(scene := sample("overlap"))
    user.push("Probability")
    click_chart(user.chart("Tune", "threshold").values, (1.5, 0))
    drawn = {}
    for layer in (layers.probability, layers.threshold):
        monkeypatch.setattr(layer, "label_ghost", lambda _, __, curves, text, *___: drawn.update({text: curves[0]}))
    snapshot = snapshot_of(user.session.snapshot(), QSize(500, 400))
    image = QImage(500, 400, QImage.Format.Format_RGB32)
    drawn.clear()
    with QPainter(image) as painter:
        finish(snapshot.paint_with(painter))
    solution, threshold = svmstudio.fit(scene.X, scene.y), user.session.scene.threshold
    for share in (0.1, 0.5, 0.9):
        assert solution.predict_proba(drawn[f"{share:.0%}"])[:, 1] == pytest.approx(share, abs=1e-4)
    assert solution.decision_function(drawn[f"threshold f = {threshold}"]) == pytest.approx(threshold, abs=1e-4)


def test_each_of_several_classes_has_its_contours(launch, monkeypatch):
    user, drawn = launch(scene := sample("three_classes")), []
    monkeypatch.setattr(
        layers.probability, "label_ghost", lambda _, __, curves, text, *___: drawn.append((text, curves))
    )
    user.push("Probability")
    user.calm()
    user.canvas.grab()
    solution, contours = svmstudio.fit(scene.X, scene.y), [curves[0] for text, curves in drawn if text == "70%"][-3:]
    for column, contour in enumerate(contours):
        assert solution.predict_proba(contour)[:, column] == pytest.approx(0.7, abs=0.01)
    assert len(contours) == 3
