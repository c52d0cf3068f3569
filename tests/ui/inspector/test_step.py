import numpy as np
from PySide6.QtWidgets import QToolTip

from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.scene import Settings
from tests.ui.onlooker import told
from tests.ui.scenes import sample


def test_the_three_point_example_can_be_followed_by_hand(launch):
    user = launch(sample("three", mode="hard"))
    assert "the last" in user.tab("Step").heading.text() and "w = (0.5, 0.5) and b = −2" in told(user)
    user.key(*"," * user.session.frame.total)
    assert "Every multiplier is 0" in told(user)
    user.key(".")
    first = user.settle().update.indices[0]
    curvature = ((user.session.scene.X[first] - (1, 1)) ** 2).sum()
    for words in (
        f"#{first + 1} has the highest floor, 1 (tied with 1 other)",
        "the −1 of #3",
        "t has no limit",
        "s = 1 − (−1) = 2",
        f"‖² = {curvature:g}.",
        rf"s/\eta$ = {2 / curvature:.3g}",
        f"gains {2 / curvature:.3g}",
    ):
        assert words in told(user)
    user.push("Select point j")
    assert list(user.session.selection) == [2]
    user.click((4, 3))
    user.key("U")
    assert user.settle().position == 1 and "No update" in QToolTip.text()


def test_the_jumps_find_their_updates_and_go_round(launch):
    user = launch(sample("outlier"))
    updates = list(user.session.frame.run.trace)
    on_edge = [number for number, update in enumerate(updates, 1) if {0.0, 1.0} & set(update.after)]
    for expected in on_edge[:3]:
        user.key("C")
        assert user.settle().position == expected and " meets " in told(user)
    user.key("End")
    user.click(user.session.scene.X[0])
    user.push("Next update of this point")
    assert user.settle().position == next(number for number, each in enumerate(updates, 1) if 0 in each.indices)


def test_repairs_twins_joint_steps_and_working_sets_are_told_as_such(launch):
    user = launch(sample("three", mode="hard"))
    user.click((3, 3))
    user.key("Del")
    user.key(*"," * user.settle().total)
    assert "was −0.25 and not 0" in told(user) and "#3: α 0.25 → 0" in told(user)
    user.session.load(edits.new_scene(np.ones((2, 2)), np.array([1.0, -1.0]), Settings()))
    assert "zero curvature" in told(user) and "cuts the step short" in told(user)
    user.session.load(sample("moons", 1500, mode="kernel", C=1000))
    trace = user.settle().run.trace
    user.session.conductor.seek(1)
    assert f"working set of {trace.batches[0].scope:,} of the 1,500" in told(user)
    user.session.conductor.seek(next(number for number, each in enumerate(trace, 1) if len(each.indices) > 2))
    assert "Newton" in told(user) and user.tab("Step").heading.text().startswith("Joint step")
