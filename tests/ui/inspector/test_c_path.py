import math

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from svmstudio.playground.text.numbers import number
from tests.ui.scenes import sample
from tests.ui.user import LEFT


def test_dragging_the_path_sets_C_in_one_undo_step_without_solving_it_again(launch):
    user = launch(sample("overlap", mode="hard"))
    panel = user.tab("C path")
    path, charts = panel.path, panel.charts
    assert np.allclose([path[0].C, path[-1].C], [1e-3, 1e3])
    QTest.mousePress(charts, LEFT, pos=charts.rect().center())
    QTest.mouseMove(charts, QPoint(2, 90))
    QTest.mouseRelease(charts, LEFT, pos=QPoint(2, 90))
    user.calm()
    assert (user.session.scene.settings.mode, user.session.scene.settings.C) == ("soft", 1e-3)
    assert number(user.session.frame.model.margin) in charts.values["margin"].text()
    QTest.keyClick(charts, Qt.Key.Key_Right)
    assert math.isclose(user.session.scene.settings.C, 10 ** (-3 + 1 / 8), rel_tol=0.01)
    user.key("Ctrl+Z", "Ctrl+Z")
    user.calm()
    assert user.session.scene.settings.mode == "hard" and panel.path is path


def test_the_path_follows_edits_only_while_it_shows(launch):
    user = launch(sample("three"))
    panel = user.tab("C path")
    user.click((2, 3.5))
    user.calm()
    assert len(panel.path[0].shares) == 4
    user.tab("Kernel")
    user.click((3, 3.8))
    user.calm()
    assert len(panel.path[0].shares) == 4
    assert len(user.tab("C path").path[0].shares) == 5
