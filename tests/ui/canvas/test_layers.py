from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QColor

from svmstudio.analysis.hulls import link
from svmstudio.playground.scenes import edits
from svmstudio.ui.canvas.layers import slack
from tests.ui.file_actions import export
from tests.ui.scenes import sample, scene_of, three_points


def colour_at(user, position):
    return user.canvas.grab().toImage().pixelColor(user.canvas.widget_position(position)).name()


def inks_near(image, centre, reach):
    x, y = centre.toTuple()
    patch = np.asarray(image.convert("RGB"))[y - reach : y + reach + 1, x - reach : x + reach + 1]
    return {QColor(*map(int, pixel)).name() for pixel in patch.reshape(-1, 3)}


def exported(user, path):
    user.calm()
    export(user, "png", path)
    return Image.open(path).copy()


def test_the_hulls_link_is_drawn_but_not_while_hidden(launch):
    user = launch(sample("clouds", mode="hard"))
    spot, ink = link(user.session.frame.model)[0], user.window.context.appearance.theme.extra
    assert colour_at(user, spot) != ink
    user.push("Hulls")
    assert colour_at(user, spot) == ink
    user.key("H")
    assert colour_at(user, spot) != ink


def test_ticks_of_small_coordinates_are_not_rescaled(launch):
    user = launch(scene_of([(0.4, 0.3)], [(0.2, 0.1)]))
    user.session.load(replace(user.session.scene, axes=("density", "sugar")))
    user.settle()
    assert [axis.autoSIPrefixScale for axis in user.canvas.axes] == [1, 1]


@pytest.mark.parametrize("size", [30, 2_000])
def test_twins_of_two_classes_both_show(launch, tmp_path, size):
    place = np.array([[-3.0, 3.0]])
    user = launch(edits.add(edits.add(sample("clouds", size), place, 1), place, -1))
    user.key("H")
    theme, image = user.canvas.picture.theme, exported(user, tmp_path / "a.png")
    inks = inks_near(image, user.canvas.widget_position((-3, 3)) * 2, round(0.8 * max(user.canvas.picture.size, 6)))
    assert {theme.positive.lower(), theme.negative.lower()} <= inks
    assert (
        QColor(*image.getpixel((user.canvas.widget_position((-3, 3)) * 2).toTuple())).name() == theme.positive.lower()
    )


def test_a_twin_of_the_same_class_and_a_covered_test_point_both_show(launch, tmp_path):
    scene = three_points()
    twin, tested = edits.add(scene, scene.X[[1]], 1), replace(scene, test_X=scene.X[[1]], test_y=np.ones(1))
    blue = []
    for each in (scene, twin, tested):
        user = launch(each)
        user.key("H")
        image = exported(user, tmp_path / "a.png")
        x, y = (user.canvas.widget_position(scene.X[1]) * 2).toTuple()
        blue.append((np.asarray(image)[y - 24 : y + 24, x - 24 : x + 24, 0] < 100).sum())
    assert min(blue[1:]) > 1.2 * blue[0]


def test_a_small_C_keeps_only_the_longest_sticks_whole(launch, monkeypatch):
    user, lengths = launch(sample("overlap", C=0.003)), []
    monkeypatch.setattr(
        slack, "draw_segments", lambda _, starts, ends, pen: lengths.extend(np.hypot(*(ends - starts).T))
    )
    user.canvas.grab()
    model, picture = user.session.frame.model, user.canvas.picture
    true = model.slack / model.norm * picture.pixels_per_unit[0]
    assert (true > 25).sum() > 40 and (np.array(lengths) > 25).sum() == 6 and max(lengths) == pytest.approx(true.max())
