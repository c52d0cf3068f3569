from dataclasses import replace

import numpy as np

from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.resampling import resample
from tests.ui.scenes import sample


def test_a_bootstrap_keeps_the_size_of_each_class_and_its_draws_during_a_drag():
    scene = replace(sample("unequal"), recipe=None)
    scene = edits.set_weights(scene, np.array([0]), np.array([0.0]))
    counts = np.array([resample(scene, number).weights for number in range(1, 201)])
    assert (counts == counts.round()).all() and not counts[:, 0].any()
    assert (counts[:, scene.y > 0].sum(axis=1) == 9).all() and (counts[:, scene.y < 0].sum(axis=1) == 70).all()
    assert abs((counts[:, scene.y < 0] == 0).mean() - (1 - 1 / 70) ** 70) < 0.02
    assert np.array_equal(resample(edits.move(scene, np.array([3]), np.zeros((1, 2))), 1).weights, counts[0])


def test_a_random_sample_is_drawn_afresh_but_for_the_points_that_were_placed():
    scene = sample("clouds")
    edited = edits.add(edits.move(scene, np.array([3]), np.array([[9.0, 9.0]])), np.array([[7.0, 7.0]]), -1)
    before, after = resample(scene, 1), resample(edited, 1)
    assert not np.isin(before.X, scene.X).any() and not np.isin(before.X, resample(scene, 2).X).any()
    assert after.X[[3, 30]].tolist() == [[9, 9], [7, 7]]
    assert np.array_equal(np.delete(after.X, [3, 30], axis=0), np.delete(before.X, 3, axis=0))
