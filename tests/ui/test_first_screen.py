import pytest
from PySide6.QtGui import QRawFont

from svmstudio.playground.scenes import edits
from svmstudio.ui.canvas.layers import normal
from svmstudio.ui.kit.painting.appearance import font
from tests.inside import inside
from tests.ui.scenes import sample


def test_a_newcomer_gets_plain_words_and_a_way_into_lesson_one(launch):
    user = launch(scripted=False)
    window = user.window
    assert not window.inspector.isVisible() and "support vectors" in window.welcome.words.text()
    assert window.sidebar.result.names.text().splitlines()[1] == "Support vectors"
    user.push("Start lesson 1")
    assert window.lessons.number == 1 and not window.welcome.isVisible()
    assert not launch(scripted=False).window.welcome.isVisible()


def test_the_welcome_speaks_of_no_line_that_is_not_there(launch):
    user = launch(scripted=False)
    scene = user.session.scene
    user.session.edit(edits.add(scene, scene.X[scene.y > 0].mean(axis=0)[None], -1))
    user.push("Hard")
    user.settle()
    assert user.window.welcome.words.text().startswith("A hard margin allows no point")
    user.window.commands["clear"].trigger()
    user.settle()
    assert user.window.welcome.words.text().startswith("A line needs points of both classes")


def test_the_next_window_opens_as_the_last_was_left_outside_its_lessons(launch):
    user = launch(scripted=False)
    user.push("Inspector")
    user.tab("Kernel")
    user.window.lessons.open(1)
    assert not user.window.inspector.isVisible()
    later = launch(scripted=False)
    assert later.window.inspector.isVisible() and later.session.look.tab == "kernel"
    user.key("Ctrl+Shift+L")
    assert user.window.inspector.isVisible()


def test_the_arrow_is_w(launch, monkeypatch):
    user, segments = launch(sample("outlier")), []
    monkeypatch.setattr(normal, "draw_segments", lambda _, starts, ends, pen: segments.append((starts[0], ends[0])))
    user.push("Vector w")
    user.canvas.grab()
    foot, tip = map(user.canvas.picture.from_pixels, segments[0])
    model = inside(user.session.frame.run)
    assert tip - foot == pytest.approx(model.w) and model.decision_function([foot]) == pytest.approx([0], abs=1e-9)


def test_gamma_has_a_loop_where_y_has_none(qapp):
    face = QRawFont.fromFont(font(100))
    shapes = (face.pathForGlyph(glyph).simplified() for glyph in face.glyphIndexesForString("γy"))
    gamma, y = (len(shape.toSubpathPolygons()) for shape in shapes)
    assert gamma > y == 1
