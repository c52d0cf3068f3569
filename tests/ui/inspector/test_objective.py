import numpy as np

from tests.ui.onlooker import click_chart, compare
from tests.ui.scenes import sample


def test_clicking_the_objective_moves_the_cursor_and_a_hidden_tab_rests(launch):
    user = launch(sample("outlier"))
    panel = user.chart("Problem", "gap")
    assert "meet at" in panel.sentence.text()
    click_chart(panel.chart, (3, panel.curves.dual[3]))
    frame = user.settle()
    assert frame.position == 3 and f"{frame.run.trace[2].dual:.5g}" in user.tab("Problem").shown.sentence.text()
    user.tab("Step")
    user.key("D")
    user.tab("Step")
    assert panel.curves is None


def test_primal_and_dual_meet_in_the_chart_after_a_run_with_no_update(launch):
    user = launch(sample("moons", mode="kernel"))
    panel, idle = user.chart("Problem", "gap"), int(np.argmax(user.session.frame.model.values))
    user.click(user.session.scene.points[idle])
    user.key("Del")
    user.calm()
    model = user.session.frame.model
    assert user.session.frame.total == 0 and model.primal != model.dual and "meet" in panel.sentence.text()
    heights = panel.chart.plane.to_pixels(np.array([[0, model.primal], [0, model.dual]]))[:, 1]
    assert np.ptp(heights) < 1


def test_a_point_clicked_on_the_hinge_is_selected_everywhere(launch):
    user = launch(sample("outlier"))
    chart, model = user.chart("Problem", "loss").chart, user.session.frame.model
    click_chart(chart, (model.margins[0], 1 - model.margins[0]))
    assert user.session.selection.tolist() == [0]
    compare(user, "Logistic regression")
    pixel = chart.widget_position((-0.5, np.log1p(np.exp(0.5))))
    assert chart.grab().toImage().pixelColor(pixel).green() < 150
