import csv

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog
from sklearn.svm import SVC, SVR

from svmstudio.ui.files.animation import Still
from svmstudio.ui.files.export_dialog import ExportDialog
from tests.ui.file_actions import open_export, save_export
from tests.ui.scenes import sample, three_points
from tests.ui.user import pause, pick, wait_until


def previewed(user, dialog):
    wait_until(lambda: not dialog._due.isActive())
    user.calm()
    return dialog.preview


def switches(dialog):
    return {each.text(): each for each in dialog.findChildren(QCheckBox) if each.isVisible()}


def type_size(user, dialog, name, text):
    box = dialog.controls.controls[name]
    pick(user, box.list, "Another size")
    box.typed.selectAll()
    QTest.keyClicks(box.typed, text)


def test_the_options_reach_the_preview_and_the_file_and_leave_the_canvas_alone(launch, tmp_path):
    user = launch(three_points(mode="hard"))
    dialog = open_export(user, "figure")
    type_size(user, dialog, "size", "10 x 8")
    shaded = previewed(user, dialog).film.frames[0][0]
    switches(dialog)["Shading"].click()
    plain = previewed(user, dialog).film.frames[0][0]
    spot = plain.width() * 9 // 10, plain.height() // 10
    assert plain.pixelColor(*spot).name() == "#ffffff" != shaded.pixelColor(*spot).name()
    save_export(user, dialog, tmp_path / "a.png")
    image = Image.open(tmp_path / "a.png").convert("RGB")
    assert image.size == pytest.approx((1181, 945), abs=2) and image.getpixel((1060, 95)) == (255, 255, 255)
    assert "shading" in user.canvas.picture.layers

    dialog = open_export(user, "figure")
    assert not switches(dialog)["Shading"].isChecked()
    switches(dialog)["Legend"].click()
    save_export(user, dialog, tmp_path / "a.svg")
    assert "support vector" not in (tmp_path / "a.svg").read_text()

    other = launch()
    other.key("Ctrl+E")
    dialog = other.window.findChild(ExportDialog)
    assert dialog.controls.options.centimetres == (10, 8) and not switches(dialog)["Legend"].isChecked()


def test_a_bad_size_is_explained_and_cannot_be_saved(user):
    dialog = open_export(user, "figure")
    type_size(user, dialog, "size", "2x2")
    assert "from 6 to 60 centimetres" in previewed(user, dialog).message.text() and not dialog.save.isEnabled()


def test_the_keyboard_chooses_and_copies_a_table(launch):
    user = launch(three_points(mode="hard"))
    user.key("Ctrl+E")
    dialog = user.window.findChild(ExportDialog)
    wait_until(dialog.isActiveWindow)
    assert not {"C", "gamma"} & set(dialog.names) and dialog.width() <= 1024 and dialog.height() <= 600
    for _ in range(dialog.names.index("points")):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Down)
    assert previewed(user, dialog).table.rowCount() == 3 and not switches(dialog) and not dialog.format.isVisible()
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Space):
        QTest.keyClick(QApplication.focusWidget(), key)
    pause(0)
    user.calm()
    rows = csv.DictReader(QGuiApplication.clipboard().text().splitlines(), delimiter="\t")
    assert [float(row["alpha"]) for row in rows] == [0.25, 0, 0.25]
    QGuiApplication.clipboard().clear()


def test_a_hidden_solution_goes_out_only_when_asked_for(launch, tmp_path):
    user = launch(three_points(mode="hard"))
    user.key("H")
    dialog = open_export(user, "run")
    assert "hidden" in dialog.preview.message.text() and not dialog.save.isEnabled()
    dialog.reject()
    for entry, name, word in (("figure", "a.svg", "support vector"), ("points", "a.csv", "alpha")):
        for reveal in (False, True):
            dialog = open_export(user, entry)
            if reveal:
                switches(dialog)["With the hidden solution"].click()
            save_export(user, dialog, tmp_path / name)
            assert (word in (tmp_path / name).read_text()) == reveal
    assert user.session.frame.hidden


@pytest.mark.parametrize("name", ["C", "gamma"])
def test_a_sweep_states_each_value_and_shows_its_optimum(launch, name):
    scene = sample("moons", 24, mode="kernel")
    dialog = open_export(launch(scene), name)
    for box, text in zip(dialog.controls.ends, ("0.1", "10"), strict=True):
        box.selectAll()
        QTest.keyClicks(box, text)
    stills = [each for each in dialog._product().stills() if isinstance(each, Still)]
    values = [float(each.caption.partition(" = ")[2]) for each in stills]
    assert (values[0], values[-1]) == (0.1, 10) and (np.diff(values) > 0).all()
    for value, still in list(zip(values, stills, strict=True))[::10]:
        settings = {"C": scene.settings.C, "gamma": scene.settings.gamma, name: value}
        f = SVC(tol=1e-8, **settings).fit(scene.X, scene.y).decision_function(scene.X)
        assert still.content.picture.model.margins == pytest.approx(scene.y * f, abs=0.01)


def test_a_sweep_of_epsilon_widens_the_tube(launch):
    scene = sample("line", 24)
    stills = [each for each in open_export(launch(scene), "epsilon")._product().stills() if isinstance(each, Still)]
    for still in stills[::10]:
        model, epsilon = still.content.picture.model, float(still.caption.partition(" = ")[2])
        theirs = SVR(kernel="linear", C=scene.settings.C, epsilon=epsilon, tol=1e-8).fit(scene.X[:, :1], scene.X[:, 1])
        assert model.w == pytest.approx(theirs.coef_[0], abs=0.01)


def test_the_lift_turns_in_a_gif_of_its_own_size(launch, tmp_path):
    user = launch(three_points())
    dialog = open_export(user, "lift")
    type_size(user, dialog, "pixels", "300x240")
    save_export(user, dialog, tmp_path / "a.gif")
    gif = Image.open(tmp_path / "a.gif")
    below_caption = {frame.convert("RGB").crop((0, 30, 300, 240)).tobytes() for frame in ImageSequence.Iterator(gif)}
    assert gif.size == (300, 240) and len(below_caption) == 72


def test_enter_in_the_export_dialog_asks_where_to_save(user):
    dialog = open_export(user, "figure")
    user.calm()
    QTest.keyClick(dialog.list, Qt.Key.Key_Return)
    assert dialog.findChild(QFileDialog).isVisible()
    dialog.findChild(QFileDialog).reject()
    dialog.reject()
