"""A compared model, the preview of a click and the influence map."""

import math

import numpy as np
import pytest
from PIL import Image
from sklearn.linear_model import LogisticRegression

import svmstudio
from svmstudio.core.arrays import nodes
from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.playground.scenes import edits
from svmstudio.playground.text.numbers import number
from tests.ui.file_actions import export
from tests.ui.onlooker import answer, card, compare
from tests.ui.scenes import sample


def comparisons(user):
    user.calm()
    return user.canvas.picture.comparisons


def test_one_dragged_outlier_moves_both_boundaries(launch):
    user = launch(sample("outlier"))
    compare(user, "Hard margin")
    user.press(user.session.scene.X[0])
    user.move((-1.0, 0.9))
    user.calm()
    scene = user.session.scene
    hard, soft = svmstudio.fit(scene.X, scene.y, math.inf), user.session.frame.model
    assert f"Main model {number(soft.margin)} " in card(user) and f"Hard margin {number(hard.margin)} " in card(user)
    assert np.abs(hard.decision_function(answer(user).frame.field.curves(0)[0])).max() < 1e-4
    user.move((-2, -1.2))
    assert "cannot be separated" in card(user) and answer(user).frame.field is None
    user.release((-2, -1.2))
    compare(user, "Hard margin", "Logistic regression")
    scene = user.session.scene
    peer = LogisticRegression(tol=1e-10).fit(scene.X, scene.y)
    assert np.abs(peer.decision_function(answer(user).frame.field.curves(0)[0])).max() < 1e-4
    w = user.session.frame.model.w
    degrees = math.degrees(math.acos(w @ peer.coef_[0] / np.linalg.norm(w) / np.linalg.norm(peer.coef_)))
    assert f"{number(round(degrees, 1))}° apart" in card(user)
    user.key("H")
    assert not comparisons(user).answers and card(user) == ""


def test_kept_settings_stay_while_the_kernel_changes(launch):
    user = launch(scene := sample("moons", C=5))
    compare(user, "These settings")
    user.push("Kernel")
    assert answer(user).frame.model.w == pytest.approx(svmstudio.fit(scene.X, scene.y, 5).w, abs=1e-4)
    assert "Linear, C = 5" in card(user)
    compare(user, "Least squares")
    assert "only with the linear kernel" in card(user)
    compare(user, "Remove all")
    assert card(user) == ""
    user.key("Ctrl+Z", "Ctrl+Z")
    assert "Linear, C = 5" in card(user)


def test_what_if_previews_what_a_click_then_gives(launch):
    user = launch(scene := sample("clouds"))
    user.key("W", "2")
    user.move((1.5, -1))
    user.move((2.2, 0))
    preview = comparisons(user).what_if.field.model
    assert user.session.scene is scene and "With a new point of Class −1" in card(user)
    user.click((2.2, 0))
    assert user.settle().model.w == pytest.approx(preview.w, abs=1e-5)
    user.move((-2.9, -2.4))
    assert "behind its margin" in card(user)
    user.move(scene.X[3])
    assert comparisons(user).what_if is None


def test_the_influence_map_sharpens_follows_the_class_and_rests_under_a_drag(launch):
    user = launch(scene := sample("clouds", 40))
    user.push("Influence")
    for key, label in (("1", 1), ("2", -1)):
        user.key(key)
        influence = comparisons(user).influence
        grid = influence.changes
        truth = svmstudio.fit(scene.X, scene.y).influence(nodes(grid.xs[::16], grid.ys[::16]), label)
        assert influence.final and grid.values[::16, ::16].ravel() == pytest.approx(truth, abs=1e-4)
    user.press(scene.X[0])
    for x in np.linspace(0, 1, 5):
        user.move((x, 0.5))
    assert user.canvas.picture.comparisons.influence is influence
    user.release((1, 0.5))
    assert comparisons(user).influence.model is user.session.frame.model
    user.key("H")
    assert comparisons(user).influence is None


def test_a_hard_margin_marks_the_places_that_leave_no_solution(launch):
    user = launch(scene := sample("clouds", mode="hard"))
    user.push("Influence")
    blocked = comparisons(user).influence.blocked
    truth = svmstudio.fit(scene.X, scene.y, math.inf).influence(nodes(blocked.xs[1::9], blocked.ys[1::9]), 1)
    assert (
        np.array_equal(blocked.values[1::9, 1::9].ravel() > 0, np.isinf(truth)) and 0.1 < np.isinf(truth).mean() < 0.6
    )


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_all_three_are_saved_and_exported(launch, tmp_path, kind):
    first, user = launch(sample("outlier", C=100)), launch()
    compare(first, "Squared hinge")
    first.click(first.session.scene.X[0])
    first.push("Influence")
    first.key("W", "2")
    (slide,) = decode(encode([first.session.snapshot()]), "a")
    user.session.load(slide.scene, slide.look)
    assert card(user) == card(first) and "Without #1" in card(user) and comparisons(user).influence.sign == -1
    export(user, kind, path := tmp_path / f"a.{kind}")
    theme = user.canvas.picture.theme
    if kind == "svg":
        text = path.read_text("utf-8")
        assert "without #1" in text and "Squared hinge" in text and "f moves by" in text and "<image" not in text
    else:
        inks = {"#{:02x}{:02x}{:02x}".format(*ink) for _, ink in Image.open(path).convert("RGB").getcolors(2**24)}
        assert {theme.rival, theme.extra} <= inks


def test_an_edit_takes_what_if_down_before_the_rival_answers(launch):
    user = launch(scene := sample("outlier"))
    compare(user, "Least squares")
    user.click(scene.X[0])
    user.key("W")
    user.calm()
    user.session.edit(edits.add(scene, np.zeros((2, 2)), 1))
    assert "Without #1" in card(user) and len(comparisons(user).what_if.run.problem.y) == 31
