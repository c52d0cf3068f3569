import math

import pytest

from svmstudio.core.arrays import finish
from svmstudio.playground.scenes import edits
from svmstudio.playground.solving import c_path
from tests.playground.solved import fresh_fit, sample


@pytest.mark.parametrize("settings", [{"mode": "hard"}, {"mode": "kernel"}, {"mode": "kernel", "kernel": "sigmoid"}])
def test_each_point_of_the_path_is_a_fresh_fit(settings):
    scene, points = sample(**settings), []
    values = c_path.stops(*c_path.decades(1))
    finish(c_path.follow(scene, values, points))
    assert [point.C for point in points] == values
    for point in points:
        truth = fresh_fit(edits.with_finite_C(scene, point.C))
        assert point.margin == pytest.approx(truth.margin or math.nan, rel=1e-3, nan_ok=True)
        assert point.slack == pytest.approx(truth.slack.sum(), rel=1e-3, abs=1e-4)
        assert (point.free, point.bound) == (truth.free.sum(), truth.bound.sum())
        assert point.shares == pytest.approx(truth.alpha / point.C, abs=1e-2)


def test_the_path_widens_to_take_in_C():
    assert [c_path.decades(C) for C in (1, math.inf, 2e4, 1e-5, 1e99)] == [(-3, 3), (-3, 3), (-3, 5), (-5, 3), (-3, 8)]
