from itertools import combinations

import numpy as np
import pytest

from svmstudio.analysis.field import View
from svmstudio.analysis.regions import Regions, vote_axes
from svmstudio.core.tasks.multiclass import ClassPair

VIEW = View((-4, 4, -3, 3), 800, 600)


def nearest_centre_wins(centres, scheme):
    xs, ys = vote_axes(VIEW, False)
    scores = [xs * a + ys[:, None] * b - (a * a + b * b) / 2 for a, b in centres]
    if scheme == "ovr":
        return Regions(VIEW, xs, ys, [ClassPair(None, each) for each in range(len(centres))], scores)
    pairs = [ClassPair(*pair) for pair in combinations(range(len(centres)), 2)]
    return Regions(VIEW, xs, ys, pairs, [scores[second] - scores[first] for first, second in pairs])


def area(ring):
    return (ring[:-1, 0] @ ring[1:, 1] - ring[1:, 0] @ ring[:-1, 1]) / 2


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
@pytest.mark.parametrize("count", [3, 4, 6])
def test_the_borders_are_a_voronoi_diagram_and_the_regions_tile_the_view(count, scheme):
    centres = np.random.default_rng(count).uniform(-2.5, 2.5, (count, 2))
    regions = nearest_centre_wins(centres, scheme)
    corners = np.vstack(regions.borders)
    distances = np.linalg.norm(corners[:, None] - centres, axis=2)
    (near, second), pair = np.sort(distances)[:, :2].T, centres[distances.argsort()[:, :2]]
    pixels_off = 100 * (second**2 - near**2) / (2 * np.linalg.norm(pair[:, 0] - pair[:, 1], axis=1))
    assert np.quantile(pixels_off, 0.9) < 0.1 and pixels_off.max() < 5
    assert sum(area(ring) for rings in regions.outlines.values() for ring in rings) == pytest.approx(48)
    assert len(np.unique(corners, axis=0)) > 0.9 * len(corners)


def test_a_class_that_wins_everywhere_has_no_border():
    regions = nearest_centre_wins([(0, 0), (50, 0), (0, 50)], "ovo")
    assert regions.borders == [] and [area(ring) for ring in regions.outlines[0]] == [pytest.approx(48)]
