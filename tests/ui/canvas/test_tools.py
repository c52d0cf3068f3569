import math

import numpy as np
import pytest
from pytest import approx

from tests.ui.onlooker import open_lesson, readout
from tests.ui.scenes import sample, scene_of


def test_probe_classifies_without_adding_a_point(launch):
    user = launch(sample("three", mode="hard"))
    user.key("B")
    user.click((3, 2))
    probe = user.canvas.tool
    x = probe.position
    assert x == approx((3, 2), abs=0.02) and len(user.session.scene.y) == 3
    assert probe.expansion.terms == approx([0.75 * x.sum(), -0.25 * x.sum()], abs=1e-5)
    assert "class +1" in readout(user) and f"= {(x.sum() - 4) / math.sqrt(2):.3g}" in readout(user)
    user.move((2, 1))
    assert probe.position is x
    user.key("Shift+Left")
    assert probe.position[0] < x[0]
    user.key("H")
    assert "hidden" in readout(user) and "class" not in readout(user)
    user.key("1")
    assert not probe.card.isVisible()


def test_a_line_is_guessed_scaled_and_then_compared(launch):
    user = launch(sample("three", mode="hard"))
    user.key("H", "L")
    tool = user.canvas.tool
    user.drag((2.5, 1), (2.5, 1.6))
    gap = 3 - tool.line.anchor[0]
    assert gap == approx(0.5, abs=0.02) and f"Geometric margin {gap:.3g} ?" in readout(user)
    user.type(tool.scale.box, "4")
    assert f"Functional margin {4 * gap:.3g} ? Geometric margin {gap:.3g} ?" in readout(user)
    user.push("Scale to functional margin 1")
    user.key("H")
    assert f"Functional margin 1 1 Geometric margin {gap:.3g} 1.41" in readout(user) and "2.83" in readout(user)
    user.drag((2.5, 3), (2, 3))
    assert tool.score.geometric == approx(1, abs=0.03)
    user.key("Shift+Right")
    assert abs(tool.line.normal[1]) == approx(math.sin(math.radians(5)))
    anchor = tool.line.anchor
    user.drag(tool._knobs(user.canvas.picture)[0], anchor + np.array([-1, 1]))
    assert tool.line.normal == approx([0.5**0.5] * 2, abs=0.01) and len(user.session.scene.y) == 3


def test_a_tried_line_keeps_its_place_among_the_points_when_they_are_standardised(launch):
    user = launch(scene_of([(0, 0), (10, 3), (20, 5)], [(4, -3), (16, 0), (30, 4)]))
    user.key("L")
    user.drag((5, -1), (25, 4))
    before = user.canvas.tool.score.margins
    user.key("Ctrl+T")
    user.settle()
    ratios = user.canvas.tool.score.margins / before
    assert ratios == pytest.approx([ratios[0]] * 6)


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


def test_the_probe_snaps_to_round_coordinates_in_the_datas_units(launch):
    user = launch(sample("three"))
    user.key("Ctrl+T", "B")
    user.settle()
    user.click(user.session.scene.to_canvas(np.array([2.01, 2.99])))
    assert readout(user).startswith("(2, 3) is class")
