"""A learner goes through every lesson, and carries out every task that can be checked."""

import re
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmstudio.ui.inspector.inspector import TABS
from svmstudio.ui.kit.platform.storage import preferences
from tests.playground.lessons import LESSONS, PROBABILITIES, SLIDES
from tests.ui.onlooker import click_chart, compare, open_lesson
from tests.ui.user import LEFT, SHIFT, pause, wait_until


def laid_out(user, bar):
    user.settle()
    wait_until(lambda: not bar.caption.typesetter.busy)
    for _ in range(5):  # a new height takes several turns of the event loop to reach the canvas
        pause(1)
    user.settle()
    return all(part.verticalScrollBar().maximum() == 0 for part in (bar.title, bar.caption, bar.task))


def is_ticked(bar):
    return bar.task.toPlainText().startswith(("Done.", "Right."))


def drag(number, end):
    return lambda user: user.drag(user.session.scene.points[number - 1], end)


def keys(*names):
    def press(user):
        for name in names:
            user.key(name)
            user.settle()

    return press


def click(*numbers):
    return lambda user: [user.click(user.session.scene.points[number - 1], modifier=SHIFT) for number in numbers]


def enter(name, text):
    return lambda user: user.type(user.window.sidebar.model.sliders[name].box, text)


def formula(text):
    return lambda user: (user.type(user.tab("Kernel").editor.box, text), user.calm())


def zoom_out(user):
    middle = QPointF(user.canvas.mapTo(user.window, user.canvas.rect().center()))
    QTest.wheelEvent(user.window.windowHandle(), middle, QPoint(0, -1_500))


def next_kernel(user):
    QTest.keyClick(user.window.sidebar.model.kernel, Qt.Key.Key_Down)


def click_bound(user):
    click(np.flatnonzero(user.session.frame.model.bound)[0] + 1)(user)


def probe(user):
    user.key("B")
    user.click((2, 2))


def pair(i, j):
    return [click(i, j), keys("J")]


ANSWERS = {  # worked out on paper, or from the numbers in the scene's own words
    (1, 7): lambda text: f"{1 / float(re.search(r'‖w‖.=.([0-9.]+[0-9])', text)[1]):.2f}",
    (2, 3): "1/4",
    (2, 4): "To −∞",
    (2, 6): "0.25",
    (2, 7): "1",
    (2, 8): "3",
    (2, 9): "Point 2",
    (3, 5): "0",
    (4, 5): lambda text: f"{2 / float(re.search(r'‖w‖.=.([0-9.]+[0-9])', text)[1]):.1f}",
    (5, 3): "1/2",
    (5, 6): "Σ αy must stay 0",
    (6, 1): "-1",
    (6, 2): "13",
    (6, 3): "2/13",
    (6, 5): "0",
    (6, 7): "0,25",
    (7, 7): "2",
    (7, 8): "It gets wider",
    (8, 6): "-5",
    (9, 8): "6",
    (10, 7): "The SVM's",
    (11, 5): "10",
    (12, 5): "10",
    (13, 3): "8",
    (14, 4): "No",
    (15, 4): "Test",
    (16, 2): "3/4",
    (16, 6): "1/2",
    (18, 3): "0",
    (18, 5): "14",
    (PROBABILITIES, 3): "1/2",
    (PROBABILITIES, 6): "1/4",
}


def answer(user, bar, given):
    choices = {each.accessibleName(): each for each in bar.answer.choices if each.isVisible()}
    if choices:
        QTest.mouseClick(next(button for text, button in choices.items() if text != given), LEFT)
    else:
        user.type(bar.answer.box, "77")
    assert not is_ticked(bar) and bar.answer.verdict.text().startswith("Not quite.")
    if choices:
        QTest.mouseClick(choices[given], LEFT)
    else:
        user.type(bar.answer.box, given(bar.task.toPlainText()) if callable(given) else given)


TASKS = {
    (1, 1): [keys("L"), lambda user: user.drag((-2, 1.5), (3, -1))],
    (1, 2): [drag(2, (0, 0))],
    (1, 3): [drag(3, (2, 3.3))],
    (1, 4): [keys("L"), lambda user: user.type(user.canvas.tool.scale.box, "100")],
    (1, 5): [drag(7, (0.2, 1))],
    (1, 6): [keys("L"), lambda user: user.drag((-2.5, 2.9), (3.5, -0.3))],
    (2, 1): [keys("H")],
    (2, 2): [drag(2, (3, 2))],
    (2, 5): [drag(3, (2.4, 2.4))],
    (3, 1): [drag(4, (2, 0.3))],
    (3, 2): [drag(1, (0.5, 3.3))],
    (3, 3): [keys("K")],
    (3, 4): [click(7), keys("W", "Del")],
    (4, 1): [lambda user: user.click((1.2, 1.9))],
    (4, 2): [drag(7, (0.2, 1))],
    (4, 3): [drag(7, (0.4, -0.95))],
    (4, 4): [drag(7, (1.2, 1.9))],
    (5, 1): [keys(*",,,,,,,,,,.")],
    (5, 2): [keys(".")],
    (5, 4): [keys("C")],
    (5, 5): [keys(*",,,,,,,")],
    (6, 4): pair(2, 3),
    (6, 6): pair(1, 3),
    (7, 1): [keys("P"), drag(7, (-1.2, -0.9))],
    (7, 2): [drag(7, (1, 2))],
    (7, 3): [enter("C", "0.01")],
    (7, 4): [click_bound],
    (7, 5): [zoom_out, drag(7, (-20, -15))],
    (7, 6): [enter("C", "1")],
    (8, 1): [lambda user: user.push("Soft")],
    (8, 2): [drag(3, (1.5, 1.5))],
    (8, 4): [lambda user: user.push("Kernel")],
    (8, 5): [enter("C", "10")],
    (9, 1): [lambda user: user.push("Kernel")],
    (9, 2): [click(1, 3)],
    (9, 3): [enter("degree", "5")],
    (9, 4): [next_kernel],
    (9, 5): [next_kernel, next_kernel],
    (9, 6): [probe],
    (9, 7): [enter("gamma", "30")],
    (10, 1): [drag(7, (-9, 0))],
    (10, 2): [lambda user: user.push("Soft")],
    (10, 3): [lambda user: user.push("Kernel")],
    (10, 4): [drag(3, (10, 0.6))],
    (10, 5): [lambda user: compare(user, "Logistic regression")],
    (10, 6): [keys("O"), lambda user: user.calm(), keys("F")],
    (11, 1): [keys("Ctrl+B")],
    (11, 2): [lambda user: user.type(user.window.sidebar.model.class_weights.ratio.box, "100")],
    (11, 3): [click(1), keys("]")],
    (11, 4): [lambda user: user.push("Balance")],
    (12, 1): [keys("G", "G", "G")],
    (12, 2): [lambda user: user.push("Add a class"), lambda user: user.click((3, 2))],
    (12, 3): [probe],
    (12, 4): [lambda user: QTest.keyClick(user.window.sidebar.model.scheme, Qt.Key.Key_Up)],
    (13, 1): [enter("nu", "0.5")],
    (13, 2): [enter("gamma", "20")],
    (14, 1): [formula("x1, x2, x1^2+x2^2")],
    (14, 2): [formula("1/(1+gamma*((x1-z1)^2+(x2-z2)^2))")],
    (14, 3): [formula("(1+x1*z1) * (1+x2*z2) + (x1*z1+x2*z2)^2")],
    (15, 1): [keys("Ctrl+T")],
    (15, 2): [enter("C", "10")],
    (15, 3): [lambda user: user.calm(), lambda user: user.push("Take the best")],
    (16, 1): [lambda user: user.drag((1.5, 2.125), (1.5, 4.5))],
    (16, 3): [enter("epsilon", "0")],
    (16, 4): [drag(5, (4, 14))],
    (16, 5): [lambda user: user.push("Kernel")],
    (18, 1): [lambda user: user.push("Model"), lambda user: (user.push("All columns"), user.calm())],
    (18, 2): [keys("R", ",")],
    (18, 4): [keys("Ctrl+T")],
    (PROBABILITIES, 1): [probe],
    (PROBABILITIES, 2): [enter("C", "0.01")],
    (PROBABILITIES, 4): [lambda user: click_chart(user.tab("Tune").shown.values, (-1.9, 0))],
    (PROBABILITIES, 5): [lambda user: user.window.commands["balance"].trigger()],
}


CORE, OPTIONAL = (1, 2, 3, 5, 7, 9, 15), (4, 6, 8, 10, 11, 12, 13, 14, 16, PROBABILITIES, 18)
FOLLOWING = dict([*pairwise(CORE), *pairwise(OPTIONAL)])


def place_of_next(user):
    return user.window.caption_bar.next.mapTo(user.window, QPoint()).toTuple()


def listed(user):
    """Open the list of lessons."""
    user.key("Ctrl+L")
    return QApplication.activePopupWidget().entries


def ticked(entries):
    heard = (entries.item(row).data(Qt.ItemDataRole.AccessibleTextRole) for row in range(entries.count()))
    return [int(text.split()[0]) for text in heard if text]


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_a_lesson_from_start_to_end(user, number):
    bar, places = open_lesson(user, number), set()
    for place, slide in enumerate(LESSONS[number - 1], 1):
        assert laid_out(user, bar), f"scene {place} is clipped"
        assert user.window.size().toTuple() == (1280, 720) and user.canvas.height() > 330
        assert bar.title.toPlainText() == slide.title and "\\" not in bar.caption.toPlainText()
        assert user.window.inspector.isVisible() == slide.presents_tab
        assert user.window.inspector.tabText(user.window.inspector.currentIndex()) == TABS[slide.look.tab].title
        pixels = user.canvas.picture.pixels
        assert ((pixels > 0) & (pixels < user.canvas.picture.view[1:])).all(), f"scene {place} hides a point"
        assert not is_ticked(bar), f"scene {place} is done before it began"
        if slide.check:
            for step in TASKS[number, place]:
                assert not is_ticked(bar), f"scene {place} is done too soon"
                step(user)
                user.settle()
            assert is_ticked(bar), f"scene {place} did not notice"
        if slide.question:
            answer(user, bar, ANSWERS[number, place])
            assert is_ticked(bar) and laid_out(user, bar), f"scene {place} refused its answer, or cut its working"
        assert "—" not in bar.caption.toPlainText() + bar.task.toPlainText(), f"scene {place} lost a value"
        places.add(place_of_next(user))
        user.key("PgDown")
    assert len(places) == 1
    assert bar.title.toPlainText() == SLIDES.get((FOLLOWING.get(number), 1), slide).title
    if number in FOLLOWING:
        user.key("PgUp")
        assert bar.title.toPlainText() == slide.title and bar.next.text() == "Next lesson"
    assert ticked(listed(user)) == [number]


def test_the_list_has_the_core_path_first_and_opens_on_the_lesson_that_is_due(user):
    preferences().setValue("finished/widest-street", True)
    entries = listed(user)
    firsts = [entries.item(row).text().split()[0] for row in range(entries.count())]
    assert firsts == ["Core", *map(str, CORE), "Optional", *map(str, OPTIONAL)] and entries.hasFocus()
    QTest.mouseClick(entries.viewport(), LEFT, pos=entries.visualItemRect(entries.item(0)).center())
    QTest.keyClick(entries, Qt.Key.Key_Escape)
    assert QApplication.activePopupWidget() is None and user.window.lessons.number is None
    entries = listed(user)
    for key in [Qt.Key.Key_Down] * 6 + [Qt.Key.Key_Return]:  # from lesson 2, and over the heading
        QTest.keyClick(entries, key)
    assert user.window.lessons.number == 4 and QApplication.activePopupWidget() is None
    assert listed(user).currentItem().text().endswith("Two hulls")


def test_every_caption_fits_in_present(user):
    bar = open_lesson(user, 1)
    user.key("F5")
    wait_until(lambda: user.window.size() == user.window.screen().size())
    user.window.resize(1280, 720)  # the offscreen screen has another shape
    places = set()
    for path in (CORE, OPTIONAL):
        user.window.lessons.open(path[0])
        for slide in (slide for number in path for slide in LESSONS[number - 1]):
            assert bar.title.toPlainText() == slide.title
            assert laid_out(user, bar) and bar.caption.horizontalScrollBar().maximum() == 0, slide.title
            places.add(place_of_next(user))
            user.key("PgDown")
    assert user.window.width() == 1280 and np.ptp(list(places), axis=0).max() <= 1


def test_numbers_follow_the_hand_and_a_tick_lasts_until_reset(user):
    bar = open_lesson(user, 1)
    user.key("PgDown")
    laid_out(user, bar)
    assert "here 2.24 apart" in bar.caption.toPlainText()
    drag(2, (0, 0))(user)
    user.settle()
    gap = np.linalg.norm(user.session.scene.X[1] - user.session.scene.X[6])
    assert f"here {user.session.frame.model.margin:.3g} apart" in bar.caption.toPlainText() and gap < 1
    keys("H")(user)
    assert "here ? apart" in bar.caption.toPlainText()
    keys("PgUp", "PgDown")(user)
    assert is_ticked(bar)
    keys("0")(user)
    assert "here 2.24 apart" in bar.caption.toPlainText() and not is_ticked(bar)


def test_leaving_gives_the_users_work_back(user):
    user.click((0, -2))
    own = user.settle().scene
    bar = open_lesson(user, 3)
    user.click((3, 3))
    keys("F2", "Ctrl+D", "Ctrl+Shift+D")(user)
    assert not bar.writing and len(user.window.context.document.slides) == len(LESSONS[2])
    open_lesson(user, 4)
    user.push("Leave the lesson")
    assert user.settle().scene is own and bar.isHidden()
    user.key("Ctrl+Z")
    assert len(user.session.scene.y) == len(own.y) - 1


def test_a_clicker_past_the_end_moves_no_slider(user):
    open_lesson(user, len(LESSONS))
    keys(*["PgDown"] * len(LESSONS[-1]))(user)
    scene, slider = user.session.scene, user.window.sidebar.model.sliders["C"].slider
    slider.setFocus()
    QTest.keyClick(slider, Qt.Key.Key_PageDown)
    assert user.session.scene is scene


def test_a_scene_opens_at_its_optimum_with_the_point_tool(user):
    user.window.commands["speed_1"].trigger()
    open_lesson(user, 1)
    user.key("L", "W")
    seen = []
    user.session.frame_changed.connect(lambda: seen.append(user.session.frame.position))
    user.key("PgDown")
    assert user.settle().total > 2 and not {1, 2} & set(seen)
    assert user.canvas.tool is user.canvas.point_tool and not user.window.commands["what_if"].isChecked()
