import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from tests.ui.onlooker import click_chart, read_chart
from tests.ui.scenes import sample, three_points
from tests.ui.user import wait_until


def is_inked(chart, place, ink, radius=0):
    image, at = chart.grab().toImage(), chart.widget_position(place)
    near = (image.pixelColor(at.x() + radius + across, at.y()) for across in (-1, 0, 1))
    return any(np.abs(np.subtract(each.getRgb(), QColor(ink).getRgb())).max() < 30 for each in near)


def test_w_is_dragged_on_the_plane_and_on_the_canvas(launch):
    user = launch(three_points(mode="hard"))
    chart, tool = user.chart("Problem", "plane").chart, user.canvas.line_tool
    assert "w·(x₁ − x₃)" in read_chart(chart, (0.2, 0.2)) and "primal" in read_chart(chart, (0.7, 0.7))
    for w in ((-0.1, -0.1), (0.01, 0.02), (0.5, 0.5)):  # facing the wrong way; far too short; and the best
        click_chart(chart, w)
        assert user.canvas.tool is tool and tool.line.w == pytest.approx(w, abs=0.005)
    assert tool.line.b == pytest.approx(-2, abs=0.02)
    chart.setFocus()
    QTest.keyClick(chart, Qt.Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    assert tool.line.w[1] > 0.55
    user.drag((1, 2.5), (3.5, 2.2))
    assert tool.line.w[0] < 0.2 and is_inked(chart, tool.line.w, user.canvas.picture.theme.extra, radius=5)


def test_the_edges_follow_a_drag_while_the_axes_hold_still(launch):
    user = launch(three_points(mode="hard"))
    figure = user.chart("Problem", "plane")
    before = figure.chart.plane.view
    user.press((1, 1))
    user.move((1.3, 1.2))
    wait_until(lambda: figure.survey.problem.X[2, 0] > 1.2)
    p, _, q = user.session.scene.X
    assert figure.survey.polygon.edges[0, 2] @ (p - q) == pytest.approx([2, 2]) and figure.chart.plane.view == before
    user.release((1.3, 1.2))


def test_smos_ring_follows_the_timeline(launch):
    user = launch(sample("outlier"))
    figure, accent = user.chart("Problem", "descent"), user.canvas.picture.theme.accent
    assert "After 100 steps" in figure.sentence.text() and not is_inked(figure.chart, (0, 0), accent, radius=-8)
    user.session.conductor.seek(0)
    user.calm()
    assert is_inked(figure.chart, (0, 0), accent, radius=-8)


def test_the_dual_is_offered_for_three_points_only(launch):
    user = launch(three_points(mode="hard"))
    text = user.chart("Problem", "dual").sentence.text().replace("\N{NO-BREAK SPACE}", " ")
    assert (
        "2α₁ + 2α₂ − 4α₁² − (13/2)α₂² − 10α₁α₂" in text and "(3/2, −1), is infeasible, so the optimum (1/4, 0)" in text
    )
    panel = user.tab("Problem")
    user.click((3.5, 3.8))
    user.calm()
    assert panel.chart_ids[:3] == ["written", "plane", "loss"] and panel.chooser.currentData() == "written"
    user.push("Kernel")
    user.calm()
    assert panel.chart_ids[:2] == ["written", "loss"]
