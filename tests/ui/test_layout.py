"""The stage, Present's one scale, and small screens."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractScrollArea, QApplication, QWidget

from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.ui.controls.mode import ModelControls
from svmstudio.ui.inspector.inspector import TABS
from svmstudio.ui.kit.text.prose import Prose
from tests.ui.scenes import sample, three_points
from tests.ui.user import LEFT, pause, pick, wait_until

NOT_ON_A_MACBOOK = {"Home", "End", "PgUp", "PgDown", *(f"F{number}" for number in range(1, 13))}


def resize(user, width, height):
    user.window.resize(width, height)
    pause(20)
    user.calm()


def type_size(widget):
    return widget.font().pixelSize()


def test_the_stage_gives_a_tab_half_the_room_and_larger_type(user):
    resize(user, 1920, 1040)
    tab = user.tab("Step")
    usual = tab.width(), tab.prose.type_size, tab.box.height()
    user.key("X")
    resize(user, 1920, 1040)
    assert tab.width() == pytest.approx(user.canvas.width(), rel=0.05)
    assert tab.prose.type_size >= 1.5 * usual[1] and tab.box.width() > usual[0] / 2
    user.push("Enlarge the tab")
    resize(user, 1920, 1040)
    assert (tab.width(), tab.prose.type_size) == usual[:2]


def test_dragging_the_divider_sets_the_stage_and_the_scene_keeps_it(user):
    user.tab("Lift")
    divider, before = user.window.places.divider, user.window.inspector.width()
    QTest.mousePress(divider, LEFT, pos=QPoint(3, 50))
    QTest.mouseMove(divider, QPoint(-200, 50))
    QTest.mouseRelease(divider, LEFT)
    pause(20)
    assert user.window.inspector.width() == pytest.approx(before + 200, abs=6)
    user.key("Ctrl+D", "X", "PgUp")
    first, second = decode(encode(user.window.context.document.slides), "deck")
    assert first.look.stage == user.session.look.stage > 0.4 and first.shows_tab and second.look.stage == 0


@pytest.mark.parametrize(("width", "height", "least"), [(1920, 1080, 20), (1024, 768, 15)])
def test_present_has_one_scale_and_cuts_nothing_off(user, width, height, least):
    user.window.lessons.open(5)
    user.key("PgDown", "F5")
    resize(user, width, height)
    resize(user, width, height)
    window = user.window
    (strip,) = (each for each in window.findChildren(ModelControls) if each.isVisible())
    sizes = {type_size(part) for part in (strip.sliders["C"], window.timeline.status, window.inspector.panel.heading)}
    assert len(sizes) == 1 and least <= sizes.pop() <= window.caption_bar.caption.type_size
    texts = [each for each in window.findChildren(Prose) if each.isVisible()]
    assert len(texts) == 4
    wait_until(lambda: not any(each.verticalScrollBar().maximum() for each in texts), 10)  # a layout takes some turns


def test_a_tab_that_was_closed_meanwhile_opens_at_the_scale_of_the_rest(user):
    heading, status = user.tab("Step").heading, user.window.timeline.status
    usual = type_size(heading)
    user.key("F5")
    user.calm()  # full screen sets the size first
    resize(user, 1920, 1080)
    assert not heading.isVisible()
    user.key("I")
    assert type_size(heading) == type_size(status) > usual
    user.key("I", "F5")
    resize(user, 1280, 720)
    user.key("Alt+1")
    assert heading.isVisible() and type_size(heading) == usual


def test_a_remotes_arrows_walk_the_deck_only_in_present(user):
    document = user.window.context.document
    user.window.lessons.open(1)
    user.key("Right")
    assert document.index == 0
    user.key("F5", "Right", "Down", "PgDown", "Left")
    assert document.index == 2


def test_everything_fits_a_small_screen(launch):
    user = launch(sample("moons", mode="kernel", kernel="poly"))
    resize(user, 1016, 570)  # what 1024×640 leaves inside a frame, above a task bar
    window = user.window
    for number in range(len(TABS)):
        user.key(f"Alt+{number + 1}")
        user.calm()
        assert window.size().toTuple() == (1016, 570) and user.canvas.width() >= 360
        shown = [each for each in window.findChildren(QWidget) if each.isVisible()]
        buttons = (each for each in shown if isinstance(each, QAbstractButton))
        assert [each.text() for each in buttons if each.width() < each.sizeHint().width() - 2] == []
        areas = (each for each in shown if isinstance(each, QAbstractScrollArea))
        assert not any(
            each.horizontalScrollBar().isVisible() for each in areas if not isinstance(each, QAbstractItemView)
        )
    assert window.timeline.scrubber.width() >= 60


def test_every_command_has_a_key_that_a_macbook_has(user):
    def last_keys(action):
        return {keys.toString(QKeySequence.SequenceFormat.PortableText).split("+")[-1] for keys in action.shortcuts()}

    awkward = [action for action in user.window.commands if last_keys(action) & NOT_ON_A_MACBOOK]
    assert len(awkward) >= 7 and [each.text() for each in awkward if last_keys(each) <= NOT_ON_A_MACBOOK] == []


def test_the_second_keys_work(launch):
    user = launch(three_points(mode="hard"))
    user.key("Ctrl+D", "Ctrl+Up")
    assert user.window.context.document.index == 0
    user.key("R", "Space", "Ctrl+Right")
    assert user.settle().model.converged
    user.key("Ctrl+Shift+P")
    assert user.session.arrangement.presenting


def test_the_worked_step_starts_at_its_first_line(launch):
    user = launch(sample("moons", mode="kernel"))
    resize(user, 1016, 570)
    user.key("Alt+1")
    bar = user.tab("Step").prose.verticalScrollBar()
    assert bar.value() == 0 < bar.maximum()


def test_a_scene_keeps_its_stage_when_present_ends(user):
    user.key("Ctrl+D", "X", "PgUp", "I", "F5", "PgDown", "F5")
    assert user.session.look.stage == 0.5 and user.window.inspector.isVisible()
    user.key("I")
    assert user.session.look.stage == 0 and not user.window.inspector.isVisible()


def test_the_next_caption_starts_at_its_top(user):
    for _ in range(2):
        user.key("Ctrl+D")
        user.window.context.document.describe_scene("Long", "A line.\n" * 60, "")
    pause(20)
    bar = user.window.caption_bar.caption.verticalScrollBar()
    QTest.mouseClick(bar, LEFT, pos=QPoint(3, bar.height() - 5))
    assert bar.value() > 0
    user.key("PgUp")
    pause(20)
    assert bar.value() == 0 < bar.maximum()


def test_a_scene_keeps_the_lifts_height(user):
    pick(user, user.tab("Lift").choice, "Height x₁x₂")
    (slide,) = decode(encode(user.window.context.document.slides), "deck")
    user.window.lessons.open(8)
    user.key("Alt+6")
    assert slide.look.height == "product" and user.tab("Lift").choice.currentText() == "Height from f"


TALL = "\n".join([r"$$\sum_{i=1}^n \alpha_i y_i = 0$$"] * 4)


def present(user, width, height):
    user.key("F5")
    user.calm()  # full screen sets the size first
    resize(user, width, height)


def place(user, widget):
    return widget.rect().translated(widget.mapTo(user.window, QPoint()))


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
def test_a_tall_caption_stands_beside_the_plot_and_a_short_one_under_it(user, size):
    bar, document = user.window.caption_bar, user.window.context.document
    document.describe_scene("The dual", TALL, "")
    present(user, *size)
    user.key("H")
    user.calm()
    assert place(user, bar).right() < place(user, user.canvas).left() and user.canvas.height() > 0.75 * size[1]
    assert not bar.caption.verticalScrollBar().maximum()
    document.describe_scene("The dual", "One line.", "")
    user.calm()
    assert place(user, bar).top() > place(user, user.canvas).bottom()


def test_present_states_the_result_unless_it_is_hidden(launch):
    user = launch(three_points())
    result = user.window.places.result
    assert not result.isVisible()
    present(user, 1280, 720)
    assert result.isVisible() and result.text() == "margin width 2.83 · 2 support vectors · 0 errors"
    user.key("H")
    assert not result.text().strip()


def test_whatever_appears_in_present_is_enlarged_and_goes_back(user):
    def size_in_popup(key):
        user.key(key)
        popup = QApplication.activePopupWidget()
        size = type_size(popup.findChild(QAbstractItemView) or popup.findChild(QAbstractButton))
        popup.close()
        return size

    usual = size_in_popup("V")
    present(user, 1920, 1080)
    user.key("L", "M")
    user.calm()
    large = type_size(user.window.timeline.status)
    assert size_in_popup("V") == size_in_popup("Ctrl+L") == type_size(user.window.sidebar.model) == large > usual
    assert type_size(user.canvas.line_tool.normalise) == pytest.approx(large, abs=2)
    user.key("F5", "L")
    user.calm()
    assert size_in_popup("V") == type_size(user.canvas.line_tool.normalise) == usual


def test_a_tab_crops_no_point_that_was_put_at_the_side(launch):
    user = launch(three_points())
    user.session.show_inspector(False)
    user.calm()
    before = user.canvas.picture.view.bounds
    user.click(user.canvas.picture.from_pixels(np.array([30.0, 100.0])))
    assert user.canvas.picture.view.bounds == pytest.approx(before) and len(user.session.scene.y) == 4
    user.key("I")
    user.calm()
    assert user.window.inspector.isVisible() and all(map(user.canvas.picture.in_sight, user.session.scene.points))


def test_the_timeline_gets_its_length_back_after_present(user):
    user.window.resize(1024, 640)
    user.calm()
    length, size = user.window.timeline.scrubber.width(), user.window.size()
    user.window.commands["present"].trigger()
    user.window.resize(1920, 1080)
    user.key("R")
    user.calm()
    user.window.commands["present"].trigger()
    user.window.resize(size)
    user.calm()
    assert user.window.timeline.scrubber.width() == length > 80
