import csv
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QProgressDialog

import svmstudio
from svmstudio.playground.scenes.slide import Slide
from svmstudio.ui.files.slide_figure import render_figure
from svmstudio.ui.kit.application import windowless_platform
from tests.ui.file_actions import export
from tests.ui.scenes import sample, scene_of, three_points
from tests.ui.user import wait_until


def test_png_is_the_canvas_at_twice_the_size(launch, tmp_path):
    user = launch(three_points(mode="hard"))
    export(user, "png", tmp_path / "a.png")
    image = Image.open(tmp_path / "a.png").convert("RGB")
    assert image.size == (2 * user.canvas.width(), 2 * user.canvas.height())
    assert image.getpixel((user.canvas.widget_position((4, 3)) * 2).toTuple()) == (0x00, 0x72, 0xB2)
    assert image.getpixel((user.canvas.widget_position((1, 1)) * 2).toTuple()) == (0xD5, 0x5E, 0x00)


def test_svg_and_pdf_hold_no_bitmap_and_names_stay_text(qapp, tmp_path):
    names = {"classes": ("<script>&", "<b>good</b>"), "axes": ("<img src=x>", "a&b")}
    slide = Slide(replace(sample("moons", 2500, mode="kernel"), **names))
    render_figure(slide, tmp_path / "a.svg", None)
    elements = list(ElementTree.parse(tmp_path / "a.svg").iter())
    tags = [element.tag.rpartition("}")[2] for element in elements]
    assert not {"image", "script", "img", "b"} & set(tags) and tags.count("circle") >= 1250
    text = "".join(element.text or "" for element in elements)
    assert all(name.replace(" ", "") in text.replace(" ", "") for pair in names.values() for name in pair)
    render_figure(slide, tmp_path / "a.PDF", None)
    data = (tmp_path / "a.PDF").read_bytes()
    assert data.startswith(b"%PDF") and b"/Subtype /Image" not in data


def test_a_gif_has_a_frame_for_the_start_and_for_each_update(qapp, tmp_path):
    scene = sample("clouds", 12)
    render_figure(Slide(scene), tmp_path / "a.gif", None)
    assert Image.open(tmp_path / "a.gif").n_frames == len(svmstudio.fit(scene.X, scene.y).updates) + 1
    assert Image.open(tmp_path / "a.gif").convert("RGB").getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize("scene", [scene_of([], []), scene_of([(0, 0), (1, 1)], [(0, 1), (1, 0)], mode="hard")])
def test_no_solution_is_a_picture_too(qapp, tmp_path, scene):
    render_figure(Slide(scene), tmp_path / "a.gif", None)
    assert Image.open(tmp_path / "a.gif").size == (860, 720)


def test_points_go_out_with_their_multipliers(launch, tmp_path):
    export(launch(three_points(mode="hard")), "points", tmp_path / "a.csv")
    header, *rows = csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [float(row[header.index("alpha")]) for row in rows] == [0.25, 0, 0.25]


def test_a_cancelled_export_leaves_the_old_file(launch, tmp_path):
    user, path = launch(sample("moons", 300, mode="kernel")), tmp_path / "a.gif"
    path.write_text("old")
    export(user, "gif", path, wait=False)
    user.window.findChild(QProgressDialog).canceled.emit()
    user.window.close()
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_failed_export_names_the_file(user, tmp_path):
    export(user, "png", tmp_path / "missing" / "a.png")
    assert "a.png" in user.window.findChild(QMessageBox).text()


def test_copying(user):
    user.key("Ctrl+Shift+C")
    wait_until(lambda: QGuiApplication.clipboard().image().width() == 2 * user.canvas.width())
    user.key("Ctrl+Shift+E")
    user.calm()
    assert "from sklearn.svm import SVC" in QGuiApplication.clipboard().text()
    QGuiApplication.clipboard().clear()


def test_control_characters_in_names_leave_the_svg_well_formed(qapp, tmp_path):
    names = {"classes": ("a\x01b\x00c", "d\x1b\x0be\uffff"), "axes": ("f\x08g\ufffe", "h\x0ci\udc80")}
    render_figure(Slide(replace(three_points(), **names)), tmp_path / "a.svg", None)
    assert "a\ufffdb" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_render_uses_a_platform_that_has_the_systems_fonts():
    assert [windowless_platform(system) for system in ("win32", "darwin", "linux")] == ["windows", *["offscreen"] * 2]
