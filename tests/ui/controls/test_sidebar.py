import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QSlider, QStyle, QStyleOptionFrame

from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from tests.ui.scenes import sample
from tests.ui.user import LEFT, RIGHT


def fits(box):
    box.initStyleOption(option := QStyleOptionFrame())
    room = box.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, box).width()
    return box.fontMetrics().horizontalAdvance(box.text()) + 4 <= room  # Qt keeps two pixels on each side


def test_standardise_is_offered_for_a_sliver_and_hover_keeps_the_original_values(launch):
    X, y = Recipe("clouds", 30).draw()
    X = (X * (10, 20_000) + (40, 70_000)).round()
    user = launch(edits.new_scene(X, y, Settings(C=0.01)))
    assert "drowns" in user.status
    QTest.mouseClick(user.window.timeline.way_out, LEFT)
    points = user.settle().scene.points
    assert points.std(axis=0) == pytest.approx([1, 1]) and "drowns" not in user.status
    user.move(points[4])
    assert f"({X[4, 0]:g}, {X[4, 1]:g})" in user.canvas.bubble.text()


def test_standardise_leaves_a_constant_column_finite(launch):
    user = launch(edits.new_scene(np.array([[0.0, 0.1], [1, 0.1], [5, 0.1]]), np.array([-1.0, -1, 1]), Settings()))
    user.push("Standardise")
    frame = user.settle()
    assert frame.model.converged and np.abs(frame.scene.points[:, 1]).max() < 1e-12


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


def test_nothing_in_the_panel_moves_as_points_are_clicked(user):
    def places():
        controls = user.window.sidebar.findChildren(QSlider) + user.window.sidebar.findChildren(QAbstractButton)
        return [(each.mapTo(user.window, QPoint()), each.size()) for each in controls if each.isVisible()]

    user.calm()
    before = places()
    for place, button in (((3, 0), LEFT), ((-3, 1), RIGHT), ((-4, -1), RIGHT)):
        user.click(place, button)
        user.calm()
        assert places() == before


def test_the_panel_is_never_painted_half_laid_out(user):
    class Watcher(QObject):
        def eventFilter(self, part, event):
            if event.type() == QEvent.Type.Paint:
                missing.append(part.minimumSizeHint().height() - part.height())
            return False

    missing, watcher = [], Watcher()
    for part in (user.window.sidebar.model, user.window.sidebar.result):
        part.installEventFilter(watcher)
    for names in (("hide",), ("hide",), ("hard",), ("present", "kernel_poly"), ("present",), ("clear",), ("undo",)):
        for name in names:
            user.window.commands[name].trigger()
        user.calm()
    assert missing and max(missing) <= 0
