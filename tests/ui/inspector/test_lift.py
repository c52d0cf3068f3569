from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.ui.scenes import sample
from tests.ui.user import LEFT, wait_until


def test_lifted_rings_lie_on_either_side_of_a_plane_seen_edge_on(launch):
    scene = sample("rings", mode="kernel", kernel="quadratic")
    user = launch(replace(scene, X=scene.X + np.array([2, 1])))
    panel = user.tab("Lift")
    space, before = panel.space, panel.space.azimuth
    assert "quadratic part" in panel.sentence.text() and "separates the classes" in panel.sentence.text()
    QTest.mousePress(space, LEFT, pos=QPoint(100, 100))
    QTest.mouseMove(space, QPoint(160, 100))
    QTest.mouseRelease(space, LEFT, pos=QPoint(160, 100))
    assert space.azimuth != before
    user.push("Edge on")
    wait_until(lambda: space.rise == 1 and space.elevation == 0)
    cut, points = map(space.projection.project, (np.vstack(space.lifted.lift.boundary), space.lifted.lift.points))
    line = np.polyfit(*cut.T, 1)
    assert np.allclose(np.polyval(line, cut[:, 0]), cut[:, 1])
    assert np.array_equal(points[:, 1] < np.polyval(line, points[:, 0]), scene.y > 0)
