"""A user fits a tube in the window."""

import time

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVR

from svmstudio import fit_regression, show
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.solving import conductor
from tests.ui.file_actions import drop
from tests.ui.user import User, pick


@pytest.fixture
def five(launch):
    scene = edits.new_scene(np.column_stack([np.arange(5.0), [0, 1, 2, 3, 6]]), np.ones(5), Settings())
    user = launch(edits.configure(edits.as_regression(scene), C=1.0, epsilon=0.5))
    user.session.set_look(own_scales=True)
    user.session.show_bounds((-1, 5, -2, 14))
    return user


def test_a_dragged_outlier_turns_least_squares_and_not_the_svm(five):
    five.window.commands["compare_least_squares"].trigger()
    five.drag((4, 6), (4, 12))
    five.calm()
    x, t = five.session.scene.X.T
    (answer,) = five.canvas.picture.comparisons.answers.values()
    assert t[-1] == approx(12, abs=0.1) and answer.line.w == approx(np.polyfit(x, t, 1)[:1])
    assert five.window.solution.w == approx([1], abs=1e-4) and five.window.solution.alpha[-1] == approx(1)


def test_dragging_the_tubes_edge_sets_epsilon_in_one_undo_step_and_a_click_adds_a_point(five):
    five.drag((1.5, 2.5), (1.5, 4))
    assert five.session.scene.settings.epsilon == approx(2, abs=0.05)
    five.key("Ctrl+Z")
    five.click((2, 9))
    assert five.settle().scene.settings.epsilon == 0.5 and len(five.window.solution.slack) == 6


def test_the_step_tab_works_an_update_with_the_targets(five):
    five.session.conductor.restart()
    five.settle()
    five.session.conductor.seek(1)
    panel = five.tab("Step")
    # From α = 0, E is b − t + yε: lowest for the α of the highest point. Any partner must be an α*.
    assert panel.pair[0].text() == "i = #5" and panel.pair[1].text().endswith("*")
    assert "3 − 6 + 1·0.5 = −2.5" in " ".join(panel.prose.toPlainText().replace("\N{WORD JOINER}", "").split())


def test_no_hard_tube_marks_the_points_that_rule_it_out(five):
    five.push("Hard")
    assert five.settle().witness.tolist() == [0, 3, 4] and "No tube" in five.status


def test_the_task_is_chosen_beside_the_data_and_the_classes_come_back(user):
    labels, box = user.session.scene.y, user.window.sidebar.data.task
    user.key("Ctrl+T")
    pick(user, box, "Regression")
    scene = user.session.scene
    x, t = scene.X[:, :1], scene.X[:, 1]
    expected = SVR(kernel="linear", C=scene.settings.C, epsilon=scene.settings.epsilon, tol=1e-8)
    scaled = (x - x.mean()) / x.std()
    assert user.window.solution.predict(x) == approx(expected.fit(scaled, t).predict(scaled), abs=1e-3)
    assert not any(user.window.commands[name].isVisible() for name in ("flip", "probe", "layer_hulls", "tab_lift"))
    pick(user, box, "Classification")
    assert user.session.scene.y is labels and user.window.commands["flip"].isVisible() and user.window.solution.margin


def test_every_tab_and_question_works_and_is_saved(launch):
    user = launch(edits.configure(edits.usual_sample("wave", Settings("kernel")), gamma=0.5))
    user.session.select([3])
    user.key("T", "]", "W", "Shift+D", "P")
    for tab in ("Points", "Problem", "Kernel", "Tune"):
        for chart in user.tab(tab).chart_ids:
            assert user.chart(tab, chart).isVisible()
    assert "R²" in user.chart("Tune", "map").sentence.text()
    user.window.commands["vary_epsilon"].trigger()
    user.calm()
    counts = [len(panel.picture.model.support) for panel in user.canvas.panels]
    assert counts[0] > counts[1] > counts[2]
    (slide,) = decode(encode([user.session.snapshot()]), "")
    assert (slide.scene.settings, slide.scene.comparison) == (
        user.session.scene.settings,
        user.session.scene.comparison,
    )


@pytest.mark.parametrize("header", ["area,price", "area,target"])
def test_a_table_of_a_continuous_number_opens_as_regression_in_its_own_units(user, tmp_path, header):
    path = tmp_path / "houses.csv"
    path.write_text(
        "\n".join([header, *(f"{50 + 7 * row},{3000 * (50 + 7 * row) + 9000 * (row % 3)}" for row in range(10))])
    )
    scene = drop(user, path)
    assert scene.task.has_targets and user.settle().model.r_squared > 0.95


def test_show_takes_epsilon(qtbot):
    window = show([0, 1, 2, 3, 4], [0, 1, 2, 3, 4], block=False, epsilon=0.5)
    User(window).settle()
    assert window.solution.alpha == approx(fit_regression(range(5), range(5), epsilon=0.5).alpha)
    window.abandon()


@pytest.mark.parametrize("tool", ["probe", "try_line"])
def test_a_tool_of_the_plane_never_reads_the_frame_of_a_regression(user, tool, monkeypatch):
    commands, solve = user.window.commands, user.session.conductor.solve

    def solve_at_once(*arguments, **options):
        solve(*arguments, **options)
        while user.session.conductor.run.outcome is None:
            time.sleep(0.01)
        user.session.conductor.finish()

    commands[tool].trigger()
    with monkeypatch.context() as early:  # the answer comes before the tool is left
        early.setattr(user.session.conductor, "solve", solve_at_once)
        commands["task_regression"].trigger()
    assert user.canvas.tool is user.canvas.point_tool

    monkeypatch.setattr(conductor, "derive", lambda *_, **__: (time.sleep(0.001) for _ in range(10**6)))
    for name in ("task_classification", tool):  # and now it comes late
        commands[name].trigger()
    assert user.canvas.tool.card.isVisible() and user.canvas.picture.frame.scene.is_plane
