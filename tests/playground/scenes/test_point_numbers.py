"""A point's number is its own: no edit changes it, and no other point gets it."""

from dataclasses import replace

import numpy as np

from svmstudio.formats.documents.reading import decode
from svmstudio.formats.documents.writing import encode
from svmstudio.playground.deck.captions import fill
from svmstudio.playground.deck.checks import Attempt, is_done
from svmstudio.playground.scenes import edits, held_out
from svmstudio.playground.scenes.samples import Recipe
from svmstudio.playground.scenes.settings import Settings
from svmstudio.playground.scenes.slide import Slide
from tests.playground.lessons import frame_of

ORIGIN = np.zeros((1, 2))
CLOUDS = edits.sample_scene(Recipe("clouds", 30), Settings())


def number_of_a_new_point(scene):
    return edits.add(scene, ORIGIN, 1).number(len(scene.y))


def test_a_deleted_number_is_not_given_out_again_even_after_saving():
    scene = edits.remove(CLOUDS, [28, 29])
    assert number_of_a_new_point(scene) == 31
    assert number_of_a_new_point(decode(encode([Slide(scene)]), "a")[0].scene) == 31
    assert number_of_a_new_point(edits.remove(CLOUDS, np.arange(30))) == 31


def test_held_out_points_come_back_under_their_numbers_after_edits_and_saving():
    split = held_out.with_test_points(replace(CLOUDS, recipe=None))
    edited = edits.add(edits.remove(split, np.arange(len(split.y))), ORIGIN, 1)
    back = held_out.without_test_points(decode(encode([Slide(edited)]), "a")[0].scene)
    assert back.number(np.arange(9)).tolist() == [*(split.test_ids + 1), 31]
    assert np.array_equal(back.X[:-1], CLOUDS.X[back.ids[:-1]])


def test_fresh_test_points_have_numbers_and_a_new_draw_starts_from_one():
    assert number_of_a_new_point(held_out.with_test_points(CLOUDS)) == 61
    assert number_of_a_new_point(edits.redraw(CLOUDS, Recipe("clouds", 10))) == 11


def test_captions_and_checks_follow_the_point_and_not_its_row():
    frame = frame_of(edits.remove(edits.sample_scene(Recipe("three", 3), Settings("hard")), [1]))
    assert fill("{alpha 0} {alpha 1} {alpha 2} {alpha 3}", frame) == "— 1/4 — 1/4"
    attempt = Attempt(frame, False, np.arange(0))
    assert is_done("alpha 3 > 0", attempt) and not is_done("alpha 2 > 0", attempt)
