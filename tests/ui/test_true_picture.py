"""Nothing in the window is cut off, covered, renumbered or left over from another scene."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QStyle, QStyleOptionFrame

from svmstudio.playground import edits
from svmstudio.playground.slide import Slide
from svmstudio.ui.canvas.layers import points as points_layer
from svmstudio.ui.export.render import render_to_file
from svmstudio.ui.note_card import NoteCard
from svmstudio.ui.panels.points.sheet import FIRST, NUMBER
from svmstudio.ui.qt import windowless_platform
from tests.ui.scenes import sample, scene_of, three_points
from tests.ui.test_export import export
from tests.ui.test_lessons import open_lesson
from tests.ui.user import SHIFT, pause, wait_until


def fits(box):
    box.initStyleOption(option := QStyleOptionFrame())
    room = box.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, box).width()
    return box.fontMetrics().horizontalAdvance(box.text()) + 4 <= room  # Qt keeps two pixels on each side


@pytest.mark.parametrize("presenting", [False, True])
def test_no_value_box_cuts_its_number(launch, presenting):
    user = launch(sample("moons", mode="kernel", kernel="sigmoid"))
    if presenting:
        user.key("F5", "M")
    for name, text in (("gamma", "8.623e-10"), ("C", "1.23457e+08"), ("coef0", "-0.0004444")):
        box = user.window.sidebar.model.sliders[name].box
        user.type(box, text)
        user.calm()
        assert box.text() == text and fits(box)
        assert box.visibleRegion().boundingRect().width() == box.width()


def test_the_points_table_cuts_no_number(launch):
    user = launch(scene_of([(n, 0) for n in range(2, 60)], [(0, 0), (-4.44e-44, 1)]))
    table = user.tab("Points").table
    table.scrollToBottom()
    index = table.rows.index(59, FIRST)
    assert index.data() == "−4.44e−44" and table.sizeHintForIndex(index).width() < table.columnWidth(FIRST)


def test_primal_and_dual_meet_in_the_chart_after_a_run_with_no_update(launch):
    user = launch(sample("moons", mode="kernel"))
    panel, idle = user.tab("Objective"), int(np.argmax(user.session.frame.model.values))
    user.click(user.session.scene.points[idle])
    user.key("Del")
    user.calm()
    model = user.session.frame.model
    assert user.session.frame.total == 0 and model.primal != model.dual and "meet" in panel.summary.text()
    heights = panel.objectives.picture.to_pixels(np.array([[0, model.primal], [0, model.dual]]))[:, 1]
    assert np.ptp(heights) < 1


@pytest.mark.parametrize("company", [[], [0]], ids=["alone", "with another"])
def test_the_note_card_gives_way_to_the_dragged_point(launch, company):
    user = launch(sample("clouds"))
    user.key("P")
    for row in [*company, 20]:
        user.click(user.session.scene.points[row], modifier=SHIFT)
    card, picture = user.canvas.findChild(NoteCard), user.canvas.picture
    user.press(user.session.scene.points[20])
    for x in np.linspace(20, picture.view.width - 20, 15):
        user.move(place := picture.from_pixels(np.array([x, picture.view.height - 30])))
        user.settle()
        point = QRect(0, 0, 16, 16)
        point.moveCenter(user.canvas.widget_position(user.session.scene.points[20]))
        assert card.isVisible() and not card.geometry().intersects(point)
    user.release(place)


def test_the_line_and_the_probe_start_afresh_in_the_next_scene(user):
    open_lesson(user, 1)
    user.key("B")
    user.click((1, 1))
    probe = user.canvas.tool
    user.key("L")
    tool, usual = user.canvas.tool, user.canvas.tool.scale.box.text()
    user.type(tool.scale.box, "100")
    user.key("Home", "A")
    user.settle()
    assert probe.held and tool.line.scale == 100
    user.key("PgDown")
    user.settle()
    user.key("L")
    assert tool.scale.box.text() == usual
    user.key("B")
    assert not probe.held


def test_the_line_starts_afresh_on_another_sample(user):
    user.key("L")
    user.type(user.canvas.tool.scale.box, "100")
    user.window.commands["sample_rings"].trigger()
    user.settle()
    assert user.canvas.tool.line.scale == 1


def inks_near(image, centre, reach):
    x, y = centre.toTuple()
    patch = np.asarray(image.convert("RGB"))[y - reach : y + reach + 1, x - reach : x + reach + 1]
    return {QColor(*map(int, pixel)).name() for pixel in patch.reshape(-1, 3)}


def exported(user, path):
    user.calm()
    export(user, "png", path)
    return Image.open(path).copy()


@pytest.mark.parametrize("size", [30, 2_000])
def test_twins_of_two_classes_both_show(launch, tmp_path, size):
    place = np.array([[-3.0, 3.0]])
    user = launch(edits.add(edits.add(sample("clouds", size), place, 1), place, -1))
    user.key("H")
    theme, image = user.canvas.picture.theme, exported(user, tmp_path / "a.png")
    inks = inks_near(image, user.canvas.widget_position((-3, 3)) * 2, round(0.8 * max(user.canvas.picture.size, 6)))
    assert {theme.positive.lower(), theme.negative.lower()} <= inks
    assert (
        QColor(*image.getpixel((user.canvas.widget_position((-3, 3)) * 2).toTuple())).name() == theme.positive.lower()
    )


def test_a_twin_of_the_same_class_and_a_covered_test_point_both_show(launch, tmp_path):
    scene = three_points()
    twin, tested = edits.add(scene, scene.X[[1]], 1), replace(scene, test_X=scene.X[[1]], test_y=np.ones(1))
    blue = []
    for each in (scene, twin, tested):
        user = launch(each)
        user.key("H")
        image = exported(user, tmp_path / "a.png")
        x, y = (user.canvas.widget_position(scene.X[1]) * 2).toTuple()
        blue.append((np.asarray(image)[y - 24 : y + 24, x - 24 : x + 24, 0] < 100).sum())
    assert min(blue[1:]) > 1.2 * blue[0]


def test_every_view_keeps_a_points_number_after_a_deletion(launch, monkeypatch):
    user = launch(scene_of([(9, 9), (8, 9), (3, 3)], [(1, 1)], mode="hard"))
    for place in ((9, 9), (8, 9)):
        user.click(place)
        user.key("Del")
    user.key("R", "End")
    user.click((3, 3))
    step, points, kernel = (user.tab(title) for title in ("Step", "Points", "Kernel"))
    user.move((1, 1))
    texts = {"hover": user.canvas.bubble.text(), "note": user.canvas.findChild(NoteCard).notes[0].title}
    user.click((1, 1), modifier=SHIFT)
    user.calm()
    user.key("B")
    texts |= {"kernel": kernel.prose.toPlainText(), "probe": user.canvas.tool.readout.text()}
    texts |= {"step": step.prose.toPlainText(), "pair": step.pair[0].text() + step.pair[1].text()}
    numbers = {name: "".join(sorted(set(re.findall(r"#(\d)", text)))) for name, text in texts.items()}
    assert numbers == {"hover": "4", "note": "3", "kernel": "34", "probe": "34", "step": "34", "pair": "34"}
    assert [points.table.rows.index(line, NUMBER).data() for line in range(2)] == ["3", "4"]
    written = []
    monkeypatch.setattr(points_layer, "draw_text", lambda *arguments: written.append(arguments[3]))
    user.push("Numbers")
    wait_until(lambda: written)
    assert set(written) == {"3", "4"}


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


def test_control_characters_in_names_leave_the_svg_well_formed(qapp, tmp_path):
    names = {"classes": ("a\x01b\x00c", "d\x1b\x0be\uffff"), "axes": ("f\x08g\ufffe", "h\x0ci\udc80")}
    render_to_file(Slide(replace(three_points(), **names)), tmp_path / "a.svg")
    assert "a\ufffdb" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_render_uses_a_platform_that_has_the_systems_fonts():
    assert [windowless_platform(system) for system in ("win32", "darwin", "linux")] == ["windows", *["offscreen"] * 2]
